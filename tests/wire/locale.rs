use crate::named;
use charwire::Encoding;

/// Windows' ANSI code page of each locale, as Wine 8.0 has them, with regions only where they change it. 0 is none.
const WINDOWS: &[(u32, &str)] = &[
    (0, "am bn bo ff-Adlm gu hi iu-Cans km kn lo ml mn-Mong mn-Mong-CN mr ne pa sd-Deva si ta te tzm-Tfng"),
    (874, "th"),
    (932, "ja"),
    (936, "zh zh-CN zh-Hans zh-SG zh-CHS"),
    (949, "ko"),
    (950, "zh-Hant zh-Hant-HK zh-Hant-MO zh-Hant-TW zh-HK zh-MO zh-TW zh-CHT"),
    (1250, "bs cs hr hu pl ro sk sl sq sr sr-Latn sr-Latn-RS tk"),
    (1251, "az-Cyrl az-Cyrl-AZ ba be bg bs-Cyrl bs-Cyrl-BA ky mk mn ru sah sr-Cyrl sr-Cyrl-BA sr-Cyrl-ME sr-Cyrl-RS"),
    (1251, "sr-Cyrl-XK tg tt uk uz-Cyrl uz-Cyrl-UZ"),
    (1252, "af arn bin br ca co cy da de dsb en es eu ff fi fil fo fr fuv-NG fy ga gd gl gn gsw ha haw hsb id ig is"),
    (1252, "it iu iu-Latn jv kl kr la lb moh ms nb nl nn no nso oc pt qu quc qut quz rm rw se sma smj smn sms sv sw"),
    (1252, "swc-CD tn tzm tzm-Latn wa wo xh yo zu"),
    (1253, "el"),
    (1254, "az tr uz uz-Latn"),
    (1255, "he"),
    (1256, "ar ckb fa ku ku-Arab ku-Arab-IQ pa-Arab pa-Arab-PK prs sd sd-Arab ug ur"),
    (1257, "et lt lv"),
    (1258, "vi"),
];

#[test]
fn a_locale_has_the_page_that_windows_gives_it() {
    for (page, locale) in WINDOWS.iter().flat_map(|&(page, locales)| locales.split(' ').map(move |it| (page, it))) {
        let expected = match (page, locale) {
            (0, _) => None,
            // Everywhere else, the bare tags mean the other script.
            (_, "ku") => Some(named("windows-1254")),
            (_, "sr") => Some(named("windows-1251")),
            // Windows' page lacks six of its letters.
            (_, "tg") => Some(named("KOI8-T")),
            (950, _) if locale.ends_with("HK") || locale.ends_with("MO") => Some(Encoding::BIG5_HKSCS),
            (936, _) => Some(Encoding::GB18030),
            (949, _) => Some(Encoding::EUC_KR),
            _ => Some(named(&format!("cp{page}"))),
        };
        assert_eq!(Encoding::for_locale(locale), expected, "{locale}");
    }
}

#[test]
fn a_unix_locale_tells_the_script_by_its_region_or_modifier() {
    for (locale, name) in [
        ("ku_TR.UTF-8", "windows-1254"),
        ("az_IR", "windows-1256"),
        ("pa_PK", "windows-1256"),
        ("uz_UZ.UTF-8@cyrillic", "windows-1251"),
        ("zh_CN.EUC-TW", "GB18030"),
        ("zh-CN-x-tw", "GB18030"),
        ("hy_AM", "ARMSCII-8"),
        ("ka_GE", "Georgian-PS"),
    ] {
        assert_eq!(Encoding::for_locale(locale), Some(named(name)), "{locale}");
    }
}
