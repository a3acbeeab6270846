exercises::runner!("../starters/bridge.rs", bridge::judge(answer::bridge));
