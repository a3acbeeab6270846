//! Lamport's 1978 distributed mutual exclusion, ported from Ada tasks to Rust
//! threads.
//!
//! A [`Network`] runs N *sites*. They share no memory, and agree by messages
//! alone on whose user may be in the *critical section*.
//!
//! # Entry by entry
//!
//! In Ada a task offers *entries*, and a call of one is a *rendezvous*: it
//! waits until the task accepts it. A site's user calls three, in this order.
//!
//! ```
//! use lamport_rendezvous::Network;
//!
//! let network = Network::new(2);
//! let site = network.site(1);
//!
//! site.demande()?; // Ask.
//! site.attente()?; // Wait until site 2 has been heard from.
//! println!("site 1 is inside");
//! site.fin()?; // Leave.
//! # Ok::<(), lamport_rendezvous::Error>(())
//! ```
//!
//! The fourth entry, `recoit`, takes messages from the other sites. The network
//! calls it.
//!
//! # As a lock
//!
//! [`lock`](ExclusionMutuelle::lock) makes the first two calls, and its
//! [`Guard`] makes the third when it is dropped, even by a panic. Several users
//! of one site take turns.
//!
//! ```
//! use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
//!
//! let network = lamport_rendezvous::Network::new(3);
//! let total = &AtomicU32::new(0);
//!
//! std::thread::scope(|scope| {
//!     for me in [1, 2, 3, 3] {
//!         let site = network.site(me);
//!         scope.spawn(move || {
//!             let _guard = site.lock().unwrap();
//!             // A read, then a write: only the lock keeps them together.
//!             total.store(total.load(Relaxed) + 1, Relaxed);
//!         });
//!     }
//! });
//! assert_eq!(total.load(Relaxed), 4);
//! ```
//!
//! # Ending
//!
//! A site outlives its users, because the other sites need its answers. All
//! end together when the network is ended or dropped. A call then fails, where
//! Ada would raise `Tasking_Error`.
//!
//! ```
//! use lamport_rendezvous::{Error, Network};
//!
//! let network = Network::new(2);
//! let site = network.site(2);
//! network.end()?;
//! assert_eq!(site.demande(), Err(Error::Ended));
//! # Ok::<(), Error>(())
//! ```
//!
//! # Between processes
//!
//! [`join`] makes this process one site of a network over TCP, so that the
//! lock keeps out other processes, on this machine or on others. Each gives
//! its own number, and all give the same addresses and the same group word.
//!
//! ```no_run
//! let peers = ["192.168.1.20:7001", "192.168.1.21:7001"];
//! let member = lamport_rendezvous::join(2, &peers, "tuesday")?;
//! for _ in 0..3 {
//!     let _guard = member.lock()?;
//!     println!("site 2 is inside");
//! }
//! member.leave()?; // Answers site 1 until it leaves too.
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! In `cargo run --example one_file`, three processes write one file in turn.
//!
//! # The parts
//!
//! [`Network`] is made of parts that you can put together in another way.
//! [`spawn`] starts one site with the `sent` that you give it, and [`call`]
//! calls its `recoit`. [`tache_usager`] is the listing's user, which visits a
//! [`Resource`]. Here one site needs no network at all:
//!
//! ```
//! use lamport_rendezvous::protocol::Site;
//! use lamport_rendezvous::{Resource, spawn, tache_usager};
//!
//! let (site, _recoit, _thread) = spawn(Site::new(1, 1), |_message, _to| {});
//! let resource = Resource::default();
//! tache_usager(&site, &resource, 3, || println!("inside"))?;
//! assert_eq!(resource.most_inside(), 1);
//! # Ok::<(), lamport_rendezvous::Error>(())
//! ```
//!
//! # What it does not survive
//!
//! Every entry needs a word from every site, so in this algorithm one crashed
//! site blocks all the others. A site that panics, or a process that is lost,
//! therefore ends the whole network, and waiting calls fail. Nothing can see a
//! user that asks and never calls `fin`; the others wait until the network
//! ends.
//!
//! # Your own Ada programs
//!
//! The port is made of plain channels. The module [`rendezvous`] has Ada's
//! entries, `select`, `requeue` and protected objects for any other program.
//!
//! # Features
//!
//! `cli`, the default, builds the `lamport` command and its checker. With
//! `default-features = false` you get this page's library and that module.

#![warn(missing_docs)]

mod port;
pub mod protocol;
pub mod rendezvous;
#[doc(hidden)]
pub mod tcp;
mod text;

pub use port::{
    Call, Error, ExclusionMutuelle, Guard, Network, Resource, call, spawn,
    tache_usager,
};
#[doc(inline)]
pub use tcp::{Limits, Member, join, join_with};

#[cfg(feature = "lab")]
mod canvas;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod explorer;
#[cfg(feature = "lab")]
mod input;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "lab")]
mod tether;
