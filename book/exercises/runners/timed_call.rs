exercises::runner!("../starters/timed_call.rs", timed_call::judge(answer::buy));
