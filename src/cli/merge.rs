//! `lamport merge`

use std::path::{Path, PathBuf};

use lamport_rendezvous::lab::{Log, MAX_LOG_BYTES, merge};

use super::{Out, Status, Stop, read, say};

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
        notes.iter().for_each(|note| say(format_args!("note: {note}")));
        write!(out, "{scenario}")?;
        Ok(Status::Ok)
    }
}

fn load(path: &Path, earlier: &[Log]) -> Result<Log, String> {
    let name = path.to_string_lossy();
    let name = if name == "-" { "standard input" } else { &name };
    let bytes =
        read(path, MAX_LOG_BYTES).map_err(|e| format!("{name}: {e}"))?;
    Log::parse(name, &bytes, earlier)
}
