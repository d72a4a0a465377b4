//! The header in other forms: its man page, and its declarations for an FFI that has no preprocessor.

/// A declaration or a constant, and the text of the comment above it.
struct Item<'a> {
    comment: String,
    code: &'a str,
}

/// The lines of a comment without its frame.
fn comment_text(comment: &str) -> String {
    let lines = comment.trim_start_matches(['/', '*']).trim_end_matches("*/").lines();
    let lines = lines.map(|line| line.strip_prefix(" *").unwrap_or(line)).map(str::trim);
    lines.collect::<Vec<_>>().join("\n").trim().into()
}

fn items(header: &str) -> impl Iterator<Item = Item<'_>> {
    let (_, body) = header.split_once("extern \"C\" {\n#endif\n\n").unwrap();
    let (body, _) = body.split_once("\n\n#ifdef __cplusplus").unwrap();
    body.split("\n\n").map(|item| {
        let (comment, code) = item.rsplit_once("*/\n").unwrap_or(("", item));
        Item { comment: comment_text(comment), code }
    })
}

impl Item<'_> {
    fn one_line(&self) -> String {
        self.code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn constant(&self) -> Option<(&str, &str)> {
        self.code.strip_prefix("#define ")?.split_once(' ')
    }

    fn function(&self) -> Option<&str> {
        let (head, _) = self.code.split_once('(').filter(|_| !self.code.starts_with('#'))?;
        head.rsplit([' ', '*']).next().filter(|_| !head.starts_with("typedef"))
    }
}

pub fn functions(header: &str) -> Vec<String> {
    items(header).filter_map(|item| item.function().map(String::from)).collect()
}

pub fn cdef(header: &str) -> String {
    const MAY_HOLD_NULS: [&str; 3] = ["charwire_text_data", "charwire_form_name", "charwire_form_value"];
    let mut text = String::from(
        "/* The declarations of charwire.h, for PHP's FFI::cdef, cffi and others without a preprocessor. Generated. */\n",
    );
    for item in items(header) {
        text += &match item.constant() {
            Some((name, value)) => format!("enum {{ {name} = {value} }};\n"),
            // PHP would cut a `const char *` at its first NUL.
            None if item.function().is_some_and(|name| MAY_HOLD_NULS.contains(&name)) => {
                item.one_line().replacen("const ", "", 1) + "\n"
            }
            None => item.one_line() + "\n",
        };
    }
    text
}

/// Text that roff shows as it is, so that it can be copied into a program.
fn literal(text: &str) -> String {
    let escaped = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('`', "\\(ga");
    escaped.lines().map(|line| format!("{}{line}\n", if line.starts_with('.') { "\\&" } else { "" })).collect()
}

/// Prose, in which `this` is bold and a line that starts with a dash is a list's item.
fn prose(text: &str) -> String {
    let mut is_bold = false;
    let mut line = |line: &str| {
        let (macro_line, line) = line.strip_prefix("- ").map_or(("", line), |item| (".IP \\(bu 2\n", item));
        let mut roff = literal(line);
        while roff.contains("\\(ga") {
            is_bold = !is_bold;
            roff = roff.replacen("\\(ga", if is_bold { "\\fB" } else { "\\fR" }, 1);
        }
        if line.is_empty() { ".PP\n".into() } else { format!("{macro_line}{roff}") }
    };
    text.lines().map(&mut line).collect()
}

pub fn man_page(header: &str) -> String {
    let mut page = format!(
        ".\\\" Generated from charwire.h.\n.TH CHARWIRE 3 \"\" \"charwire {}\"\n.nh\n.ad l\n\
         .SH NAME\ncharwire \\- detect, convert and clean text from outside\n\
         .SH SYNOPSIS\n.nf\n.B #include <charwire.h>\n.PP\ncc app.c $(pkg\\-config \\-\\-cflags \\-\\-libs charwire)\n.fi\n\
         .SH DESCRIPTION\n",
        env!("CARGO_PKG_VERSION")
    );
    let preamble = comment_text(header.split_once("*/").unwrap().0);
    // The first paragraph is about the file. A heading is a line without a full stop.
    for paragraph in preamble.split("\n\n").skip(1) {
        page += &match paragraph {
            _ if !paragraph.contains(['\n', '.']) => format!(".SS {}", literal(paragraph)),
            _ if paragraph.starts_with("- ") => prose(paragraph),
            _ => format!(".PP\n{}", prose(paragraph)),
        };
    }
    let section_of = |item: &Item| match (item.function(), item.constant()) {
        (Some(_), _) => "FUNCTIONS",
        (_, Some(_)) => "CONSTANTS",
        _ => "TYPES",
    };
    for section in ["TYPES", "FUNCTIONS", "CONSTANTS"] {
        page += &format!(".SH {section}\n");
        for item in items(header).filter(|item| section_of(item) == section) {
            page += &format!(".HP 4\n\\fB{}\\fR\n", literal(&item.one_line()).trim_end());
            if !item.comment.is_empty() {
                page += &format!(".RS\n{}.RE\n", prose(&item.comment));
            }
        }
    }
    page + ".SH SEE ALSO\n.BR charwire (1),\n.BR iconv (3)\n"
}
