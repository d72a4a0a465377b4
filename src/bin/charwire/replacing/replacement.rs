//! Writes a file under a temporary name and renames it, so that it is never seen half written.

use super::drafts;
use anyhow::Result;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::{Builder, NamedTempFile};

/// A file in the making. Dropping it leaves the target as it was.
pub struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
    original: Option<Metadata>,
    _listed: Listed,
}

/// A draft's place among those that a signal removes.
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        drafts::list().retain(|draft| *draft != self.0);
    }
}

impl Replacement {
    /// Also returns the file to write to. `original` describes what is at `path` now.
    pub fn begin(path: &Path, original: Option<Metadata>) -> io::Result<(Self, File)> {
        let target = follow_links(path);
        let mut builder = Builder::new();
        builder.prefix(drafts::PREFIX);
        #[cfg(unix)]
        if original.is_none() {
            // A new file gets what the umask allows. The draft of an old one stays private until it is complete.
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let mut drafts = drafts::list();
        let draft = builder.tempfile_in(target.parent().unwrap_or(Path::new("")))?;
        let file = draft.as_file().try_clone()?;
        drafts.push(draft.path().into());
        Ok((Self { _listed: Listed(draft.path().into()), draft, target, original }, file))
    }

    /// See [`inherit`].
    pub fn inherit(&self) -> io::Result<()> {
        self.original.as_ref().map_or(Ok(()), |original| inherit(self.draft.as_file(), &self.target, original))
    }

    /// Puts the draft in the target's place, with its permissions. `last` is given the target just before, and may object.
    pub fn commit(self, last: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        if let Some(original) = &self.original {
            self.draft.as_file().set_permissions(original.permissions())?;
            // The old content is about to go, so the new must survive a power cut.
            self.draft.as_file().sync_all()?;
        }
        let signals_wait = drafts::list();
        last(&self.target)?;
        self.draft.persist(&self.target)?;
        drop(signals_wait);
        // So must its name. Not every system can open or sync a folder.
        let _ = File::open(self.target.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Gives `file` as much of the group, owner and extended attributes of the `original` at `path` as this user may. It is
/// an error if that is not all.
#[cfg(unix)]
pub fn inherit(file: &File, path: &Path, original: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let own = file.metadata()?;
    let group = if own.gid() == original.gid() { Ok(()) } else { fchown(file, None, Some(original.gid())) };
    let owner = if own.uid() == original.uid() { Ok(()) } else { fchown(file, Some(original.uid()), None) };
    group.and(owner).and(copy_attributes(&follow_links(path), file))
}

#[cfg(not(unix))]
pub fn inherit(_: &File, _: &Path, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Where a chain of symbolic links ends. Unlike `fs::canonicalize`, the end need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS + 1).last().unwrap_or_default()
}

/// On Linux these include the access control list, of which a new file may have inherited another from its folder.
#[cfg(unix)]
fn copy_attributes(from: &Path, to: &File) -> io::Result<()> {
    use xattr::FileExt;
    let names: Vec<_> = match xattr::list(from) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        names => names?.collect(),
    };
    let mut result = Ok(());
    for name in to.list_xattr()?.filter(|name| !names.contains(name)) {
        result = result.and(to.remove_xattr(name));
    }
    for name in names {
        let value = xattr::get(from, &name)?;
        if value != to.get_xattr(&name)? {
            result = result.and(to.set_xattr(name, &value.unwrap_or_default()));
        }
    }
    result
}
