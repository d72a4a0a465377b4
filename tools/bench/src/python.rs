//! The peers that are Python packages. They run in a process of their own, so they are not timed.

use crate::ffi::Detector;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
    answer: String,
    confidence: Option<f64>,
}

impl Peer {
    pub fn start(package: &str) -> Self {
        let mut python = Command::new("python3");
        python.args([concat!(env!("CARGO_MANIFEST_DIR"), "/peer.py"), package]);
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 starts");
        let answers = BufReader::new(child.stdout.take().expect("a pipe"));
        Self { child, answers, answer: String::new(), confidence: None }
    }

    pub fn ask(&mut self, bytes: &[u8]) -> &str {
        let question: String = bytes.iter().map(|byte| format!("{byte:02x}")).chain(["\n".into()]).collect();
        self.child.stdin.as_ref().expect("a pipe").write_all(question.as_bytes()).expect("the peer listens");
        let mut line = String::new();
        self.answers.read_line(&mut line).expect("the peer answers");
        (self.answer, self.confidence) = serde_json::from_str(&line).expect("an answer and a confidence");
        &self.answer
    }
}

impl Detector for Peer {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        self.ask(bytes)
    }

    fn confidence(&mut self) -> Option<f64> {
        self.confidence
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.child.wait().expect("the peer ends");
    }
}
