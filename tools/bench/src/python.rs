//! The peers that are Python packages. They run in a process of their own, so they are not timed.

use crate::ffi::Detector;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
    line: String,
}

impl Peer {
    pub fn start(package: &str) -> Self {
        let mut python = Command::new("python3");
        python.args([concat!(env!("CARGO_MANIFEST_DIR"), "/peer.py"), package]);
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 starts");
        Self { answers: BufReader::new(child.stdout.take().expect("a pipe")), child, line: String::new() }
    }

    fn last_answer(&self) -> (&str, &str) {
        self.line.trim_end().split_once('\t').expect("the peer answers")
    }
}

impl Detector for Peer {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        let question: String = bytes.iter().map(|byte| format!("{byte:02x}")).chain(["\n".into()]).collect();
        self.child.stdin.as_ref().expect("a pipe").write_all(question.as_bytes()).expect("the peer listens");
        self.line.clear();
        self.answers.read_line(&mut self.line).expect("the peer answers");
        self.last_answer().0
    }

    fn confidence(&mut self) -> Option<f64> {
        self.last_answer().1.parse().ok()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.child.wait().expect("the peer ends");
    }
}
