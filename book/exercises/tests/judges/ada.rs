//! The Ada that the pages show does what the judges expect.

use std::time::Duration;
use std::{fs, thread};

use exercises::accept_body::{SALES, events};
use exercises::guarded_select::{NAMES, ROOMS, Room, accept, room_after};
use exercises::scene::Line;
use exercises::timed_call::{Act, OFFICES, SCENES};
use exercises::{bridge, lift};

use support::gnat::{Program, build, build_text};
use support::in_repo;
use support::process::run;

use crate::SECOND;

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
    for calls in ROOMS {
        for (entry, name) in NAMES.into_iter().enumerate() {
            let next = accept(room_after(calls), entry);
            // Only a call that should be refused is in a hurry.
            let hurry = if next.is_none() { "?" } else { "" };
            let calls = calls.iter().map(|&call| NAMES[call].to_owned());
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
fn each_purchase_ends_as_the_judge_expects() {
    let program = &build("original/exercises/timed_call.adb");
    let play = |(limit, office, act): (Duration, usize, Act)| {
        let (opens, sale, outcome) = match act {
            Act::Sells(opens, sale) => (opens, sale, OFFICES[office]),
            Act::Ends => (SECOND / 4, Duration::ZERO, "Tasking_Error"),
            Act::HasEnded => (Duration::ZERO, Duration::ZERO, "Tasking_Error"),
        };
        // A busy machine can stall the Ada too, so it gets the judge's tries.
        let is_expected = |times: u32| {
            let near = if office == 0 { opens } else { 4 * times * SECOND };
            let times = [times * limit, near, sale, office as u32 * opens];
            let mut words =
                times.map(|t| format!("{:.3}", t.as_secs_f64())).to_vec();
            words.extend(
                (outcome != OFFICES[office]).then(|| format!("{}", office + 1)),
            );
            lines(program, &words) == [outcome]
        };
        assert!([1, 2, 4, 8].into_iter().any(is_expected), "{outcome}");
    };
    thread::scope(|scope| SCENES.map(|it| drop(scope.spawn(move || play(it)))));
}

#[test]
#[ignore = "needs GNAT"]
fn counting_the_writers_stops_overlapping_readers() {
    let source = in_repo("original/exercises/guarded_select.adb");
    let source = fs::read_to_string(source).unwrap();
    let (room, _) = source.split_once("   for I in").unwrap();
    // One reader is always inside. Each of the others waits for `limit`.
    let play = |guard: &str, rounds: u32, limit: &str| {
        let room = room.replace("Readers < 3", &format!("Readers < 3 {guard}"));
        let source = format!(
            "{room} Room.Start_Read;
            declare
               task Writer;
               task body Writer is begin Room.Start_Write; end Writer;
            begin
               for Round in 1 .. {rounds} loop
                  select Room.Start_Read; or delay {limit}; exit; end select;
                  Room.End_Read;
                  delay 0.005;
               end loop;
               Room.End_Read;
            end; end Guarded_Select;"
        );
        lines(&build_text(&[("guarded_select.adb", &source)]).1, &[])
    };
    assert_eq!(play("", 50, "60.0")[101..], ["0 FALSE", "0 TRUE"]);
    let cured = play("and Start_Write'Count = 0", 2000, "0.5");
    assert!(cured.len() < 4000 && cured.ends_with(&["0 TRUE".into()]));
}

/// A busy machine can stall the Ada past a pause, so it gets longer ones.
fn prints_its_scenes(main: &str, scenes: &[Vec<Line>]) {
    let program = build(main);
    let play = |scene: &[Line]| {
        let recorded =
            scene.iter().map(|it| format!("{} | {}", it.step, it.ada));
        let steps = Vec::from_iter(scene.iter().map(|it| it.step.clone()));
        let after =
            |pause: &str| lines(&program, &[&[pause.into()], &*steps].concat());
        let mut runs = ["0.1", "0.5", "2.0"].into_iter().map(after);
        assert!(runs.any(|run| recorded.clone().eq(run)), "{scene:?}");
    };
    thread::scope(|scope| {
        for scene in scenes {
            scope.spawn(|| play(scene));
        }
    });
}

#[test]
#[ignore = "needs GNAT"]
fn the_bridge_and_the_lift_print_the_scenes_that_their_judges_expect() {
    prints_its_scenes("original/exercises/bridge.adb", &bridge::scenes());
    prints_its_scenes("original/exercises/lift.adb", &lift::scenes());
}
