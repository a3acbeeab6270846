//! One process of a program: we write questions, and it writes answers.

use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{iter, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::Tethered;
use super::answer::Answer;
use crate::lab::trace::printable;

const PATIENCE: Duration = Duration::from_secs(5);

/// How long a program gets to finish once its input or its output has ended.
const GRACE: Duration = Duration::from_millis(250);

/// The most questions to ask at once. So many fit in any pipe.
pub const BATCH: usize = 64;

/// Each error goes on from "the program".
pub struct Session {
    child: Tethered,
    /// A thread reads them, so that we can stop waiting.
    answers: Receiver<Result<Answer, String>>,
}

impl Session {
    pub fn start(words: &[OsString]) -> Result<Self, String> {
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
            iter::from_fn(|| Answer::read(&mut output).transpose())
                .try_for_each(|answer| sender.send(answer))
        });
        Ok(Self { child, answers })
    }

    pub fn ask(&mut self, questions: &[String]) {
        let input = self.child.0.stdin.as_mut().expect("piped");
        // If it has ended, its output tells us more than this error would.
        input.write_all((questions.join("\n") + "\n").as_bytes()).ok();
    }

    pub fn answer(&mut self) -> Result<Answer, String> {
        match self.answers.recv_timeout(PATIENCE) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "did not finish its answer in {} s. Answer every line, `start` \
                 too, end with a line `granted` or `not granted`, and flush \
                 standard output (in Python, `print(..., flush=True)`).",
                PATIENCE.as_secs()
            )),
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(GRACE);
                let status = self.child.0.try_wait().ok().flatten();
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
        match self.answers.recv_timeout(time) {
            Err(_) => Ok(()),
            Ok(answer) => Err(format!(
                "wrote one answer too many, ending with `{}`. Write `granted` or \
                 `not granted` exactly once for each line that you read.",
                answer?.lines().pop().expect("a last line")
            )),
        }
    }

    /// Ends its input, and gives it a moment to end by itself.
    pub fn finish(&mut self) -> Result<(), String> {
        self.child.0.stdin = None;
        self.expect_silence(GRACE)
    }
}
