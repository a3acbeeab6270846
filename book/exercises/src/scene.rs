//! Scenes as the Ada programs print them: `STEP | WHAT FOLLOWS` on each line,
//! and a blank line between two scenes.

use crate::Rejection;

#[derive(Clone, Debug)]
pub struct Line {
    pub step: String,
    pub ada: String,
}

pub(crate) fn parse(text: &str) -> Vec<Vec<Line>> {
    let line = |text: &&str| {
        let (step, ada) = text.split_once(" | ").expect("two columns");
        Line { step: step.into(), ada: ada.into() }
    };
    let lines: Vec<_> = text.lines().collect();
    let scenes = lines.split(|line| line.is_empty());
    scenes.map(|scene| scene.iter().map(line).collect()).collect()
}

impl Line {
    /// The numbers in the step, each of one digit.
    pub(crate) fn numbers(&self) -> Vec<usize> {
        let digits = self.step.chars().filter_map(|c| c.to_digit(10));
        digits.map(|digit| digit as usize).collect()
    }

    pub(crate) fn compare(&self, yours: &str) -> Result<(), Rejection> {
        if yours == self.ada {
            return Ok(());
        }
        Err(Rejection::Wrong(format!("Ada:   {}\nYours: {yours}", self.ada)))
    }
}

/// The steps that went as in Ada, and then the one that did not.
pub(crate) fn story(scene: &[Line], failed: usize) -> String {
    let line = |Line { step, ada }: &Line| format!("  {step:<22} {ada}\n");
    let agreed: String = scene[..failed].iter().map(line).collect();
    let last = scene.get(failed).map_or("the scene ends", |line| &line.step);
    format!("{agreed}  {last}")
}
