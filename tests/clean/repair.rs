use super::*;
use serde_json::Value;
use std::fs;

#[test]
fn a_sound_letter_that_is_a_word_survives_the_mojibake_around_it() {
    for (damaged, meant) in [
        ("O cafÃ© nÃ£o é bom", "O café não é bom"),
        ("CrÃ¨me brÃ»lÃ©e à la maison", "Crème brûlée à la maison"),
        ("O cafÃ© nÃ£o é", "O café não é"),
    ] {
        assert_eq!(clean(damaged), meant);
    }
}

#[test]
fn reported_cases_come_out_right() {
    for line in include_str!("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        assert_eq!(clean(support::from_hex(case["hex"].as_str().unwrap())), case["expected"], "{}", case["id"]);
    }
}

#[test]
fn utf8_misread_once_or_twice_is_repaired() {
    for (text, _) in SENTENCES {
        for page in [
            "windows-1252",
            "ISO-8859-1",
            "windows-1250",
            "windows-1251",
            "ISO-8859-2",
            "macintosh",
            "IBM437",
            "IBM850",
            "IBM866",
            "KOI8-R",
        ] {
            let once = misread(text, "UTF-8", page);
            assert_eq!(clean(&once), text, "{page}");
            assert_eq!(clean(misread(&once, "UTF-8", page)), text, "{page} twice");
        }
    }
}

#[test]
fn legacy_text_misread_as_latin1_is_repaired() {
    for (text, legacy) in SENTENCES {
        for page in ["windows-1252", "ISO-8859-1"] {
            assert_eq!(clean(misread(text, legacy, page)), text, "{legacy} as {page}");
        }
    }
}

#[test]
fn damage_beside_sound_text_is_repaired() {
    for (damaged, meant) in [
        ("Zürich – MÃ¼nchen – 東京", "Zürich – München – 東京"),
        ("«AMANHÃ» não é amanhÃ£", "«AMANHÃ» não é amanhã"),
        ("17,Müller,Ëåòíèé äîæäü,café", "17,Müller,Летний дождь,café"),
        ("Москва: Ëåòíèé äîæäü", "Москва: Летний дождь"),
        ("cafÃ© and don‚Äôt", "café and don’t"),
        ("cafÃ\x1D©", "café"),
        ("See the Ã‘ key: maÃ±ana", "See the Ñ key: mañana"),
        ("Tak dzia³a³ przez lata.", "Tak działał przez lata."),
        ("cafÃ© fermÃ©;don‚Äôt", "café fermé;don’t"),
        ("‘≤’°÷Ä’´ ’¨’∏÷Ç’µ’Ω", "Բարի լույս"),
        ("bêdzie pada³", "będzie padał"),
        ("NÃŽMES", "NÎMES"),
        ("Â£5 Â© 2020", "£5 © 2020"),
        ("CAFÉ\u{99}", "CAFÉ™"),
    ] {
        assert_eq!(clean(damaged), meant);
    }
}

#[test]
fn sound_text_that_looks_damaged_is_kept() {
    for text in [
        "àáâãäåæçèéêëìíîïðñòóôõö",
        "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏ àéîõü ÄÖÜ äöüß",
        "à é î õ ü ñ ç å ø æ",
        "¼ ½ ¾ × ÷ ± § ¶ © ® ° µ ¿ ¡",
        "Søren Åberg, Þórður Guðjónsson, Siân Môn, François Lefèvre",
        "Hru napsal Molière a přeložil ji Karel Čapek.",
        "Ez dikarîm pirtûkê bixwînim û binivîsînim.",
        "O sin rivâts a cjatâ il paîs daûr des monts.",
        "Bu faýl täze faýl däl.",
        "SIARAD Â’R PLANT",
        "Objem je 5 m³ a cena £20.",
        "« Un café\u{A0}» dit l’élève…",
        "Spaß“ und Fuß… IRMÃ” É™ MAÇÃ®",
        "В\u{A0}Москве и В\u{A0}Туле. Её зовут Гі. Ні, Рівне.",
        "Об’єкт з’єднано, бар’єр знято.",
        "TNFα and IFNλ bind NFκB at 5μm; sinθcosφ dθdφ",
        "Azərbaycan və Nə üçün; JUŻ SIĘ DOMŮ",
        "┌──┬──┐ │ab│cd│ ├──┼──┤",
        "I ♥ 東京 😀 √2 ≈ 1.41 ∑π",
    ] {
        assert_eq!(clean(text), text);
    }
}

