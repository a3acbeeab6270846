exercises::runner!(
    "../starters/ricart_agrawala.rs",
    rules::judge_ricart_agrawala(answer::Node::new)
);
