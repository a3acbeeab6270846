//! What the runs of one program gave, and how much of it can be claimed.

/// A figure whose runs differ by more than this share is shown as a range.
const STEADY: f64 = 0.25;

/// One for each run, in the order of the runs.
#[derive(Default)]
pub struct Figures(pub Vec<f64>);

impl Figures {
    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    /// Each run is compared with the other program's run next to it in time.
    pub fn divided_by(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect())
    }

    /// The median, between the ends of the middle half of the runs.
    fn quartiles(&self) -> [f64; 3] {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let (last, quarter) = (sorted.len() - 1, sorted.len() / 4);
        [quarter, last / 2, last - quarter].map(|index| sorted[index])
    }

    fn spread(&self) -> f64 {
        let [low, median, high] = self.quartiles();
        (high - low) / 2.0 / median
    }

    /// The median if it is steady, and else the low end of the range.
    pub fn at_least(&self) -> f64 {
        self.quartiles()[usize::from(self.spread() <= STEADY)]
    }

    pub fn show(&self, decimals: usize) -> String {
        let [low, median, high] = self.quartiles();
        match self.spread() {
            ..=STEADY => {
                format!("{median:.decimals$} ±{:.0}%", 100.0 * self.spread())
            }
            _ => format!("{low:.decimals$} to {high:.decimals$}"),
        }
    }
}
