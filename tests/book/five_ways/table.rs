//! The columns "std" and "tokio" of the chapter's table. The phrasebook's pairs
//! show the other three.

use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

use lamport_rendezvous::protocol::MsgType::{Quittance, Requete};
use lamport_rendezvous::protocol::{Message, Site};
use tokio::time::timeout;

use crate::five_ways::{port_std, port_tokio};

const REQUEST: Message =
    Message { msg_type: Requete, estampille: 1, emetteur: 2 };

#[test]
fn std_counts_held_calls_and_serves_callers_that_have_left() {
    use port_std::Entry::{Attente, Demande, Fin, Recoit};
    let (site, mut own) = port_std::entries();
    let send = move |entry| {
        let (reply, done) = sync_channel(1);
        site.send((entry, reply)).unwrap();
        done
    };
    // This caller gives up in the queue, and the next during its body.
    assert!(send(Demande).recv_timeout(Duration::ZERO).is_err());
    let mut leaving = Some(send(Recoit(REQUEST)));
    let _held = [Demande, Attente, Attente, Fin].map(send);

    let mut sent = vec![];
    // Site 3 never answers, so the three guards stay closed.
    port_std::serve(&mut own, Site::new(1, 3), &mut |message, _| {
        sent.push(message.msg_type);
        leaving.take_if(|_| message.msg_type == Quittance);
    });
    assert_eq!(sent, [Requete, Requete, Quittance]);
    assert_eq!([own.demande, own.attente, own.fin].map(|q| q.len()), [1, 2, 1]);
}

#[test]
fn std_goes_on_until_its_last_sender_has_gone() {
    let (user, mut own) = port_std::entries();
    let carrier = user.clone();
    let site = thread::spawn(move || {
        port_std::serve(&mut own, Site::new(1, 2), &mut |_, _| {})
    });
    drop(user);
    port_std::call(&carrier, port_std::Entry::Recoit(REQUEST)).unwrap();
    drop(carrier);
    site.join().unwrap();
}

/// Lets `future` run as far as it can, and says whether it has to wait.
async fn waits(future: impl Future) -> bool {
    timeout(Duration::ZERO, future).await.is_err()
}

#[tokio::test]
async fn tokio_counts_held_calls_and_serves_callers_that_have_left() {
    use port_tokio::call;
    let ([demande, attente, fin], recoit, mut own) = port_tokio::entries();
    // These callers give up in the queue, and the next during its body.
    for entry in [&demande, &demande, &attente, &attente, &fin] {
        assert!(waits(call(entry, ())).await);
    }
    let mut leaving = Box::pin(call(&recoit, REQUEST));
    assert!(waits(&mut leaving).await);
    let mut leaving = Some(leaving);

    let mut sent = vec![];
    let site = port_tokio::serve(&mut own, Site::new(1, 3), |message, _| {
        sent.push(message.msg_type);
        leaving.take_if(|_| message.msg_type == Quittance);
    });
    assert!(waits(site).await);
    assert_eq!(sent, [Requete, Requete, Quittance]);
    assert_eq!([own.demande, own.attente, own.fin].map(|q| q.len()), [1, 2, 1]);
}

#[tokio::test]
async fn tokio_goes_on_until_its_last_sender_has_gone() {
    let (user, carrier, mut own) = port_tokio::entries();
    let site = port_tokio::serve(&mut own, Site::new(1, 2), |_, _| {});
    let mut site = Box::pin(site);
    drop(user);
    assert!(waits(&mut site).await);
    drop(carrier);
    assert!(!waits(site).await);
}

#[test]
fn the_port_ends_when_its_user_has_left() {
    let (user, _carrier, site) =
        lamport_rendezvous::spawn(Site::new(1, 2), |_, _| {});
    drop(user);
    support::process::without_hanging(|| site.join().unwrap());
}
