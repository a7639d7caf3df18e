//! A shell command as an engine.

use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::process::{self, ChildStdin, Stdio};
use std::thread;
use std::time::Duration;

use crate::output::Output;
use crate::{Answers, Engine, EngineError, one_line};

const MAX_LINE_BYTES: usize = 16 << 20;

/// A shell line that reads a text a line and writes a translation a line.
///
/// One process serves each call. It may answer as it reads, or only at the end of its input. Texts reach it on
/// standard input alone, and its standard error is ours.
pub struct Command {
    line: String,
    timeout: Option<Duration>,
}

impl Command {
    /// The engine that runs this line in the system's shell.
    pub fn new(line: impl Into<String>) -> Self {
        Self { line: line.into(), timeout: None }
    }

    /// Gives up on a process that writes nothing for this long.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }
}

impl Engine for Command {
    fn identity(&self) -> String {
        format!("command:{}", self.line)
    }

    /// Large, since every run may load a model.
    fn window(&self) -> usize {
        20_000
    }

    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError> {
        if texts.is_empty() {
            return Ok(());
        }
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = process::Command::new(shell);
        command.args([flag, &self.line]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(EngineError::Process)?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        // The writer is never joined: a process that stops reading must not be able to hold us.
        let lines = texts.iter().map(|text| one_line(text)).collect();
        thread::spawn(move || feed(stdin, lines));

        let output = read_answers(Output::new(&mut child, stdout, texts.len(), self.timeout), texts.len(), answers);
        if output.is_err() {
            // It may have ended already, and the error that we have says more.
            child.kill().ok();
        }
        let status = child.wait().map_err(EngineError::Process)?;
        let (sent, (mut received, unended)) = (texts.len(), output?);
        if !status.success() {
            return Err(EngineError::Exit { status, sent, received });
        }
        // Only success shows that a last line without its line feed is whole.
        if !unended.is_empty() {
            answers(received, decode(&unended, received)?)?;
            received += 1;
        }
        if received == sent { Ok(()) } else { Err(EngineError::Miscount { sent, received }) }
    }
}

/// A failure to write shows as missing answers, so the caller need not hear of it.
fn feed(stdin: ChildStdin, lines: Vec<String>) -> std::io::Result<()> {
    let mut stdin = BufWriter::new(stdin);
    lines.iter().try_for_each(|line| writeln!(stdin, "{line}"))?;
    stdin.flush()
}

/// Passes on whole lines. Returns their number, and the bytes after the last of them.
fn read_answers(stdout: Output<'_>, sent: usize, answers: &mut Answers<'_>) -> Result<(usize, Vec<u8>), EngineError> {
    let mut stdout = BufReader::new(stdout);
    let (mut received, mut line) = (0, Vec::new());
    loop {
        line.clear();
        (&mut stdout).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).map_err(|error| match error.kind() {
            ErrorKind::TimedOut => EngineError::Silent { sent, received },
            _ => EngineError::Process(error),
        })?;
        if received == sent && !line.is_empty() {
            return Err(EngineError::Miscount { sent, received: sent + 1 });
        } else if line.len() == MAX_LINE_BYTES {
            return Err(EngineError::Output { line: received + 1, problem: "reaches 16 MiB, which is the limit" });
        } else if !line.ends_with(b"\n") {
            return Ok((received, line));
        }
        answers(received, decode(&line, received)?)?;
        received += 1;
    }
}

fn decode(line: &[u8], index: usize) -> Result<String, EngineError> {
    let problem = "is not UTF-8; end the command with a converter, such as `| iconv -f EUC-JP -t UTF-8`";
    let line = str::from_utf8(line).map_err(|_| EngineError::Output { line: index + 1, problem })?;
    Ok(one_line(line.trim_start_matches('\u{feff}')))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(line: &str, texts: &[&str]) -> (Vec<String>, Result<(), EngineError>) {
        let mut answers = Vec::new();
        let result = Command::new(line).translate(texts, &mut |_, answer| {
            answers.push(answer);
            Ok(())
        });
        (answers, result)
    }

    #[test]
    fn more_text_than_a_pipe_holds_does_not_deadlock() {
        let texts = vec!["there will be a good haul during the year"; 20_000];
        for answers_as_it_reads_or_at_the_end in ["cat", "sort"] {
            assert_eq!(Command::new(answers_as_it_reads_or_at_the_end).translate_all(&texts).unwrap(), texts);
        }
    }

    #[test]
    fn texts_stay_text_and_stay_one_line() {
        let translations = Command::new("cat").translate_all(&["$(echo a); `b`", "c\rd\u{2028}e"]).unwrap();
        assert_eq!(translations, ["$(echo a); `b`", "c d e"]);
    }

    #[test]
    fn windows_output_without_a_last_line_feed_is_read() {
        assert_eq!(Command::new(r"printf '\357\273\277a\r\nb'").translate_all(&["1", "2"]).unwrap(), ["a", "b"]);
    }

    #[test]
    fn a_crash_keeps_whole_lines_and_drops_the_torn_one() {
        let (answers, result) = run(r"printf 'a\nb'; exit 3 # secret", &["1", "2"]);
        assert_eq!(answers, ["a"]);
        assert_eq!(result.unwrap_err().to_string(), "the engine's command failed (exit status: 3) after 1 of 2 lines");
    }

    #[test]
    fn a_server_that_holds_the_pipe_open_is_not_waited_for() {
        let folder = tempfile::tempdir().unwrap();
        let server = format!("while [ -d {:?} ]; do sleep 0.1; done 2>&- &", folder.path());
        assert!(matches!(run(&format!("{server} cat"), &["a", "b"]), (answers, Ok(())) if answers == ["a", "b"]));
        assert!(matches!(run(&format!("{server} exit 3"), &["a"]).1, Err(EngineError::Exit { .. })));
    }

    #[test]
    fn a_silent_command_is_stopped_at_its_timeout() {
        for hangs in ["exec sleep 1000", "exec sleep 1000 >&-"] {
            let engine = Command::new(hangs).with_timeout(Some(Duration::from_millis(50)));
            assert!(matches!(engine.translate_all(&["a"]), Err(EngineError::Silent { sent: 1, received: 0 })));
        }
    }

    #[test]
    fn the_wrong_number_of_lines_is_an_error() {
        assert!(matches!(run("head -n 1", &["a", "b"]).1, Err(EngineError::Miscount { sent: 2, received: 1 })));
        assert!(matches!(run("yes", &["a", "b"]).1, Err(EngineError::Miscount { sent: 2, received: 3 })));
    }

    #[test]
    fn another_encoding_is_an_error() {
        assert!(matches!(run(r"printf '\244\317\n'", &["cat"]).1, Err(EngineError::Output { line: 1, .. })));
    }
}
