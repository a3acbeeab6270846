//! One run of a program, a step at a time.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::cast::Place;
use super::event::{self, Event, Numbers, Op};
use super::lessons::Lessons;
use super::offers::{How, Kind, Offer, Step};
use super::plan::Plan;
use super::process::{Heard, Launcher, Process, Unfit};
use super::stage::{Stage, mix};
use super::story::{Ending, Story};
use super::teller::Teller;

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub plan: &'a Plan,
    pub seed: u64,
    pub max_steps: usize,
    pub keeps: Keeps,
    /// The answers that an earlier run gave, and this one will begin with.
    pub ahead: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keeps {
    Steps,
    /// Also each step's line in a schedule.
    Lines,
    Story,
}

pub struct Run<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) stage: Stage,
    /// `None` while it goes on.
    pub ending: Option<Ending>,
    /// Every answer that the program has been given.
    pub(super) answers: String,
    /// Of every event, to see whether a run repeats another.
    pub(super) digest: DefaultHasher,
    /// The call that was last withdrawn.
    pub(super) withdrawn: Option<usize>,
    process: Process<'a>,
    numbers: Numbers,
    lessons: Lessons,
    pub(super) teller: Option<Teller>,
    pub(super) taken: Vec<Step>,
    lines: Vec<Line>,
    pub(super) steps: usize,
    pub(super) signs: Signs,
    used_seed: bool,
    output: String,
}

/// What will explain how the run ends.
#[derive(Default)]
pub(super) struct Signs {
    /// How often each task has looked in a row.
    pub looks: HashMap<usize, usize>,
    /// The latest `raise` or panic.
    pub raised: Option<(String, Option<Place>)>,
    /// The latest failure of a master's body.
    pub faltered: Option<String>,
    /// That master, until it has returned the failure, and the step of it.
    pub unreturned: Option<(usize, usize)>,
}

/// A step of a schedule.
#[derive(Clone, PartialEq)]
pub struct Line {
    pub text: String,
    pub is_quiet: bool,
}

pub struct Finished {
    /// `None` if the search left it, as it could only repeat another.
    pub ending: Option<Ending>,
    pub output: String,
    pub seed: u64,
    pub used_seed: bool,
    pub digest: u64,
    pub steps: usize,
    pub taken: Vec<Step>,
    pub lines: Vec<Line>,
    pub story: Story,
    pub lessons: Plan,
}

impl<'a> Run<'a> {
    /// Runs the program up to its first stop.
    pub fn start(
        launcher: &'a mut Launcher,
        setup: Setup<'a>,
    ) -> Result<Self, Unfit> {
        let mut process = launcher.launch()?;
        process.tell(setup.ahead);
        let is_drawn = setup.keeps == Keeps::Story;
        let mut run = Self {
            setup,
            stage: Stage::default(),
            ending: None,
            answers: String::new(),
            digest: DefaultHasher::new(),
            withdrawn: None,
            process,
            numbers: Numbers::default(),
            lessons: Lessons::default(),
            teller: is_drawn.then(Teller::default),
            taken: vec![],
            lines: vec![],
            steps: 0,
            signs: Signs::default(),
            used_seed: false,
            output: String::new(),
        };
        run.answer([is_drawn.into(), 0, 0]);
        run.listen()?;
        Ok(run)
    }

    pub fn offers(&self) -> Vec<Offer> {
        self.stage.cast.offers()
    }

    pub(super) fn whereabouts(&self, task: usize, word: &str) -> String {
        let Some(lane) = self.stage.cast.lanes.get(task) else {
            return "the program".into();
        };
        let place = lane.place.iter().map(|place| format!(", {word} {place},"));
        lane.label.clone() + &place.collect::<String>()
    }

    /// Whether the step only looks at something, and lets no time pass.
    pub(super) fn is_a_look(&self, offer: &Offer) -> bool {
        let lane = &self.stage.cast.lanes[offer.step.task];
        matches!(lane.op, Op::Function(_) | Op::Count(_) | Op::Status(_))
            || !offer.is_urgent() && offer.time == lane.clock
    }

