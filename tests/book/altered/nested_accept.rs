use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_nested_accept.adb";
const RUST: &str = "examples/phrasebook/pair_nested_accept.rs";

#[test]
fn a_good_offer_hides_the_trap() {
    let output =
        program(RUST).replace("other, 8", "other, 12").build().output();
    assert!(output.starts_with("naive: offer 12: sold, bought\n"), "{output}");
}

#[test]
fn one_thread_cannot_sell_and_then_buy() {
    program(RUST)
        .replace("let buyer = s.spawn(|| call(buy, bid));", "")
        .replace("buyer.join().unwrap()", "call(buy, bid)")
        .build()
        .hangs_after("naive: offer 8: sold, refused\n");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_hangs_when_one_task_sells_and_then_buys() {
    program(ADA)
        .replace("Broker.Buy (Offer => Bid);", "")
        .replace("Sold := True;", "Broker.Buy (Offer => Bid);")
        .build()
        .hangs_after("");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_an_accept_inside_one_of_the_same_entry() {
    let error = program(ADA)
        .replace("raise Too_Low;", "accept Sell (Price : Natural);")
        .compile_error();
    assert!(error.contains("same entry"), "{error}");
}
