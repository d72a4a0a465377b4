//! Gives files new names, overwrites none, and keeps the symbolic links to them whole.

use crate::reporting::visible;
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// The renames so far. Files are known by their real paths from before the first, and a folder comes before its content.
pub struct Renames {
    new_names: HashMap<PathBuf, OsString>,
    /// The new names, each in its folder's old path.
    taken: HashSet<PathBuf>,
    is_dry_run: bool,
}

/// The path of a file without any link or `..` on the way to it, though it may be a link itself.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.symlink_metadata()?;
    match path.file_name() {
        Some(name) => Ok(path.with_file_name(".").canonicalize()?.join(name)),
        None => path.canonicalize(),
    }
}

impl Renames {
    pub fn new(is_dry_run: bool) -> Self {
        Self { new_names: HashMap::new(), taken: HashSet::new(), is_dry_run }
    }

    /// What `path`, which starts from the folder `start`, is called now.
    pub fn follow(&self, start: &Path, path: &Path) -> PathBuf {
        let mut real = start.to_owned();
        let step = |part: Component<'_>| {
            match part {
                Component::ParentDir => _ = real.pop(),
                _ => real.push(part),
            }
            self.new_names
                .get(&real)
                .filter(|_| matches!(part, Component::Normal(_)))
                .map_or(part.as_os_str(), |name| name)
                .to_owned()
        };
        path.components().map(step).collect()
    }

    fn place_of(&self, real: &Path) -> PathBuf {
        if self.is_dry_run { real.into() } else { self.follow(Path::new(""), real) }
    }

    /// A dry run fails wherever a real one would.
    pub fn rename(&mut self, real: &Path, name: &str) -> Result<()> {
        let old = self.place_of(real);
        let new = old.with_file_name(name);
        let is_free = match new.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => !self.taken.contains(&real.with_file_name(name)),
            Err(error) => return Err(error.into()),
            Ok(_) => self.is_dry_run && self.new_names.contains_key(&new),
        };
        ensure!(is_free, "{} exists already", visible(name));
        match self.is_dry_run {
            true => _ = tempfile::tempfile_in(old.with_file_name(".")).context("its folder")?,
            false => rename_to_new(&old, &new)?,
        }
        self.taken.insert(real.with_file_name(name));
        self.new_names.insert(real.into(), name.into());
        Ok(())
    }

    /// Points a symbolic link at the new name of its target, and returns that if it differs.
    #[cfg(unix)]
    pub fn mend_link(&self, real: &Path) -> Result<Option<PathBuf>> {
        let link = self.place_of(real);
        let old = fs::read_link(&link)?;
        let new = self.follow(real.parent().unwrap_or(real), &old);
        if new != old && !self.is_dry_run {
            let make = |draft: &Path| std::os::unix::fs::symlink(&new, draft);
            tempfile::Builder::new()
                .prefix(super::drafts::PREFIX)
                .make_in(link.with_file_name("."), make)?
                .persist(&link)?;
        }
        Ok(Some(new).filter(|new| *new != old))
    }

    #[cfg(not(unix))]
    pub fn mend_link(&self, _: &Path) -> Result<Option<PathBuf>> {
        Ok(None)
    }
}

/// Where the system can, it also refuses a name that was taken a moment ago.
fn rename_to_new(old: &Path, new: &Path) -> io::Result<()> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use nix::errno::Errno;
        use nix::fcntl::{AT_FDCWD, RenameFlags, renameat2};
        match renameat2(AT_FDCWD, old, AT_FDCWD, new, RenameFlags::RENAME_NOREPLACE) {
            Err(Errno::EINVAL | Errno::ENOSYS) => {}
            result => return Ok(result?),
        }
    }
    fs::rename(old, new)
}
