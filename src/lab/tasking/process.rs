//! One start of the program: its socket, its output and its exit.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
#[cfg(not(unix))]
use std::net::{TcpListener as Listener, TcpStream as Stream};
#[cfg(unix)]
use std::os::unix::net::{UnixListener as Listener, UnixStream as Stream};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::lab::program::Tethered;
use crate::text::printable;

/// A program on the `rendezvous` module.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tasking {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    /// How long one task may keep the others from running.
    pub wait: Duration,
}

/// Why a program cannot be traced or explored.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("cannot start {0}: {1}")]
    Start(String, io::Error),
    #[error("the program never uses the `rendezvous` module: {0}")]
    NoModule(String),
    #[error(
        "{0} kept the other tasks from running for {1:?}. One task runs at a \
         time here, so it must not wait for another outside the module, by a \
         Mutex, a channel, a Barrier or a loop on an atomic. Use a protected \
         object, `delay` for `thread::sleep`, and `clock` for `Instant::now`"
    )]
    Blocks(String, Duration),
    #[error(
        "a thread that no master started uses the module, and its steps cannot \
         be scheduled: start it with `Master::spawn`"
    )]
    Stranger,
    #[error("the program was built with another version of the module")]
    Version,
    #[error("cannot talk to the program: {0}")]
    Io(#[from] io::Error),
}

/// Starts a program again and again, one process at a time.
pub struct Launcher {
    program: Tasking,
    socket: PathBuf,
    output: Capture,
    errors: Capture,
}

/// A file, since a full pipe would stall the program.
struct Capture {
    writer: File,
    reader: File,
}

impl Capture {
    fn new() -> io::Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        Ok(Self { reader: file.reopen()?, writer: file.into_file() })
    }

    /// Empties it, for the next run to write to.
    fn reset(&mut self) -> io::Result<File> {
        self.writer.set_len(0)?;
        self.writer.rewind()?;
        self.writer.try_clone()
    }
}

impl Launcher {
    pub fn new(program: &Tasking) -> io::Result<Self> {
        // A socket's path has 104 bytes at most, which `TMPDIR` could use up.
        let socket = format!("/tmp/lamport-{:x}", fastrand::u64(..)).into();
        Tethered::remove_on_exit(PathBuf::clone(&socket));
        let (output, errors) = (Capture::new()?, Capture::new()?);
        Ok(Self { program: program.clone(), socket, output, errors })
    }

    pub(super) fn launch(&mut self) -> Result<Process<'_>, Unfit> {
        let (listener, address) = self.listen()?;
        let Tasking { words, variables, wait } = &self.program;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables.iter().cloned());
        command.env("LAMPORT_SCHEDULER", address).stdin(Stdio::null());
        command.stdout(self.output.reset()?);
        command.stderr(self.errors.reset()?);
        let name = || printable(&words[0].to_string_lossy());
        let connected = Tethered::spawn(&mut command)
            .map_err(|error| Unfit::Start(name(), error))
            .and_then(|mut child| {
                Ok((self.accept(&listener, &mut child)?, child))
            });
        fs::remove_file(&self.socket).ok();
        let (stream, child) = connected?;
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(*wait))?;
        #[cfg(not(unix))]
        stream.set_nodelay(true)?;
        let link = BufReader::new(stream);
        Ok(Process {
            child,
            link,
            output: &self.output.reader,
            read: 0,
            wait: *wait,
        })
    }

    #[cfg(unix)]
    fn listen(&self) -> io::Result<(Listener, OsString)> {
        Ok((Listener::bind(&self.socket)?, self.socket.clone().into()))
    }

    #[cfg(not(unix))]
    fn listen(&self) -> io::Result<(Listener, OsString)> {
        let listener = Listener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?.to_string();
        Ok((listener, address.into()))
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
                Ok((stream, _)) => return Ok(stream),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error.into()),
            }
            let how = match status {
                Some(status) => format!("it ended with {status}"),
                None if start.elapsed() > self.program.wait => {
                    format!("it ran for {:?}", self.program.wait)
                }
                None => {
                    thread::sleep(start.elapsed() / 8);
                    continue;
                }
            };
            let said = read_from(&self.errors.reader, 0)?;
            let said = String::from_utf8_lossy(&said);
            let lines =
                said.lines().take(8).map(|l| format!("\n  {}", printable(l)));
            return Err(Unfit::NoModule(how + &lines.collect::<String>()));
        }
    }
}

fn read_from(mut file: &File, start: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    file.seek(io::SeekFrom::Start(start as u64))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// Killed when this is dropped.
pub struct Process<'a> {
    child: Tethered,
    link: BufReader<Stream>,
    output: &'a File,
    read: usize,
    pub wait: Duration,
}

pub enum Heard {
    Event(String),
    Exit(ExitStatus),
    Silence,
}

impl Process<'_> {
    /// If the program has ended, the next [`hear`](Self::hear) says so.
    pub fn tell(&mut self, answers: &str) {
        self.link.get_mut().write_all(answers.as_bytes()).ok();
    }

    pub fn hear(&mut self) -> io::Result<Heard> {
        let mut bytes = vec![];
        match self.link.read_until(0, &mut bytes).map_err(|error| error.kind())
        {
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Ok(Heard::Silence)
            }
            _ if bytes.pop() != Some(0) => self.child.0.wait().map(Heard::Exit),
            _ => Ok(Heard::Event(String::from_utf8_lossy(&bytes).into_owned())),
        }
    }

    /// What it has printed since this was last asked.
    pub fn printed(&mut self) -> io::Result<String> {
        let bytes = read_from(self.output, self.read)?;
        self.read += bytes.len();
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
