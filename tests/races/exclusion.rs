//! The actions of one protected object exclude each other.

use shuttle::thread::yield_now;

use super::*;
use crate::Resource;

/// RM 9.5.1(4). Each action lets the other tasks run while it is inside.
#[test]
fn two_procedures_a_function_and_an_entry_body_never_overlap() {
    sample(&[(1, 3)], || {
        let resource = Arc::new(Resource::default());
        let shared = resource.clone();
        let add = move |count: &mut u32| {
            let before = *count;
            shared.visit(yield_now);
            *count = before + 1;
        };
        let body = add.clone();
        let object =
            Protected::<Entry, u32>::new("object", 0, move |count, me| {
                me.when(true, |()| {
                    body(count);
                    Ok(())
                });
            });
        master(|m| {
            for name in ["one", "other"] {
                m.spawn(name, || {
                    object.procedure(&add);
                    Ok(())
                });
            }
            m.spawn("caller", || object.call(()));
            object.function(|_| resource.visit(yield_now));
            Ok(())
        })?;
        Ok((resource.most_inside(), object.function(|count| *count)))
    });
}