#[test]
fn code_and_languages_that_the_model_lacks_are_kept() {
    for text in [
        r"Error\nтак",
        "%sтип",
        r"\fIред\fP \nу %sл",
        "Кредит ЄБРР",
        "ЄБРР",
        "ýüzli",
        "Ol gülýän ýüzli ýigit",
        "přińć",
        "Ẹ káàárọ̀, ṣé àlàáfíà ni?",
        "Cîbûtî",
        "ƒoƒu",
        "H. M¨oller and T. J¨arvi, Eds.",
        "aβaβux aβexwela",
        "%.1f ГиБ",
        "benediktýn",
        "abc~{~}def",
        "Бўш бўлса бекитиш",
        "150ºC",
        "Ո՞վ",
        "ENFERMERÍ\u{AD}A",
        "= √π",
        "yаrаdаn vеrir",
        "ДД.ММ.ЖЖЖЖ",
        "confiance\u{A0}: %d\u{A0}i., %d\u{A0}n.",
        "เอกสารจบแบบผิดปกติระหว่างกลางหมายเหตุหรือคำสั่งประมวลผลที่ยังไม่ได้ปิดให้เรียบร้อยก่อนจบแฟ้ม",
    ] {
        assert_eq!(clean(text), text);
    }
}

#[test]
fn patterns_and_lists_of_letters_are_kept() {
    for text in [
        "s = s.replace(/[А-Яа-яЁё]/g, '');",
        r#"<input name="name" pattern="[а-я]{2,}">"#,
        "const letter = /[À-ÖØ-öø-ÿ]/;",
        "[^a-zA-ZąćęłńóśźżĄĆĘŁŃÓŚŹŻ]",
        "[ぁ-んァ-ン一-龥]",
        "Aa, Çç, Ää, Žž, Ňň, Öö, Şş, Üü, Ýý",
        "the letters г and ґ",
        "// │AB │CD │EF │",
        "<format>yU年MMMd</format>",
        "<prefix>Кі{0}</prefix>",
        "Ø¾\" valve",
        "7.37 μs* and 1.44 μs",
    ] {
        assert_eq!(clean(text), text);
    }
}

#[test]
fn misread_marks_of_loss_come_back_as_marks() {
    for text in ["M\u{FFFD}ller", "\u{FFFD}\u{FFFD}\u{FFFD} \u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}"] {
        assert_eq!(clean(misread(text, "UTF-8", "windows-1252")), text);
    }
}

#[test]
fn a_letter_that_parts_fields_is_no_accident() {
    for row in ["4711þYork Roadþopenþ1999-04-21\n", "þAnnþþMüllerþþþ\n", "NoraÇBathÇclosedÇnora@example.org\n"]
    {
        assert_eq!(clean(row.repeat(3)), row.repeat(3));
    }
    assert_eq!(clean("4711Ã¾MÃ¼llerÃ¾openÃ¾1999Ã¾12\n"), "4711þMüllerþopenþ1999þ12\n");
    // The lead byte of katakana is no delimiter.
    assert_eq!(clean("ƒeƒXƒgƒtƒ@ƒCƒ‹2ƒRƒsƒbƒg"), "テストファイル2コピット");
}

#[test]
fn a_repair_is_whole_or_not_made() {
    assert!(["αáí«ΓÑ", "работе"].contains(&&*clean("αáí«ΓÑ")));
    // Bytes were lost, so no encoding gives these back.
    assert_eq!(clean("Ë\u{FFFD}òíèé"), "Ë\u{FFFD}òíèé");
}

