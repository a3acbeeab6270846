//! Three ways to carry a link's messages over TCP. Two of them are not FIFO.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Sender, unbounded};
use lamport_rendezvous::protocol::MsgType::{Libere, Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Rules, Site};

type Done = io::Result<()>;

/// Carries messages from site 1, and hands them to site 2's `recoit`.
type Link = fn(Vec<Message>, Sender<Message>) -> Done;

fn thread_each(messages: Vec<Message>, recoit: Sender<Message>) -> Done {
    let mut threads = Unlucky::default();
    // ANCHOR: thread
    let (near, far) = connection()?;
    for message in messages {
        let near = near.try_clone()?;
        threads.spawn(move || write(&near, message));
    }
    // ANCHOR_END: thread
    threads.run()?;
    drop(near);
    read_all(far, recoit)
}

fn connection_each(messages: Vec<Message>, recoit: Sender<Message>) -> Done {
    let mut threads = Unlucky::default();
    // ANCHOR: connection
    for message in messages {
        let (near, far) = connection()?;
        write(&near, message)?;
        let recoit = recoit.clone();
        threads.spawn(move || read_all(far, recoit));
    }
    // ANCHOR_END: connection
    threads.run()
}

fn one_of_each(messages: Vec<Message>, recoit: Sender<Message>) -> Done {
    let mut threads = Unlucky::default();
    // ANCHOR: remedy
    let (near, far) = connection()?;
    let (queue, queued) = unbounded();
    let write_next = move |message| write(&near, message);
    threads.spawn(move || read_all(far, recoit));
    threads.spawn(move || queued.iter().try_for_each(write_next));
    for message in messages {
        queue.send(message).expect("the writer is there");
    }
    // ANCHOR_END: remedy
    drop(queue);
    threads.run()
}

fn main() -> Done {
    let links: [(&str, Link); 3] = [
        ("a thread for each message", thread_each),
        ("a connection for each message", connection_each),
        ("one queue, one writer, one connection, one reader", one_of_each),
    ];
    for (name, link) in links {
        println!("{name}");
        contest(link)?;
    }
    Ok(())
}

/// The first three steps of the scenario `reordering`. Then `link` decides.
fn contest(link: Link) -> Done {
    let (mut one, mut two) = (Site::new(1, 2), Site::new(2, 2));
    let (mut to_one, mut to_two) = (vec![], vec![]);
    two.demande(&mut |message, _| to_one.push(message));
    one.demande(&mut |message, _| to_two.push(message));
    one.recoit(to_one[0], &mut |message, _| to_two.push(message));

    let (recoit, arrivals) = unbounded();
    link(to_two, recoit)?;
    for message @ Message { msg_type, estampille, .. } in arrivals {
        two.recoit(message, &mut |_, _| {});
        let granted = match (one.sc_accorde, two.sc_accorde) {
            (true, true) => "BOTH sites",
            (true, false) => "site 1",
            (false, true) => "site 2",
            (false, false) => "nobody",
        };
        println!("  site 2 gets {msg_type} {estampille}; granted: {granted}");
    }
    Ok(())
}

/// Threads that run one at a time, the newest first. The operating system may
/// choose this order on any day; here it is chosen every time.
#[derive(Default)]
struct Unlucky(Vec<(Sender<()>, JoinHandle<Done>)>);

impl Unlucky {
    fn spawn(&mut self, work: impl FnOnce() -> Done + Send + 'static) {
        let (hold, held) = unbounded();
        let thread = thread::spawn(move || {
            held.recv().ok();
            work()
        });
        self.0.push((hold, thread));
    }

    fn run(self) -> Done {
        self.0.into_iter().rev().try_for_each(|(hold, thread)| {
            drop(hold);
            thread.join().expect("the thread did not panic")
        })
    }
}

/// A new connection on this machine: site 1's end, and site 2's.
fn connection() -> io::Result<(TcpStream, TcpStream)> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let near = TcpStream::connect(listener.local_addr()?)?;
    Ok((near, listener.accept()?.0))
}

fn write(mut stream: &TcpStream, message: Message) -> Done {
    let line = format!("{} {}\n", message.msg_type, message.estampille);
    stream.write_all(line.as_bytes())
}

fn read_all(stream: TcpStream, recoit: Sender<Message>) -> Done {
    for line in BufReader::new(stream).lines() {
        let message = parse(&line?).ok_or(io::ErrorKind::InvalidData)?;
        recoit.send(message).expect("site 2 is there");
    }
    Ok(())
}

fn parse(line: &str) -> Option<Message> {
    let (kind, stamp) = line.split_once(' ')?;
    let mut kinds = [Requete, Quittance, Libere].into_iter();
    let msg_type = kinds.find(|known| known.to_string() == kind)?;
    Some(Message { msg_type, estampille: stamp.parse().ok()?, emetteur: 1 })
}
