//! What a check covers and what it has found, in words.

use std::fmt;

use lamport_rendezvous::lab::{
    Fault, Livelock, Outcome, Report, Scenario, Step,
};

use super::counted;

pub struct Bounds {
    pub requests: Vec<u8>,
    pub fault: Option<Fault>,
}

impl Bounds {
    fn requests_and_fault(&self) -> String {
        let fault = self.fault.map(|fault| format!(" and fault {fault}"));
        let requests = list(&self.requests);
        format!("with requests {requests}{}", fault.unwrap_or_default())
    }

    pub fn scenario(&self, steps: &[Step]) -> Scenario {
        let title =
            format!("A shortest failure, {}", self.requests_and_fault());
        Scenario::new(&title, self.requests.len(), self.fault, steps.to_vec())
    }

    /// The text of a scenario, if the outcome is a failure.
    pub fn counterexample(&self, outcome: &Outcome) -> Option<String> {
        match outcome {
            Outcome::Failed(steps) => Some(self.scenario(steps).to_string()),
            Outcome::Livelock(found) => {
                let Livelock { steps, no_return, loop_start, .. } = found;
                let mut text = self.scenario(&steps[..*no_return]).to_string();
                for (index, step) in steps.iter().enumerate().skip(*no_return) {
                    if index == *no_return {
                        text += "# That was the point of no return.\n";
                    }
                    if index == *loop_start {
                        text += "# This loop can repeat for ever:\n";
                    }
                    text += &format!("#   {step}\n");
                }
                Some(text)
            }
            Outcome::Ok | Outcome::Inconclusive => None,
        }
    }

    /// The verdict of a check that has no counterexample.
    pub fn covered(&self, report: &Report) -> String {
        let states = counted(report.states, "state");
        let mut text = if report.outcome == Outcome::Ok {
            format!(
                "ok: no violation and no deadlock in {states}, {self}.\nThat \
                 covers every schedule within these bounds. It is no proof for \
                 more sites or more requests.\nA site that waits can always \
                 still get in. Fairness is not checked: others may overtake it."
            )
        } else {
            format!(
                "inconclusive: stopped at the limit of {states}, {self}.\nAsk \
                 for fewer requests, or raise --max-states."
            )
        };
        if let [n @ 2..=64] = self.requests[..] {
            text += &format!(
                "\nA lone site has no rival. For {n} sites, write --sites {n}."
            );
        }
        text
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sites = counted(self.requests.len(), "site");
        write!(f, "for {sites} {}", self.requests_and_fault())
    }
}

pub fn list(requests: &[u8]) -> String {
    requests.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}
