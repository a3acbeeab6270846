//! From the bytes of a file to a scenario.

use super::hints::own_output;
use super::words::{Words, fault_named};
use super::{BadInput, MAX_BYTES, MAX_SITES, MAX_STEPS, Scenario, decode};
use crate::lab::faults::Fault;
use crate::lab::world::{Entry, Pick, Step};
use crate::protocol::SiteId;
use crate::text::quote;

impl Scenario {
    /// Checks the form. [`Scenario::verdict`] checks that it can be played.
    pub fn parse(bytes: &[u8]) -> Result<Self, BadInput> {
        let whole_file = |cause| Err(BadInput { line: None, cause });
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return whole_file(format!("a scenario is at most {limit} MiB"));
        }
        let text = decode(bytes);

        // No sites yet: a `sites` line never gives 0.
        let mut scenario = Self::new("", 0, None, vec![]);
        for (line, text) in (1..).zip(text.lines()) {
            let (code, comment) = text.split_once('#').unwrap_or((text, ""));
            if !code.trim().is_empty() {
                let code = code.to_lowercase();
                let words = Words::of(&code, scenario.sites);
                scenario.read(line, words).map_err(|cause| {
                    let output = own_output(&code, scenario.sites > 0);
                    let mut cause = output.map_or(cause, str::to_owned);
                    if code.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                        cause += " (not UTF-8 text: save the file as UTF-8)";
                    }
                    BadInput { line: Some(line), cause }
                })?;
            } else if line == 1 {
                scenario.title = comment.trim().to_owned();
            }
        }
        if scenario.sites == 0 {
            let cause = "the scenario is empty; it needs at least `sites N`";
            return whole_file(cause.to_owned());
        }
        Ok(scenario)
    }

    fn read(&mut self, line: usize, mut words: Words) -> Result<(), String> {
        let entry = match words.any("a step")? {
            "sites" => return self.read_sites(words),
            "fault" => return self.read_fault(words),
            "demande" | "request" => Entry::Demande,
            "attente" | "enter" => Entry::Attente,
            "fin" | "release" => Entry::Fin,
            "recoit" | "reçoit" | "receive" => Entry::Recoit(()),
            word => {
                let fault = format!("a line cannot start with {}", quote(word));
                return Err(words.hint(&fault));
            }
        };
        if self.sites == 0 {
            let why =
                "a line such as `sites 2` must come before the first step";
            return Err(why.into());
        }
        if self.steps.len() == MAX_STEPS {
            return Err(format!("a scenario has at most {MAX_STEPS} steps"));
        }
        let site = self.read_site(&mut words)?;
        let entry = match entry {
            Entry::Recoit(()) => {
                Entry::Recoit(self.read_pick(site, &mut words)?)
            }
            other => other.map(|()| unreachable!("only recoit has a message")),
        };
        self.steps.push(Step { site, entry });
        self.lines.push(line);
        words.end()
    }

    fn read_sites(&mut self, mut words: Words) -> Result<(), String> {
        if self.sites != 0 {
            return Err("a scenario has only one `sites` line".into());
        }
        self.sites = words.number("the number of sites")?;
        if !(1..=MAX_SITES).contains(&self.sites) {
            let sites = self.sites;
            return Err(format!(
                "a scenario has 1 to {MAX_SITES} sites, not {sites}"
            ));
        }
        words.end()
    }

    fn read_fault(&mut self, mut words: Words) -> Result<(), String> {
        if self.fault.is_some() {
            return Err("a scenario has only one `fault` line".into());
        }
        if !self.steps.is_empty() {
            return Err("`fault NAME` must come before the first step".into());
        }
        self.fault = Some(fault_named(words.any("the fault's name")?)?);
        words.end()
    }

    fn read_site(&self, words: &mut Words) -> Result<SiteId, String> {
        let (site, n) = (words.number("a site's number")?, self.sites);
        if !(1..=n).contains(&site) {
            return Err(format!("there is no site {site}: sites are 1 to {n}"));
        }
        Ok(site)
    }

    fn read_pick(&self, to: SiteId, words: &mut Words) -> Result<Pick, String> {
        words.keyword("from")?;
        let from = self.read_site(words)?;
        if from == to {
            return Err(format!("site {to} sends nothing to itself"));
        }
        let reordering = self.fault == Some(Fault::Reordering);
        let skip = match words.peek() {
            Some("skip") if !reordering => {
                return Err(
                    "links are FIFO: `skip` needs `fault reordering`".into()
                );
            }
            Some(_) if reordering => {
                words.keyword("skip")?;
                words.number("the number of messages to skip")?
            }
            _ => 0,
        };
        Ok(Pick { from, skip })
    }
}
