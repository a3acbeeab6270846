//! Plays a script on the module, as `original/scripts` does on GNAT.

use std::mem::take;
use std::sync::{Arc, Weak};
use std::thread::sleep;

use parking_lot::Mutex;

use super::log::Log;
use crate::stage::*;

const MOMENT: Duration = Duration::from_millis(1);
const AGES: Duration = Duration::from_secs(600);
const PAUSE: Duration = Duration::from_micros(50);
/// A call that is neither over nor queued after this long is lost.
const LOST: Duration = Duration::from_secs(30);

const NAMES: [[char; 2]; 3] = [['a', 'b'], ['c', 'd'], ['e', 'f']];

/// Takes a call's number, and returns the name of the entry that served it.
type Stop = Entry<usize, char>;

type Gate = Protected<Entry, bool>;

entries! {
    struct Server { e: [Stop; 2], obey: Entry<Order, View> }
}

/// The select that a task is to run. The default only asks for a [`View`].
#[derive(Clone, Default, PartialEq)]
struct Order {
    verb: String,
    open: [bool; 2],
}

#[derive(Clone, Default, PartialEq)]
struct View {
    doing: Order,
    queued: [usize; 2],
}

struct World {
    servers: [Task<Server>; 2],
    /// Each barrier is open once its queue has this many calls.
    object: Protected<[Stop; 2], [usize; 2]>,
    /// With the gate at which its work waits, if its call is a trigger.
    callers: Mutex<Vec<(Task<()>, Gate)>>,
    log: Mutex<Log>,
}

/// An entry's owner, and its index in the owner's family.
pub fn place(name: char) -> (usize, usize) {
    let number = name as usize - 'a' as usize;
    (number / 2, number % 2)
}

fn counts(seen: &[View; 3]) -> Vec<usize> {
    seen.iter().flat_map(|view| view.queued).collect()
}

impl World {
    fn new() -> Arc<Self> {
        Arc::new_cyclic(|world: &Weak<Self>| {
            let world = world.clone();
            let body =
                move |least: &mut [usize; 2],
                      me: &[Own<_, _, InProtected>; 2]| {
                    for m in 0..2 {
                        me[m].when(me[m].count() >= least[m], |n| {
                            world.upgrade().unwrap().step(n, NAMES[2][m])
                        });
                    }
                };
            Self {
                servers: ["one", "two"].map(Task::new),
                object: Protected::new("object", [usize::MAX; 2], body),
                callers: Mutex::default(),
                log: Mutex::default(),
            }
        })
    }

    fn entry(&self, name: char) -> &Stop {
        match place(name) {
            (2, m) => &self.object[m],
            (t, m) => &self.servers[t].e[m],
        }
    }

    /// The body of every entry.
    fn step(&self, n: usize, here: char) -> Result<char, Exit<usize, char>> {
        let (sign, next) = self.log.lock().step(n, here);
        match sign {
            '>' => self.entry(next).requeue(n),
            '~' => self.entry(next).requeue_with_abort(n),
            '!' => raise("scripted"),
            _ => Ok(here),
        }
    }

    /// Runs the select that it is told to, once. A select that waits also
    /// accepts `obey`, last, and starts again, as the Ada must.
    fn serve(&self, [x, y]: [char; 2], me: Me<Server>) -> Result<(), Error> {
        let note = |text| self.log.lock().note(text);
        let step = |n, here| self.step(n, here);
        let mut next = Order::default();
        while next.verb != "quit" {
            let now = take(&mut next);
            let (verb, open) = (&*now.verb, now.open);
            let mut obey = |given: Order| {
                next = if given.verb.is_empty() { now.clone() } else { given };
                let queued = me.e.each_ref().map(|entry| entry.count());
                Ok(View { doing: now.clone(), queued })
            };
            let selected = match verb {
                "poll" => select! {
                    when open[0] => accept(me.e[0]) do |n| { step(n, x) }
                    or when open[1] => accept(me.e[1]) do |n| { step(n, y) }
                    else { note("else") }
                },
                "nap" | "linger" => select! {
                    when open[0] => accept(me.e[0]) do |n| { step(n, x) }
                    or when open[1] => accept(me.e[1]) do |n| { step(n, y) }
                    or when verb == "linger" =>
                        accept(me.obey) do |given| { obey(given) }
                    or delay(if verb == "nap" { MOMENT } else { AGES })
                        then { note("delay") }
                },
                _ => select! {
                    when open[0] => accept(me.e[0]) do |n| { step(n, x) }
                    or when open[1] => accept(me.e[1]) do |n| { step(n, y) }
                    or when (verb, open) != ("wait", [false; 2]) =>
                        accept(me.obey) do |given| { obey(given) }
                    or when verb == "offer" => terminate
                },
            };
            match selected {
                Err(Error::Failed(_)) => note("raised"),
                Err(Error::Program(_)) => note("all-closed"),
                Err(Error::Terminated) => {
                    note("terminated");
                    break;
                }
                other => other?,
            }
        }
        Ok(())
    }

