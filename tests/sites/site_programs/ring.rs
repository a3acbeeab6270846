//! A token ring, whose messages never stop. The token is a LIBERE. Site 1 holds
//! it at first, and a site that asks wakes site 1 with a REQUETE.

pub fn serve(flaw: &str) {
    let (mut me, mut n, mut laps) = (0, 0, 0);
    let (mut token, mut asking, mut awake) = (false, false, false);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<_> = line.split(' ').collect();
        match words[..] {
            ["start", i, "of", sites] => {
                (me, n, laps) = (i.parse().unwrap(), sites.parse().unwrap(), 0);
                (token, asking, awake) = (me == 1, false, false);
            }
            ["demande"] if me > 1 => println!("send REQUETE 0 to 1"),
            ["recoit", "LIBERE", ..] => (token, laps) = (true, laps + 1),
            ["recoit", "QUITTANCE", ..] => println!("send REQUETE 0 to 1"),
            ["recoit", .., j] if flaw == "lazy" && !awake => {
                println!("send QUITTANCE 0 to {j}"); // Ask again later.
            }
            ["recoit", ..] | ["demande"] => awake = true,
            _ => {}
        }
        asking = line == "demande" || asking && line != "fin";
        let (lap, last): (_, usize) = match flaw {
            "slow" => (laps >= 40, n),
            "short" => (true, n - 1),
            _ => (true, n),
        };
        if token && !(asking && lap) && (awake || me > 1) {
            token = false;
            println!("send LIBERE 0 to {}", me % last + 1);
        }
        println!("state {token} {awake}");
        println!("{}granted", if token { "" } else { "not " });
    }
}
