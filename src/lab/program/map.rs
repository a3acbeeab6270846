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
    by_text: HashMap<(Standing, String), StateId>,
    /// What the program did wrong in a new move, perhaps through no fault of
    /// its rules: the state's first history may not be one that the step follows.
    pub stumble: Option<(StateId, Entry<Message>, String)>,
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
    /// The answer to `start`, in the first N.
    greeting: Option<Answer>,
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
            by_text: HashMap::new(),
            stumble: None,
        };
        for me in 1..=n {
            let answer = map.play(me, &[])?;
            let standing =
                Standing { me, asking: false, inside: false, granted: false };
            let id = map.state(standing, &answer, vec![]);
            map.states[id].greeting = Some(answer);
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
            self.states.push(State {
                standing,
                path,
                text: answer.state.clone(),
                greeting: None,
                moves: vec![],
            });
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
        History {
            steps: path.iter().copied().collect(),
            ..History::new(me, self.n)
        }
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
            last =
                answer.map_err(|fault| self.blame(at, entry, &sent, fault))?;
            // A line too many or too late also puts the answers out of step.
            at = self.compare(at, entry, &sent, &last).map_err(|differs| {
                let asked = self.history(me, &path[..asked - 1]);
                self.session
                    .finish()
                    .map_or_else(|f| asked.blame(&f), |()| differs)
            })?;
        }
        self.session
            .expect_silence(Duration::ZERO)
            .map_err(|fault| sent.blame(&fault))?;
        Ok(last)
    }

    /// A step that another history has answered shows that the two differ.
    fn blame(
        &mut self,
        at: StateId,
        entry: Option<Entry<Message>>,
        history: &History,
        fault: String,
    ) -> Trouble {
        let Some(entry) = entry else { return history.blame(&fault) };
        let blamed = history.blame(&fault);
        match self.known(at, entry) {
            Some(known)
                if history.steps
                    != [&self.states[at].path[..], &[entry]].concat() =>
            {
                return self.differs(
                    at,
                    Some(entry),
                    &answered(&known.answer),
                    history,
                    &fault,
                );
            }
            Some(_) => {}
            None => self.stumble = Some((at, entry, fault)),
        }
        blamed
    }

    /// Fails if the map has another answer for this step from the state `at`,
    /// or for `start` if there is no step. Returns the state that it leads to.
    pub fn compare(
        &self,
        at: StateId,
        entry: Option<Entry<Message>>,
        history: &History,
        answer: &Answer,
    ) -> Result<StateId, Trouble> {
        let known = match entry {
            Some(entry) => {
                self.known(at, entry).map(|known| (&known.answer, known.next))
            }
            None => self
                .states
                .get(at)
                .and_then(|state| Some((state.greeting.as_ref()?, at))),
        };
        let Some((expected, next)) = known else { return Ok(at) };
        if expected == answer {
            return Ok(next);
        }
        Err(self.differs(
            at,
            entry,
            &answered(expected),
            history,
            &answered(answer),
        ))
    }

    /// The step got `before` after the first history of the state `at`, and
    /// `now` as the last of `history`. Both go on from "it".
    pub fn differs(
        &self,
        at: StateId,
        entry: Option<Entry<Message>>,
        before: &str,
        history: &History,
        now: &str,
    ) -> Trouble {
        let mut first = self.history(history.me, &self.states[at].path);
        first.steps.extend(entry);
        let text = printable(self.states[at].text.as_deref().unwrap_or(""));
        let cause = if first == *history {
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
            history.me,
            first.listing(),
            history.listing(),
        ))
    }
}

pub fn answered(answer: &Answer) -> String {
    format!("answered\n{}", indented(&answer.lines()))
}
