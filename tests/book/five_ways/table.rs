//! Asks each real loop each question of the chapter's table, and compares the
//! answers with the page.

use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use lamport_rendezvous::protocol::{Message, MsgType, Site};
use lamport_rendezvous::rendezvous::{Task, master};
use lamport_rendezvous::{call, spawn};
use support::gnat::build_text;
use support::process::{run, without_hanging};

use crate::common::read;
use crate::five_ways::ways::{Post, Running, User, Way, block_on};
use crate::five_ways::{port_rendezvous, port_std, port_tokio};

/// What has not happened within the time given is taken never to happen.
type Question = fn(Way, Duration) -> bool;

/// In the order of the page's rows, by the name that starts each.
const ROWS: [(&str, Question); 6] = [
    ("Guards", closed_entries_hold_their_callers),
    ("Withdrawal", an_expired_call_is_never_served),
    ("Count", |way, time| count_of_two_waiting_calls(way, time) == 2),
    ("Ending", it_ends_while_its_entries_are_held),
    ("Staying", it_outlasts_its_user),
    ("Cancelling", a_caller_waits_out_the_body),
];

/// The second is for an answer that a busy machine may have upset.
const PATIENCE: [Duration; 2] =
    [Duration::from_secs(1), Duration::from_secs(60)];
const LIMIT: Option<Duration> = Some(Duration::from_millis(10));

const REQUEST: Message =
    Message { msg_type: MsgType::Requete, estampille: 1, emetteur: 2 };
const RECEIPT: Message =
    Message { msg_type: MsgType::Quittance, estampille: 2, emetteur: 2 };

fn happens(patience: Duration, condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() && start.elapsed() < patience {
        thread::sleep(Duration::from_millis(5));
    }
    condition()
}

fn one_of_two() -> Site {
    Site::new(1, 2)
}

/// A `sent` that holds the site in the body of `recoit` for a `REQUEST`. It
/// reports each arrival, and opens for good when the sender is dropped.
fn gate() -> (impl Post, Receiver<()>, Sender<()>) {
    let ((arrive, arrivals), (shut, opened)) = (channel(), channel());
    let sent = move |_, _| {
        arrive.send(()).unwrap();
        opened.recv().ok();
    };
    (sent, arrivals, shut)
}

fn closed_entries_hold_their_callers(way: Way, patience: Duration) -> bool {
    let Running { user, recoit, master: _master, .. } =
        way.start(one_of_two(), |_, _| {});
    user(User::Demande); // Closes all three.
    let user = &user;
    thread::scope(|scope| {
        let callers = [User::Demande, User::Attente, User::Fin]
            .map(|entry| scope.spawn(move || user(entry)));
        let let_in =
            happens(patience, || callers.iter().any(|c| c.is_finished()));
        assert!(recoit(RECEIPT, None)); // Opens them, one after another.
        !let_in
    })
}

fn an_expired_call_is_never_served(way: Way, _: Duration) -> bool {
    let (sent, arrivals, shut) = gate();
    let site = way.start(one_of_two(), sent);
    let recoit = &site.recoit;
    thread::scope(|scope| {
        scope.spawn(|| assert!(recoit(REQUEST, None)));
        arrivals.recv().unwrap();
        assert!(!recoit(REQUEST, LIMIT));
        drop(shut);
    });
    assert!(recoit(RECEIPT, None)); // Comes after any call still queued.
    arrivals.try_recv().is_err()
}

fn count_of_two_waiting_calls(way: Way, patience: Duration) -> usize {
    match way {
        Way::Crossbeam => {
            // Of three calls, one is held in its body and two wait.
            let (sent, _arrivals, shut) = gate();
            let (_user, recoit, _) = spawn(one_of_two(), sent);
            thread::scope(|scope| {
                for _ in 0..3 {
                    scope.spawn(|| call(&recoit, REQUEST).unwrap());
                }
                happens(patience, || recoit.len() == 2);
                let count = recoit.len();
                drop(shut);
                count
            })
        }
        Way::Std => {
            let (site, mut own) = port_std::entries();
            for (reply, _) in [1; 2].map(sync_channel) {
                site.send((port_std::Entry::Attente, reply)).unwrap();
            }
            drop(site);
            port_std::serve(&mut own, one_of_two(), &mut |_, _| {});
            own.attente.len()
        }
        Way::Tokio => {
            let ([demande, attente, _], recoit, mut own) =
                port_tokio::entries();
            for _ in 0..2 {
                attente.send(((), tokio::sync::oneshot::channel().0)).unwrap();
            }
            drop((demande, recoit));
            block_on(port_tokio::serve(&mut own, one_of_two(), |_, _| {}));
            own.attente.len()
        }
        Way::Module => count_on_the_module(patience),
    }
}

