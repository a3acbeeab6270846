exercises::runner!(
    "../starters/planted_bug.rs",
    rules::judge_lamport(answer::Node::new)
);
