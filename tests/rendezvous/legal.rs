//! A legal program. `tests/book/altered/table.txt` puts mistakes in it.

use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

entries! {
    struct Server {
        ping: Entry,
        double: Entry<u32, u32>,
        later: Entry<u32, u32>,
        text: Entry<String, u32>,
        test: Entry<u32, bool>,
    }
}

fn main() -> Result<(), Error> {
    let [server, other] = ["server", "other"].map(Task::<Server>::new);
    let object = Protected::<Entry, _>::new("object", (), |(), own| {
        own.when(true, |()| Ok(()));
    });
    master(|m| {
        m.start(&server, |me| {
            me.ping.accept()?;
            me.double.accept_do(|x| me.later.requeue(x))?;
            me.later.accept_do(|x| Ok(2 * x))?;
            select! { accept(me.ping) or delay(Duration::ZERO) }
        });
        object.call(())?;
        server.ping.call(())?;
        println!("{} {}", server.double.call(21)?, other.ping.count());
        Ok(())
    })
}
