//! A site as a program, on the real rules. `--serve FLAW` names a fault of
//! the rules or a flaw of its own, for the tests beside it.

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use lamport_rendezvous::lab::{Entry, Faulty, Steps, fault_named};
use lamport_rendezvous::protocol::{Message, MsgType};

fn entry(words: &[&str]) -> Entry<Message> {
    let ["recoit", kind, stamp, "from", from] = words else {
        let named = |entry: &Entry<_>| entry.name() == words[0];
        return Entry::OF_USER.into_iter().find(named).unwrap();
    };
    let kinds = [MsgType::Requete, MsgType::Quittance, MsgType::Libere];
    Entry::Recoit(Message {
        msg_type: kinds.into_iter().find(|k| k.to_string() == *kind).unwrap(),
        estampille: stamp.parse().unwrap(),
        emetteur: from.parse().unwrap(),
    })
}

/// Notes its number in the file `PIDS`, and pays no heed to its input's end.
fn hang() -> ! {
    if let Some(path) = env::var_os("PIDS") {
        let mut file = fs::File::options().append(true).open(path).unwrap();
        file.write_all(format!("{}\n", process::id()).as_bytes()).unwrap();
    }
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

fn main() {
    if env::args().nth(1).as_deref() != Some("--serve") {
        return; // `cargo test` has started it, as one of the tests.
    }
    let flaw = &*env::args().nth(2).unwrap_or_default();
    let (mut site, mut steps, born) = (None, 0, Instant::now());
    match flaw {
        "hang" => hang(),
        "child" => {
            Command::new(env::current_exe().unwrap())
                .args(["--serve", "hang"])
                .status()
                .unwrap();
        }
        _ => {}
    }
    for line in io::stdin().lines().map(Result::unwrap) {
        let words: Vec<_> = line.split(' ').collect();
        let mut sent = vec![];
        if let ["start", me, "of", n] = words[..] {
            let (me, n): (usize, _) = (me.parse().unwrap(), n.parse().unwrap());
            (site, steps) = (
                Faulty::sites(n, fault_named(flaw).ok()).drain(me - 1..).next(),
                0,
            );
        } else {
            sent = site.as_mut().unwrap().step(entry(&words));
            steps += 1;
        }
        let site = site.as_ref().unwrap().as_ref();
        let send = |&(m, to): &(Message, _)| {
            format!("send {} {} to {to}", m.msg_type, m.estampille)
        };
        let mut answer: Vec<_> = sent.iter().rev().map(send).collect();
        let mut state = Some(format!("{site:?}"));
        let other = site.others().next().unwrap_or(0);
        match (flaw, words[0]) {
            ("stateless", _) => state = None,
            ("forgetful", _) => state = Some(format!("{:?}", site.file)),
            ("constant", _) => state = Some("same".to_owned()),
            ("clock", _) => state = Some(format!("{:?}", born.elapsed())),
            ("markup", _) => state = Some("</desc><b>&\x1b[2J\u{202e}".into()),
            // Never shows in a shortest history, which the checker plays.
            ("tired", "recoit") if steps > 11 && !sent.is_empty() => {
                answer.clear()
            }
            ("eager", "attente") | ("echo", "recoit") => {
                answer.push(format!(
                    "send reply {} to {other}",
                    site.time_logique
                ));
            }
            ("selfish", "fin") => {
                answer.push(format!("send release 1 to {}", site.me))
            }
            ("crash", "recoit") => process::exit(7),
            ("stall", "recoit") => hang(),
            ("flood", "recoit") => {
                while writeln!(io::stdout(), "send reply 1 to {other}").is_ok()
                {
                }
            }
            ("babble", "recoit") => {
                while write!(io::stdout(), "words ").is_ok() {}
            }
            ("say", step) if env::args().nth(3).unwrap() == step => {
                answer.extend(env::args().nth(4));
            }
            _ => {}
        }
        answer.extend(state.map(|state| format!("state {state}")));
        let granted = site.sc_accorde && flaw != "mute";
        answer.push(if granted { "granted" } else { "not granted" }.into());
        let mut answer = answer.join("\n") + "\n";
        if flaw == "windows" {
            let english = answer
                .replace("REQUETE", "Request")
                .replace("QUITTANCE", "reply");
            answer = format!(
                "\u{feff}{}",
                english
                    .to_uppercase()
                    .replace(' ', " \t")
                    .replace('\n', " \r\n\r\n")
            );
        }
        io::stdout().write_all(answer.as_bytes()).ok();
    }
}
