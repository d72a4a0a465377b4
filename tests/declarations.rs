//! What documents say of their own encoding: reading it, and rewriting it.

use charwire::wire::{ReadOptions, decode_body, rewrite_declaration};
use charwire::{Basis, Converter, Encoding, Hints, OnError, decode};

fn named(name: &str) -> Encoding {
    Encoding::for_name(name).unwrap()
}

fn encoded(text: &str, name: &str) -> Vec<u8> {
    let (mut converter, mut bytes) = (Converter::new(Encoding::UTF_8, named(name)), vec![0; 4 * text.len() + 8]);
    let progress = converter.convert(text.as_bytes(), &mut bytes);
    progress.result.unwrap();
    bytes.truncate(progress.written);
    bytes
}

/// The encoding that the document declares, with no help from its other bytes.
fn declared(document: impl AsRef<[u8]>) -> Option<&'static str> {
    let mut options = ReadOptions::default();
    (options.strict, options.replace) = (true, true);
    let text = decode_body(document.as_ref(), b"", &options).unwrap();
    text.encoding.filter(|_| text.basis == Basis::Declaration).map(Encoding::name)
}

fn rewritten(document: &str, name: &str) -> String {
    String::from_utf8(rewrite_declaration(document.as_bytes(), named(name)).unwrap()).unwrap()
}

/// Each has its label at `§`.
const DOCUMENTS: [&str; 17] = [
    "# -*- coding: § -*-\n",
    "#!/usr/bin/python\n# vim: set fileencoding=§ :\n",
    "\n  # This file uses the encoding: §\n",
    "#coding=§\nprint('<meta charset=big5>')\n",
    "# Encoding : §\n",
    ";;; a.el --- b -*- lexical-binding: t; coding: §; -*-\n",
    "#!/bin/sh\n/* -*-coding:§-*- */\n",
    "Release notes   -*- mode: outline; coding: § -*-\n",
    "@charset \"§\";\n",
    "# A title.\n#, fuzzy\n\nmsgid \"\"\nmsgstr \"\"\n\"Language: cs\\n\"\n\"Content-Type: text/plain; charset=§\\n\"\n\n\
     msgid \"<meta charset=big5>\"\n",
    "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=§\\n\"\n",
    "<?xml\n  version = '1.0'\n  encoding\n  =\n  '§'\n?>\n",
    "<%-- <%@ page pageEncoding='big5' %> <meta charset=big5> --%>\n<%@ page pageEncoding='§' %>",
    "<!-- <%@page contentType='text/html;charset=§'%> -->",
    "<%@ taglib pageEncoding='big5' %><%@ tag pageEncoding=\"§\" %>",
    "<jsp:directive.page contentType=\"text/html; charset=§\"/>",
    "<jsp:directive.tag\npageEncoding='§'/>",
];

#[test]
fn every_syntax_settles_a_doubt_however_its_lines_end() {
    for document in DOCUMENTS {
        for line_end in ["\n", "\r\n", "\r"] {
            for (label, word) in [("iso-8859-2", "č"), ("CP1257", "ė"), ("KOI8-R", "я")] {
                let text = document.replace('§', label).replace('\n', line_end) + word;
                assert_eq!(declared(encoded(&text, label)), Some(named(label).name()), "{text:?}");
                assert_eq!(decode(&encoded(&text, label), &Hints::default(), OnError::Stop).unwrap().text, text);
            }
        }
    }
}

#[test]
fn every_syntax_is_rewritten_and_nothing_else() {
    for document in DOCUMENTS {
        for (start, line_end) in [("", "\n"), ("\u{FEFF}", "\r\n")] {
            let with = |label| format!("{start}{}", document.replace('§', label).replace('\n', line_end));
            let new = rewritten(&with("koi8-r"), "UTF-8");
            assert!(new == with("UTF-8") || new == with("utf-8"), "{new:?}");
            assert_eq!(rewritten(&with("Utf8"), "UTF-8"), with("Utf8"));
        }
    }
}

#[test]
fn what_is_rewritten_reads_back() {
    for encoding in Encoding::all().filter(|&encoding| Encoding::for_label(encoding.name()) == Some(encoding)) {
        if encoded("a", encoding.name()) == b"a" && encoding.name() != "x-user-defined" {
            let name = encoding.name().trim_end_matches("-I");
            assert_eq!(declared(rewritten("# coding: latin1\n", encoding.name())), Some(name));
        }
    }
}

