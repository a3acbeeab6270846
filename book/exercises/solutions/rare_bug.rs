//! The starter, with one line mended.

use exercises::rare_bug::Branch;
use lamport_rendezvous::rendezvous::*;

pub fn branch(me: Me<Branch>, other: &Branch) -> Result<(), Error> {
    let mut money = 100;
    loop {
        select! {
            accept(me.send) do |sum| {
                money -= sum;
                other.deposit.requeue(sum) // Was a call.
            }
            or accept(me.deposit) do |sum| {
                money += sum;
                Ok(())
            }
            or accept(me.balance) do |()| { Ok(money) }
            or terminate
        }?;
    }
}
