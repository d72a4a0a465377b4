//! cmake/abi.txt lists all that the header has ever promised, each line under the release that added it.

use crate::generate;
use crate::support::project;
use std::{env, fs};

const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));

/// The constants, types and functions of a header, one a line, less what is free to change: comments, layout and the
/// names of parameters.
fn promises(header: &str) -> Vec<String> {
    let code: String = header.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest)).collect();
    let lines = code.lines().filter(|line| *line != "extern \"C\" {" && *line != "}");
    let (directives, declarations): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('#'));
    let is_constant = |line: &&str| {
        line.starts_with("#define ") && *line != "#define CHARWIRE_H" && !line.starts_with("#define CHARWIRE_VERSION")
    };
    let declarations = declarations.join(" ");
    let declarations = declarations.split(';').map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let declarations = declarations.filter(|text| !text.is_empty()).map(|text| without_parameter_names(&text));
    directives.into_iter().filter(is_constant).map(String::from).chain(declarations).collect()
}

fn without_parameter_names(declaration: &str) -> String {
    let Some((head, parameters)) = declaration.strip_suffix(')').and_then(|text| text.rsplit_once('(')) else {
        return declaration.into();
    };
    let types = parameters.split(',').map(|parameter| {
        let parameter = parameter.trim();
        parameter.rfind([' ', '*']).map_or(parameter, |end| parameter[..=end].trim_end())
    });
    format!("{head}({})", types.collect::<Vec<_>>().join(", "))
}

/// The list with the header's additions, or else the promises that the header breaks.
fn grow(list: &str, header: &str) -> Result<String, Vec<String>> {
    let (comments, entries): (Vec<_>, Vec<_>) = list.lines().partition(|line| line.starts_with('#'));
    let listed: Vec<_> = entries.iter().filter_map(|line| line.split_once(' ')).collect();
    let promised = promises(header);
    let broken = listed.iter().map(|(_, promise)| promise.to_string()).filter(|promise| !promised.contains(promise));
    let broken: Vec<_> = broken.collect();
    if !broken.is_empty() {
        return Err(broken);
    }
    let release_of = |promise: &str| listed.iter().find(|entry| entry.1 == promise).map_or(RELEASE, |entry| entry.0);
    let entries = promised.iter().map(|promise| format!("{} {promise}", release_of(promise)));
    Ok(comments.into_iter().map(String::from).chain(entries).map(|line| line + "\n").collect())
}

#[test]
fn header_keeps_every_promise_and_all_are_listed() {
    let path = project("cmake/abi.txt");
    let list = fs::read_to_string(&path).unwrap();
    let grown = grow(&list, &generate()).unwrap_or_else(|broken| panic!("changed or removed: {broken:#?}"));
    if env::var_os("CHARWIRE_UPDATE").is_some() {
        fs::write(path, grown).unwrap();
    } else {
        assert!(list == grown, "cmake/abi.txt lacks additions: run `CHARWIRE_UPDATE=1 cargo test --test header`");
    }
}

#[test]
fn only_additions_and_cosmetic_changes_pass() {
    let header =
        "/* a; b */\n#define CHARWIRE_A 1\ntypedef int32_t charwire_t;\nvoid charwire_f(uint32_t a,\n  char **b);\n";
    let list = "0.9 #define CHARWIRE_A 1\n0.9 typedef int32_t charwire_t\n0.9 void charwire_f(uint32_t, char **)\n";
    assert_eq!(grow(list, header).unwrap(), list);
    assert_eq!(grow(list, &header.replace("**b", "**out")).unwrap(), list);
    let added = grow(list, &format!("{header}int charwire_g(void);"));
    assert_eq!(added.unwrap(), format!("{list}{RELEASE} int charwire_g(void)\n"));
    for (old, new) in
        [("A 1", "A 2"), ("f int32_t", "f int64_t"), ("(uint32_t", "(uint64_t"), ("**", "*"), ("_f", "_h")]
    {
        assert_eq!(grow(list, &header.replace(old, new)).unwrap_err().len(), 1, "{old} to {new}");
    }
}
