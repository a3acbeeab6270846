//! Two threads write one variable with no lock.

fn main() {
    let mut total = 0;
    std::thread::scope(|s| {
        s.spawn(|| total += 1);
        s.spawn(|| total += 1);
    });
    println!("{total}");
}
