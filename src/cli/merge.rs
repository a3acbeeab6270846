//! `lamport merge`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use lamport_rendezvous::lab::{Log, MAX_LOG_BYTES, merge};

use super::{Out, Status, Stop};

#[derive(clap::Args)]
pub struct Arguments {
    /// What each site printed with `--format json`, in any order, or the one
    /// log of a free run; `-` is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let mut logs = vec![];
        for path in &self.logs {
            logs.push(load(path, &logs).map_err(Stop::Refused)?);
        }
        let (scenario, notes) = merge(&logs).map_err(Stop::Refused)?;
        for note in notes {
            writeln!(io::stderr(), "note: {note}")?;
        }
        write!(out, "{scenario}")?;
        Ok(Status::Ok)
    }
}

fn load(path: &Path, earlier: &[Log]) -> Result<Log, String> {
    // One byte past the limit is enough to refuse an endless input.
    let (mut bytes, limit) = (vec![], MAX_LOG_BYTES as u64 + 1);
    let mut read =
        |input: &mut dyn Read| input.take(limit).read_to_end(&mut bytes);
    let (name, outcome) = if path == Path::new("-") {
        ("standard input".to_owned(), read(&mut io::stdin()))
    } else {
        let outcome = File::open(path).and_then(|mut file| read(&mut file));
        (path.display().to_string(), outcome)
    };
    match outcome {
        Ok(_) => Log::parse(&name, &bytes, earlier),
        _ if path.is_dir() => {
            Err(format!("{name}: this is a folder, not a file"))
        }
        Err(error) => Err(format!("{name}: {error}")),
    }
}
