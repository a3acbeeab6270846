//! The files of `examples/scenarios`, compiled in.

use super::Scenario;

macro_rules! scenarios {
    ($($name:literal),*) => {
        &[$((
            $name,
            include_str!(concat!("../../../examples/scenarios/", $name, ".txt")),
        )),*]
    };
}

/// Each name with its text.
pub const BUILT_IN: &[(&str, &str)] = scenarios![
    "uncontended",
    "tie",
    "while-inside",
    "three-sites",
    "precedence",
    "unguarded-demande",
    "reordering",
    "ack-overwrites",
    "no-tiebreak",
    "no-clock-merge"
];

pub fn built_in(name: &str) -> Option<Scenario> {
    let (_, text) =
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Scenario::parse(text.as_bytes()).expect("a built-in scenario parses"))
}
