//! The chapter "One loop, five ways": its ports, and its table.
#![allow(clippy::duplicate_mod, reason = "each example brings `common`")]

#[path = "../../../examples/five_ways/port_rendezvous.rs"]
#[allow(dead_code, reason = "its `main`")]
mod port_rendezvous;
#[path = "../../../examples/five_ways/port_std.rs"]
#[allow(dead_code, reason = "its `main`")]
mod port_std;
#[path = "../../../examples/five_ways/port_tokio.rs"]
#[allow(dead_code, reason = "its `main`")]
mod port_tokio;

mod model;
mod table;
