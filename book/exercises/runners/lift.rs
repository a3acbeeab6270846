exercises::runner!(
    "../starters/lift.rs",
    lift::judge(&scheduled::program(|| lift::play(answer::car)))
);
