//! Writes a file under a temporary name and renames it, so that it is never seen half written.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::{Builder, NamedTempFile};

/// A file in the making. Dropping it leaves the target as it was.
pub struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
    original: Option<Metadata>,
}

impl Replacement {
    /// Also returns the file to write to. `original` describes what is at `path` now.
    pub fn begin(path: &Path, original: Option<Metadata>) -> io::Result<(Self, File)> {
        let target = follow_links(path);
        let mut builder = Builder::new();
        builder.prefix(".charwire-");
        #[cfg(unix)]
        if original.is_none() {
            // A new file gets what the umask allows. The draft of an old one stays private until it is complete.
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let draft = builder.tempfile_in(target.parent().unwrap_or(Path::new("")))?;
        #[cfg(unix)]
        remove_on_signal(draft.path().to_owned())?;
        let file = draft.as_file().try_clone()?;
        Ok((Self { draft, target, original }, file))
    }

    pub fn commit(self) -> io::Result<()> {
        if let Some(original) = &self.original {
            let file = self.draft.as_file();
            #[cfg(unix)]
            keep_owner(file, original);
            file.set_permissions(original.permissions())?;
            // The old content is about to go, so the new must survive a power cut.
            file.sync_all()?;
        }
        self.draft.persist(&self.target)?;
        Ok(())
    }
}

/// Where a chain of symbolic links ends. Unlike `fs::canonicalize`, the end need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS + 1).last().unwrap_or_default()
}

/// As far as the system lets this user: only root can give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, original: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(original.gid()));
    let _ = fchown(file, Some(original.uid()), None);
}

/// Ctrl-C must not leave gigabytes behind in a hidden file.
#[cfg(unix)]
fn remove_on_signal(draft: PathBuf) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let _ = fs::remove_file(&draft);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
