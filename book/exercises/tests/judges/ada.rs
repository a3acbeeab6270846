//! The Ada that the pages show does what the judges expect.

use std::convert::Infallible;

use exercises::accept_body::{SALES, events};
use exercises::guarded_select::{NAMES, Room, accept, rooms};
use exercises::timed_call::{Office, SCENES, Scene};

use support::gnat::{Program, build};
use support::process::run;

fn lines(program: &Program, arguments: &[String]) -> Vec<String> {
    let output = run(program.command().args(arguments), b"").success();
    output.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
#[ignore = "needs GNAT"]
fn the_room_takes_the_calls_that_the_judge_allows() {
    let program = build("original/exercises/guarded_select.adb");
    let printed = |room: Room| {
        format!("{} {}", room.readers, room.writing).to_uppercase()
    };
    for (room, calls) in rooms() {
        for (entry, name) in NAMES.into_iter().enumerate() {
            let next = accept(room, entry);
            // Only a call that should be refused is in a hurry.
            let hurry = if next.is_none() { "?" } else { "" };
            let calls = calls.iter().map(|&call| call.to_owned());
            let calls: Vec<_> =
                calls.chain([format!("{hurry}{name}")]).collect();
            let mut states = lines(&program, &calls);
            let last = states.split_off(calls.len() - 1);
            assert_eq!(last, Vec::from_iter(next.map(printed)), "{calls:?}");
        }
    }
}

#[test]
#[ignore = "needs GNAT"]
fn the_shop_keeps_the_order_that_the_judge_expects() {
    let program = build("original/exercises/accept_body.adb");
    for (stock, wanted) in SALES {
        let arguments = [stock.to_string(), wanted.to_string()];
        assert_eq!(lines(&program, &arguments), events(stock, wanted));
    }
}

#[test]
#[ignore = "needs GNAT"]
fn the_ticket_comes_from_the_office_that_the_judge_expects() {
    let program = build("original/exercises/timed_call.adb");
    let play = |Scene { limit, near_opens, sale, far_opens, .. }| {
        let times = [limit, near_opens, sale, far_opens];
        let times = times.map(|time| format!("{:.3}", time.as_secs_f64()));
        Ok::<_, Infallible>(match &*lines(&program, &times).concat() {
            "Near" => Office::Near,
            "Far" => Office::Far,
            other => panic!("{other}"),
        })
    };
    for (number, scene) in SCENES.into_iter().enumerate() {
        assert_eq!(scene.until_as_planned(play), Ok(true), "scene {number}");
    }
}
