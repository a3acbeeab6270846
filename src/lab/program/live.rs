//! A site whose every step goes to a process of its own.

use std::time::Duration;

use super::answer::{Answer, question};
use super::session::{LAST, Session};
use super::trouble::History;
use super::{Program, Trouble};
use crate::lab::trace::{Observed, Said};
use crate::lab::world::{Entry, Outbox, Steps};
use crate::protocol::{Message, SiteId};

pub struct Live {
    program: Program,
    /// Gone once the program has done something wrong.
    session: Option<Session>,
    pub(super) history: History,
    pub(super) answer: Answer,
    asking: bool,
    unsent: Outbox,
}

/// Checks what `answer` sends, and drops a grant that nobody asked for.
pub(super) fn vet(
    answer: &mut Answer,
    history: &History,
    asking: bool,
) -> Result<Outbox, String> {
    answer.granted &= asking;
    if history.steps.is_empty() && !answer.sends.is_empty() {
        return Err(format!(
            "answered `start` with `{}`. A message leaves in a step, and `start` \
             is none: send it at the first `demande` or `recoit`. Or is it left \
             over from an earlier step? {LAST}",
            answer.lines()[0]
        ));
    }
    answer.outbox(history.me, history.n)
}

/// Is a request open after `entry`?
pub(super) fn still_asking(asking: bool, entry: Entry<Message>) -> bool {
    entry == Entry::Demande || asking && entry != Entry::Fin
}

impl Live {
    pub(super) fn start(
        program: &Program,
        me: SiteId,
        n: usize,
    ) -> Result<Self, Trouble> {
        let mut site = Self {
            program: program.clone(),
            session: Some(program.session(me)?),
            history: History::new(me, n),
            answer: Answer::default(),
            asking: false,
            unsent: vec![],
        };
        site.exchange(site.history.questions().remove(0));
        program.behaved().map(|()| site)
    }

    fn exchange(&mut self, question: String) -> Outbox {
        let Some(session) = &mut self.session else { return vec![] };
        session.ask(&[question]);
        let outbox = session.answer().and_then(|answer| {
            self.answer = answer;
            session.expect_silence(Duration::ZERO)?;
            vet(&mut self.answer, &self.history, self.asking)
        });
        outbox.unwrap_or_else(|fault| {
            self.program.note(self.history.blame(&fault));
            self.session = None;
            vec![]
        })
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if let Some(Err(fault)) = self.session.as_mut().map(Session::finish) {
            self.program.note(self.history.blame(&fault));
        }
    }
}

impl Steps for Live {
    fn can_ask(&self) -> bool {
        !self.asking
    }

    fn is_granted(&self) -> bool {
        self.answer.granted
    }

    fn step(&mut self, entry: Entry<Message>) -> Outbox {
        self.asking = still_asking(self.asking, entry);
        self.history.steps.push_back(entry);
        self.history.forget_old_steps();
        self.exchange(question(entry))
    }

    fn is_broken(&self) -> bool {
        self.session.is_none()
    }
}

impl Observed for Live {
    type Shown = Said;

    fn shown(&self) -> Said {
        let Answer { granted, ref state, .. } = self.answer;
        Said { me: self.history.me, granted, state: state.clone() }
    }

    fn unsent(&mut self) -> Option<&mut Outbox> {
        Some(&mut self.unsent)
    }
}