fn count_on_the_module(patience: Duration) -> usize {
    let site = Task::<port_rendezvous::ExclusionMutuelle>::new("site");
    let count = master(|m| {
        m.start(&site, |me| {
            port_rendezvous::serve(me, one_of_two(), &mut |_, _| {})
        });
        m.spawn("first", || site.attente.call(()));
        m.spawn("second", || site.attente.call(()));
        happens(patience, || site.attente.count() == 2);
        let count = site.attente.count();
        site.demande.call(())?;
        site.recoit.call(RECEIPT)?;
        Ok(count)
    });
    count.unwrap()
}

fn it_ends_while_its_entries_are_held(way: Way, patience: Duration) -> bool {
    let Running { user, recoit, master, thread } =
        way.start(one_of_two(), |_, _| {});
    drop(master);
    let ended = happens(patience, || thread.is_finished());
    drop((user, recoit));
    thread.join().unwrap();
    ended
}

fn it_outlasts_its_user(way: Way, _: Duration) -> bool {
    let site = way.start(one_of_two(), |_, _| {});
    drop(site.user);
    (site.recoit)(REQUEST, None)
}

fn a_caller_waits_out_the_body(way: Way, patience: Duration) -> bool {
    let (sent, arrivals, shut) = gate();
    let site = way.start(one_of_two(), sent);
    let recoit = &site.recoit;
    let stayed = thread::scope(|scope| {
        // A slow site can miss the limit, so call until the body has begun.
        let caller = loop {
            let caller = scope.spawn(|| recoit(REQUEST, LIMIT));
            if arrivals.recv_timeout(patience).is_ok() {
                break caller;
            }
        };
        let stayed = !happens(patience, || caller.is_finished());
        drop(shut);
        stayed
    });
    assert!(recoit(RECEIPT, None), "the loop survives a reply to nobody");
    stayed
}

/// The question that ends the chapter.
#[tokio::test]
async fn tokio_sends_the_request_of_a_user_that_gave_up() {
    let (users, recoit, mut own) = port_tokio::entries();
    let demande = port_tokio::call(&users[User::Demande as usize], ());
    assert!(tokio::time::timeout(LIMIT.unwrap(), demande).await.is_err());
    drop((users, recoit));
    let mut sent = vec![];
    port_tokio::serve(&mut own, one_of_two(), |m, _| sent.push(m.msg_type))
        .await;
    assert_eq!(sent, [MsgType::Requete]);
}

/// Each row's name, and whether its cell under `heading` starts with "yes".
fn column(heading: &str) -> Vec<(String, bool)> {
    let page = read("book/src/five-ways.md");
    let table: Vec<Vec<_>> = (page.lines().filter(|l| l.starts_with('|')))
        .map(|line| line.split('|').skip(1).map(str::trim).collect())
        .collect();
    let at = table[0].iter().position(|cell| *cell == heading).unwrap();
    let first_word = |cell: &str| {
        let mut words = cell.split(|c: char| !c.is_alphabetic());
        words.find(|word| !word.is_empty()).unwrap().to_owned()
    };
    let verdict = |row: &Vec<&str>| match &*first_word(row[at]) {
        "yes" => (first_word(row[0]), true),
        "no" => (first_word(row[0]), false),
        other => panic!("a cell starts with {other}, not yes or no"),
    };
    table[2..].iter().map(verdict).collect()
}

#[test]
#[ignore = "waits to see hangs"]
fn the_rust_columns_say_what_the_loops_do() {
    let mut cells = vec![];
    for (heading, way) in [
        ("crossbeam", Way::Crossbeam),
        ("std", Way::Std),
        ("tokio", Way::Tokio),
        ("module", Way::Module),
    ] {
        let column = column(heading);
        assert!(column.iter().map(|cell| &cell.0).eq(ROWS.map(|row| row.0)));
        cells.extend(column.into_iter().zip(ROWS).map(|((name, yes), row)| {
            let agrees =
                move || PATIENCE.iter().any(|&time| row.1(way, time) == yes);
            (format!("{name}, for {heading}"), thread::spawn(agrees))
        }));
    }
    for (cell, agrees) in cells {
        assert!(without_hanging(|| agrees.join().unwrap()), "{cell}");
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_does_what_the_ada_column_says() {
    // Only a task's own body may read `'Count`, so it reports that to the
    // driver in place of its clock.
    let program = read("original/processus.adb")
        .replace("(Time_Logique, Driver.", "(attente'Count, Driver.");
    let driver = read("original/five_ways/processus-driver.adb");
    let (gnat, ada) = build_text(&[
        ("processus.adb", &program),
        ("processus-driver.adb", &driver),
    ]);
    gnat.success();

    let line = |(name, kept)| format!("{name} {kept}\n").to_uppercase();
    let page: String = column("Ada").into_iter().map(line).collect();
    let printed = run(ada.command().args(["run", "2"]), b"").success();
    assert_eq!(printed.to_uppercase().replace("\r\n", "\n"), page);
}
