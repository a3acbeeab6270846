//! A site as a program, on the real rules. Its argument names a fault of the
//! rules or a flaw of its own, for the tests beside it.

mod coordinator;
mod ring;

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use lamport_rendezvous::lab::{Entry, Faulty, Steps, fault_named, kind_named};
use lamport_rendezvous::protocol::{Message, MsgType};

fn entry(words: &[&str]) -> Entry<Message> {
    let ["recoit", kind, stamp, "from", from] = words else {
        let named = |entry: &Entry<_>| entry.name() == words[0];
        return Entry::OF_USER.into_iter().find(named).unwrap();
    };
    Entry::Recoit(Message {
        msg_type: kind_named(kind).unwrap(),
        estampille: stamp.parse().unwrap(),
        emetteur: from.parse().unwrap(),
    })
}

/// Pays no heed to its input's end. It says when it has outlived its parent.
fn hang() -> ! {
    eprintln!("asleep");
    thread::sleep(Duration::from_secs(120));
    eprintln!("left running");
    process::exit(0)
}

fn main() {
    let argument = |n| env::args().nth(n).unwrap_or_default();
    let flaw = &*argument(2);
    match flaw {
        // `cargo test` has started it, as one of the tests.
        _ if argument(1) != "--serve" => return,
        "ring" => return ring::serve(&argument(3)),
        "coordinator" => return coordinator::serve(&argument(3)),
        "hang" => hang(),
        "child" => {
            drop(Command::new(argument(0)).args(["--serve", "hang"]).status())
        }
        _ => {}
    }
    let (mut rules, mut steps, born) = (vec![], 0, Instant::now());
    let (mut me, mut out) = (0_usize, io::stdout());
    for line in io::stdin().lines().map(Result::unwrap) {
        let words: Vec<_> = line.split(' ').collect();
        let mut sent = vec![];
        if let ["start", i, "of", n] = words[..] {
            rules = Faulty::sites(n.parse().unwrap(), fault_named(flaw).ok());
            (me, steps) = (i.parse().unwrap(), 0);
        } else {
            if flaw == "strict" && line.starts_with("recoit LIBERE") {
                let slots = &rules[me - 1].as_ref().file;
                assert_eq!(slots[3 - me].msg_type, MsgType::Requete);
            }
            sent = rules[me - 1].step(entry(&words));
            steps += 1;
        }
        let site = rules[me - 1].as_ref();
        let send = |&(m, to): &(Message, _)| {
            format!("send {} {} to {to}", m.msg_type, m.estampille)
        };
        let mut answer: Vec<_> = sent.iter().rev().map(send).collect();
        let (mut state, mut granted) = (format!("{site:?}"), site.sc_accorde);
        let reply =
            format!("send reply {} to {}", site.time_logique, me % 2 + 1);
        match (flaw, words[0]) {
            ("forgetful", _) => state = format!("{:?}", site.file),
            ("constant" | "strict", _) => state = "same".to_owned(),
            ("clock", _) => state = format!("{:?}", born.elapsed()),
            ("markup", _) => state = "</desc><b>&\x1b[2J\u{202e}".into(),
            ("wrapped", _) => state = format!("{site:#?}"),
            ("mute", _) | ("held", "attente") => granted = false,
            // Never shows in a shortest history, which the checker plays.
            ("tired", "recoit") if steps > 11 => answer.clear(),
            ("eager", "attente") | ("echo", "recoit") => answer.push(reply),
            ("selfish", "fin") => {
                answer.push(format!("send release 1 to {me}"))
            }
            ("crash", "recoit") => process::exit(7),
            ("stall", "recoit") => hang(),
            ("flood", "recoit") => while writeln!(out, "{reply}").is_ok() {},
            ("babble", "recoit") => while write!(out, "words ").is_ok() {},
            ("say", step) if argument(3) == step => answer.push(argument(4)),
            _ => {}
        }
        answer.extend((flaw != "stateless").then(|| format!("state {state}")));
        answer.push(if granted { "granted" } else { "not granted" }.into());
        if flaw == "late" {
            answer.rotate_right(1);
        }
        let mut answer = answer.join("\n") + "\n";
        if flaw == "windows" {
            answer = format!("\u{feff}{answer}").to_uppercase();
            answer = answer.replace("REQUETE", "Request").replace(' ', " \t");
            answer = answer.replace('\n', " \r\n\r\n");
        }
        out.write_all(answer.as_bytes()).ok();
    }
}
