//! The syntax of the selective accept.

/// Ada's selective accept. It is a `Result`: write `?` after it.
///
/// Alternatives are joined by `or`. Each may start with `when GUARD =>`, and
/// end with `then { … }`, the statements that follow it.
///
/// | Alternative | Ada |
/// | --- | --- |
/// | `accept(me.entry)` | `accept Entry;` |
/// | `accept(me.entry) do \|arguments\| { Ok(result) }` | `accept Entry (…) do … end;` |
/// | `delay(duration)` | `delay D;` |
/// | `delay_until(instant)` | `delay until T;` |
/// | `terminate` | `terminate;` |
/// | `else { … }`, last and with no `or` | `else …` |
///
/// The guards are read once. Of the open alternatives that have a caller, the
/// first in the text is taken. If all are closed and there is no `else`, the
/// result is [`Error::Program`](super::Error::Program).
///
/// As in Ada, a select has only one of `delay`, `terminate` and `else`:
///
/// ```compile_fail,E0080
/// # use lamport_rendezvous::rendezvous::*;
/// # let task = Task::<Entry>::new("task");
/// # master(|m| Ok(m.start(&task, |me| {
/// select! { accept(me) or delay(std::time::Duration::ZERO) or terminate }
/// # })));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __select {
    ($($text:tt)+) => {{
        use $crate::rendezvous::macro_support as __support;
        $crate::__alternatives!([] or $($text)+)
    }};
}

/// Reads a select from left to right. The first brackets gather, for each
/// alternative, `{kind, its variable = what it waits for, body} {statements}`.
#[doc(hidden)]
#[macro_export]
macro_rules! __alternatives {
    // The guard.
    ($done:tt or when $guard:expr => $($rest:tt)+) => {
        $crate::__alternatives!($done ($guard) $($rest)+)
    };
    ($done:tt or $($rest:tt)+) => {
        $crate::__alternatives!($done (true) $($rest)+)
    };
    ($done:tt else $then:block) => {
        $crate::__alternatives!($done (true) {Else, open = otherwise()} then $then)
    };

    // What it waits for.
    ($done:tt $guard:tt accept($entry:expr) do |$arguments:pat_param| $body:block $($rest:tt)*) => {
        $crate::__alternatives!($done $guard
            {Accept, open = with_body(&$entry), |$arguments| $body} $($rest)*)
    };
    ($done:tt $guard:tt accept($entry:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Accept, open = bodyless(&$entry)} $($rest)*)
    };
    ($done:tt $guard:tt delay($delay:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Delay, open = delay($delay)} $($rest)*)
    };
    ($done:tt $guard:tt delay_until($time:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Delay, open = delay_until($time)} $($rest)*)
    };
    ($done:tt $guard:tt terminate $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Terminate, open = terminate()}
            then { unreachable!("`terminate` is an error") } $($rest)*)
    };

    // The statements after it.
    ([$($done:tt)*] $guard:tt {$($what:tt)+} then $then:block $($rest:tt)*) => {
        $crate::__alternatives!([$($done)* $guard {$($what)+} $then] $($rest)*)
    };
    ([$($done:tt)*] $guard:tt {$($what:tt)+} $($rest:tt)*) => {
        $crate::__alternatives!([$($done)* $guard {$($what)+} {}] $($rest)*)
    };

    // All is read: evaluate the guards, wait, and run what was chosen.
    ([$(($guard:expr)
        {$kind:ident, $open:ident = $make:ident $arguments:tt $(, $body:expr)?}
        $then:block
    )+]) => {{
        const _: () = __support::check(&[$(__support::Kind::$kind),+]);
        $(let $open = if $guard { __support::$make $arguments } else { __support::closed() };)+
        #[allow(unreachable_code, clippy::diverging_sub_expression)]
        let result = match __support::choose(&[$($open.alternative),+]) {
            Err(error) => Err(error),
            Ok(mut chosen) => $(if chosen.is_next() {
                match Ok(()) $(.and(chosen.serve(&$open, $body)))? {
                    Ok(()) => Ok($then),
                    Err(error) => Err::<_, $crate::rendezvous::Error>(error),
                }
            } else)+ { unreachable!("one alternative is chosen") },
        };
        result
    }};
    ($($unread:tt)*) => {
        compile_error!("an alternative is `[when GUARD =>] accept(me.entry) \
            [do |arguments| {…}] [then {…}]`, `delay(…)`, `delay_until(…)` or \
            `terminate`, and `or` stands between two")
    };
}

/// What a select is checked for when it is compiled.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Kind {
    Accept,
    Delay,
    Terminate,
    Else,
}

/// The legality rules of RM 9.7.1.
pub const fn check(mut kinds: &[Kind]) {
    let mut counts = [0; 4];
    while let [kind, rest @ ..] = kinds {
        counts[*kind as usize] += 1;
        kinds = rest;
    }
    let [accepts, delays, terminates, elses] = counts;
    assert!(accepts > 0, "a select needs an accept");
    assert!(
        (delays > 0) as u32 + terminates + elses <= 1,
        "a select has delays, or one `terminate`, or `else`, never two of them"
    );
}