    pub fn take(&mut self, offer: &Offer) -> Result<(), Unfit> {
        let Step { task, how } = offer.step;
        let cast = &self.stage.cast;
        let op = cast.lanes[task].op.clone();
        if self.setup.keeps != Keeps::Steps && op != Op::Begin {
            let (text, is_quiet) = (cast.line(offer), cast.is_quiet(offer));
            self.lines.push(Line { text, is_quiet });
        }
        if self.is_a_look(offer) {
            *self.signs.looks.entry(task).or_default() += 1;
        } else if offer.kind == Kind::Act {
            self.signs.looks.remove(&task);
        }
        let is_counted =
            offer.kind != Kind::Resume && !matches!(op, Op::Close(_));
        self.steps += usize::from(is_counted);
        self.taken.push(offer.step);
        self.stage.begin(self.setup.plan, offer.step, offer.time);
        if let Some(teller) = &mut self.teller {
            teller.begin(&self.stage, &op, offer, self.steps);
        }
        let lane = &self.stage.cast.lanes[task];
        self.answer([
            lane.number as u64,
            (how == How::Expire).into(),
            lane.clock,
        ]);
        self.listen()
    }

    fn answer(&mut self, [a, b, c]: [u64; 3]) {
        let answer = format!("{a} {b} {c}\n");
        if self.answers.len() >= self.setup.ahead.len() {
            self.process.tell(&answer);
        }
        self.answers += &answer;
    }

    /// Follows the running task until it stops, or the program ends.
    fn listen(&mut self) -> Result<(), Unfit> {
        loop {
            let text = match self.process.hear()? {
                Heard::Event(text) => text,
                Heard::Exit(status) if self.stage.cast.lanes.is_empty() => {
                    return Err(Unfit::NoModule(format!(
                        "it ended with {status}"
                    )));
                }
                Heard::Exit(status) => {
                    self.lessons.see_exit(&self.stage.cast, self.stage.me);
                    self.read_output()?;
                    self.judge_exit(status);
                    return Ok(());
                }
                Heard::Silence => {
                    return Err(Unfit::Blocks(
                        self.whereabouts(self.stage.me, "after"),
                        self.process.wait,
                    ));
                }
            };
            self.digest.write(text.as_bytes());
            let event =
                event::parse(&text, &mut self.numbers).ok_or(Unfit::Version)?;
            self.see(&event)?;
            if let Event::Stop(_) | Event::Gone = event {
                return Ok(());
            }
        }
    }

    fn see(&mut self, event: &Event) -> Result<(), Unfit> {
        // What a task printed comes before its wait, its failure or the end of
        // its body. Whether it came before a start cannot be told.
        if let Event::Stop(_)
        | Event::Start { .. }
        | Event::Reply(_)
        | Event::Refuse(..)
        | Event::Requeue { .. }
        | Event::Fail(_)
        | Event::Falter(..)
        | Event::Handled(_) = event
            && self.teller.is_some()
        {
            self.read_output()?;
        }
        self.stage.apply(self.setup.plan, event);
        let (me, cast) = (self.stage.me, &mut self.stage.cast);
        self.lessons.see(cast, me, event);
        // What the kernel does about a deadlock is no part of the run.
        if self.ending.is_some() {
            return Ok(());
        }
        match *event {
            Event::Stranger => return Err(Unfit::Stranger),
            Event::Seed => {
                let lane = &mut cast.lanes[me];
                lane.seeds += 1;
                let seed = mix(mix(self.setup.seed, lane.lineage), lane.seeds);
                self.used_seed = true;
                self.answer([seed, 0, 0]);
            }
            Event::Withdraw(call) => self.withdrawn = Some(call),
            _ => self.judge(event),
        }
        self.teller
            .iter_mut()
            .for_each(|teller| teller.see(&self.stage, event));
        Ok(())
    }

    fn read_output(&mut self) -> Result<(), Unfit> {
        let printed = self.process.printed()?;
        self.teller
            .iter_mut()
            .for_each(|teller| teller.print(&self.stage, &printed));
        self.output += &printed;
        Ok(())
    }

    pub fn finish(mut self) -> Finished {
        // These would otherwise be taken by themselves, and earlier.
        if self.setup.keeps != Keeps::Steps {
            let cast = &self.stage.cast;
            let quiet =
                cast.offers().into_iter().filter(|offer| cast.is_quiet(offer));
            self.lines.extend(
                quiet.map(|offer| Line {
                    text: cast.line(&offer),
                    is_quiet: true,
                }),
            );
        }
        // What came after a failure that was never returned explains nothing.
        if let (Some((_, step)), Some(teller)) =
            (self.signs.unreturned, &mut self.teller)
            && self.ending == self.signs.faltered.map(Ending::Failure)
        {
            teller.story.rows.retain(|row| row.step <= step);
        }
        Finished {
            ending: self.ending,
            output: self.output,
            seed: self.setup.seed,
            used_seed: self.used_seed,
            digest: self.digest.finish(),
            steps: self.steps,
            taken: self.taken,
            lines: self.lines,
            story: self.teller.unwrap_or_default().story,
            lessons: self.lessons.into_plan(&self.stage.cast),
        }
    }
}
