//! A verdict in words.

use super::counterexample::Counterexample;
use super::execution::{Cause, Ending};
use super::exploration::{Exploration, Verdict};
use super::explore::{DEFAULT_TIME_OUTS, Options};
use super::suspects::Suspicion;
use super::trace::rounded;
use crate::text::counted;

const UNSEEN: &str = "It cannot see a Mutex, an atomic, a Cell or a thread that no master started.
It does not vary the order in which tasks print, nor how late clock() is read.
Of several open alternatives it takes the first, as GNAT does.";

const NOT_REPEATED: &str = "the program did not repeat itself on the same \
    schedule: take random numbers from `seed()`, and times from `clock()`";

impl Exploration {
    pub fn report(&self, options: Options) -> String {
        match (&self.failure, self.verdict()) {
            (Some(failure), _) => failure.report(),
            (None, Verdict::Ok) => self.ok(options),
            (None, _) => self.inconclusive(options),
        }
    }

    fn ok(&self, options: Options) -> String {
        let schedules = counted(self.schedules, "schedule");
        let runs = counted(self.runs, "run");
        let mut lines = vec![format!(
            "ok: every schedule ends well ({schedules} in {runs})"
        )];
        lines.extend(self.outputs_seen());
        lines.extend(self.caveats(options));
        lines.push(UNSEEN.into());
        lines.join("\n")
    }

    fn inconclusive(&self, options: Options) -> String {
        let no_failure = format!("no failure in {}", counted(self.runs, "run"));
        let mut lines = match &self.suspicion {
            Some(suspicion) => {
                vec![suspicion.report(), format!("There was {no_failure}, but")]
            }
            None => match self.coverage() {
                Some(coverage) => vec![
                    format!("inconclusive: {coverage}"),
                    format!("There was {no_failure}, but"),
                ],
                None => vec![format!("inconclusive: {no_failure}, but")],
            },
        };
        lines.extend(self.doubts(options).iter().map(|it| format!("  {it}")));
        lines.extend(self.outputs_seen());
        lines.extend(self.caveats(options));
        lines.join("\n")
    }

    /// What holds of a program that may never end.
    fn coverage(&self) -> Option<String> {
        let depth = self.covered?;
        let mut text = format!(
            "nothing goes wrong on any schedule in which each task takes\nup to {}, such as calls, protected actions and delays.",
            counted(depth, "step")
        );
        if self.long_runs > 0 {
            text += &format!(
                "\nIn {} everybody kept moving.",
                counted(self.long_runs, "long run")
            );
        }
        Some(text)
    }

    /// The reasons why "no failure" proves nothing.
    fn doubts(&self, options: Options) -> Vec<String> {
        let mut doubts = vec![];
        match &self.first_cut {
            Some(cut @ Ending::Cut { cause: Cause::Steps, .. }) => doubts.push(format!(
                "the program may never end: a run was {}", cut.headline()
            )),
            Some(cut) => doubts.push(format!("a run was {}", cut.headline())),
            None if self.is_complete || self.has_diverged => {}
            None => doubts.push(format!(
                "time ran out after {}, with at least {} to go; --seconds gives more",
                rounded(options.time),
                counted(self.runs_left.max(1), "run"),
            )),
        }
        if self.used_seed {
            doubts.push(
                "the program uses `seed()`, and only some seeds were tried"
                    .into(),
            );
        }
        if self.has_diverged {
            doubts.push(NOT_REPEATED.into());
        }
        doubts
    }

    fn outputs_seen(&self) -> Option<String> {
        match self.outputs.len() {
            0 => None,
            1 if self.outputs.contains("") => None,
            count if self.has_more_outputs => Some(format!(
                "Its runs printed more than {count} different outputs."
            )),
            1 => Some("Every run that ended printed the same.".into()),
            count => {
                Some(format!("Its runs printed {count} different outputs."))
            }
        }
    }

    /// A sentence for each bound that has cut a run off.
    fn caveats(&self, options: Options) -> Vec<String> {
        let mut sentences = vec![];
        let time_outs = counted(
            options.time_outs.unwrap_or(DEFAULT_TIME_OUTS),
            "early time-out",
        );
        if self.bounds_met.time_outs && options.time_outs.is_some() {
            sentences.push(format!(
                "Runs were cut off at {time_outs}, by --time-outs."
            ));
        } else if self.bounds_met.time_outs {
            sentences.push(format!(
                "Runs were cut off at {time_outs}; --time-outs allows more.\n\
                 Past that, a task was only tried giving up many times in a row."
            ));
        }
        if let Some(task) = &self.retrier {
            sentences.push(format!(
                "If the others are late every time, {task} gives up for ever."
            ));
        }
        if self.bounds_met.polling {
            sentences.push(
                "A task that polls was set aside until something changed.\n\
                 Past that, it was only tried polling many times in a row."
                    .into(),
            );
        }
        sentences
    }
}

impl Counterexample {
    fn report(&self) -> String {
        let mut text = self.ending.to_string();
        if self.replayed.is_none() {
            text +=
                &format!("\nIt cannot be shown again, since {NOT_REPEATED}.");
        }
        if !self.late.is_empty() {
            let late = self.late.iter().map(|(task, time)| {
                format!("{task} is late by {}", rounded(*time))
            });
            text += &format!(
                "\nIn this run {}, as on a slow machine.",
                listed(&Vec::from_iter(late))
            );
        }
        text
    }
}

impl Suspicion {
    fn report(&self) -> String {
        let mut text = format!(
            "inconclusive, with {}:",
            counted(self.suspects.len(), "suspect")
        );
        for suspect in &self.suspects {
            text += &format!("\n  {} {}", suspect.task, suspect.doing);
        }
        text += &match &self.others[..] {
            [] => "\nMeanwhile nobody else moves.".to_owned(),
            [other] => format!("\nMeanwhile {other} goes on."),
            others => format!("\nMeanwhile {} go on.", listed(others)),
        };
        text + "\nA suspect got nowhere in one long, fair run, even with all sleepers woken.\nThat is evidence, and no proof."
    }
}

/// "a", "a and b", "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} and {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
