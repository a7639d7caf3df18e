//! A process's standard output, read without waiting for ever.

use std::io::{self, Cursor, Read};
use std::process::{Child, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// How often a silent process is asked whether it has ended.
const POLL: Duration = Duration::from_millis(100);

/// It ends only once the process has. A server that the process started may hold the pipe open for longer, so it also
/// ends when the process has failed, or has ended with every line written.
pub(crate) struct Output<'a> {
    child: &'a mut Child,
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    lines_due: usize,
    timeout: Option<Duration>,
}

impl<'a> Output<'a> {
    /// A read fails with [`io::ErrorKind::TimedOut`] after `timeout` of silence.
    pub(crate) fn new(
        child: &'a mut Child,
        mut stdout: ChildStdout,
        lines_due: usize,
        timeout: Option<Duration>,
    ) -> Self {
        let (sender, chunks) = sync_channel(16);
        // The reader is never joined, since the pipe may outlive the process.
        thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                match stdout.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    read => {
                        let Ok(()) = sender.send(read.map(|len| buffer[..len].to_vec())) else { return };
                    }
                }
            }
        });
        Self { child, chunks, chunk: Cursor::default(), lines_due, timeout }
    }

    /// The next bytes, or none at the end.
    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        let start = Instant::now();
        loop {
            // Asked first, so that whatever it wrote before it ended is seen below.
            let status = self.child.try_wait()?;
            match (self.chunks.recv_timeout(POLL), status) {
                (Ok(chunk), _) => return chunk,
                (Err(RecvTimeoutError::Disconnected), Some(_)) => return Ok(Vec::new()),
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(Duration::from_millis(1)),
                (_, Some(status)) if self.lines_due == 0 || !status.success() => return Ok(Vec::new()),
                _ => {}
            }
            if self.timeout.is_some_and(|timeout| start.elapsed() > timeout) {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    }
}

impl Read for Output<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = self.next_chunk()?;
            self.lines_due = self.lines_due.saturating_sub(chunk.iter().filter(|&&byte| byte == b'\n').count());
            self.chunk = Cursor::new(chunk);
        }
        self.chunk.read(buffer)
    }
}
