use crossbeam_channel::{RecvError, Select, bounded};
use exercises::guarded_select::{Entries, Room, accept, judge};

use crate::{SECOND, hang, poll};

#[path = "../../solutions/guarded_select.rs"]
mod solution;
use solution::select;

fn run(room: &mut Room, on: &Entries, change: &str) -> Result<(), RecvError> {
    let all = [&on.start_read, &on.end_read, &on.start_write, &on.end_write];
    let is_open = |&entry: &usize| match change {
        "tests in the arm" => true,
        "only readers" => entry == 0,
        "four readers" if entry == 0 => !room.writing,
        _ => accept(*room, entry).is_some(),
    };
    let open: Vec<_> = (0..4).filter(is_open).collect();
    let mut select = Select::new_biased();
    for &entry in &open {
        select.recv(all[entry]);
    }
    let chosen = match change {
        "looks first" => {
            std::thread::sleep(SECOND / 50);
            select.try_select().ok().or_else(|| Some(select.select()))
        }
        "polls" => Some(poll(|| select.try_select().ok())),
        "gives up" => select.select_timeout(2 * SECOND).ok(),
        _ => Some(select.select()),
    };
    let Some(chosen) = chosen else { return Ok(()) };
    let entry = open[chosen.index()];
    chosen.recv(all[entry])?;
    *room = accept(*room, entry).unwrap_or(*room);
    Ok(())
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    const CLOSED: &str = "whose guard is closed";
    verdicts! {
        judge(select) => RIGHT "5 states", "Not judged";
        judge(|r, on| run(r, on, "looks first")) => RIGHT;
        judge(|r, on| run(r, on, "polls")) => WRONG "not blocked on all", "poll";
        judge(|r, on| run(r, on, "gives up")) => WRONG "without taking a call";
        judge(|r, on| run(r, on, "only readers")) => WRONG "leave an entry out";
        judge(|r, on| run(r, on, "tests in the arm")) => WRONG "end_read", CLOSED;
        judge(|r, on| run(r, on, "four readers")) => WRONG "readers: 3", CLOSED;
        judge(|r, on| select(r, on).or(Ok(()))) => WRONG "or terminate";
        judge(|r, on| select(r, on).and(Err(RecvError))) => WRONG "gave `Err`";
        judge(|_, _| todo!()) => WRONG "at no entry", "Your select panicked";
        judge(|r, on| select(r, on).map(|()| hang())) => NO_ANSWER "it loops";
    }
}

#[test]
fn overlapping_readers_starve_a_writer() {
    let channels = [(); 4].map(|()| bounded(1));
    let [start_read, end_read, start_write, end_write] =
        channels.clone().map(|(_, calls)| calls);
    let on = Entries { start_read, end_read, start_write, end_write };
    let mut room = Room { readers: 1, writing: false };
    channels[2].0.send(()).unwrap();
    for entry in [0, 1].repeat(100) {
        channels[entry].0.send(()).unwrap();
        select(&mut room, &on).unwrap();
    }
    assert_eq!(on.start_write.len(), 1);
}
