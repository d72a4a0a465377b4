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
            for document in ["# coding: latin1\n", "msgid \"\"\nmsgstr \"charset=latin1\"\n"] {
                assert_eq!(declared(rewritten(document, encoding.name())), Some(encoding.name()));
            }
        }
    }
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
