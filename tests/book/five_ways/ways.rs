//! Each Rust loop on a thread of its own, behind the same handles.

use std::sync::mpsc::{Sender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lamport_rendezvous::protocol::{Message, Rules, SiteId};
use lamport_rendezvous::rendezvous::{Task, Timed, master};
use lamport_rendezvous::{Call, call, spawn};
use tokio::runtime::Builder;

use crate::five_ways::{port_rendezvous, port_std, port_tokio};

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Crossbeam,
    Std,
    Tokio,
    Module,
}

#[derive(Clone, Copy)]
pub enum User {
    Demande,
    Attente,
    Fin,
}

/// Calls `recoit`, with a time limit or none. Says whether it was served.
type Recoit = Box<dyn Fn(Message, Option<Duration>) -> bool + Sync>;

pub struct Running {
    pub user: Box<dyn Fn(User) + Sync>,
    pub recoit: Recoit,
    /// Dropping it ends the body of the loop's master, where there is one.
    pub master: Option<Sender<()>>,
    pub thread: JoinHandle<()>,
}

pub trait Post: FnMut(Message, SiteId) + Send + 'static {}
impl<F: FnMut(Message, SiteId) + Send + 'static> Post for F {}

impl Way {
    pub fn start(
        self,
        rules: impl Rules + Send + 'static,
        sent: impl Post,
    ) -> Running {
        match self {
            Self::Crossbeam => on_crossbeam(rules, sent),
            Self::Std => on_std(rules, sent),
            Self::Tokio => on_tokio(rules, sent),
            Self::Module => on_the_module(rules, sent),
        }
    }
}

fn on_crossbeam(
    rules: impl Rules + Send + 'static,
    sent: impl Post,
) -> Running {
    let (site, recoit, thread) = spawn(rules, sent);
    let user = Box::new(move |entry| match entry {
        User::Demande => site.demande().unwrap(),
        User::Attente => site.attente().unwrap(),
        User::Fin => site.fin().unwrap(),
    });
    let recoit: Recoit = Box::new(move |arguments, limit| {
        let Some(limit) = limit else {
            return call(&recoit, arguments).is_ok();
        };
        let (reply, done) = crossbeam_channel::bounded(1);
        recoit.send_timeout(Call { arguments, reply }, limit).is_ok()
            && done.recv().is_ok()
    });
    Running { user, recoit, master: None, thread }
}

fn on_std(rules: impl Rules + Send + 'static, mut sent: impl Post) -> Running {
    use port_std::Entry::{Attente, Demande, Fin, Recoit as Received};
    let (site, mut own) = port_std::entries();
    let carrier = site.clone();
    let user = Box::new(move |entry| {
        let entry = match entry {
            User::Demande => Demande,
            User::Attente => Attente,
            User::Fin => Fin,
        };
        port_std::call(&site, entry).unwrap();
    });
    let recoit: Recoit = Box::new(move |message, limit| {
        let Some(limit) = limit else {
            return port_std::call(&carrier, Received(message)).is_ok();
        };
        let (reply, done) = sync_channel(1);
        carrier.send((Received(message), reply)).unwrap();
        done.recv_timeout(limit).is_ok()
    });
    let serve = move || port_std::serve(&mut own, rules, &mut sent);
    Running { user, recoit, master: None, thread: thread::spawn(serve) }
}

pub fn block_on<F: Future>(future: F) -> F::Output {
    let runtime = Builder::new_current_thread().enable_time().build();
    runtime.unwrap().block_on(future)
}

fn on_tokio(rules: impl Rules + Send + 'static, sent: impl Post) -> Running {
    let (entries, recoit, mut own) = port_tokio::entries();
    let user = Box::new(move |entry: User| {
        block_on(port_tokio::call(&entries[entry as usize], ())).unwrap();
    });
    let recoit: Recoit = Box::new(move |message, limit| {
        let call = port_tokio::call(&recoit, message);
        let limit = limit.unwrap_or(Duration::MAX);
        block_on(async { tokio::time::timeout(limit, call).await })
            == Ok(Ok(()))
    });
    let serve = move || block_on(port_tokio::serve(&mut own, rules, sent));
    Running { user, recoit, master: None, thread: thread::spawn(serve) }
}

fn on_the_module(
    rules: impl Rules + Send + 'static,
    mut sent: impl Post,
) -> Running {
    let site = Task::<port_rendezvous::ExclusionMutuelle>::new("site");
    let entries = [&site.demande, &site.attente, &site.fin].map(Clone::clone);
    let user =
        Box::new(move |entry: User| entries[entry as usize].call(()).unwrap());
    let recoit = site.recoit.clone();
    let recoit: Recoit = Box::new(move |message, limit| match limit {
        Some(limit) => {
            recoit.call_timeout(message, limit) == Ok(Timed::Served(()))
        }
        None => recoit.call(message).is_ok(),
    });
    let (body, over) = channel();
    let thread = thread::spawn(move || {
        master(|m| {
            m.start(&site, move |me| {
                port_rendezvous::serve(me, rules, &mut sent)
            });
            over.recv().ok();
            Ok(())
        })
        .unwrap();
    });
    Running { user, recoit, master: Some(body), thread }
}
