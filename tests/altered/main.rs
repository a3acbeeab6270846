//! Where the book says what a program would do after some edit, a test here
//! makes that edit and runs the program. Each page has a module.

#[path = "../common/mod.rs"]
mod common;
mod harness;

mod all_closed;
mod bodyless_accept;
mod primers;
