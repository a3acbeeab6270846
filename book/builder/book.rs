//! `cargo book`

use anyhow::Result;
use book_builder::{Options, PDF, build, hand_out, in_repo};
use clap::Parser;

fn main() -> Result<()> {
    book_builder::catch_ctrl_c()?;
    let outcome = run(Options::parse());
    // After Ctrl-C, any other error only follows from it.
    outcome.or_else(|error| book_builder::uninterrupted().and(Err(error)))
}

fn run(mut options: Options) -> Result<()> {
    // The class's copy of the repository has no other edition to build.
    options.students |= !in_repo("book/src/lecturer").exists();
    if let Some(folder) = &options.hand_out {
        hand_out(folder, &options)?;
        println!("Hand out {}", folder.join("class").display());
        println!("Keep {}", folder.join("lecturer").display());
        return Ok(());
    }
    let built = build(&in_repo("book"), &options)?;
    println!("Open {}", built.join("index.html").display());
    if options.pdf {
        println!("Print {}", built.join(PDF).display());
    }
    Ok(())
}
