//! Site 1 lends the lock with a QUITTANCE, to the newest request first.

pub fn serve(flaw: &str) {
    let (mut me, mut holder, mut waiting, mut owed) = (0, None, vec![], None);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["start", i, ..] => {
                me = i.parse().unwrap();
                (holder, waiting, owed) = (None, vec![], None);
            }
            ["demande"] if me == 1 => waiting.push(1),
            ["demande"] => println!("send REQUETE 0 to 1"),
            // A request that comes in site 1's turn is never forgotten.
            ["recoit", "REQUETE", ..]
                if flaw == "stale" && holder == Some(1) =>
            {
                owed = Some(2);
            }
            ["recoit", "REQUETE", .., j] => waiting.push(j.parse().unwrap()),
            ["recoit", "QUITTANCE", ..] => holder = Some(me),
            ["recoit", "LIBERE", ..] | ["fin"] => holder = None,
            _ => {}
        }
        match (&*line, me) {
            ("fin", 1) => waiting.extend(owed),
            ("fin", _) => println!("send LIBERE 0 to 1"),
            _ => {}
        }
        if holder.is_none() {
            holder = waiting.pop();
            if let Some(j @ 2..) = holder {
                println!("send QUITTANCE 0 to {j}");
            }
        }
        println!("state {holder:?} {waiting:?} {owed:?}");
        println!("{}granted", if holder == Some(me) { "" } else { "not " });
    }
}
