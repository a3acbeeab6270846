//! One start of the program: its socket, its output and its exit.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
#[cfg(not(unix))]
use std::net::{TcpListener as Listener, TcpStream as Stream};
#[cfg(unix)]
use std::os::unix::net::{UnixListener as Listener, UnixStream as Stream};
use std::path::PathBuf;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::lab::program::Tethered;
use crate::patience::limit;
use crate::text::printable;

/// How long one task may keep the others from running.
const PATIENCE: Duration = Duration::from_secs(5);

/// A program on the `rendezvous` module.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tasking {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
}

/// Why a program cannot be traced or explored.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("cannot start {0}: {1}")]
    Start(String, io::Error),
    #[error("the program never uses the `rendezvous` module: {0}")]
    NoModule(String),
    #[error(
        "{0} kept the other tasks from running for 5 s. One task runs at a \
         time here, so it must not wait for another outside the module, by a \
         Mutex, a channel, a Barrier or a loop on an atomic. Use a protected \
         object, `delay` for `thread::sleep`, and `clock` for `Instant::now`"
    )]
    Blocks(String),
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
    /// Files, since a full pipe would stall the program.
    output: File,
    errors: File,
}

impl Launcher {
    pub fn new(program: &Tasking) -> io::Result<Self> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let number = MADE.fetch_add(1, Relaxed);
        let socket =
            env::temp_dir().join(format!("lamport-{}-{number}", process::id()));
        let nameless = |extension| {
            let (path, mut open) =
                (socket.with_extension(extension), File::options());
            let file =
                open.read(true).append(true).create_new(true).open(&path)?;
            fs::remove_file(path).map(|()| file)
        };
        let (output, errors) = (nameless("out")?, nameless("err")?);
        Tethered::remove_on_exit(socket.clone());
        Ok(Self { program: program.clone(), socket, output, errors })
    }

    pub(super) fn launch(&mut self) -> Result<Process<'_>, Unfit> {
        for file in [&self.output, &self.errors] {
            file.set_len(0)?;
        }
        let (listener, address) = self.listen()?;
        let Tasking { words, variables } = &self.program;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables.iter().cloned());
        command.env("LAMPORT_SCHEDULER", address).stdin(Stdio::null());
        command.stdout(self.output.try_clone()?);
        command.stderr(self.errors.try_clone()?);
        let name = || printable(&words[0].to_string_lossy());
        let connected = Tethered::spawn(&mut command)
            .map_err(|error| Unfit::Start(name(), error))
            .and_then(|mut child| {
                Ok((self.accept(&listener, &mut child)?, child))
            });
        fs::remove_file(&self.socket).ok();
        let (stream, child) = connected?;
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(limit(PATIENCE)))?;
        #[cfg(not(unix))]
        stream.set_nodelay(true)?;
        let link = BufReader::new(stream);
        Ok(Process { child, link, output: &self.output, read: 0 })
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
                None if start.elapsed() > limit(PATIENCE) => {
                    "it ran for 5 s".into()
                }
                None => {
                    thread::sleep(start.elapsed() / 8);
                    continue;
                }
            };
            let said = read_from(&self.errors, 0)?;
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
