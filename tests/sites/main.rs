//! The port, the `lamport` command, and sites as processes and as programs.

#[path = "../common/mod.rs"]
mod common;

mod ada_site;
mod check;
mod commands;
mod diagrams;
mod free_runs;
mod input;
mod library;
mod machines;
mod merge;
mod processes;
mod python_sites;
mod refusal;
mod select_loop;
mod site_programs;
mod tcp;
mod traces;

// The port's file that `select_loop` includes names this as `crate::protocol`.
use lamport_rendezvous::protocol;
