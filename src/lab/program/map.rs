//! All that is known of a program: its states, and the moves between them.
//!
//! A process cannot be copied, as the checker copies rules. But `start` and a
//! state's history bring one back to that state, and each move is asked once.

use std::collections::HashMap;
use std::time::Duration;

use super::Trouble;
use super::answer::Answer;
use super::live::{still_asking, vet};
use super::session::{BATCH, Session};
use super::trouble::{History, indented};
use crate::lab::world::Entry;
use crate::protocol::{Message, SiteId};
use crate::text::printable;

pub type StateId = usize;

/// A site that takes this many steps for each request and each site is taken
/// to have no end of messages. The listing takes three at most.
const STEPS_EACH: usize = 30;

pub struct Map {
    session: Session,
    n: usize,
    most_steps: usize,
    /// Sites 1 to N at the start come first.
    pub states: Vec<State>,
    /// Each site's answer to `start`.
    greetings: Vec<Answer>,
    by_text: HashMap<(Standing, String), StateId>,
    /// What the program did wrong in a new move, perhaps through no fault of
    /// its rules: the state's first history may not be one that the step follows.
    pub stumble: Option<(StateId, String)>,
}

/// What we know of a site without its `state` line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing {
    pub me: SiteId,
    pub asking: bool,
    inside: bool,
    pub granted: bool,
}

pub struct State {
    pub standing: Standing,
    /// The steps by which it was first reached.
    pub path: Vec<Entry<Message>>,
    text: Option<String>,
    pub moves: Vec<Move>,
}

pub struct Move {
    pub entry: Entry<Message>,
    pub answer: Answer,
    pub next: StateId,
}

impl Map {
    pub fn start(session: Session, requests: &[u8]) -> Result<Self, Trouble> {
        let n = requests.len();
        let total: usize = requests.iter().map(|&r| usize::from(r)).sum();
        let most_steps = STEPS_EACH * n * total;
        let mut map = Self {
            session,
            n,
            most_steps,
            states: vec![],
            greetings: vec![],
            by_text: HashMap::new(),
            stumble: None,
        };
        for me in 1..=n {
            let answer = map.play(me, &[])?;
            let standing =
                Standing { me, asking: false, inside: false, granted: false };
            map.state(standing, &answer, vec![]);
            map.greetings.push(answer);
        }
        Ok(map)
    }

    /// Equal texts are one state. With no text, each history is a state.
    fn state(
        &mut self,
        standing: Standing,
        answer: &Answer,
        path: Vec<Entry<Message>>,
    ) -> StateId {
        let new = self.states.len();
        let known = |text| *self.by_text.entry((standing, text)).or_insert(new);
        let id = answer.state.clone().map_or(new, known);
        if id == new {
            let text = answer.state.clone();
            self.states.push(State { standing, path, text, moves: vec![] });
        }
        id
    }

    fn known(&self, from: StateId, entry: Entry<Message>) -> Option<&Move> {
        self.states[from].moves.iter().find(|known| known.entry == entry)
    }

    /// Asks the program only if the move is new.
    pub fn take(
        &mut self,
        from: StateId,
        entry: Entry<Message>,
    ) -> Result<&Move, Trouble> {
        if self.known(from, entry).is_none() {
            let State { standing, ref path, .. } = self.states[from];
            let path = [path, &[entry][..]].concat();
            if path.len() > self.most_steps {
                return Err(self.history(standing.me, &path).blame(
                    "is still being sent messages, long after the last request. \
                     Do two sites answer each other for ever? The checker can \
                     follow such a loop only if the `state` lines repeat.",
                ));
            }
            let answer = self.play(standing.me, &path)?;
            let standing = Standing {
                asking: still_asking(standing.asking, entry),
                inside: entry == Entry::Attente
                    || standing.inside && entry != Entry::Fin,
                granted: answer.granted,
                ..standing
            };
            let next = self.state(standing, &answer, path);
            self.states[from].moves.push(Move { entry, answer, next });
        }
        Ok(self.known(from, entry).expect("just added"))
    }

    fn history(&self, me: SiteId, path: &[Entry<Message>]) -> History {
        let steps = path.iter().copied().collect();
        History { steps, ..History::new(me, self.n) }
    }

