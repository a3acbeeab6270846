//! The Ada that the pages show does what the judges expect.

use std::convert::Infallible;
use std::{fs, thread};

use exercises::accept_body::{SALES, events};
use exercises::guarded_select::{NAMES, Room, accept, rooms};
use exercises::scene::Line;
use exercises::timed_call::{ENDINGS, Office, SCENES, Scene};
use exercises::{bridge, lift};

use support::gnat::{Program, build, build_text};
use support::in_repo;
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
    let play = |scene| {
        Ok::<_, Infallible>(match &*lines(&program, &times(scene)).concat() {
            "Near" => Office::Near,
            "Far" => Office::Far,
            other => panic!("{other}"),
        })
    };
    thread::scope(|scope| {
        for scene in SCENES {
            let as_planned = move || scene.until_as_planned(play) == Ok(true);
            scope.spawn(move || assert!(as_planned(), "{:?}", times(scene)));
        }
    });
}

fn times(
    Scene { limit, near_opens, sale, far_opens, .. }: Scene,
) -> Vec<String> {
    let times = [limit, near_opens, sale, far_opens];
    times.map(|time| format!("{:.3}", time.as_secs_f64())).into()
}

#[test]
#[ignore = "needs GNAT"]
fn an_office_that_ends_raises_tasking_error() {
    let program = build("original/exercises/timed_call.adb");
    for ending in ENDINGS {
        let mut scene = ending.scene();
        if ending.once_called {
            *match ending.office {
                Office::Near => &mut scene.near_opens,
                Office::Far => &mut scene.far_opens,
            } = crate::SECOND / 4;
        }
        let mut arguments = times(scene);
        arguments.push((ending.office as u8 + 1).to_string());
        assert_eq!(lines(&program, &arguments), ["Tasking_Error"]);
    }
}

/// Runs the room, with `guard` added to the readers', under another `main`.
fn room_with(guard: &str, main: &str) -> Vec<String> {
    let source = in_repo("original/exercises/guarded_select.adb");
    let source = fs::read_to_string(source).unwrap();
    let (declarations, _) = source.split_once("   for I in").unwrap();
    let altered =
        declarations.replace("Readers < 3", &format!("Readers < 3 {guard}"));
    let source = format!("{altered}{main} end Guarded_Select;");
    let (gnat, program) = build_text(&[("guarded_select.adb", &source)]);
    gnat.success();
    lines(&program, &[])
}

#[test]
#[ignore = "needs GNAT"]
fn the_waiting_room_accepts_a_conditional_call() {
    let main = "loop
        select Room.Start_Write; exit; else delay 0.01; end select;
    end loop;";
    assert_eq!(room_with("", main), ["0 TRUE"]);
}

#[test]
#[ignore = "needs GNAT"]
fn counting_the_writers_stops_overlapping_readers() {
    // One reader is always inside. Each of the others waits for `limit`.
    let main = |rounds: u32, limit: &str| {
        format!(
            "Room.Start_Read;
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
            end;"
        )
    };
    let starved = room_with("", &main(50, "60.0"));
    assert_eq!(starved[101..], ["0 FALSE", "0 TRUE"]);
    let guard = "and Start_Write'Count = 0";
    let cured = room_with(guard, &main(2000, "0.5"));
    assert!(cured.len() < 4000 && cured.ends_with(&["0 TRUE".into()]));
}

/// A busy machine can stall the Ada past a pause, so it gets longer ones.
fn prints_its_scenes(main: &str, scenes: &[Vec<Line>]) {
    let program = build(main);
    let play = |scene: &[Line]| {
        let expected: Vec<_> = scene
            .iter()
            .map(|Line { step, ada }| format!("{step} | {ada}"))
            .collect();
        let mut printed = vec![];
        for pause in ["0.1", "0.5", "2.0"] {
            let steps = scene.iter().map(|line| line.step);
            let arguments = [pause].into_iter().chain(steps).map(String::from);
            printed = lines(&program, &arguments.collect::<Vec<_>>());
            if printed == expected {
                break;
            }
        }
        assert_eq!(printed, expected);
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
