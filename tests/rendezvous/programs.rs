//! Two ordinary Ada programs, transcribed.

use crate::stage::*;

#[test]
fn a_bounded_buffer_serves_a_slow_consumer_to_the_end() {
    check(|| {
        entries! {
            struct Buffer { put: Entry<u32>, get: Entry<(), u32> }
        }
        let (buffer, mut got) = (Task::<Buffer>::new("buffer"), vec![]);
        master(|m| {
            m.start(&buffer, |me| {
                let (mut items, mut head, mut n) = ([0; 4], 0, 0);
                loop {
                    select! {
                        when n < 4 => accept(me.put) do |x| {
                            items[(head + n) % 4] = x;
                            Ok(())
                        } then { n += 1 }
                        or when n > 0 => accept(me.get) do |()| {
                            Ok(items[head])
                        } then { (head, n) = ((head + 1) % 4, n - 1) }
                        or terminate
                    }?;
                }
            });
            m.spawn("producer", || {
                (1..=100).try_for_each(|x| buffer.put.call(x))
            });
            m.spawn("consumer", || {
                for i in 1..=100 {
                    got.push(buffer.get.call(())?);
                    if i > 90 {
                        std::thread::sleep(SHORT);
                    }
                }
                Ok(())
            });
            Ok(())
        })?;
        assert_eq!(got, Vec::from_iter(1..=100));
        Ok(())
    });
}

#[test]
fn an_allocator_serves_by_level_and_lets_a_client_give_up() {
    check(|| {
        entries! {
            struct Pool { request: [Entry<usize>; 3], retry: [Entry<usize>; 3] }
        }
        let [high, medium, low] = [0, 1, 2];
        let pool =
            &Protected::<Pool, _>::new("pool", (0, 0), |(left, to_try), me| {
                for level in 0..3 {
                    let (request, retry) =
                        (&me.request[level], &me.retry[level]);
                    let mut take = |n, otherwise: &Entry<usize>| {
                        if n > *left {
                            return otherwise.requeue_with_abort(n);
                        }
                        *left -= n;
                        Ok(())
                    };
                    request.when(*to_try == 0, |n| take(n, retry));
                    let first =
                        me.retry[..level].iter().all(|e| e.count() == 0);
                    retry.when(*to_try > 0 && first, |n| {
                        *to_try -= 1;
                        take(n, request)
                    });
                }
            });
        let free = |n| {
            pool.procedure(|(left, to_try)| {
                *left += n;
                *to_try = pool.retry.iter().map(Entry::count).sum();
            })
        };
        let client = |level: usize, n, limit, expected| {
            move || {
                assert_eq!(
                    pool.request[level].call_timeout(n, limit)?,
                    expected
                );
                Ok(())
            }
        };
        master(|m| {
            queue(m, &pool.retry[low], client(low, 2, LONG, Served(())));
            client(medium, 2, SHORT, Withdrawn(2))()?;
            queue(m, &pool.retry[high], client(high, 3, LONG, Served(())));
            free(3);
            assert_eq!(pool.retry.each_ref().map(Entry::count), [0, 0, 1]);
            free(4);
            Ok(())
        })?;
        assert_eq!(pool.function(|&(left, _)| left), 2);
        Ok(())
    });
}
