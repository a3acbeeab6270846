//! The time limits of a site over TCP, which `site` and `run --processes` take.

use std::time::Duration;

use clap::{Args, value_parser};
use lamport_rendezvous::Limits;

#[derive(Args)]
#[group(id = "limits")]
pub struct Arguments {
    /// How long a site waits for the others to come
    #[arg(long, value_name = "SECONDS")]
    #[arg(default_value_t = Limits::default().wait.as_secs())]
    pub wait: u64,
    /// How long a peer may say nothing before it is lost
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(2..))]
    #[arg(default_value_t = Limits::default().silence.as_secs())]
    pub silence: u64,
}

impl Arguments {
    pub fn limits(&self) -> Limits {
        Limits {
            wait: Duration::from_secs(self.wait),
            silence: Duration::from_secs(self.silence),
        }
    }
}
