//! The chapter's Ada is altered in `tests/book/errata.rs`.

use crate::altered::harness::program;

#[test]
fn a_second_user_who_skips_demande_walks_in() {
    let output = program("examples/port/entries.rs")
        .replace(
            "site.fin()?;",
            r#"network.site(1).attente()?;
            println!("so are we");
            site.fin()?;"#,
        )
        .build()
        .output();
    assert!(output.contains("we are inside\nso are we\n"), "{output}");
}
