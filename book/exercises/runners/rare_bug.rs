exercises::runner!(
    "../starters/rare_bug.rs",
    rare_bug::judge(&scheduled::program(|| rare_bug::play(answer::branch)))
);
