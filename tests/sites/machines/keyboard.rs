//! The screens that the chapter shows, from the keys that it says to press.

use crate::common::assert_recorded;
use crate::machines::laptop::{Group, Laptop};

fn two_laptops(group: &Group) -> [Laptop; 2] {
    let mut laptops = [1, 2].map(|me| Laptop::start(&mut group.site(me)));
    laptops.iter_mut().for_each(|laptop| laptop.wait_for("to ask"));
    laptops
}

/// `first` enters, and then `second` asks and has its answer.
fn one_inside_and_one_waiting(first: &mut Laptop, second: &mut Laptop) {
    first.press_enter();
    first.wait_for("you are inside");
    second.press_enter();
    second.wait_for("QUITTANCE 4 from");
}

fn assert_screen(name: &str, group: &Group, laptop: &Laptop) {
    let screen = group.with_the_books_ports(&laptop.screen());
    assert_recorded(&format!("book/recordings/{name}.txt"), &screen);
}

#[test]
fn two_terminals_take_turns() {
    let group = Group::of(2);
    let [mut one, mut two] = two_laptops(&group);
    one_inside_and_one_waiting(&mut one, &mut two);
    one.press_enter();
    two.wait_for("you are inside");
    two.press_enter();
    two.wait_for("you have left");
    one.wait_for("LIBERE 6 from 2");
    one.end_input();
    two.end_input();
    assert_eq!([one.exit_status(), two.exit_status()], [Some(0); 2]);
    assert_screen("turns-1", &group, &one);
    assert_screen("turns-2", &group, &two);
}

/// A stopped process is like a sleeping laptop: it closes no connection, and
/// says nothing.
#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_closed_laptop_is_named_and_nobody_enters() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let group = Group::of(2);
    let [mut one, mut two] = two_laptops(&group);
    one_inside_and_one_waiting(&mut two, &mut one);
    let process = Pid::from_raw(two.process.id().try_into().unwrap());
    kill(process, Signal::SIGSTOP).unwrap();
    assert_eq!(one.exit_status(), Some(1));
    assert!(!one.screen().contains("ENTERS"));
    assert_screen("closed-1", &group, &one);
}
