//! Three sites keep one balance in a file. Each deposit reads the file and
//! writes it back, and only the algorithm keeps two deposits apart.

use std::error::Error;
use std::path::Path;
use std::{env, fs, process, thread};

use lamport_rendezvous::{ExclusionMutuelle, Network};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const SITES: usize = 3;
const DEPOSITS: usize = 50;

fn teller(site: ExclusionMutuelle, account: &Path) -> Outcome {
    for _ in 0..DEPOSITS {
        let _guard = site.lock()?;
        let balance: u32 = fs::read_to_string(account)?.parse()?;
        fs::write(account, (balance + 1).to_string())?;
    }
    Ok(())
}

fn main() -> Outcome {
    let account = &env::temp_dir().join(format!("account-{}", process::id()));
    fs::write(account, "0")?;

    let network = Network::new(SITES);
    thread::scope(|scope| {
        let tellers: Vec<_> = (1..=SITES)
            .map(|me| network.site(me))
            .map(|site| scope.spawn(|| teller(site, account)))
            .collect();
        tellers.into_iter().try_for_each(|teller| teller.join().unwrap())
    })?;

    println!("{SITES} sites made {DEPOSITS} deposits of 1 each");
    println!("the file says {}", fs::read_to_string(account)?);
    Ok(fs::remove_file(account)?)
}
