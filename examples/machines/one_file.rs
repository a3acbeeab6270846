//! Three processes write one file in turn, under a lock that is made of
//! messages alone. The program starts three copies of itself.

use std::error::Error;
use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, thread};

const SITES: usize = 3;
const ROUNDS: usize = 3;

// ANCHOR: writer
fn writer(me: usize, peers: &[String], path: &str) -> io::Result<()> {
    let member = lamport_rendezvous::join(me, peers, "one-file")?;
    for _ in 0..ROUNDS {
        let _guard = member.lock()?;
        // Without the lock, two processes would read the same text, and the
        // second to write would wipe out the line of the first.
        let text = fs::read_to_string(path)?;
        let line = text.lines().count() + 1;
        thread::sleep(Duration::from_millis(10));
        fs::write(path, format!("{text}line {line}, by site {me}\n"))?;
    }
    member.leave()
}
// ANCHOR_END: writer

/// The system chooses the ports, and they are free again on return.
fn free_addresses() -> io::Result<Vec<String>> {
    let bind = |_| TcpListener::bind("127.0.0.1:0");
    let held: Vec<_> = (0..SITES).map(bind).collect::<io::Result<_>>()?;
    held.iter().map(|port| Ok(port.local_addr()?.to_string())).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [me, path, peers @ ..] = &arguments[..] {
        return Ok(writer(me.parse()?, peers, path)?);
    }

    let path = tempfile::NamedTempFile::new()?.into_temp_path();
    let peers = free_addresses()?;
    let mut writers = vec![];
    for me in 1..=SITES {
        let mut copy = Command::new(env::current_exe()?);
        writers.push(copy.arg(me.to_string()).arg(&path).args(&peers).spawn()?);
    }
    for mut writer in writers {
        writer.wait()?;
    }

    let text = fs::read_to_string(&path)?;
    let (kept, written) = (text.lines().count(), SITES * ROUNDS);
    println!("{text}the file has {kept} of the {written} lines");
    if kept == written { Ok(()) } else { Err("lines are missing".into()) }
}
