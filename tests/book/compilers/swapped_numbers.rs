//! A site's number passed where a stamp belongs.

type Site = u32;
type Stamp = u32;

fn request(time: Stamp, from: Site) {
    println!("{time} from {from}");
}

fn main() {
    let me: Site = 2;
    let clock: Stamp = 7;
    request(me, clock);
}
