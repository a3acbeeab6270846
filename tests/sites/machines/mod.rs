//! The book's chapter "Across machines", on loopback.

mod keyboard;
mod languages;
mod overtaking;
