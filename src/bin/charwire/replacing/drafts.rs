//! The files in the making, which a signal must not leave behind: one can hide gigabytes.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How the name of each starts.
pub const PREFIX: &str = ".charwire-";

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Their paths. While the list is held, a signal waits.
pub fn list() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the signals that end a process remove the drafts first. It must run before any other thread starts.
#[cfg(unix)]
pub fn remove_on_signal() -> io::Result<()> {
    use nix::sys::signal::Signal::*;
    use nix::sys::signal::{SigSet, raise};
    use std::{fs, process, thread};

    // Other systems drop an ignored signal at once, but Linux would hand it to a thread that waits for it.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |&signal: &_| mask.unwrap_or(0) >> (signal as u32 - 1) & 1 == 0;
    let fatal =
        [SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF];
    let signals: SigSet = fatal.into_iter().filter(is_heeded).collect();
    // SIGIO comes if a file is opened in the moment in which this process has a lease on it.
    (signals | SIGIO).thread_block()?;
    thread::Builder::new().spawn(move || {
        let signal = signals.wait().expect("the signals are valid");
        let drafts = list();
        drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
        let _ = signals.thread_unblock().and_then(|()| raise(signal));
        // The first process of a container survives that.
        process::exit(128 + signal as i32)
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub fn remove_on_signal() -> io::Result<()> {
    Ok(())
}
