//! The smallest programs that never end, or need not.

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, gate, ms, serve, variable};

fn tick() -> Outcome {
    loop {
        delay(ms(10))?;
    }
}

pub fn play(name: &str) -> Outcome {
    let (gate, server) = (&gate("gate"), &Task::<Entry>::new("server"));
    let flags = &["left flag", "right flag"].map(|name| variable(name, false));
    master(|m| {
        match name {
            "ticks" => m.spawn("ticker", tick),
            "never-opened" | "opened-late" => {
                m.spawn("ticker", tick);
                m.spawn("visitor", || gate.call(()));
                if name == "opened-late" {
                    delay(ms(86_400_000))?;
                    gate.procedure(|is_open| *is_open = true);
                }
            }
            // Nobody calls the server, and nobody sets the flag.
            "idle" => {
                m.start(server, |me| {
                    loop {
                        select! { accept(me) or delay(ms(10)) }?;
                    }
                });
                m.spawn("display", || {
                    while !flags[0].function(|stop| *stop) {
                        println!("all is well");
                        delay(ms(10))?;
                    }
                    Ok(())
                });
            }
            // Each backs off only if the other's flag was up before its own.
            "polite" => {
                for (me, name) in ["left", "right"].into_iter().enumerate() {
                    m.spawn(name, move || {
                        delay(ms(10 * me as u64))?;
                        flags[me].procedure(|flag| *flag = true);
                        while flags[1 - me].function(|flag| *flag) {}
                        flags[me].procedure(|flag| *flag = false);
                        Ok(())
                    });
                }
            }
            "never-meet" => {
                m.start(server, |me| {
                    while !select! { accept(me) then { true } else { false } }?
                    {
                        delay(ms(10))?;
                    }
                    serve(me)
                });
                while server.try_call(())? != Timed::Served(()) {
                    delay(ms(10))?;
                }
            }
            _ => panic!("no program {name}"),
        }
        Ok(())
    })
}
