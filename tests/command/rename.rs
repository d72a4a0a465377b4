//! `rename`, and `check` on names.

use crate::{Folder, Run, encoded};
use serde_json::Value;
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

const NAMES: [&str; 5] = [
    "Документы/Отчет за январь.txt",
    "Документы/Письма/Я.txt",
    "Документы/Письма/Заявление.doc",
    "Список товаров.csv",
    "plain",
];

fn path(name: &str, encoding: &str) -> PathBuf {
    OsString::from_vec(encoded(name, encoding)).into()
}

/// Each file holds its own name.
fn tree(names: &[&str], encoding: &str) -> Folder {
    let folder = Folder::with(&[]);
    for name in names {
        let path = folder.path("").join(path(name, encoding));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    folder
}

#[test]
fn a_tree_is_renamed_without_being_told_its_encoding() {
    for encoding in ["IBM866", "windows-1251", "KOI8-R"] {
        let folder = tree(&NAMES, encoding);
        let found = folder.run(&["check", "-r"]).says(1, &[]).lines();
        assert!(
            found.len() == 6 && found.iter().all(|line| line.contains(":0: name: ") && line.contains(encoding)),
            "{found:?}"
        );
        let planned = folder.run(&["rename", "-r", "--dry-run"]).says(0, &["6 would change"]).lines();
        assert!(!folder.path(NAMES[3]).exists());
        assert_eq!(folder.run(&["rename", "-r", ".", "."]).says(0, &["6 changed"]).lines(), planned);
        assert!(
            planned.iter().any(|line| line.contains(&format!(".txt -> ./{} ({encoding} at ", NAMES[1]))),
            "{planned:?}"
        );
        NAMES.iter().for_each(|name| assert_eq!(folder.read(name), name.as_bytes()));
        folder.run(&["check", "-r"]).says(0, &[]);
        folder.run(&["rename", "-r", "-f", encoding]).says(0, &["0 changed"]);
    }
}

#[test]
fn mojibake_is_repaired_and_the_manifest_says_so() {
    let folder = tree(&["rÃ©sumÃ© dÃ©taillÃ©.txt", "été.txt", "sub/cafÃ©"], "UTF-8");
    let lines =
        folder.run(&["rename", "--json", "rÃ©sumÃ© dÃ©taillÃ©.txt", "été.txt", "sub"]).says(0, &["1 changed"]).lines();
    let object: Value = serde_json::from_str(&lines.concat()).unwrap();
    assert!(object["new_path"] == "résumé détaillé.txt" && object["action"] == "changed", "{object}");
    assert_eq!(folder.names(), ["résumé détaillé.txt", "sub", "été.txt"]);
    assert!(folder.path("sub/cafÃ©").exists());
}

#[test]
fn nothing_is_overwritten() {
    const NAME: &str = "Le café de la gare est fermé";
    let folder = tree(&[NAME], "windows-1252");
    fs::write(folder.path("Le cafÃ© de la gare est fermÃ©"), "second").unwrap();
    folder.run(&["rename", "-r", "--dry-run"]).says(1, &["exists already", "1 would change", "1 failed"]);
    fs::write(folder.path(NAME), "third").unwrap();
    folder.run(&["rename", "-r"]).says(1, &["exists already", "0 changed", "2 failed"]);
    assert!(folder.read(NAME) == b"third" && fs::read_dir(folder.path("")).unwrap().count() == 3);
}

#[test]
fn a_doubtful_or_impossible_name_stays() {
    let folder = tree(&["ри"], "windows-1251");
    folder.run(&["rename", "-r"]).says(1, &["left alone: it may be", "--from"]);
    folder.run(&["rename", "-r", "-f", "UTF-8"]).says(1, &["left alone", "lost characters"]);
    Run::of(folder.command(&["rename", "-f", "cp1251"]).arg(path("ри", "cp1251"))).says(0, &["1 changed"]);
    assert_eq!(folder.names(), ["ри"]);

    let folder = tree(&[&"отчет ".repeat(40)], "windows-1251");
    for flags in [&["--dry-run"][..], &[]] {
        folder.run(&[&["rename", "-r", "-f", "cp1251"], flags].concat()).says(1, &["too long", "1 failed"]);
    }
    folder.run(&["rename", "absent"]).says(1, &["absent: No such file"]);
    folder.run(&["rename"]).says(2, &["PATH"]);
}

#[test]
fn links_follow_their_targets() {
    let folder = tree(&NAMES, "KOI8-R");
    let at = |name| folder.path("").join(path(name, "KOI8-R"));
    symlink(path(NAMES[0], "KOI8-R"), at("link")).unwrap();
    symlink(path("../Список товаров.csv", "KOI8-R"), at("Документы/Ссылка на список")).unwrap();
    symlink(at("").canonicalize().unwrap().join(path(NAMES[2], "KOI8-R")), at("absolute")).unwrap();
    folder.run(&["rename", "-r"]).says(0, &["7 changed", "link follows"]);
    for (link, target) in [("link", NAMES[0]), ("Документы/Ссылка на список", NAMES[3]), ("absolute", NAMES[2])]
    {
        assert_eq!(folder.read(link), target.as_bytes());
    }
    assert_eq!(fs::read_link(folder.path("link")).unwrap(), Path::new(NAMES[0]));
}
