//! The `lamport` command.

mod cli;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Lamport's mutual exclusion on real threads. With no command, it replays a
/// short contest between two sites and explains it.
#[derive(Parser)]
#[command(name = "lamport", version, after_help = cli::STATUSES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Let the threads run freely
    Run(cli::run::Arguments),
    /// Play a scenario, one rendezvous at a time
    Replay(cli::replay::Arguments),
    /// Explore every schedule
    Check(cli::check::Arguments),
    /// Turn the sites' JSON logs into one scenario
    Merge(cli::merge::Arguments),
    /// Run one site of a network over TCP
    Site(cli::site::Arguments),
    /// Show the built-in scenarios and the faults
    List,
    /// Show one run of any program on the `rendezvous` module
    Trace(cli::trace::Arguments),
    /// Run such a program on every schedule
    Explore(cli::explore::Arguments),
    #[command(name = cli::cargo::RUNNER, hide = true)]
    Runner { words: Vec<OsString> },
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    cli::with_output(|out| match command {
        None => cli::tour::execute(out),
        Some(Command::Run(arguments)) => arguments.execute(out),
        Some(Command::Replay(arguments)) => arguments.execute(out),
        Some(Command::Check(arguments)) => arguments.execute(out),
        Some(Command::Merge(arguments)) => arguments.execute(out),
        Some(Command::Site(arguments)) => arguments.execute(out),
        Some(Command::List) => cli::list::execute(out),
        Some(Command::Trace(arguments)) => arguments.execute(out),
        Some(Command::Explore(arguments)) => arguments.execute(out),
        Some(Command::Runner { words }) => cli::cargo::describe(words, out),
    })
}