#[test]
fn any_misreading_is_undone_and_named() {
    let (french, russian) = ("La fenêtre était déjà fermée à clé.", SENTENCES[5].0);
    let (japanese, simplified) = (SENTENCES[8].0, SENTENCES[9].0);
    for (text, was, read_as) in [
        (russian, "KOI8-R", "windows-1251"),
        (russian, "windows-1251", "KOI8-R"),
        (russian, "IBM866", "IBM437"),
        (russian, "IBM866", "windows-1251"),
        (japanese, "Shift_JIS", "IBM437"),
        (simplified, "GB18030", "IBM437"),
        ("Die Größe der Tür in São Paulo", "IBM850", "windows-1252"),
        (french, "windows-1252", "IBM850"),
        (french, "macintosh", "ISO-8859-1"),
        (french, "windows-1252", "macintosh"),
        (SENTENCES[10].0, "Big5", "GBK"),
        (japanese, "Shift_JIS", "GBK"),
        ("用户登录成功以后返回首页", "UTF-8", "GBK"),
        ("設定を保存しました", "UTF-8", "Shift_JIS"),
        ("La fenêtre était fermée.", "UTF-8", "Big5"),
        ("Die Höhe der Tür wurde geändert.", "UTF-8", "CP949"),
        ("สวัสดีครับ วันนี้อากาศดี", "UTF-8", "windows-874"),
        ("The copy ended without errors.", "UTF-8", "UTF-16LE"),
    ] {
        let (mut cleaner, (sender, told)) = (Cleaner::new(CleanOptions::default()), std::sync::mpsc::channel());
        cleaner.set_observer(Some(Box::new(move |change| sender.send(change.accident).unwrap()))).unwrap();
        assert_eq!(cleaner.clean_all(misread(text, was, read_as).as_bytes()).unwrap(), text, "{was} as {read_as}");
        let accident = told.recv().unwrap().unwrap();
        // Pages that do the same damage cannot be told apart.
        assert_eq!(misread(text, accident.was.name(), accident.read_as.name()), misread(text, was, read_as));
    }
}

#[test]
fn one_misread_line_is_found_among_sound_ones() {
    let (line, sound) = (SENTENCES[5].0, format!("{}\n", SENTENCES[5].0).repeat(500));
    for (was, read_as) in [("KOI8-R", "windows-1251"), ("windows-1251", "KOI8-R"), ("UTF-8", "windows-1251")] {
        assert!(clean(format!("{sound}{}\n{sound}", misread(line, was, read_as))) == format!("{sound}{line}\n{sound}"));
    }
}

#[test]
fn what_survives_a_loss_comes_back_and_the_rest_is_counted() {
    for (damaged, meant, lost) in [
        ("繧ｷ繝｣繝・ヵ繝ｫ縺吶ｋ", "シャ\u{FFFD}ルする", 1),
        ("ÐŸÑ€Ð¾Ñ?Ñ‚Ð¾ Ñ‚ÐµÐºÑ?Ñ‚", "Про\u{FFFD}то тек\u{FFFD}т", 2),
        ("SzÃ©kesfehÃ©rvÃ;12", "Székesfehérv\u{FFFD};12", 1),
    ] {
        let mut cleaner = Cleaner::new(CleanOptions::default());
        assert_eq!(cleaner.clean_all(damaged.as_bytes()).unwrap(), meant);
        assert_eq!(cleaner.count(charwire::ChangeKind::Malformed), lost);
    }
}

#[test]
fn further_histories_are_undone() {
    let swapped =
        String::from_utf16(&Vec::from_iter("Evening on the lake".encode_utf16().map(u16::swap_bytes))).unwrap();
    let twice = misread(&misread("Größere Äpfel für Jörg", "windows-1252", "macintosh"), "UTF-8", "windows-1252");
    for (damaged, meant) in [
        (
            "1,Bjˆrn Berg\n2,Ann Lee\n3,Eva Sch‰fer\n4,Jˆrg Kr‰mer\n",
            "1,Björn Berg\n2,Ann Lee\n3,Eva Schäfer\n4,Jörg Krämer\n",
        ),
        ("jã¼rgen,mã¼ller,kã¶ln", "jürgen,müller,köln"),
        ("7,þÿ\0P\0l\0a\0n\0 \x04\x11,x\n", "7,Plan Б,x\n"),
        ("ÿþP\0l\0a\0n\0", "Plan"),
        (&swapped, "Evening on the lake"),
        (&twice, "Größere Äpfel für Jörg"),
    ] {
        assert_eq!(clean(damaged), meant);
    }
    let kept = clean_with("\u{FEFF}cafÃ© fermÃ©", |options| options.controls = charwire::Controls::Keep);
    assert_eq!(kept, "\u{FEFF}café fermé");
}

