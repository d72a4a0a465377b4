//! What people type to try out an encoding: their special letters, in the order of the alphabet or of the keyboard.
//! Running text never has such words, and without them `äöü` looks more like Cyrillic than like German.
//! Whole alphabets are left out: they are a run of bytes, and so a recital in every code page at once.

const RECITALS: [(&str, &str); 17] = [
    ("cs", "ěščřžýáíéúů áčďéěíňóřšťúůýž"),
    ("da", "æøå"),
    ("de", "äöü äöüß öäü öäüß üöä üäö"),
    ("es", "áéíóú áéíóúñ áéíóúüñ"),
    ("et", "õäöü"),
    ("fi", "åäö äöå"),
    ("fr", "àâçéèêëîïôùûü éèàçù éèêë éàè"),
    ("hr", "čćđšž čćžšđ šđčćž"),
    ("hu", "áéíóöőúüű öüóőúéáűí"),
    ("it", "àèìòù àèéìòù"),
    ("lt", "ąčęėįšųūž"),
    ("lv", "āčēģīķļņšūž"),
    ("pl", "ąćęłńóśźż ęóąśłżźćń"),
    ("ro", "ăâîșț ăîâșț"),
    ("sk", "ľščťžýáíé"),
    ("sv", "åäö"),
    ("tr", "çğıöşü ğüşıöç"),
];

/// The language's recitals, each once and twice over, as when capitals come before small letters.
pub fn of(tag: &str) -> impl Iterator<Item = String> {
    let words = RECITALS.iter().filter(move |(language, _)| *language == tag).flat_map(|(_, words)| words.split(' '));
    words.flat_map(|word| [word.to_owned(), word.repeat(2)])
}