#[test]
fn each_statement_is_read_and_gets_its_own_name_for_utf8() {
    for (document, label, name, new) in [
        ("--\nSET client_encoding = '§';\nINSERT '<meta charset=big5>'\n", "LATIN2", "ISO-8859-2", "UTF8"),
        ("set client_encoding to §;", "WIN", "windows-1251", "UTF8"),
        ("\\encoding §\n", "KOI8R", "KOI8-R", "UTF8"),
        (
            "/*!40101 SET NAMES § */;\n/*!50003 SET character_set_client  = § */ ;\n",
            "cp1251",
            "windows-1251",
            "utf8mb4",
        ),
        ("SET NAMES §;", "'latin2' COLLATE 'latin2_czech_cs'", "ISO-8859-2", "utf8mb4"),
        ("SET CHARACTER SET §;", "ujis", "EUC-JP", "utf8mb4"),
        (
            "%\\usepackage[latin9]{inputenc}\n\\usepackage[T1]{fontenc}\\usepackage[ascii, §]{inputenc}",
            "applemac",
            "macintosh",
            "utf8",
        ),
        ("1;\n__END__\n\n=encoding §\n", "euc-kr", "EUC-KR", "UTF-8"),
        ("if x\n  scriptencoding § \" why\n", "cp1250", "windows-1250", "utf-8"),
        ("(a)\n\n\n;; Local Variables:\n;; mode: lisp\n;; coding: §-unix\n;; End:\n", "latin-2", "ISO-8859-2", "utf-8"),
        ("0 HEAD\n1 CHAR §\n0 TRLR\n", "IBMPC", "IBM437", "UTF-8"),
        ("\x0BMSH|^~\\&|A|B|C|D|1||ADT^A01|17|P|2.5||||||§|de\nPID|1\n", "8859/2", "ISO-8859-2", "UNICODE UTF-8"),
        (
            "msgid \"a\"\nmsgstr \"b\"\n\nmsgid \"\"\nmsgstr \"A: \\\"b\\\"; char\"\n\"set=§\\n\"\n",
            "KOI\"\n\"8-R",
            "KOI8-R",
            "UTF-8",
        ),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let with = |label| document.replace('§', label).replace('\n', line_end);
            assert_eq!((declared(with(label)), rewritten(&with(label), "UTF-8")), (Some(name), with(new)));
            (0..with(label).len()).for_each(|end| _ = rewritten(&with(label)[..end], "UTF-8"));
        }
    }
}

#[test]
fn a_label_stays_if_its_reader_has_no_name_for_the_encoding_or_we_have_none_for_it() {
    for (document, name) in [
        ("msgid \"\"\nmsgstr \"charset=UTF-8\"", "macintosh"),
        ("SET client_encoding = 'UTF8';", "IBM850"),
        ("SET client_encoding = 'SQL_ASCII';", "UTF-8"),
        ("SET NAMES binary;", "UTF-8"),
        ("0 HEAD\n1 CHAR LATIN-X\n", "UTF-8"),
    ] {
        assert_eq!(rewritten(document, name), document);
    }
    assert_eq!(rewritten("# coding: utf-8", "Big5"), "# coding: cp950");
}

#[test]
fn a_mere_mention_is_no_declaration() {
    for text in [
        "#\n#\n# coding: koi8-r\n",
        "import os\n# coding: koi8-r\n",
        "x = 1 # coding: koi8-r\n",
        "coding: koi8-r\n",
        "# Huffman coding: a demonstration\n",
        "# encoding: binary\n",
        "; -*- mode: lisp -*- coding: koi8-r\n",
        "; -*- buffer-file-coding: koi8-r -*-\n",
        "query('SET NAMES koi8r');\n",
        "Set names as you like.\n",
        "<pre>\nSET NAMES koi8r;\n</pre>\n",
        ";; Local Variables:\n;; End:\n;; coding: koi8-r\n",
        "a {}\n@charset \"koi8-r\";",
        "msgid \"a\"\nmsgstr \"charset=koi8-r\"\n",
        "msgid \"\"\n\"long\"\nmsgstr \"charset=koi8-r\"\n",
        "msgid \"\"\nmsgstr \"\"\n\nmsgid \"charset=koi8-r\"\n",
        "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=CHARSET\\n\"\n",
        "<%-- <%@ page pageEncoding='koi8-r' %>",
    ] {
        assert_eq!((declared(text), &*rewritten(text, "UTF-8")), (None, text));
    }
}

