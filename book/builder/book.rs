//! `cargo book`

use book_builder::{Options, PDF, build, hand_out, in_repo};
use clap::Parser;

fn main() -> anyhow::Result<()> {
    // mdBook reports through `tracing`, and is silent without a subscriber.
    tracing_subscriber::fmt().without_time().with_target(false).init();
    let mut options = Options::parse();
    // The class's copy of the repository has no other edition to build.
    options.students |= !in_repo("book/src/lecturer").exists();
    if let Some(folder) = &options.hand_out {
        hand_out(folder, &options)?;
        println!("Both editions, sheet {}", options.seed);
        println!("Hand out {}", folder.join("class").display());
        println!("Keep {}", folder.join("lecturer").display());
        return Ok(());
    }
    let built = build(&in_repo("book"), &options)?;
    println!("{}", options.edition());
    println!("Open {}", built.join("index.html").display());
    if options.pdf {
        println!("Print {}", built.join(PDF).display());
    }
    Ok(())
}