    /// Plays `start` and `path`, and returns the last answer. The others must
    /// be those on the map, and so must the last if it is there.
    pub fn play(
        &mut self,
        me: SiteId,
        path: &[Entry<Message>],
    ) -> Result<Answer, Trouble> {
        let questions = self.history(me, path).questions();
        let (mut sent, mut last) =
            (History::new(me, self.n), Answer::default());
        let (mut at, mut asking, mut asked) = (me - 1, false, 0);
        for number in 0..questions.len() {
            if number % BATCH == 0 {
                asked = questions.len().min(number + BATCH);
                self.session.ask(&questions[number..asked]);
            }
            let entry = number.checked_sub(1).map(|index| path[index]);
            sent.steps.extend(entry);
            asking = entry.is_some_and(|entry| still_asking(asking, entry));
            let answer = self.session.answer().and_then(|mut answer| {
                vet(&mut answer, &sent, asking).map(|_| answer)
            });
            last = answer.map_err(|fault| self.blame(at, &sent, fault))?;
            // A line too many or too late also puts the answers out of step.
            at = self.compare(at, &sent, &last).map_err(|differs| {
                let asked = self.history(me, &path[..asked - 1]);
                let surplus = self.session.finish().err();
                surplus.map_or(differs, |fault| asked.blame(&fault))
            })?;
        }
        let silence = self.session.expect_silence(Duration::ZERO);
        silence.map(|()| last).map_err(|fault| sent.blame(&fault))
    }

    /// The last step of `sent`, from the state `at`, has ended in `fault`.
    fn blame(&mut self, at: StateId, sent: &History, fault: String) -> Trouble {
        match sent.steps.back().map(|&entry| self.known(at, entry)) {
            Some(None) => self.stumble = Some((at, fault.clone())),
            Some(Some(known)) if self.by_first_path(at, sent) != *sent => {
                return self.differs(at, sent, answered(&known.answer), fault);
            }
            _ => {}
        }
        sent.blame(&fault)
    }

    /// Fails if the map has another answer for the last step of `sent` from the
    /// state `at`, or for `start` if there is none. Returns where it leads.
    pub fn compare(
        &self,
        at: StateId,
        sent: &History,
        answer: &Answer,
    ) -> Result<StateId, Trouble> {
        let known = match sent.steps.back() {
            Some(&entry) => self.known(at, entry).map(|m| (&m.answer, m.next)),
            None => self.greetings.get(at).map(|greeting| (greeting, at)),
        };
        let before = match (known, &self.stumble) {
            (Some((expected, next)), _) if expected == answer => {
                return Ok(next);
            }
            (Some((expected, _)), _) => answered(expected),
            (None, Some((_, fault))) => {
                format!("{fault}\n(Perhaps no real run has that history.)")
            }
            (None, None) => return Ok(at),
        };
        Err(self.differs(at, sent, before, answered(answer)))
    }

    /// The history that first reached `at`, then the last step of `sent`.
    fn by_first_path(&self, at: StateId, sent: &History) -> History {
        let mut first = self.history(sent.me, &self.states[at].path);
        first.steps.extend(sent.steps.back());
        first
    }

    /// `before` and `now` go on from "it".
    fn differs(
        &self,
        at: StateId,
        sent: &History,
        before: String,
        now: String,
    ) -> Trouble {
        let first = self.by_first_path(at, sent);
        let text = printable(self.states[at].text.as_deref().unwrap_or(""));
        let cause = if first == *sent {
            "The same lines got two answers, so it is not deterministic, or \
             its state is incomplete: `start` must forget everything. Read no \
             clock and no random number, and print a set in sorted order."
                .to_owned()
        } else {
            format!(
                "Two histories both gave `state {text}`, and then answered the \
                 same step differently. So the state is incomplete, or the \
                 program is not deterministic. Put all that the site remembers \
                 on that line."
            )
        };
        Trouble(format!(
            "site {}: the program cannot be checked. {cause}\nAfter\n{}\n\
             it {before}\nbut after\n{}\nit {now}",
            sent.me,
            first.listing(),
            sent.listing(),
        ))
    }
}

fn answered(answer: &Answer) -> String {
    format!("answered\n{}", indented(&answer.lines()))
}
