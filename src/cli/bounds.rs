//! What a check covers, in words.

use std::fmt;

use lamport_rendezvous::lab::{Fault, Scenario, Step};

use super::{Out, Status, Stop, counted};

pub struct Bounds {
    pub requests: Vec<u8>,
    pub fault: Option<Fault>,
}

impl Bounds {
    fn requests_and_fault(&self) -> String {
        let each: Vec<_> = self.requests.iter().map(u8::to_string).collect();
        let fault = self.fault.map(|fault| format!(" and fault {fault}"));
        format!("with requests {}{}", each.join(","), fault.unwrap_or_default())
    }

    pub fn scenario(&self, steps: Vec<Step>) -> Scenario {
        let title =
            format!("A shortest failure, {}", self.requests_and_fault());
        Scenario::new(&title, self.requests.len(), self.fault, steps)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sites = counted(self.requests.len(), "site");
        write!(f, "for {sites} {}", self.requests_and_fault())
    }
}

pub fn print_bounds(
    out: Out,
    status: Status,
    states: usize,
    bounds: &Bounds,
) -> Result<(), Stop> {
    let states = counted(states, "state");
    match status {
        Status::Ok => writeln!(
            out,
            "ok: no violation and no deadlock in {states}, {bounds}.\nThat \
             covers every schedule within these bounds. It is no proof for \
             more sites or more requests."
        )?,
        _ => writeln!(
            out,
            "inconclusive: stopped at the limit of {states}, {bounds}.\nAsk \
             for fewer requests, or raise --max-states."
        )?,
    }
    if let [n @ 2..=64] = bounds.requests[..] {
        writeln!(
            out,
            "A lone site has no rival. For {n} sites, write --sites {n}."
        )?;
    }
    Ok(())
}
