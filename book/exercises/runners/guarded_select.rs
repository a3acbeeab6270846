exercises::runner!(
    "../starters/guarded_select.rs",
    guarded_select::judge(answer::select)
);
