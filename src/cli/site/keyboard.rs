//! A person as the site's user, and what a site tells whoever watches it.

use std::io::{self, BufRead};

use lamport_rendezvous::lab::{
    Entry, Event, Failure, Shown, decode, quote, why_not_granted,
};
use lamport_rendezvous::{Error, ExclusionMutuelle};

use crate::cli::say;

const TO_ASK: &str = "press Enter, or type `demande`, to ask";
const TO_LEAVE: &str = "press Enter, or type `fin`, to leave";
const DONE: &str =
    "your user is done; this site answers the others until theirs are";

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
                say(format!("{} is not a call; {next}", quote(other)))
            }
        }
    }
    drop(inside);
    say(DONE);
    Ok(())
}

/// Tells the user where they stand, unless it has said the same before.
pub struct Prompt {
    /// The turns still to finish, if nobody is at the keyboard.
    rounds: Option<u32>,
    asking: bool,
    inside: bool,
    now: Option<String>,
    said: Option<String>,
}

impl Prompt {
    pub fn start(rounds: Option<u32>) -> Self {
        if rounds.is_none() {
            say(format!(
                "{TO_ASK}; when you are done, press Ctrl-D (on Windows, Ctrl-Z and Enter)"
            ));
        }
        let now = (rounds == Some(0)).then(|| DONE.to_owned());
        Self { rounds, asking: false, inside: false, now, said: None }
    }

    pub fn see(&mut self, Event { entry, site, .. }: &Event<impl Shown>) {
        match entry {
            Entry::Demande => self.asking = true,
            Entry::Attente => self.inside = true,
            Entry::Fin => {
                (self.asking, self.inside) = (false, false);
                self.rounds = self.rounds.map(|left| left - 1);
            }
            Entry::Recoit(_) => {}
        }
        self.now = match (entry, self.rounds) {
            _ if self.inside && !site.granted() => {
                Some(Failure::Trapped(site.me()).to_string())
            }
            _ if self.asking && !site.granted() => Some(why_it_waits(site)),
            (_, Some(0)) => Some(DONE.to_owned()),
            (Entry::Attente, None) => {
                Some(format!("you are inside; {TO_LEAVE}"))
            }
            (Entry::Fin, None) => Some(format!("you have left; {TO_ASK}")),
            _ => None,
        };
    }

    pub fn say(&mut self) {
        if self.now.is_some() && self.now != self.said {
            self.said = self.now.take().inspect(|text| say(text));
        }
    }
}

fn why_it_waits(site: &impl Shown) -> String {
    let state = site.state().map(|text| format!(", in state {}", quote(text)));
    match site.variables().map(why_not_granted) {
        Some(why) => format!("this site is not granted yet: {why}"),
        None => format!(
            "the program has not said `granted` yet{}",
            state.unwrap_or_default()
        ),
    }
}
