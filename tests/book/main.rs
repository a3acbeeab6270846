//! What the book claims, and the examples that it shows.

#[path = "../common/mod.rs"]
mod common;

mod ada;
mod altered;
mod compilers;
mod crates;
mod errata;
mod examples;
mod five_ways;
mod imports;
mod invariants;
mod phrasebook;
mod porting;
mod questions;
mod readme;
mod spooler;
