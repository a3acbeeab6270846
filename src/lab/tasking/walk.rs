//! Two ways to take a run to its end: the default one, and at random.

use fastrand::Rng;

use super::endings::POLLS;
use super::moves::Move;
use super::offers::{Kind, Offer};
use super::process::Unfit;
use super::run::Run;

impl Run<'_> {
    /// Time passes only when everybody waits, or only looks and looks again.
    /// Otherwise the task that has been ready for longest goes next.
    pub fn go_on_by_default(&mut self) -> Result<(), Unfit> {
        // The offers of the looks in a row are younger than `first_look`.
        let (mut looks, mut first_look) = (0, 0);
        while self.goes_on() {
            if self.take_if(|_, offer| offer.kind == Kind::Resume)? {
                continue;
            }
            let offers = self.offers();
            let time = |it: &Offer| Some(it.time).filter(|_| !it.is_urgent());
            let is_passed_over =
                |it: &Offer| looks >= POLLS && it.since < first_look;
            let next = offers
                .iter()
                .min_by_key(|it| (!is_passed_over(it), time(it), it.since));
            let Some(next) = next else {
                self.stall();
                break;
            };
            if is_passed_over(next) || !self.is_a_look(next) {
                looks = 0;
            } else if looks == 0 {
                let youngest = offers.iter().map(|it| it.since).max();
                (looks, first_look) = (1, youngest.unwrap_or(0) + 1);
            } else {
                looks += 1;
            }
            self.take(next)?;
        }
        Ok(())
    }

    /// Each run has its own temper, so that some keep a task back for long, and
    /// some let time pass at odd moments. It is cut after `length` steps.
    pub fn go_on_at_random(
        &mut self,
        mut time_outs: usize,
        length: usize,
    ) -> Result<(), Unfit> {
        let mut rng = Rng::with_seed(self.setup.seed);
        let (bias, haste) =
            (rng.u32(0..3) * 3, [0.01, 0.1, 0.5][rng.usize(..3)]);
        let mut weights = vec![];
        self.settle()?;
        while self.goes_on() {
            if self.steps >= length {
                self.cut();
                break;
            }
            let is_hasty = rng.f32() < haste;
            let mut moves = self.moves();
            moves.retain(|it| {
                // A poll that would give up early might spoil the run.
                let is_safe = it.offer.kind != Kind::Poll || time_outs > 0;
                it.is_possible(time_outs)
                    && (it.offer.is_urgent()
                        || it.is_due
                        || is_hasty && is_safe)
            });
            weights.resize_with(self.stage.cast.lanes.len(), || {
                1 << rng.u32(..=bias)
            });
            let weight = |it: &Move| -> u32 { weights[it.offer.step.task] };
            let total: u32 = moves.iter().map(weight).sum();
            if total == 0 {
                break;
            }
            let (drawn, mut sum) = (rng.u32(..total), 0);
            let chosen = moves.iter().find(|it| {
                sum += weight(it);
                sum > drawn
            });
            time_outs -= usize::from(self.make(chosen.expect("a weight"))?);
        }
        self.release()
    }
}
