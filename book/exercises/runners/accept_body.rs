exercises::runner!(
    "../starters/accept_body.rs",
    accept_body::judge(answer::take, answer::accept_take)
);
