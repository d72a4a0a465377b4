/* Prints digests of many answers, which must be the same on every platform. */
#include "script.h"

static const char *const sentences[] = {
    "Le garçon a déjà fermé la fenêtre du château, près de la forêt.",
    "Příští týden pojedeme na výlet do hor, když nebude pršet.",
    "Летний дождь шёл весь вечер, и дети сидели дома у окна.",
    "Το πλοίο φεύγει αύριο το πρωί από το λιμάνι.",
    "הרכבת יוצאת מחר בבוקר מהתחנה המרכזית",
    "يغادر القطار غدا صباحا من المحطة",
    "พรุ่งนี้รถไฟจะออกจากสถานีตอนเช้า",
    "明日の予定を表示します。雨なら家で本を読みます。",
    "明天早上火车从中央车站出发，请准时到达。",
    "明天早上火車從中央車站出發，請準時到達。",
    "내일 아침에 기차가 중앙역에서 출발합니다.",
};

/* Writes a sentence in an encoding, then detects, decodes and cleans that. */
static void round_trip(script *s, const char *sentence, const char *encoding) {
    char data[1024];
    size_t consumed, len;
    charwire_converter *converter;
    charwire_text *text;
    CHECK_OK(charwire_converter_new("UTF-8", encoding, &converter));
    charwire_status status =
        charwire_converter_convert(converter, sentence, strlen(sentence), data, sizeof data, &consumed, &len);
    charwire_converter_free(converter);
    note_bytes(s, data, len);
    if (note_status(s, status) != CHARWIRE_OK) return;

    charwire_detector_reset(s->detector);
    CHECK_OK(charwire_detector_feed(s->detector, data, len));
    CHECK_OK(charwire_detector_finish(s->detector));
    for (size_t rank = 0; rank < charwire_detector_count(s->detector); rank++) {
        note_string(s, charwire_detector_encoding(s->detector, rank));
        note_string(s, charwire_detector_language(s->detector, rank));
        note_confidence(s, charwire_detector_confidence(s->detector, rank));
    }
    note_text(s, charwire_text_decode(data, len, NULL, CHARWIRE_ON_ERROR_REPLACE, &text), &text, "UTF-8");
    note_text(s, charwire_text_clean(data, len, NULL, &text), &text, "UTF-8");
}

static void print(const char *what, uint64_t digest) {
    printf("%s %08lx%08lx\n", what, (unsigned long)(digest >> 32), (unsigned long)(digest & 0xFFFFFFFF));
}

int main(void) {
    script s = {0};
    const char *encoding;
    CHECK_OK(charwire_detector_new(&s.detector));
    for (size_t index = 0; (encoding = charwire_encoding_at(index)); index++) {
        s.digest = 0;
        for (size_t i = 0; i < COUNT(sentences); i++) round_trip(&s, sentences[i], encoding);
        print(encoding, s.digest);
    }
    charwire_detector_free(s.detector);
    for (uint64_t seed = 1000; seed < 1030; seed++) print("script", run_seeded(seed).digest);
    return 0;
}
