//! Lists of entries. The scripts have families and the order of a queue.

use crate::stage::*;

#[test]
fn a_list_of_entries_may_be_called_entries_be_generic_and_be_shown() {
    entries! {
        struct Entries<T> { echo: Entry<T, T> }
    }
    let task = Task::<Entries<char>>::new("t");
    let echoed = master(|m| {
        m.start(&task, |me: Me<Entries<char>>| {
            let shown = format!("{task:?} {:?} {me:?}", task.echo);
            assert_eq!(shown, r#"Task("t") Entry("t.echo") Own(Entries)"#);
            me.echo.accept_do(Ok)
        });
        task.echo.call('a')
    });
    assert_eq!(echoed, Ok('a'));
}
