//! `lamport site` and `join`, on loopback, against each other and against mock
//! peers that speak the lines of docs/network.md.

mod library;
mod lost;
mod mock;
mod running;
pub mod site;
mod starting;
mod strangers;
