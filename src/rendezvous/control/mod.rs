//! The program's side of `lamport trace` and `lamport explore`.
//!
//! Under their control one task runs at a time. It stops before each thing that
//! another task could notice, and the explorer says who goes next. What is
//! possible then is for the kernel to say, in `kernel/stepping`.

pub(super) mod client;
mod flusher;
pub mod protocol;
pub mod text_form;
