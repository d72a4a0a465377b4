//! The peers that are Python packages. They run in a process of their own.

use crate::ffi::Detector;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
    answer: String,
    figure: Option<f64>,
}

impl Peer {
    /// None in a build without peers.
    pub fn start(package: &str) -> Option<Self> {
        cfg!(feature = "peers").then(|| Self::run(&[package]))
    }

    pub fn chardet() -> Box<dyn Detector> {
        Box::new(Self::run(&["chardet"]))
    }

    /// The CPU seconds that one of the jobs in peer.py takes on these inputs, which hold no NUL.
    pub fn time(job: &str, inputs: &[Vec<u8>]) -> Option<f64> {
        let mut peer = Self::run(&["time", job]);
        peer.ask(&inputs.join(&b'\0'));
        peer.figure
    }

    fn run(arguments: &[&str]) -> Self {
        let mut python = Command::new("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peer.py")).args(arguments);
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 starts");
        let answers = BufReader::new(child.stdout.take().expect("a pipe"));
        Self { child, answers, answer: String::new(), figure: None }
    }

    pub fn ask(&mut self, bytes: &[u8]) -> &str {
        let question: String = bytes.iter().map(|byte| format!("{byte:02x}")).chain(["\n".into()]).collect();
        self.child.stdin.as_ref().expect("a pipe").write_all(question.as_bytes()).expect("the peer listens");
        let mut line = String::new();
        self.answers.read_line(&mut line).expect("the peer answers");
        (self.answer, self.figure) = serde_json::from_str(&line).expect("an answer and a figure");
        &self.answer
    }
}

impl Detector for Peer {
    fn detect(&mut self, bytes: &[u8]) -> &str {
        self.ask(bytes)
    }

    fn confidence(&mut self) -> Option<f64> {
        self.figure
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.child.wait().expect("the peer ends");
    }
}
