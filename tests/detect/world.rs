//! Rare pages, languages that the model lacks, and pages that it lacks. The texts are made up, and model-labelled.

use super::support::seeded;
use super::{assert_read_right, detect, encode};
use charwire::Hints;
use proptest::prelude::*;

const POLISH: &str = "Żółty pociąg do Łodzi odjeżdża o piątej, więc proszę się śpieszyć i nie zgubić biletów.";
const RUSSIAN: &str = "Городская библиотека будет закрыта на ремонт до конца месяца, книги можно вернуть позже.";
const CZECH: &str =
    "Příští týden bude knihovna zavřená, protože se opravuje střecha. Čtenáři mohou vrátit knížky později.";

#[test]
fn rare_pages_and_unusual_pairs_read_right() {
    for (text, encoding) in [
        ("Yarın sabah erkenden yola çıkacağız, çünkü İstanbul'da önemli bir işimiz var.", "ISO-8859-3"),
        (POLISH, "ISO-8859-13"),
        (POLISH, "ISO-8859-16"),
        ("Knjižnica bo zaprta še cel teden, ker čistijo skladišče in črpajo vodo iz kleti.", "ISO-8859-16"),
        ("Mae'r dŵr yn oer iawn yn y tŷ, meddai'r gŵr wrth ei wraig ar ôl swper.", "ISO-8859-14"),
        ("Бібліотека буде зачинена до кінця місяця, її працівники є у відпустці.", "CP1125"),
        ("Библиотеката ще бъде затворена до края на месеца заради ремонт на покрива.", "MIK"),
        ("Китобхона то охири моҳ баста аст, зеро боми онро таъмир мекунанд ва ҷойи кор нест.", "KOI8-T"),
        ("Die Bücherei bleibt wegen größerer Schäden am Gebäude für längere Zeit geschlossen.", "hp-roman8"),
        ("Thư viện sẽ đóng cửa đến cuối tháng để sửa chữa mái nhà.", "TCVN"),
        ("Thư viện sẽ đóng cửa đến cuối tháng để sửa chữa mái nhà.", "VISCII"),
        ("Գրադարանը փակ կլինի մինչեւ ամսվա վերջ", "ARMSCII-8"),
        ("ბიბლიოთეკა თვის ბოლომდე დაკეტილი იქნება", "Georgian-PS"),
        ("הספרייה העירונית סגורה היום לפי § 3 בתקנון. © העירייה ± 1", "CP856"),
        ("הספרייה העירונית סגורה היום בגלל שיפוצים בגג", "IBM424"),
        ("Η βιβλιοθήκη θα είναι κλειστή μέχρι το τέλος του μήνα", "IBM875"),
        ("Müller & Söhne, Straße 5, Köln. Die Rechnung über 100 Stück ist fällig", "IBM273"),
        ("000001Søren Kjærgård      Nørrevænget 12      Brøndby     ", "IBM277"),
        ("Kirjasto on suljettu tänään, koska kattoa korjataan myös yöllä", "IBM278"),
        ("000001Begoña Muñoz        Calle de la Peña 12 Logroño     ", "IBM284"),
        ("La bibliothèque sera fermée jusqu'à la fin de l'été, entrée 3 €", "IBM01147"),
        ("Qué buena idea! Vamos todos a la playa después de comer.", "IBM284"),
        ("Die Rechnung über 120 € für die Möbel ist fällig", "IBM00858"),
        ("x = a[i] + b[j];", "IBM037"),
        (POLISH, "IBM870"),
        (RUSSIAN, "IBM1025"),
        (RUSSIAN, "Shift_JIS"),
        (RUSSIAN, "GB18030"),
        ("La bibliothèque sera fermée jusqu'à la fin de l'été.", "windows-1256"),
        ("Спасибо за подарок 🎁 очень приятно", "CESU-8"),
        ("🎁", "CESU-8"),
        ("昨日は北海道の市場で𩸽を買って、家で焼いて食べました。", "EUC-JIS-2004"),
        ("明日の会議の資料は㉑番の棚にあります。確認してください。", "Shift_JIS-2004"),
    ] {
        assert_read_right(text, encoding);
    }
}

#[test]
fn small_and_untaught_languages_read_right_in_their_usual_page() {
    for (text, encoding) in [
        (
            "Emañ ar vugale o c'hoari er porzh, ha me a zo o klask kompren penaos ober krampouezh gwelloc'h bremañ.",
            "windows-1252",
        ),
        ("De bern boartsje bûten yn 'e tún, wylst wy ús ôffreegje wêr't de kaai lei.", "windows-1252"),
        ("Ez îro diçim bajêr û ji xwişka xwe re pirtûkeke nû dikirim.", "windows-1254"),
        ("Bókasavnið er stongt í dag, tí at takið skal umvælast áðrenn veturin kemur til Føroya.", "windows-1252"),
        ("D'Bibliothéik ass haut zou, well den Daach gefléckt gëtt an et kee Stroum méi gëtt.", "windows-1252"),
        ("Kitaphana şu gün ýapyk, sebäbi onuň üçegi abatlanýar we işgärler öýde.", "windows-1250"),
    ] {
        assert_read_right(text, encoding);
    }
}

#[test]
fn further_languages_are_named() {
    for (text, tag) in [
        ("Kitabxana ayın sonuna qədər təmir üçün bağlı olacaq.", "az"),
        ("Serret e vo al levraoueg betek fin ar miz abalamour d'al labourioù.", "br"),
        ("Maktaba itafungwa hadi mwisho wa mwezi kwa sababu ya matengenezo.", "sw"),
        ("Sarado ang aklatan hanggang sa katapusan ng buwan dahil sa mga pagkukumpuni.", "tl"),
        ("Номын сан энэ сарын сүүл хүртэл засварын улмаас хаалттай байна.", "mn"),
        ("Գրադարանը փակ կլինի մինչև ամսվա վերջ", "hy"),
        ("ಗ್ರಂಥಾಲಯವು ಇಂದು ಮುಚ್ಚಿದೆ", "kn"),
        ("ቤተ መጻሕፍቱ ዛሬ ዝግ ነው", "am"),
        ("ਲਾਇਬ੍ਰੇਰੀ ਅੱਜ ਬੰਦ ਹੈ", "pa"),
    ] {
        assert_eq!(detect(text.as_bytes(), &Hints::default()).candidates().next().unwrap().language, Some(tag));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_page_that_nobody_has_gives_a_low_confidence(page in Just((0x80..=0xFF).collect::<Vec<u8>>()).prop_shuffle()) {
        for (text, encoding) in [(RUSSIAN, "windows-1251"), (&[CZECH, POLISH].join(" "), "windows-1250")] {
            let shuffled = |byte: u8| if byte.is_ascii() { byte } else { page[usize::from(byte - 0x80)] };
            let bytes: Vec<u8> = encode(text, encoding).into_iter().map(shuffled).collect();
            let best = detect(&bytes, &Hints::default()).candidates().next().unwrap();
            prop_assert!(best.confidence < 0.5, "{best:?}");
        }
    }
}