#[test]
fn coding_lines_have_their_own_names() {
    for (label, name) in [
        ("latin-1-unix", "windows-1252"),
        ("iso-latin-2-dos", "ISO-8859-2"),
        ("iso8859_15", "ISO-8859-15"),
        ("utf-8-sig", "UTF-8"),
        ("utf-8-with-signature-dos", "UTF-8"),
        ("mule-utf-8", "UTF-8"),
        ("euc-japan", "EUC-JP"),
        ("japanese-shift-jis-mac", "Shift_JIS"),
        ("cyrillic-koi8", "KOI8-R"),
        ("cyrillic-alternativnyj", "IBM866"),
        ("chinese-iso-8bit", "GBK"),
        ("mac-roman", "macintosh"),
    ] {
        assert_eq!(declared(format!("% -*- coding: {label} -*-")), Some(name), "{label}");
    }
    for (old, name, new) in [
        ("; -*- coding: latin-1-unix -*-", "KOI8-R", "; -*- coding: koi8-r-unix -*-"),
        ("# -*- coding: latin-1-unix -*-", "UTF-8", "# -*- coding: utf-8-unix -*-"),
        ("# -*- coding: utf-8-unix -*-", "KOI8-R", "# -*- coding: koi8-r -*-"),
        ("# coding: utf-8-sig", "UTF-8", "# coding: utf-8-sig"),
        ("# coding: utf-8-sig", "Shift_JIS", "# coding: cp932"),
        ("msgid \"\"\nmsgstr \"charset=UTF-8\\n\"", "windows-1251", "msgid \"\"\nmsgstr \"charset=CP1251\\n\""),
    ] {
        assert_eq!(rewritten(old, name), new);
    }
}

#[test]
fn jsp_has_the_precedence_of_tomcat() {
    for page in [
        "<%@ page contentType='a/b;charset=big5' %><%@ page contentType='a/b;charset=koi8-r' %>",
        "<%@ page contentType='a/b;charset=big5' %><jsp:directive.page pageEncoding='koi8-r'/>",
        "<?xml version='1.0' encoding='big5'?><%@ page pageEncoding='koi8-r' %>",
        "<?xml version='1.0' encoding='koi8-r'?><jsp:root><jsp:directive.page contentType='a/b;charset=big5'/>",
        "<!-- -*- coding: big5 -*- --><meta charset=koi8-r>",
    ] {
        assert_eq!(declared(page), Some("KOI8-R"), "{page}");
        assert_eq!(
            rewritten(page, "GBK").to_lowercase(),
            page.replace("big5", "gbk").replace("koi8-r", "gbk").to_lowercase()
        );
    }
}

#[test]
fn xml_declares_ebcdic_in_ebcdic_alone() {
    let page = |label: &str| format!("<?xml version=\"1.0\"\u{85}encoding=\"{label}\"?><a/>");
    for name in ["IBM01140", "IBM273", "IBM500", "IBM1026", "IBM1047"] {
        assert_eq!(declared(encoded(&page(name), name)), Some(name));
        assert_eq!(rewrite_declaration(&encoded(&page("UTF-8"), name), named(name)), Ok(encoded(&page(name), name)));
        assert_eq!(declared(page(name).replace('\u{85}', " ")), None);
    }
    assert_eq!(declared(encoded(&page("KOI8-R"), "IBM037")), None);
}

#[test]
fn a_document_may_end_anywhere() {
    for document in DOCUMENTS {
        let whole = document.replace('§', "gbk");
        for start in (0..whole.len()).map(|end| &whole[..end]) {
            assert!(start.contains("gbk") || declared(start).is_none(), "{start:?}");
            assert_eq!(rewritten(start, "UTF-8").contains("big5"), start.contains("big5"));
        }
    }
}
