//! Callers that are not sites of this network.

use crate::common::command::steps;
use crate::tcp::mock::{Connection, Mock, hello};
use crate::tcp::site::{Site, entries, port};

/// Each of them tries to grant site 1's request.
fn strangers(address: &str, peers: &str) -> Vec<Connection> {
    let greetings = [
        "GET / HTTP/1.1\r\n".to_owned(),
        "x".repeat(100_000),
        hello(2, 7, peers).replace("default", "other"),
        hello(2, 7, peers).replace("lamport 1", "lamport 2"),
        hello(0, 7, peers),
        hello(1, 7, peers),
        hello(3, 7, peers),
        hello(2, 666, peers), // All is right but the token.
    ];
    let mut callers = vec![Connection::to(address)]; // This one is mute.
    for greeting in greetings {
        let mut caller = Connection::to(address);
        caller.says(greeting + "QUITTANCE 99\ndone\n");
        caller.line();
        callers.push(caller);
    }
    callers
}

#[test]
fn strangers_neither_stall_a_site_nor_get_it_in() {
    let mut site = Site::listening(1, "--rounds 1 --format json");
    let (listener, address) = port();
    let peers = format!("{},{address}", site.address);
    site.types(&peers);

    let _early = strangers(&site.address, &peers);
    site.stderr.shows("turned away a caller from 127.0.0.1: it sent `GET /");
    site.stderr.shows("it speaks version `2` of the wire, and this site 1");
    let (_, mut mock) = Mock::meet(&listener, &peers);
    assert_eq!(mock.from_site.hears(), "REQUETE 1");
    let _late = strangers(&site.address, &peers);

    mock.to_site.says("QUITTANCE 2\ndone\n");
    for line in ["LIBERE 3", "done", ""] {
        assert_eq!(mock.from_site.hears(), line);
    }
    drop(mock);
    let log = site.ended().success();
    assert_eq!((steps(&log).len(), entries(&log)), (4, 1));
}

#[test]
fn a_stranger_is_not_told_the_group_word() {
    let [site] = Site::network(["--group secret"]);
    let mut caller = Connection::to(&site.address);
    caller.says(hello(1, 7, &site.address));
    assert_eq!(caller.line(), "lamport 1 refused");
    assert_eq!(caller.line(), "");
}
