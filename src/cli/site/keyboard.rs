//! A person as the site's user.

use std::io::{self, BufRead};

use lamport_rendezvous::lab::{
    Entry, Event, Shown, decode, printable, why_not_granted,
};
use lamport_rendezvous::{Error, ExclusionMutuelle};

use super::say;

const TO_ASK: &str = "press Enter, or type `demande`, to ask";
const TO_LEAVE: &str = "press Enter, or type `fin`, to leave";

/// Obeys standard input to its end, then finishes its turn.
pub fn user(site: &ExclusionMutuelle) -> Result<(), Error> {
    let mut inside = None;
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let next = if inside.is_some() { TO_LEAVE } else { TO_ASK };
        match (decode(&line).trim().to_lowercase().as_str(), &inside) {
            ("" | "demande" | "request", None) => inside = Some(site.lock()?),
            ("" | "fin" | "release", Some(_)) => inside = None,
            ("demande" | "request", _) => {
                say(format!("you are already inside; {next}"));
            }
            ("fin" | "release", _) => {
                say(format!("you are not inside; {next}"));
            }
            ("attente" | "enter", _) => {
                say(format!("`attente` follows `demande` by itself; {next}"));
            }
            (other, _) => {
                let start: String = other.chars().take(40).collect();
                say(format!("`{}` is not a call; {next}", printable(&start)));
            }
        }
    }
    drop(inside);
    say("your user is done; this site answers the others until theirs are");
    Ok(())
}

/// Tells the user where they stand, whenever that changes.
pub struct Prompt {
    asking: bool,
    last: String,
}

impl Prompt {
    pub fn start() -> Self {
        say(format!(
            "{TO_ASK}; when you are done, press Ctrl-D (on Windows, Ctrl-Z and Enter)"
        ));
        Self { asking: false, last: String::new() }
    }

    pub fn after(&mut self, event: &Event<impl Shown>) -> Option<String> {
        self.asking |= event.entry == Entry::Demande;
        self.asking &= event.entry != Entry::Fin;
        let text = match event.entry {
            Entry::Attente => format!("you are inside; {TO_LEAVE}"),
            Entry::Fin => format!("you have left; {TO_ASK}"),
            _ if !self.asking || event.site.granted() => return None,
            _ => match event.site.variables().map(why_not_granted) {
                Some(why) => format!("this site is not granted yet: {why}"),
                None => "the program has not said `granted` yet".to_owned(),
            },
        };
        (text != self.last).then(|| {
            self.last.clone_from(&text);
            text
        })
    }
}
