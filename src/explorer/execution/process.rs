//! One start of the program, and the socket on which it reports.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::{Capture, MAX_OUTPUT, MAX_OUTPUT_BYTES};
use super::input::Feeder;
use super::program::{Program, Unfit};
use super::socket::{self, Address, Listener, Stream};
use crate::rendezvous::control::protocol::{ADDRESS, Report, Setup, VERSION};
use crate::rendezvous::control::text_form::TextForm;
use crate::tether::Tethered;
use crate::text::printable;

/// How often a silent program's output is measured.
const TICK: Duration = Duration::from_millis(50);

/// Starts a program again and again, one process at a time.
pub struct Launcher {
    program: Program,
    address: Address,
    output: Capture,
    errors: Capture,
}

/// Killed when this is dropped.
pub struct Process<'a> {
    child: Tethered,
    socket: BufReader<Stream>,
    _feeder: Option<Feeder>,
    pub program: &'a Program,
    pub output: &'a Capture,
    pub errors: &'a Capture,
}

pub enum Heard {
    Report(Report),
    Exit(ExitStatus),
    /// Nothing, for as long as the program may be silent.
    Silence,
    /// Nothing, while it has printed too much.
    Flood,
}

impl Launcher {
    pub fn new(program: &Program) -> io::Result<Self> {
        let output = Capture::new()?;
        let errors = Capture::new()?;
        Ok(Self {
            program: program.clone(),
            address: Address::new(),
            output,
            errors,
        })
    }

    pub(super) fn launch(
        &mut self,
        setup: &Setup,
    ) -> Result<Process<'_>, Unfit> {
        let (listener, address) = self.address.listen()?;
        let connected = self.spawn(&address).and_then(|(mut child, feeder)| {
            Ok((self.accept(&listener, &mut child)?, child, feeder))
        });
        // From now on, a child that the program starts finds nobody there.
        self.address.close(listener);
        let (stream, child, feeder) = connected?;
        // This fails on macOS if the program has ended, and then no read waits.
        stream.set_read_timeout(Some(TICK)).ok();
        let mut process = Process {
            child,
            socket: BufReader::new(stream),
            _feeder: feeder,
            program: &self.program,
            output: &self.output,
            errors: &self.errors,
        };
        process.write(&(VERSION.to_owned() + &setup.to_line()));
        match process.read_line()? {
            Ok(line) if line == VERSION => Ok(process),
            _ => Err(Unfit::Version),
        }
    }

    fn spawn(
        &mut self,
        address: &str,
    ) -> Result<(Tethered, Option<Feeder>), Unfit> {
        let Program { words, variables, input, .. } = &self.program;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables.iter().cloned());
        command.env(ADDRESS, address);
        command.stdin(if input.is_empty() {
            Stdio::null()
        } else {
            Stdio::piped()
        });
        command.stdout(self.output.reset()?).stderr(self.errors.reset()?);
        let name = || printable(&words[0].to_string_lossy());
        let mut child = Tethered::spawn(&mut command)
            .map_err(|error| Unfit::Start(name(), error))?;
        let feeder = child.0.stdin.take().map(|pipe| input.feed(pipe));
        Ok((child, feeder))
    }

    fn accept(
        &self,
        listener: &Listener,
        child: &mut Tethered,
    ) -> Result<Stream, Unfit> {
        listener.set_nonblocking(true)?;
        let start = Instant::now();
        loop {
            let status = child.0.try_wait()?;
            match listener.accept() {
                Ok((stream, _)) => return Ok(socket::prepare(stream)?),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error.into()),
            }
            if let Some(status) = status {
                let said = self.errors.last_words()?;
                return Err(Unfit::ended_early(status, &said));
            }
            if is_flooded(&self.output, &self.errors)? {
                return Err(Unfit::NoModule(format!(
                    "it has printed {MAX_OUTPUT}"
                )));
            }
            if start.elapsed() > self.program.wait {
                let said = self.errors.last_words()?;
                return Err(Unfit::SlowStart(self.program.wait, said));
            }
            socket::await_caller(listener, TICK);
        }
    }
}

fn is_flooded(output: &Capture, errors: &Capture) -> io::Result<bool> {
    Ok(output.length()?.max(errors.length()?) > MAX_OUTPUT_BYTES)
}

impl Process<'_> {
    /// If the program has ended, the next [`hear`](Self::hear) says so.
    pub fn tell(&mut self, message: &impl TextForm) {
        self.write(&message.to_line());
    }

    fn write(&mut self, text: &str) {
        self.socket.get_mut().write_all(text.as_bytes()).ok();
    }

    pub fn hear(&mut self) -> Result<Heard, Unfit> {
        match self.read_line()? {
            Ok(line) => Report::from_line(&line)
                .map(Heard::Report)
                .ok_or(Unfit::Version),
            Err(instead) => Ok(instead),
        }
    }

    /// Returns a whole line, or what came instead.
    fn read_line(&mut self) -> io::Result<Result<String, Heard>> {
        let start = Instant::now();
        let mut line = vec![];
        loop {
            match self
                .socket
                .read_until(b'\n', &mut line)
                .map_err(|it| it.kind())
            {
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ if line.ends_with(b"\n") => {
                    return Ok(Ok(String::from_utf8_lossy(&line).into_owned()));
                }
                _ => return self.await_exit().map(Err),
            }
            if self.is_flooded()? {
                return Ok(Err(Heard::Flood));
            }
            if start.elapsed() > self.program.wait {
                return Ok(Err(Heard::Silence));
            }
        }
    }

    /// It has closed its socket, which as a rule means that it is ending.
    fn await_exit(&mut self) -> io::Result<Heard> {
        let start = Instant::now();
        while start.elapsed() < self.program.wait {
            match self.child.0.try_wait()? {
                Some(status) => return Ok(Heard::Exit(status)),
                None => thread::sleep(TICK.min(start.elapsed() / 2)),
            }
        }
        Ok(Heard::Silence)
    }

    pub fn is_flooded(&self) -> io::Result<bool> {
        is_flooded(self.output, self.errors)
    }
}