    /// Makes call `n`, and logs how it ended.
    fn call(&self, n: usize, verb: &str, entry: &Stop, awaited: bool) {
        let work = self.callers.lock()[n].1.clone();
        let outcome = loop {
            let result = match verb {
                "call" => entry.call(n).map(Timed::Served),
                "try" => entry.try_call(n),
                "brief" => entry.call_timeout(n, MOMENT),
                "trigger" => select! {
                    call(entry, n) then |by| { Served(by) }
                    then abort { work.call(()).map(|()| Withdrawn(n)) }
                },
                _ => entry.call_timeout(n, AGES),
            };
            match result {
                Ok(Timed::Served(by)) => break format!("served-{by}"),
                // The task is still on its way to its select.
                Ok(_) if awaited && self.log.lock().calls[n].hops == 0 => {
                    sleep(PAUSE)
                }
                Ok(Timed::Withdrawn(_)) => break "withdrawn".into(),
                Err(Error::Failed(_)) => break "failed".into(),
                Err(Error::Ended(_)) => break "ended".into(),
                Err(Error::Aborted) => break "aborted".into(),
                Err(other) => break other.to_string(),
            }
        };
        self.log.lock().conclude(n, &outcome);
    }

    /// A task that has ended shows empty queues.
    fn tell(&self, t: usize, verb: &str, guards: &str) -> View {
        let open = NAMES[t].map(|name| guards.contains(name));
        let order = Order { verb: verb.into(), open };
        self.servers[t].obey.call(order).unwrap_or_default()
    }

    fn object_view(&self) -> View {
        let count = |_: &_| self.object.each_ref().map(Entry::count);
        View { queued: self.object.function(count), ..View::default() }
    }

    /// Waits until two looks agree, and every call is over or in a queue.
    fn settled(&self) -> [View; 3] {
        let (start, mut before) = (Instant::now(), None);
        loop {
            let [one, two] = [0, 1].map(|t| self.tell(t, "", ""));
            let seen = [one, two, self.object_view()];
            let mut log = self.log.lock();
            if log.accounts_for(&counts(&seen)) {
                let look = Some((seen.clone(), log.notes.len()));
                if look == before {
                    return seen;
                }
                before = look;
            } else if start.elapsed() > LOST {
                log.note("LOST");
                return seen;
            } else {
                before = None;
                drop(log);
                sleep(PAUSE);
            }
        }
    }

    fn play<'scope>(
        &'scope self,
        event: &'scope str,
        seen: &[View; 3],
        callers: Master<'scope, '_>,
    ) {
        let (verb, text) = event.split_once(' ').unwrap();
        let first = text.chars().next().unwrap();
        match verb {
            "call" | "patient" | "trigger" | "try" | "brief" => {
                let (n, (t, m)) =
                    (self.log.lock().add(verb, text), place(first));
                let awaited = seen[t].doing.open[m];
                let caller = Task::<()>::new(event);
                self.callers.lock().push((caller.clone(), gate()));
                callers.start(&caller, move |()| {
                    self.call(n, verb, self.entry(first), awaited);
                    Ok(())
                });
                if verb == "brief" {
                    self.settled();
                    sleep(2 * MOMENT); // Its limit passes.
                }
            }
            "end_work" | "abort_caller" => {
                let n = text.parse::<usize>().unwrap() - 1;
                self.log.lock().hurry(n);
                let (caller, work) = self.callers.lock()[n].clone();
                if verb == "end_work" { open(&work) } else { abort(&caller) }
                    .unwrap();
            }
            "abort_task" => {
                abort(&self.servers[usize::from(first == '2')]).unwrap()
            }
            "count" => self.object.procedure(|least| least[place(first).1] = 1),
            "open" | "close" => {
                let (m, to) = (place(first).1, verb == "open");
                let waits = seen.iter().any(|v| v.doing.open.contains(&true));
                // Several calls would race to a task that waits.
                if to && seen[2].queued[m] > 1 && waits {
                    self.log.lock().note("skipped");
                } else {
                    let calls = if to { 0 } else { usize::MAX };
                    self.object.procedure(|least| least[m] = calls);
                }
            }
            _ => drop(self.tell(usize::from(first == '2'), verb, text)),
        }
    }
}

/// Returns a line for each event. The callers depend on the outer master, so
/// the two tasks can terminate while calls are queued.
pub fn play(script: &str) -> String {
    let (world, mut lines) = (&*World::new(), String::new());
    master(|callers| {
        master(|m| {
            for (task, names) in world.servers.iter().zip(NAMES) {
                m.start(task, move |me| world.serve(names, me));
            }
            let mut seen = <[View; 3]>::default();
            for event in script.lines().take_while(|&line| line != "finish") {
                world.play(event, &seen, callers);
                seen = world.settled();
                lines += &(event.to_owned()
                    + &world.log.lock().take(&counts(&seen)));
                if lines.contains("LOST") {
                    break;
                }
            }
            for t in (0..2).filter(|&t| seen[t].doing.verb != "offer") {
                world.tell(t, "quit", "");
            }
            Ok(())
        })?;
        world.log.lock().stopped = true;
        (0..2).for_each(|m| world.object.procedure(|least| least[m] = 0));
        Ok(())
    })
    .unwrap_or_else(|error| panic!("{error}, after\n{lines}"));
    let seen = [View::default(), View::default(), world.object_view()];
    lines + "finish" + &world.log.lock().take(&counts(&seen))
}