#[test]
fn mojibake_behind_escapes_is_written_as_characters() {
    let json = |text| clean_with(text, |options| options.format = Some(charwire::FileFormat::Json));
    assert_eq!(json(r#"["d\u00c3\u00a9j\u00c3\u00a0 vu\n", "caf\u00e9"]"#), r#"["déjà vu\n", "caf\u00e9"]"#);
    assert_eq!(json(r#"["d\\u00c3\\u00a9j"]"#), r#"["d\\u00c3\\u00a9j"]"#);
    assert_eq!(clean(r#"["d\u00c3\u00a9j"]"#), r#"["d\u00c3\u00a9j"]"#);
    assert_eq!(clean_with("d&Atilde;&copy;j&#195;&#160; vu", |options| options.decode_references = true), "déjà vu");
}

#[test]
fn a_whole_file_of_odd_but_sound_text_is_kept() {
    let letters =
        String::from_iter(('À'..='ÿ').chain('А'..='я').map(|letter| format!("{}: '{letter}',\n", letter as u32)));
    let boxes = "┌───┬───┐\n│ab │cd │\n├───┼───┤\n│ef │gh │\n└───┴───┘\n╔══╦══╗\n╚══╩══╝\n";
    let signs = String::from_iter(('∀'..='⋿').map(|sign| format!("r'{sign}', ")));
    for text in [&letters, boxes, &signs] {
        assert_eq!(clean(text), text);
    }
}

#[test]
fn repair_can_be_turned_off() {
    assert_eq!(clean_with("cafÃ© Ëåòíèé äîæäü", |options| options.repair = false), "cafÃ© Ëåòíèé äîæäü");
}

/// The cases of ftfy, with the repair step alone.
#[test]
#[ignore = "needs CHARWIRE_CONFORMANCE"]
fn public_cases_come_out_as_the_manual_says() {
    let (mut damaged, mut repaired, mut sound, mut kept) = (0, 0, 0, 0);
    for file in ["in-the-wild", "known-failures", "language-names", "negative", "synthetic"] {
        let cases = fs::read(support::conformance(&format!("mojibake/{file}.json"))).unwrap();
        for case in serde_json::from_slice::<Vec<Value>>(&cases).unwrap() {
            let (original, meant) =
                (case["original"].as_str().unwrap(), case.get("fixed-encoding").unwrap_or(&case["fixed"]));
            let cleaned = clean_with(original, |options| {
                (options.source, options.controls) = (Some(Encoding::UTF_8), charwire::Controls::Keep);
            });
            if original != meant {
                damaged += 1;
                repaired += usize::from(cleaned == *meant);
            } else {
                sound += 1;
                kept += usize::from(cleaned == original);
            }
        }
    }
    assert_eq!((damaged, sound), (112, 49));
    assert!(repaired >= 105 && kept >= 43, "{repaired} repaired, {kept} kept");
}

#[test]
#[ignore = "needs CHARWIRE_CORPUS"]
fn sound_sentences_of_every_language_are_kept() {
    let (mut lines, mut changed) = (0, 0);
    for file in fs::read_dir(std::path::Path::new(&std::env::var_os("CHARWIRE_CORPUS").unwrap()).join("dev")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for line in text.lines().filter(|line| !line.contains(|char: char| char.is_control() || char == '\u{FEFF}')) {
            lines += 2;
            changed += [line, &line.to_uppercase()].into_iter().filter(|line| clean(line) != *line).count();
        }
    }
    // The corpus comes from the web, and a few of its sentences really are damaged.
    assert!(lines > 50_000 && changed * 1000 < lines, "{changed} of {lines}");
}
