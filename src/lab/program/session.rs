//! One process of a program: we write questions, and it writes answers.

use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::answer::Answer;
use crate::tether::Tethered;
use crate::text::{printable, quote};

/// How long a program gets to finish once its input or its output has ended.
const GRACE: Duration = Duration::from_secs(1);

/// The most questions to ask at once. So many fit in any pipe.
pub const BATCH: usize = 64;

pub const LAST: &str = "`granted` or `not granted` ends an answer: print \
    `send` and `state` before it, not after.";

/// Each error goes on from "the program".
pub struct Session {
    child: Tethered,
    /// A thread reads them, so that we can stop waiting.
    answers: Receiver<Result<(Answer, bool), String>>,
    /// How many questions we have read no answer to.
    owed: usize,
    wait: Duration,
}

impl Session {
    pub fn start(words: &[OsString], wait: Duration) -> Result<Self, String> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = Tethered::spawn(&mut command).map_err(|error| {
            format!(
                "`{}` cannot start: {error}. No shell reads it: give the \
                 program and each argument as a word of its own, as in \
                 `--program python3 mine.py` or `--program ./mine`.",
                printable(&words[0].to_string_lossy())
            )
        })?;
        let mut output = BufReader::new(child.0.stdout.take().expect("piped"));
        let (sender, answers) = bounded(BATCH);
        thread::spawn(move || {
            loop {
                let read = Answer::read(&mut output);
                let has_ended = matches!(read, Ok((_, false)));
                if sender.send(read).is_err() || has_ended {
                    break;
                }
            }
        });
        Ok(Self { child, answers, owed: 0, wait })
    }

    pub fn ask(&mut self, questions: &[String]) {
        let input = self.child.0.stdin.as_mut().expect("piped");
        // If it has ended, its output tells us more than this error would.
        input.write_all((questions.join("\n") + "\n").as_bytes()).ok();
        self.owed += questions.len();
    }

    pub fn answer(&mut self) -> Result<Answer, String> {
        self.owed -= 1;
        match self.answers.recv_timeout(self.wait) {
            Ok(Ok((answer, true))) => Ok(answer),
            Ok(Err(fault)) => Err(fault),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "did not finish its answer in {} s. Answer every line, `start` \
                 too, end with a line `granted` or `not granted`, and flush \
                 standard output (in Python, `print(..., flush=True)`). If it \
                 is only slow, raise --program-wait.",
                self.wait.as_secs()
            )),
            _ => {
                let status = (0..100).find_map(|_| {
                    thread::sleep(GRACE / 100);
                    self.child.0.try_wait().ok().flatten()
                });
                let how = status.map_or("closed its output".into(), |s| {
                    format!("ended ({s})")
                });
                Err(format!(
                    "{how} before it had answered. If it crashed, its own \
                     message is above. It must go on until its input ends."
                ))
            }
        }
    }

    /// Fails if the program says anything within `time`, though not asked.
    pub fn expect_silence(&self, time: Duration) -> Result<(), String> {
        let Ok(read) = self.answers.recv_timeout(time) else { return Ok(()) };
        let (answer, is_whole) = read?;
        match &answer.lines()[..] {
            [.., last] if is_whole => Err(format!(
                "wrote one answer too many, ending with `{last}`. Write `granted` \
                 or `not granted` exactly once for each line that you read."
            )),
            [first, _, ..] => {
                Err(format!("wrote {} too late. {LAST}", quote(first)))
            }
            _ => Ok(()),
        }
    }

    /// Ends its input, and gives it a moment to end by itself.
    pub fn finish(&mut self) -> Result<(), String> {
        self.child.0.stdin = None;
        while self.owed > 0 && self.answer().is_ok() {}
        if self.owed > 0 { Ok(()) } else { self.expect_silence(GRACE) }
    }
}
