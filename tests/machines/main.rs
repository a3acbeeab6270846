//! The book's chapter "Across machines", on loopback.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod keyboard;
mod languages;
mod laptop;
mod overtaking;
