//! Which files the arguments stand for.

use crate::reading::{Entry, STANDARD_INPUT, is_standard_input};
use crate::replacing::drafts;
use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, iter};

const VERSION_CONTROL: [&str; 10] = [".git", ".hg", ".svn", ".bzr", ".jj", ".pijul", "_darcs", "CVS", "RCS", "SCCS"];
const TREES: &str = "Trees";

#[derive(clap::Args)]
pub struct Inputs {
    /// Files to read, or with -r folders; - is standard input
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, default_value_if("recursive", "true", "."))]
    #[arg(value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Take every file below each folder, several at once, but no version-control folder or symbolic link
    #[arg(short, long, help_heading = TREES)]
    recursive: bool,
    /// Take only the files in folders that match, as in '*.csv', or leave out those that match, as in '!build'
    #[arg(long, value_name = "PATTERN", requires = "recursive", help_heading = TREES, value_parser = glob)]
    glob: Vec<String>,
}

fn glob(pattern: &str) -> Result<String> {
    let bare = pattern.strip_prefix('!').unwrap_or(pattern);
    ensure!(!bare.trim().is_empty(), "the pattern is empty");
    matcher([bare])?;
    Ok(pattern.into())
}

fn matcher<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Result<Gitignore> {
    let mut builder = GitignoreBuilder::new("");
    // Files from Windows end in `.CSV` as often as in `.csv`.
    builder.case_insensitive(true)?.allow_unclosed_class(false);
    for pattern in patterns {
        // Here these start no comment and no exception.
        let escape = if pattern.starts_with(['#', '!']) { "\\" } else { "" };
        builder.add_line(None, &format!("{escape}{pattern}"))?;
    }
    builder.build().context("--glob")
}

impl Inputs {
    pub fn one(path: &Path) -> Self {
        Self { files: vec![path.into()], recursive: false, glob: Vec::new() }
    }

    pub(super) fn paths(&self) -> &[PathBuf] {
        &self.files
    }

    pub(super) fn is_recursive(&self) -> bool {
        self.recursive
    }

    /// The files in the order of the arguments, and below each in the order of their names. With `once`, none comes
    /// twice, however the arguments overlap. No file is found whose name ends in `backup`.
    pub(super) fn entries(&self, once: bool, backup: Option<&OsStr>) -> impl Iterator<Item = Entry> {
        let real = move |path: &Path| once.then(|| path.canonicalize().ok()).flatten();
        let named: Arc<HashSet<_>> = Arc::new(self.files.iter().filter_map(|path| real(path)).collect());
        let mut seen = HashSet::new();
        let paths = self.files.iter().filter(move |path| real(path).is_none_or(|real| seen.insert(real)));
        paths.flat_map(move |root| -> Box<dyn Iterator<Item = Entry>> {
            if !self.recursive || is_standard_input(root) || !root.is_dir() {
                return Box::new(iter::once(Entry { path: root.clone(), is_found: false, error: None }));
            }
            let (named, start, real_start) = (Arc::clone(&named), root.clone(), real(root));
            let is_named = move |path: &Path| {
                real_start.as_ref().zip(path.strip_prefix(&start).ok()).is_some_and(|(a, b)| named.contains(&a.join(b)))
            };
            let backup = backup.map(OsStr::to_owned);
            Box::new(self.walk(root, FileType::is_file, move |entry| {
                !is_ours(entry, backup.as_deref()) && !is_named(entry.path())
            }))
        })
    }

    /// The arguments themselves, and all that is found below them: folders and links too. A pattern that takes files takes
    /// no folder.
    pub(super) fn all_entries(&self) -> impl Iterator<Item = Entry> {
        let takes_folders = self.glob.iter().all(|pattern| pattern.starts_with('!'));
        let is_kind: fn(&FileType) -> bool = if takes_folders { |_| true } else { |kind| !kind.is_dir() };
        self.files.iter().flat_map(move |root| {
            let below =
                (self.recursive && root.is_dir()).then(|| self.walk(root, is_kind, |entry| !is_ours(entry, None)));
            iter::once(Entry { path: root.clone(), is_found: false, error: None }).chain(below.into_iter().flatten())
        })
    }

    fn walk<F>(&self, root: &Path, is_kind: fn(&FileType) -> bool, is_wanted: F) -> impl Iterator<Item = Entry> + use<F>
    where
        F: Fn(&DirEntry) -> bool + Send + Sync + 'static,
    {
        let [taken, left_out] = [false, true].map(|is_negated| {
            let patterns = self.glob.iter().filter(|pattern| pattern.starts_with('!') == is_negated);
            matcher(patterns.map(|pattern| &pattern[usize::from(is_negated)..])).expect("each was tried")
        });
        let start = root.to_owned();
        let is_chosen = move |entry: &DirEntry| {
            let path = entry.path().strip_prefix(&start).unwrap_or(entry.path());
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let is_taken = is_folder || taken.is_empty() || taken.matched_path_or_any_parents(path, false).is_ignore();
            is_taken && !left_out.matched(path, is_folder).is_ignore()
        };
        let walk = WalkBuilder::new(root)
            .standard_filters(false)
            .sort_by_file_path(|first, second| first.as_os_str().cmp(second.as_os_str()))
            .filter_entry(move |entry| {
                !VERSION_CONTROL.iter().any(|name| entry.file_name() == *name) && is_chosen(entry) && is_wanted(entry)
            })
            .build();
        let root = root.to_owned();
        walk.filter_map(move |entry| {
            let (path, error) = match entry {
                Ok(entry) if entry.depth() > 0 && is_kind(&entry.file_type()?) => (entry.into_path(), None),
                Ok(_) => return None,
                Err(ignore::Error::WithPath { path, err }) if err.is_io() => {
                    (path, Some(err.io_error()?.kind().into()))
                }
                Err(error) => (root.clone(), Some(io::Error::other(error))),
            };
            Some(Entry { path, is_found: true, error })
        })
    }
}

/// Whether it is a draft or a backup that this command has made.
fn is_ours(entry: &DirEntry, backup: Option<&OsStr>) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_backup = backup.is_some_and(|suffix| name.ends_with(suffix.as_encoded_bytes()));
    entry.file_type().is_some_and(|kind| kind.is_file()) && (is_backup || name.starts_with(drafts::PREFIX.as_bytes()))
}
