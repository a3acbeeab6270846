//! The syntax of the selective accept, and of `select … then abort`.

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
/// As in Ada, a select may have several delays, or one `terminate`, or `else`,
/// but never two of these kinds:
///
/// ```compile_fail,E0080
/// # use lamport_rendezvous::rendezvous::*;
/// # let task = Task::<Entry>::new("task");
/// # master(|m| Ok(m.start(&task, |me| {
/// select! { accept(me) or delay(std::time::Duration::ZERO) or terminate }
/// # })));
/// ```
///
/// # `then abort`
///
/// The other form of select does some work until a *trigger* comes: the end of
/// `delay(duration)`, of `delay_until(instant)`, or of `call(entry, arguments)`.
/// The statements after a call may name its result, as in `then |result| { … }`.
///
/// ```
/// # use lamport_rendezvous::rendezvous::*;
/// # use std::time::Duration;
/// let how = select! {
///     delay(Duration::from_millis(10)) then { "too slow" }
///     then abort {
///         delay(Duration::from_secs(3600))?;
///         Ok("done")
///     }
/// }?;
/// assert_eq!(how, "too slow");
/// # Ok::<(), Error>(())
/// ```
///
/// The work is a closure, as the body of an accept is, so it ends with `Ok(…)`.
/// It is stopped as [`abort`](super::abort) stops a task, at its next wait. If
/// the trigger has come when the work ends, the trigger's statements still run.
#[doc(hidden)]
#[macro_export]
macro_rules! __select {
    (delay($delay:expr) $(then $then:block)? then abort $work:block) => {
        $crate::__first!(delay_then_abort(
            $crate::rendezvous::macro_support::Limit::after($delay), || $work
        ), (), {$($then)?})
    };
    (delay_until($time:expr) $(then $then:block)? then abort $work:block) => {
        $crate::__first!(delay_then_abort(
            $crate::rendezvous::macro_support::Limit::At($time), || $work
        ), (), {$($then)?})
    };
    (call($entry:expr, $arguments:expr)
        $(then $(|$result:pat_param|)? $then:block)? then abort $work:block
    ) => {
        $crate::__first!(call_then_abort(&$entry, $arguments, || $work),
            ($($($result)?)?), {$($then)?})
    };
    ($($text:tt)+) => {{
        use $crate::rendezvous::macro_support as __support;
        $crate::__alternatives!([] or $($text)+)
    }};
}

/// Runs the trigger's statements, if it came before the work ended.
#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    ($select:ident $arguments:tt, $result:pat, $then:block) => {{
        use $crate::rendezvous::macro_support as __support;
        #[allow(unreachable_code, unused_braces, unused_parens)]
        #[allow(clippy::diverging_sub_expression)]
        let result = match __support::$select $arguments {
            Ok(__support::First::Trigger($result)) => Ok($then),
            Ok(__support::First::Work(value)) => Ok(value),
            Err(error) => Err::<_, $crate::rendezvous::Error>(error),
        };
        result
    }};
}

/// Reads a select from left to right. The first brackets gather, for each
/// alternative, `{kind, name, its variable = what it waits for, body} {then}`.
#[doc(hidden)]
#[macro_export]
macro_rules! __alternatives {
    // The guard.
    ($done:tt or when $guard:expr => $($rest:tt)+) => {
        $crate::__alternatives!($done ($guard) $($rest)+)
    };
    ($done:tt $(or)? else $then:block) => {
        $crate::__alternatives!($done (true) {Else, "", open = otherwise()} then $then)
    };
    ($done:tt or $($rest:tt)+) => {
        $crate::__alternatives!($done (true) $($rest)+)
    };

    // What it waits for.
    ($done:tt $guard:tt accept($entry:expr) do $($rest:tt)*) => {
        $crate::__alternatives!(@body $done $guard ($entry) $($rest)*)
    };
    ($done:tt $guard:tt accept($entry:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard
            {Accept, stringify!($entry), open = bodyless(&$entry)} $($rest)*)
    };
    ($done:tt $guard:tt delay($delay:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Delay, "the delay",
            open = or_delay(__support::Limit::after($delay))} $($rest)*)
    };
    ($done:tt $guard:tt delay_until($time:expr) $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Delay, "the delay",
            open = or_delay(__support::Limit::At($time))} $($rest)*)
    };
    ($done:tt $guard:tt terminate $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Terminate, "`terminate`", open = terminate()}
            then { unreachable!("`terminate` is an error") } $($rest)*)
    };

    // The body of an accept.
    (@body $done:tt $guard:tt ($entry:expr) |$($name:ident)+: $type:ty| $body:block $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Accept, stringify!($entry),
            open = with_body(&$entry), |$($name)+: $type| $body} $($rest)*)
    };
    (@body $done:tt $guard:tt ($entry:expr) |$arguments:tt: $type:ty| $body:block $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Accept, stringify!($entry),
            open = with_body(&$entry), |$arguments: $type| $body} $($rest)*)
    };
    (@body $done:tt $guard:tt ($entry:expr) |$arguments:pat_param| $body:block $($rest:tt)*) => {
        $crate::__alternatives!($done $guard {Accept, stringify!($entry),
            open = with_body(&$entry), |$arguments| $body} $($rest)*)
    };
    (@body $done:tt $guard:tt $entry:tt $(||)? $body:block $($rest:tt)*) => {
        $crate::__alternatives!(@body $done $guard $entry |()| $body $($rest)*)
    };
    (@body $($unread:tt)*) => {
        compile_error!("the body of an accept has one pattern and stands in braces: \
            `do |x| { Ok(x) }`, or `do |(x, y)| { Ok(x + y) }`")
    };

    // The statements after it.
    ([$($done:tt)*] $guard:tt {$($what:tt)+} then $then:block $($rest:tt)*) => {
        $crate::__alternatives!([$($done)* $guard {$($what)+} $then] $($rest)*)
    };
    ($done:tt $guard:tt {$($what:tt)+} {$($statements:tt)*} $($rest:tt)*) => {
        compile_error!("write `then` before the statements that follow an alternative")
    };
    ([$($done:tt)*] $guard:tt {$($what:tt)+} $($rest:tt)*) => {
        $crate::__alternatives!([$($done)* $guard {$($what)+} {}] $($rest)*)
    };

    // All is read: evaluate the guards, wait, and run what was chosen.
    ([$(($guard:expr)
        {$kind:ident, $name:expr, $open:ident = $make:ident $arguments:tt $(, $body:expr)?}
        $then:block
    )+]) => {{
        const _: () = __support::check(&[$(__support::Kind::$kind),+]);
        $(let $open = if $guard {
            __support::$make $arguments
        } else {
            __support::closed($name, stringify!($guard))
        };)+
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
