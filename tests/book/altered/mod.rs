//! Where the book says what a program would do after some edit, a test here
//! makes that edit and runs the program. Each page has a module.

mod harness;

mod accept_body;
mod activation;
mod all_closed;
mod allocator;
mod bodyless_accept;
mod buffer;
mod build;
mod compilers;
mod corrections;
mod delay_else;
mod designs;
mod entry_family;
mod entry_queue;
mod exception;
mod finished_task;
mod guards;
mod masters;
mod nested_accept;
mod overflow;
mod partners;
mod philosophers;
mod primers;
mod protected_function;
mod readers_writers;
mod refusals;
mod requeue_abort;
mod several_ready;
mod sieve;
mod terminate;
mod then_abort;
mod timed_call;
mod watchdog;
