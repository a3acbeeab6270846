//! `&&` beside `||` with no parentheses.

fn may_enter(so_far: bool, earlier: bool, tie: bool) -> bool {
    so_far && earlier || tie
}

fn main() {
    println!("{}", may_enter(false, false, true));
}
