/*
 * charwire: detects, converts and cleans text from outside. MIT OR Apache-2.0.
 * Generated from src/ffi by `CHARWIRE_UPDATE=1 cargo test --test header`.
 *
 * Rules for every function
 *
 * - Data is a pointer and a size; (NULL, 0) is valid. Names, labels and language tags are NUL-terminated. Any other
 *   NULL is CHARWIRE_ERROR_INVALID_ARGUMENT unless the function allows it; a getter then answers 0 or NULL. The
 *   caller's input is never kept.
 * - A `_new` function sets *out to a handle, or to NULL on failure. `_free(NULL)` does nothing. `_reset` makes a
 *   handle as new and keeps its options.
 * - Encoding names and language tags that the library returns are static: never free them. Text that it allocates is
 *   a charwire_text or a charwire_column.
 * - Whatever may detect takes a charwire_hints, and copies it. NULL means no hints.
 * - Results depend neither on how the input was cut into chunks nor on the CPU. A `_flush` decides early, so its place
 *   can matter.
 * - A confidence is a probability. Under 0.9, treat the answer as doubtful.
 * - There is no init call, locale, environment variable, data file or thread. A handle serves one thread at a time;
 *   separate handles share nothing that changes.
 * - The library never prints. Bad input, misuse that it can see and lack of memory give a status. It can abort only in
 *   a process whose last memory another thread takes during a call on a host name, or that has none for a new thread.
 *
 * Streaming calls
 *
 * - They always set *consumed and *written, also with an error, and make progress with one byte of room or more.
 *   They may use all of dst as scratch space. src and dst must not overlap.
 * - CHARWIRE_OK: all input was taken (if it ends inside a character, the handle keeps those bytes)
 *   and nothing more can be written yet.
 * - CHARWIRE_OUTPUT_FULL: take the output and repeat the call with the rest of the input; `_flush` and `_finish` too.
 * - A data error (malformed, truncated or unmappable) comes once all output before it is delivered.
 *   *consumed is past it, a getter gives its place in the stream, and calling again goes on from there.
 * - Input after `_finish` is CHARWIRE_ERROR_WRONG_STATE.
 *
 * Text on the wire: headers, file names, percent-encoding, forms, URLs and hosts
 *
 * - Each `_decode` takes bytes from outside and gives valid UTF-8; the text's getters say whether a guess or a
 *   replacement was involved. Its `encoding`, which may be NULL, is that of whatever has no label of its own, such as
 *   the encoding of the page that a form was on. A label counts unless the bytes rule it out.
 * - Each `_encode` takes UTF-8 and gives ASCII that cannot break out of its place. Its `encoding` is the one under the
 *   escapes; NULL is UTF-8.
 * - Decoders take CHARWIRE_READ_* flags, encoders CHARWIRE_WRITE_*, and pass over those that do not concern them.
 *
 * Frozen in all 1.x releases: signatures, constants, ownership, and what each encoding name means.
 * Not frozen: guesses, confidences, message texts, the Unicode version.
 */

#ifndef CHARWIRE_H
#define CHARWIRE_H

#include <stddef.h>
#include <stdint.h>

#define CHARWIRE_VERSION "1.2.0"
#define CHARWIRE_VERSION_MAJOR 1
#define CHARWIRE_VERSION_MINOR 2
#define CHARWIRE_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

/** glibc's iconv_open. */
#define CHARWIRE_RUNTIME_ICONV 0

/** Python's codecs. */
#define CHARWIRE_RUNTIME_PYTHON 1

/** Java's Charset.forName, with the JDK's extended charsets. */
#define CHARWIRE_RUNTIME_JAVA 2

/** ICU's ucnv_open. */
#define CHARWIRE_RUNTIME_ICU 3

/** The Encoding Standard, as in TextDecoder and a page's charset. */
#define CHARWIRE_RUNTIME_BROWSER 4

/** PostgreSQL's client_encoding, COPY and convert_from. */
#define CHARWIRE_RUNTIME_POSTGRESQL 5

/** Windows, where the name is a code page's number. */
#define CHARWIRE_RUNTIME_WINDOWS 6

/** MySQL's CHARACTER SET. Since 1.2. */
#define CHARWIRE_RUNTIME_MYSQL 7

/** Ruby's Encoding. Since 1.2. */
#define CHARWIRE_RUNTIME_RUBY 8

/** Report bad input, or a character that the target lacks, with its status and place. The default. */
#define CHARWIRE_ON_ERROR_STOP 0

/** Write U+FFFD in its place, or '?' if the target lacks that. */
#define CHARWIRE_ON_ERROR_REPLACE 1

/** Leave it out. */
#define CHARWIRE_ON_ERROR_SKIP 2

/** Write a character that the target lacks as "&#x5D0;". Bad input is replaced by U+FFFD, escaped if need be. */
#define CHARWIRE_ON_ERROR_ESCAPE 3

/** Pass a Unicode source's leading BOM on as the character U+FEFF. By default it is dropped. */
#define CHARWIRE_BOM_KEEP 1

/** Start the output with one BOM if the target is a form of Unicode. Plain UTF-16 and UTF-32 always have one. */
#define CHARWIRE_BOM_WRITE 2

/** Remove all controls other than tab, CR and LF, an escape sequence as a whole, and remove BOMs. */
#define CHARWIRE_CONTROLS_DROP 0

/** Keep controls and BOMs. */
#define CHARWIRE_CONTROLS_KEEP 1

/** Turn each control or escape sequence into a space, and remove BOMs. */
#define CHARWIRE_CONTROLS_SPACE 2

/**
 * Remove stray controls and BOMs. Keep separators of fields and records, form feeds, vertical tabs, overstriking and
 * escape sequences. The default. Since 1.2.
 */
#define CHARWIRE_CONTROLS_STRAY 3

/** Do not normalize. The default. */
#define CHARWIRE_NORMALIZE_NONE 0

#define CHARWIRE_NORMALIZE_NFC 1

#define CHARWIRE_NORMALIZE_NFKC 2

/** Leave line ends as they are. The default. */
#define CHARWIRE_LINE_ENDS_KEEP 0

#define CHARWIRE_LINE_ENDS_LF 1

#define CHARWIRE_LINE_ENDS_CRLF 2

/** Write all that the target has. The default. */
#define CHARWIRE_REPERTOIRE_UNICODE 0

/** Write ASCII, with the nearest spelling for other characters. */
#define CHARWIRE_REPERTOIRE_ASCII 1

/** Write ASCII, with references such as "&#x65E5;" for other characters. */
#define CHARWIRE_REPERTOIRE_ENTITIES 2

/** Plain text. The default. */
#define CHARWIRE_FORMAT_TEXT 0

#define CHARWIRE_FORMAT_CSV 1

#define CHARWIRE_FORMAT_TSV 2

#define CHARWIRE_FORMAT_XML 3

#define CHARWIRE_FORMAT_JSON 4

/** A run of characters was not in UTF-8. A stream that is all UTF-16, UTF-32 or EBCDIC is one such change, without text. */
#define CHARWIRE_CHANGE_DECODED 0

/** Bytes could not be decoded. */
#define CHARWIRE_CHANGE_MALFORMED 1

/** A run of mojibake was repaired. */
#define CHARWIRE_CHANGE_REPAIRED 2

/** A control character was dropped or became a space. */
#define CHARWIRE_CHANGE_CONTROL 3

/** A BOM was dropped. */
#define CHARWIRE_CHANGE_BOM 4

/** An HTML character reference was decoded. */
#define CHARWIRE_CHANGE_REFERENCE 5

/** A character and its marks were normalized. */
#define CHARWIRE_CHANGE_NORMALIZED 6

/** A line end became the kind asked for. */
#define CHARWIRE_CHANGE_LINE_END 7

/** One of the caller's substitutions applied. */
#define CHARWIRE_CHANGE_MAPPED 8

/** A character was spelled in ASCII, or in the characters of the target. */
#define CHARWIRE_CHANGE_FOLDED 9

/** A character had no substitute. */
#define CHARWIRE_CHANGE_NO_SUBSTITUTE 10

/** The result of another change was escaped or avoided, to keep the file's syntax. */
#define CHARWIRE_CHANGE_ESCAPED 11

/**
 * Other changes made a key of JSON the same as an earlier one of its object. It stays, and is the text before and after.
 * Since 1.1.
 */
#define CHARWIRE_CHANGE_DUPLICATE_KEY 12

/**
 * Follow labels and `encoding` whatever the bytes say, and hold host names to all the rules of UTS #46. An unknown label
 * is then CHARWIRE_ERROR_UNKNOWN_ENCODING; otherwise it is passed over and counted by charwire_text_replaced.
 */
#define CHARWIRE_READ_STRICT 1

/** Replace malformed input by U+FFFD and count it, where it would be an error. */
#define CHARWIRE_READ_REPLACE 2

/** Leave CR, LF and NUL in a header or file name, where each would become a space and count as replaced. */
#define CHARWIRE_READ_KEEP_BREAKS 4

/**
 * Make a file name safe to create in a folder: no folders, controls, reserved characters or device names, and at most
 * 255 bytes. It is empty if nothing is left.
 */
#define CHARWIRE_READ_BASE_NAME 8

/** Undo "&#26085;" in forms, file names and percent-encoded text, unless it stands for ASCII. */
#define CHARWIRE_READ_REFERENCES 16

/** Undo "%u65E5" in forms and percent-encoded text. */
#define CHARWIRE_READ_PERCENT_U 32

/** Read "+" as a space in percent-encoded text, as a form always does. */
#define CHARWIRE_READ_PLUS 64

/**
 * Read a body, header or file name by the rules of mail: Content-Type is read as by charwire_mail_charset, UTF-7
 * counts, comments are no part of a file name, and an unknown charset is CHARWIRE_ERROR_UNKNOWN_ENCODING
 * unless CHARWIRE_READ_REPLACE is set. Since 1.1.
 */
#define CHARWIRE_READ_MAIL 128

/** Read a header of addresses: a name that was encoded comes back in quotes if it has punctuation. Since 1.1. */
#define CHARWIRE_READ_PHRASE 256

/** Hold host names to all the rules of UTS #46. */
#define CHARWIRE_WRITE_STRICT 65536

/** In forms, URLs and percent-encoded text, write what the encoding lacks as "&#26085;", as browsers do. */
#define CHARWIRE_WRITE_REFERENCES 131072

/** Fold a header into lines for mail, with CR LF and a space. The first leaves 24 columns for "Name: ". */
#define CHARWIRE_WRITE_FOLD 262144

/** Make a header fit for a name in an address, by encoding punctuation too. */
#define CHARWIRE_WRITE_PHRASE 524288

/** Offer a file as "inline", not as an "attachment". */
#define CHARWIRE_WRITE_INLINE 1048576

/**
 * Write a file name for mail: as `filename*` alone, since mail readers would prefer an ASCII `filename` beside it. With
 * CHARWIRE_WRITE_FOLD a long one is split into lines. Since 1.1.
 */
#define CHARWIRE_WRITE_MAIL 2097152

/** One segment, name or value: letters, digits and -._~ stay as they are. */
#define CHARWIRE_PART_COMPONENT 0

/** A whole path: / stays too. */
#define CHARWIRE_PART_PATH 1

/** A whole query: all punctuation stays but "#%'<>. */
#define CHARWIRE_PART_QUERY 2

/** A name or value of a form: letters, digits and *-._ stay, and a space is +. */
#define CHARWIRE_PART_FORM 3

/** The host name is shown in Unicode, or is plain ASCII. Later releases may add to the reasons below. */
#define CHARWIRE_HOST_SAFE 0

/** Its Punycode does not decode to a valid name. */
#define CHARWIRE_HOST_INVALID 1

/** A label mixes scripts that no language mixes. */
#define CHARWIRE_HOST_MIXED_SCRIPTS 2

/** A label looks like one in ASCII. */
#define CHARWIRE_HOST_LOOK_ALIKE 3

/** It has a symbol, an invisible or obsolete character, or a mark that cannot be seen. */
#define CHARWIRE_HOST_UNUSUAL_CHARACTER 4

/** The hints have languages, and none of them is written in its script. */
#define CHARWIRE_HOST_UNFAMILIAR_SCRIPT 5

/** Bytes of UTF-8. */
#define CHARWIRE_UNIT_BYTES 0

/** Unicode code points. */
#define CHARWIRE_UNIT_CODE_POINTS 1

/** Code units of UTF-16, as Java, JavaScript and Windows count. */
#define CHARWIRE_UNIT_UTF16 2

/** Extended grapheme clusters: what a reader takes for one character. */
#define CHARWIRE_UNIT_CLUSTERS 3

/** U+30C4, for every character, with spaces between. */
#define CHARWIRE_ESCAPE_CODE_POINT 0

/** A backslash, u and four hex digits, with surrogate pairs: fit for a string in JSON or JavaScript. */
#define CHARWIRE_ESCAPE_BACKSLASH 1

/** &#x30C4; which is fit for text or a quoted attribute in HTML. */
#define CHARWIRE_ESCAPE_REFERENCE 2

/**
 * Cleans a dirty feed in bounded memory. By default it decodes UTF-8 mixed with any legacy encoding, repairs mojibake,
 * drops stray controls and BOMs, and changes other valid UTF-8 only where it is far likelier to be mojibake.
 *
 * Options are set before the first input or after a reset; later that is CHARWIRE_ERROR_WRONG_STATE.
 */
typedef struct charwire_cleaner charwire_cleaner;

/**
 * The cleaned values of a database column, the names in an archive, or other strings from one source. Since 1.2.
 *
 * Each getter takes the index of a value, and gives NULL or 0 past the last.
 */
typedef struct charwire_column charwire_column;

/** Converts a stream from one encoding to another, in bounded memory. */
typedef struct charwire_converter charwire_converter;

/** Names the encoding and language of unknown bytes, in bounded memory. It can be asked at any time. */
typedef struct charwire_detector charwire_detector;

/**
 * What the caller knows about its input, for whatever may detect. A label, languages and a fallback tip the balance;
 * the bytes can overrule them. Hints that nobody changes may serve many threads at once.
 */
typedef struct charwire_hints charwire_hints;

/**
 * Output that the library allocates, and how it came about.
 *
 * A function that makes one sets *out also when it fails: to an empty text that has the error's offset and message,
 * or to NULL if there is no memory even for that. So free *out whatever the status.
 */
typedef struct charwire_text charwire_text;

/** `CHARWIRE_OK`, `CHARWIRE_OUTPUT_FULL` or a `CHARWIRE_ERROR_*`. Later releases may add errors. */
typedef int32_t charwire_status;

/** What sort of input the detector was given: one of CHARWIRE_KIND_*. */
typedef int32_t charwire_kind;

/** What decided the encoding of a text: one of CHARWIRE_BASIS_*. */
typedef int32_t charwire_basis;

/**
 * Told of one change: a `CHARWIRE_CHANGE_*` (later releases may add kinds), its line from 1, and its offset in the
 * input. `before` is the input's own bytes for DECODED and MALFORMED, and otherwise UTF-8, as `after` is. Neither ends
 * in a NUL or outlives the call. It must return normally, and must not use the cleaner.
 */
typedef void (*charwire_change_callback)(void *context,
                                         int32_t kind,
                                         uint64_t line,
                                         uint64_t offset,
                                         const char *before,
                                         size_t before_len,
                                         const char *after,
                                         size_t after_len);

/**
 * Told what a run of mojibake was: the names of the encoding that the text was in, and of the one that something read
 * it as. The line and offset are those of its CHARWIRE_CHANGE_REPAIRED. It must return normally, and must not use the
 * cleaner. Since 1.1.
 */
typedef void (*charwire_accident_callback)(void *context,
                                           uint64_t line,
                                           uint64_t offset,
                                           const char *was,
                                           const char *read_as);

/**
 * Told of a run of characters that was decoded or repaired: the encoding that its text was in, and the probability that
 * it now reads right. The line and offset are those of its change. It must return normally, and must not use the
 * cleaner. Since 1.2.
 */
typedef void (*charwire_run_callback)(void *context,
                                      uint64_t line,
                                      uint64_t offset,
                                      const char *encoding,
                                      double confidence);

/**
 * A conversion with the contract of POSIX's iconv(3). charwire/iconv.h gives these functions the standard names.
 *
 * They are apart from the rules above: they set errno, the target comes first, and a name means what it does to glibc,
 * so SHIFT_JIS is not CP932 and the holes of CP1252 are errors. A name that only charwire knows opens too. Since 1.1.
 */
typedef void *charwire_iconv_t;

/** Success. */
#define CHARWIRE_OK 0

/** The output buffer is full. Take what was written and repeat the call with the rest of the input. */
#define CHARWIRE_OUTPUT_FULL 1

/** The input breaks the rules of its encoding or syntax. */
#define CHARWIRE_ERROR_MALFORMED 2

/** The input ends inside a character. */
#define CHARWIRE_ERROR_TRUNCATED 3

/** The target cannot hold a character of the input. */
#define CHARWIRE_ERROR_UNMAPPABLE 4

/** No encoding has that name. */
#define CHARWIRE_ERROR_UNKNOWN_ENCODING 5

/** A required pointer is NULL, buffers overlap, or a constant or flag is unknown. */
#define CHARWIRE_ERROR_INVALID_ARGUMENT 6

/** The call does not fit the handle's state, such as input after `_finish`. */
#define CHARWIRE_ERROR_WRONG_STATE 7

/** An allocation failed. */
#define CHARWIRE_ERROR_OUT_OF_MEMORY 8

/** The input is past a limit that the function states. */
#define CHARWIRE_ERROR_TOO_LARGE 9

/** The input is binary data, so there is no encoding to detect. */
#define CHARWIRE_ERROR_NOT_TEXT 10

/** A bug in charwire was caught. The handle answers with this until it is reset. */
#define CHARWIRE_ERROR_INTERNAL 11

/** No bytes, and so no candidates. */
#define CHARWIRE_KIND_EMPTY 0

/** ASCII alone. */
#define CHARWIRE_KIND_ASCII 1

/** UTF-8, UTF-16 or UTF-32. */
#define CHARWIRE_KIND_UNICODE 2

/** A single-byte extension of ASCII, with bytes 80 to 9F unused. */
#define CHARWIRE_KIND_ISO_8859 3

/** A single-byte extension of ASCII, with bytes 80 to 9F in use. */
#define CHARWIRE_KIND_EXTENDED 4

/** Any other legacy encoding: multi-byte, shifting or EBCDIC. */
#define CHARWIRE_KIND_LEGACY 5

/**
 * More than one encoding: UTF-8 and legacy bytes, two legacy encodings, or UTF-16 and 8-bit text. The candidates are
 * for one part; a charwire_cleaner reads each part in its own, unless the input starts as UTF-16.
 */
#define CHARWIRE_KIND_MIXED 6

/** Not text, and so no candidates. */
#define CHARWIRE_KIND_BINARY 7

/** Nothing was left to decide: the caller named the encoding, or the input is ASCII. */
#define CHARWIRE_BASIS_GIVEN 0

/** A byte order mark. */
#define CHARWIRE_BASIS_BOM 1

/** A label that came with the input, as in a header. */
#define CHARWIRE_BASIS_LABEL 2

/** A declaration inside the document. */
#define CHARWIRE_BASIS_DECLARATION 3

/** The bytes themselves: a guess. */
#define CHARWIRE_BASIS_DETECTION 4

/** The fallback of the hints, because nothing else told. */
#define CHARWIRE_BASIS_FALLBACK 5

/** A static English description of a status; never NULL. */
const char *charwire_status_message(charwire_status status);

/** The version of the library in use, as "MAJOR.MINOR.PATCH". `CHARWIRE_VERSION` is that of the header. */
const char *charwire_version(void);

/**
 * The canonical name of each supported encoding, for an index from 0 up; NULL past the last. A later release may
 * number them differently.
 */
const char *charwire_encoding_at(size_t index);

/** Each other name of an encoding, for an index from 0 up; NULL past the last, or if the encoding is unknown. */
const char *charwire_encoding_alias(const char *name, size_t index);

/**
 * The canonical name for any name of an encoding, or NULL if it is unknown. Case, '-', '_' and spaces do not count.
 *
 * A name is exact: ISO-8859-1 has C1 controls and US-ASCII refuses high bytes. A CJK name also reads its
 * extensions: GB2312 and GBK read as GB18030, EUC-KR as CP949 and Big5 as Big5-HKSCS, but each writes only its own set.
 * Shift_JIS is code page 932.
 */
const char *charwire_encoding_for_name(const char *name);

/**
 * The name of the encoding that a label from the wire means on the web, or NULL: "iso-8859-1" gives "windows-1252".
 * A label that the web lacks or blocks means what the name means, except that UTF-7, which can hide markup, gives NULL.
 */
const char *charwire_encoding_for_label(const char *label);

/**
 * The name of the usual legacy encoding of a locale or language tag, or NULL if it has none: "ko" and "ko_KR.UTF-8"
 * give "EUC-KR".
 */
const char *charwire_encoding_for_locale(const char *locale);

/** The name under which glibc's iconv reads an encoding the same way ("CP932" for Shift_JIS), or NULL if there is none. */
const char *charwire_encoding_iconv_name(const char *name);

/**
 * The name under which a `CHARWIRE_RUNTIME_*` reads an encoding the same way: for Shift_JIS, "cp932" in Python and
 * "windows-31j" in Java. NULL if there is none, or the name or the runtime is unknown. Every answer opens in charwire,
 * though MySQL's latin1, ucs2, utf16 and utf32 mean something else there. Since 1.1.
 */
const char *charwire_encoding_name_in(const char *name, int32_t runtime);

/** Makes hints that say nothing yet. */
charwire_status charwire_hints_new(charwire_hints **out);

/**
 * Sets the label that came with the input, in its web meaning: "iso-8859-1" is windows-1252. NULL or "" clears it. So
 * does an unknown label, which is CHARWIRE_ERROR_UNKNOWN_ENCODING.
 */
charwire_status charwire_hints_set_declared(charwire_hints *hints, const char *label);

/**
 * Sets the languages to expect, as a locale ("ko_KR") or an Accept-Language value ("de-CH, fr;q=0.8") of at most 4096
 * bytes. Languages that the detector lacks are passed over. NULL or "" clears them, and so does a refused list.
 */
charwire_status charwire_hints_set_languages(charwire_hints *hints, const char *languages);

/**
 * Adds an encoding to those that may be answered. Until the first call, all may. ASCII input is then answered with an
 * allowed encoding that reads it.
 */
charwire_status charwire_hints_allow(charwire_hints *hints, const char *encoding);

/** Rules an encoding out, even an allowed one. */
charwire_status charwire_hints_exclude(charwire_hints *hints, const char *encoding);

/** Sets the encoding to prefer when the bytes do not tell, and to convert binary input from. NULL clears it. */
charwire_status charwire_hints_set_fallback(charwire_hints *hints, const char *encoding);

/** Examines only the first `bytes` of the input. 0 lifts the limit. */
charwire_status charwire_hints_set_limit(charwire_hints *hints, uint64_t bytes);

void charwire_hints_free(charwire_hints *hints);

/** Makes a detector. No later call on it allocates, except charwire_detector_explain. */
charwire_status charwire_detector_new(charwire_detector **out);

/** Replaces the hints, at any time. A limit cannot take back input that was fed before it. */
charwire_status charwire_detector_set_hints(charwire_detector *detector, const charwire_hints *hints);

/** Takes the next chunk of the input. */
charwire_status charwire_detector_feed(charwire_detector *detector, const void *data, size_t len);

/** Ends the input. Until then it counts as a prefix, which may stop inside a character. */
charwire_status charwire_detector_finish(charwire_detector *detector);

/**
 * The number of candidates. Each is one distinct reading of the bytes; rank 0 is the best. There is none for empty or
 * binary input, or when the hints permit no encoding.
 */
size_t charwire_detector_count(charwire_detector *detector);

/** The most used of the encodings that give this reading, by a name that the converter opens. NULL past the last rank. */
const char *charwire_detector_encoding(charwire_detector *detector, size_t rank);

/** The reading's language as a BCP 47 tag, such as "fr" or "zh-Hans". NULL if it is not language, or past the last rank. */
const char *charwire_detector_language(charwire_detector *detector, size_t rank);

/** The probability, from 0 to 1, that the text reads right in this candidate's encoding. 0 past the last rank. */
double charwire_detector_confidence(charwire_detector *detector, size_t rank);

/** Sets *kind to the sort of input that the detector has seen. */
charwire_status charwire_detector_kind(charwire_detector *detector, charwire_kind *kind);

/** 1 if the input starts with the best candidate's byte order mark, or with that of UTF-8 whatever follows; else 0. */
int32_t charwire_detector_has_bom(charwire_detector *detector);

/** Forgets the input and keeps the hints. */
void charwire_detector_reset(charwire_detector *detector);

void charwire_detector_free(charwire_detector *detector);

/** Makes a converter between two encodings, named as for charwire_encoding_for_name. It allocates nothing afterwards. */
charwire_status charwire_converter_new(const char *from, const char *to, charwire_converter **out);

/**
 * Makes a converter that detects its source; charwire_converter_source tells what it chose. It holds back up to 128 KiB,
 * so `_finish` may report any data error. Detection goes on while the input is ASCII or in doubt, and among single-byte
 * encodings. Binary input is CHARWIRE_ERROR_NOT_TEXT until `_reset`, unless the hints have a fallback.
 */
charwire_status charwire_converter_new_auto(const charwire_hints *hints,
                                            const char *to,
                                            charwire_converter **out);

/**
 * Sets what happens from here on to malformed or cut input and to characters that the target lacks: a
 * `CHARWIRE_ON_ERROR_*`.
 */
charwire_status charwire_converter_set_on_error(charwire_converter *converter, int32_t policy);

/** Sets what happens to BOMs at the start of a stream: any of the `CHARWIRE_BOM_*` flags, or 0. */
charwire_status charwire_converter_set_bom(charwire_converter *converter, uint32_t flags);

/**
 * Converts the next part of the input; see "Streaming calls" above. The data errors are CHARWIRE_ERROR_MALFORMED and
 * CHARWIRE_ERROR_UNMAPPABLE.
 */
charwire_status charwire_converter_convert(charwire_converter *converter,
                                           const void *src,
                                           size_t src_len,
                                           void *dst,
                                           size_t dst_cap,
                                           size_t *consumed,
                                           size_t *written);

/**
 * Ends the input: writes what waits, returns the target to its first state, and reports a cut character as
 * CHARWIRE_ERROR_TRUNCATED. The output is complete once this returns CHARWIRE_OK.
 */
charwire_status charwire_converter_finish(charwire_converter *converter, void *dst, size_t dst_cap, size_t *written);

/** Where the bytes of the last data error start, counted from the start of the input stream. */
uint64_t charwire_converter_error_offset(charwire_converter *converter);

/** How many bytes of input the last data error covers; 0 if there was none. */
uint64_t charwire_converter_error_length(charwire_converter *converter);

/** How many characters and bad sequences of this stream were replaced. */
uint64_t charwire_converter_replaced(charwire_converter *converter);

/** How many characters and bad sequences of this stream were skipped. */
uint64_t charwire_converter_skipped(charwire_converter *converter);

/** How many characters of this stream were escaped. */
uint64_t charwire_converter_escaped(charwire_converter *converter);

/** The canonical name of the encoding that it reads. NULL while a converter that detects has not chosen yet. */
const char *charwire_converter_source(charwire_converter *converter);

/** Starts a new stream with the same encodings and options. */
void charwire_converter_reset(charwire_converter *converter);

/** Frees a converter. */
void charwire_converter_free(charwire_converter *converter);

/**
 * Makes a converter that detects decide on the input so far and write it. Call it when a socket or a pipe has gone quiet.
 * The stream goes on, and later input may still change the choice. Only what may be the start of a character stays
 * behind. Repeat the call after CHARWIRE_OUTPUT_FULL or a data error. Any other converter holds nothing back, so the call
 * does no harm there. Since 1.2.
 */
charwire_status charwire_converter_flush(charwire_converter *converter,
                                         void *dst,
                                         size_t dst_cap,
                                         size_t *written);

/**
 * The probability, from 0 to 1, that all the output so far reads right; ask after `_finish`. It is 0 if some was written
 * under a choice that later input proved wrong, for binary input, and before the first choice. It is 1 if the source
 * was named. Since 1.1.
 */
double charwire_converter_confidence(charwire_converter *converter);

/**
 * Sets *kind to the sort of input that a converter that detects has taken. After CHARWIRE_KIND_MIXED some of the output
 * is garbled, and a charwire_cleaner would do better. For any other converter it is CHARWIRE_ERROR_WRONG_STATE. Since 1.1.
 */
charwire_status charwire_converter_kind(charwire_converter *converter,
                                        charwire_kind *kind);

/**
 * 1 if a converter that detects has passed on an XML declaration by which a parser would now misread the output, so that
 * it needs charwire_body_rewrite_declaration; else 0. Since 1.1.
 */
int32_t charwire_converter_has_false_declaration(charwire_converter *converter);

/**
 * Detects the encoding of `data` and converts it to UTF-8, without a BOM. Binary data is CHARWIRE_ERROR_NOT_TEXT unless
 * the hints have a fallback.
 */
charwire_status charwire_text_decode(const void *data,
                                     size_t len,
                                     const charwire_hints *hints,
                                     int32_t on_error,
                                     charwire_text **out);

/**
 * Shows a person what sets the candidate of this rank apart, so that an editor can offer the choice. The text is up to
 * five words of the input that the candidates do not all read alike, one a line, as this one reads them. Every rank gets
 * the same words, and a candidate without a rival gets none. The text's encoding and confidence are the candidate's, and
 * its basis is what spoke for it. A rank past the last is CHARWIRE_ERROR_INVALID_ARGUMENT. Since 1.2.
 */
charwire_status charwire_detector_explain(charwire_detector *detector,
                                          size_t rank,
                                          charwire_text **out);

/** The text, with a NUL after it; it may hold others. It lives until the text is freed. Never NULL: no text gives "". */
const char *charwire_text_data(const charwire_text *text);

/** Its length in bytes, without the final NUL. */
size_t charwire_text_length(const charwire_text *text);

/** The encoding that the input was read in, or NULL if the call decoded nothing. After a data error, the one that was tried. */
const char *charwire_text_encoding(const charwire_text *text);

/**
 * The text's language as a BCP 47 tag, such as "fr" or "zh-Hans". NULL if it is not language, if the call failed, or if
 * its output is not UTF-8. It is worked out on each call. Since 1.2.
 */
const char *charwire_text_language(const charwire_text *text);

/** What decided that encoding. */
charwire_basis charwire_text_basis(const charwire_text *text);

/**
 * The probability, from 0 to 1, that the text reads right: 1 where nothing was guessed, the least of its parts if it has
 * several, and 0 if the call failed. Under 0.9 the text is doubtful, so set it aside rather than store it. Since 1.1.
 */
double charwire_text_confidence(const charwire_text *text);

/**
 * What sort of input it was; CHARWIRE_KIND_EMPTY if the call decoded nothing or failed. After CHARWIRE_KIND_MIXED part
 * of the text is likely wrong, unless it comes from charwire_text_clean. Since 1.1.
 */
charwire_kind charwire_text_kind(const charwire_text *text);

/** How many faults in the input were replaced or skipped. */
uint64_t charwire_text_replaced(const charwire_text *text);

/** Where in the input the call failed; 0 if it did not, or if the error has no place. */
uint64_t charwire_text_error_offset(const charwire_text *text);

/** Why the call failed, as a static English message; NULL if it did not. */
const char *charwire_text_error_message(const charwire_text *text);

void charwire_text_free(charwire_text *text);

/**
 * Converts all of `data` from one named encoding to another, as a charwire_converter would. `on_error` is a
 * `CHARWIRE_ON_ERROR_*`, and charwire_text_replaced counts what it replaced, skipped or escaped.
 *
 * The text's bytes are in `to`. One NUL byte follows them, which ends no string of UTF-16, so use charwire_text_length.
 * Since 1.2.
 */
charwire_status charwire_text_convert(const void *data,
                                      size_t len,
                                      const char *from,
                                      const char *to,
                                      int32_t on_error,
                                      charwire_text **out);

/** Makes a cleaner with the default options. */
charwire_status charwire_cleaner_new(charwire_cleaner **out);

/**
 * Names the encoding of all the input, which turns detection off; "UTF-8" turns decoding off. NULL, the default,
 * detects it cell by cell.
 */
charwire_status charwire_cleaner_set_source(charwire_cleaner *cleaner, const char *name);

/** Sets what is known about the parts of the input that are not UTF-8. */
charwire_status charwire_cleaner_set_hints(charwire_cleaner *cleaner, const charwire_hints *hints);

/** Turns the repair of mojibake on (1, the default) or off (0). */
charwire_status charwire_cleaner_set_repair(charwire_cleaner *cleaner, int32_t on);

/** Turns the decoding of HTML character references on (1) or off (0, the default). */
charwire_status charwire_cleaner_set_decode_references(charwire_cleaner *cleaner, int32_t on);

/** Sets a `CHARWIRE_CONTROLS_*`. */
charwire_status charwire_cleaner_set_controls(charwire_cleaner *cleaner, int32_t policy);

/** Sets a `CHARWIRE_NORMALIZE_*`. */
charwire_status charwire_cleaner_set_normalization(charwire_cleaner *cleaner, int32_t form);

/** Sets a `CHARWIRE_LINE_ENDS_*`. */
charwire_status charwire_cleaner_set_line_ends(charwire_cleaner *cleaner, int32_t kind);

/** Sets a `CHARWIRE_REPERTOIRE_*`. */
charwire_status charwire_cleaner_set_repertoire(charwire_cleaner *cleaner, int32_t repertoire);

/**
 * Names the encoding of the output; NULL, the default, is UTF-8. Characters that it has are kept, and the others get
 * the nearest spelling in those. A callback is still told of text in UTF-8. Since 1.1.
 */
charwire_status charwire_cleaner_set_target(charwire_cleaner *cleaner, const char *name);

/**
 * Sets the language whose spellings apply in folding, as a tag or a locale: with "de", u-umlaut is "ue". NULL,
 * the default, and a language without spellings of its own get the common ones.
 */
charwire_status charwire_cleaner_set_language(charwire_cleaner *cleaner, const char *tag);

/** Sets the `CHARWIRE_FORMAT_*` of the file, so that what the cleaner writes never becomes its syntax. */
charwire_status charwire_cleaner_set_format(charwire_cleaner *cleaner, int32_t format);

/**
 * Sets the `CHARWIRE_ON_ERROR_*` for bytes that cannot be decoded and for characters without a substitute. A
 * cleaner's default is CHARWIRE_ON_ERROR_REPLACE.
 */
charwire_status charwire_cleaner_set_on_error(charwire_cleaner *cleaner, int32_t policy);

/**
 * Has `from` written as `to`, before the built-in spellings and in place of any earlier pair for `from`. Both are
 * UTF-8. `from` has 1 to 64 bytes and no line end, `to` has up to 256, and there may be 200,000 pairs.
 */
charwire_status charwire_cleaner_add_substitution(charwire_cleaner *cleaner,
                                                  const void *from,
                                                  size_t from_len,
                                                  const void *to,
                                                  size_t to_len);

/**
 * Adds the substitutions in the content of a map file: one tab-separated pair a line, as docs/cleaning.md describes.
 * If a line is bad none is added, *line is its number from 1, and charwire_cleaner_error_message names the cause.
 * Otherwise *line is 0. `line` may be NULL.
 */
charwire_status charwire_cleaner_load_map(charwire_cleaner *cleaner, const void *data, size_t len, uint64_t *line);

/**
 * A warning about the map last loaded, as a static English message; NULL past the last. Such a line applies, but
 * perhaps not as it was meant. *line is its number from 1, or else 0. `line` may be NULL. Since 1.1.
 */
const char *charwire_cleaner_map_warning(charwire_cleaner *cleaner, size_t index, uint64_t *line);

/**
 * Has `callback` called with each change, in the order of the input, before the changed text is written. NULL ends
 * that.
 */
charwire_status charwire_cleaner_set_callback(charwire_cleaner *cleaner,
                                              charwire_change_callback callback,
                                              void *context);

/**
 * Has `callback` called with each misreading that is undone, just before the change itself is told. NULL ends that.
 * Since 1.1.
 */
charwire_status charwire_cleaner_set_accident_callback(charwire_cleaner *cleaner,
                                                       charwire_accident_callback callback,
                                                       void *context);

/**
 * Has `callback` called with each run that is decoded or repaired, just before the change itself is told. NULL ends
 * that. Since 1.2.
 */
charwire_status charwire_cleaner_set_run_callback(charwire_cleaner *cleaner,
                                                  charwire_run_callback callback,
                                                  void *context);

/**
 * Cleans the next part of the input; see "Streaming calls" above. An unfinished line waits inside, and so do up to
 * 64 KiB after a line that may not be sound. There are data errors only with CHARWIRE_ON_ERROR_STOP.
 *
 * A stream that starts as binary data is CHARWIRE_ERROR_NOT_TEXT, unless the source is named or the hints have a
 * fallback. That and CHARWIRE_ERROR_OUT_OF_MEMORY end the stream: they are the answer until `_reset`.
 */
charwire_status charwire_cleaner_clean(charwire_cleaner *cleaner,
                                       const void *src,
                                       size_t src_len,
                                       void *dst,
                                       size_t dst_cap,
                                       size_t *consumed,
                                       size_t *written);

/**
 * Decides on the input that has come and writes it, an unfinished line too; only a cut character still waits. Repeat
 * it after CHARWIRE_OUTPUT_FULL. The stream then goes on. Call it when a socket or a log goes quiet, and not
 * after every read, since the lines that follow a doubtful one help to read it. Since 1.2.
 */
charwire_status charwire_cleaner_flush(charwire_cleaner *cleaner, void *dst, size_t dst_cap, size_t *written);

/** Ends the input and writes what waits. The output is complete once this returns CHARWIRE_OK. */
charwire_status charwire_cleaner_finish(charwire_cleaner *cleaner, void *dst, size_t dst_cap, size_t *written);

/** How many changes of a `CHARWIRE_CHANGE_*` kind this stream has had. */
uint64_t charwire_cleaner_count(charwire_cleaner *cleaner, int32_t kind);

/** The last encoding other than UTF-8 that this stream was read in, or NULL. */
const char *charwire_cleaner_source(charwire_cleaner *cleaner);

/**
 * The probability, from 0 to 1, that the least sure guess at an encoding in this stream is right. It falls if later input
 * shows that the start was misread. Repairs do not count towards it. Since 1.2.
 */
double charwire_cleaner_confidence(charwire_cleaner *cleaner);

/** Where the bytes of the last data error start, counted from the start of the input stream. */
uint64_t charwire_cleaner_error_offset(charwire_cleaner *cleaner);

/** How many bytes of input the last data error covers; 0 if there was none. */
uint64_t charwire_cleaner_error_length(charwire_cleaner *cleaner);

/** The cause of the last data error or refused map, as a static English message; NULL if there was none. */
const char *charwire_cleaner_error_message(charwire_cleaner *cleaner);

/** Starts a new stream with the same options, substitutions and callbacks. */
void charwire_cleaner_reset(charwire_cleaner *cleaner);

/** Frees a cleaner. */
void charwire_cleaner_free(charwire_cleaner *cleaner);

/**
 * Cleans a whole buffer, into the target encoding. `cleaner` may be NULL for the default options. Otherwise the buffer
 * is a new stream of that cleaner, whose counts can be read afterwards; reset it before changing its options or
 * streaming. Binary data is refused as by charwire_cleaner_clean.
 */
charwire_status charwire_text_clean(const void *data, size_t len, charwire_cleaner *cleaner, charwire_text **out);

/**
 * Cleans `count` strings together, so that each tells about the encodings of the others. They may hold any bytes, line
 * ends too. `lengths` may be NULL if each ends in a NUL. `cleaner` is as for charwire_text_clean, but the texts are
 * always UTF-8, and a callback's line is the index plus 1 and its offset is within the value. After a data
 * error, charwire_cleaner_error_offset counts the bytes of the values one after another. Since 1.2.
 */
charwire_status charwire_column_clean(const char *const *values,
                                      const size_t *lengths,
                                      size_t count,
                                      charwire_cleaner *cleaner,
                                      charwire_column **out);

/**
 * The text, with a NUL after it; it may hold others. *len is its length, and `len` may be NULL. The texts lie one after
 * another in memory, and live until the column is freed. Since 1.2.
 */
const char *charwire_column_text(const charwire_column *column, size_t index, size_t *len);

/** The encoding of the bytes that were given; "UTF-8" for ASCII too. Since 1.2. */
const char *charwire_column_encoding(const charwire_column *column, size_t index);

/**
 * For mojibake that was repaired, the encoding that the text was in; otherwise NULL. *read_as is the encoding that
 * something took it for, or NULL. `read_as` may be NULL. Since 1.2.
 */
const char *charwire_column_accident(const charwire_column *column, size_t index, const char **read_as);

/** The probability, from 0 to 1, that the text reads right. Since 1.2. */
double charwire_column_confidence(const charwire_column *column, size_t index);

/** 1 if the text differs from the bytes that were given, and else 0. Since 1.2. */
int32_t charwire_column_changed(const charwire_column *column, size_t index);

/** Frees a column. Since 1.2. */
void charwire_column_free(charwire_column *column);

/**
 * Sets *encoding to the charset of a Content-Type value as a browser reads it, or to NULL if it has none. A value that is
 * no MIME type is CHARWIRE_ERROR_MALFORMED, and an unknown charset CHARWIRE_ERROR_UNKNOWN_ENCODING. Here and below, a
 * header of more than 256 KiB is CHARWIRE_ERROR_TOO_LARGE.
 */
charwire_status charwire_content_type_charset(const void *data,
                                              size_t len,
                                              const char **encoding);

/**
 * Gives a Content-Type value in its standard form, with this charset in place of any that it had. Bytes above 7F in
 * other parameters stay as they are, and their folds are undone.
 */
charwire_status charwire_content_type_set_charset(const void *data,
                                                  size_t len,
                                                  const char *encoding,
                                                  charwire_text **out);

/**
 * charwire_content_type_charset for mail: it also reads comments, spaces around "=", the forms of RFC 2231, and UTF-7.
 * Since 1.1.
 */
charwire_status charwire_mail_charset(const void *data, size_t len, const char **encoding);

/**
 * Gives the Content-Type value of a mail with this charset in place of any that it had. All else stays as it is, folds
 * and comments too. A line break that is no fold is CHARWIRE_ERROR_MALFORMED. Since 1.1.
 */
charwire_status charwire_mail_set_charset(const void *data, size_t len, const char *encoding, charwire_text **out);

/**
 * Decodes a whole body. Its encoding is the first of these that the bytes do not rule out:
 * its BOM, the charset of `content_type` (which may be NULL), a declaration inside it, what detection finds, and the
 * fallback of the hints. charwire_text_basis says which it was. The media type says which kind of declaration counts.
 * JSON is UTF-8, and so is XML that declares nothing.
 */
charwire_status charwire_body_decode(const void *data,
                                     size_t len,
                                     const char *content_type,
                                     const charwire_hints *hints,
                                     uint32_t flags,
                                     charwire_text **out);

/**
 * Takes a document that you have converted to `encoding`, and makes its declarations, such as <meta charset> or a
 * script's coding line, name that encoding. The result is in `encoding` too. Of a stream, pass the first 65 KiB.
 */
charwire_status charwire_body_rewrite_declaration(const void *data,
                                                  size_t len,
                                                  const char *encoding,
                                                  charwire_text **out);

/** Decodes a header's value: unfolds it, trims it, and reads its RFC 2047 words and raw bytes. */
charwire_status charwire_header_decode(const void *data,
                                       size_t len,
                                       const char *encoding,
                                       const charwire_hints *hints,
                                       uint32_t flags,
                                       charwire_text **out);

/** Encodes text as a header's value. Harmless ASCII stays; anything else becomes words of at most 75 characters. */
charwire_status charwire_header_encode(const char *text,
                                       size_t len,
                                       const char *encoding,
                                       uint32_t flags,
                                       charwire_text **out);

/**
 * Gives the file name in a Content-Disposition value, or the `name` in a mail's Content-Type; "" if there is none.
 * Without CHARWIRE_READ_BASE_NAME it may hold folders.
 */
charwire_status charwire_filename_decode(const void *data,
                                         size_t len,
                                         const char *encoding,
                                         const charwire_hints *hints,
                                         uint32_t flags,
                                         charwire_text **out);

/** Gives a Content-Disposition value for a file name: an ASCII `filename`, and if need be a `filename*` in UTF-8. */
charwire_status charwire_filename_encode(const char *text, size_t len, uint32_t flags, charwire_text **out);

/**
 * Decodes percent-encoded text. The bytes never overrule `encoding`.
 * A percent sign that starts no escape stays.
 */
charwire_status charwire_percent_decode(const void *data,
                                        size_t len,
                                        const char *encoding,
                                        const charwire_hints *hints,
                                        uint32_t flags,
                                        charwire_text **out);

/** Percent-encodes text for a CHARWIRE_PART_*. Only the escaped characters are in `encoding`. */
charwire_status charwire_percent_encode(const char *text,
                                        size_t len,
                                        int32_t part,
                                        const char *encoding,
                                        uint32_t flags,
                                        charwire_text **out);

/**
 * Decodes a form or query string of at most 100,000 fields, for the three getters below. Its encoding is that of its
 * `_charset_` field, else `encoding`, else what all fields together suggest; a field that is plainly UTF-8 is read so.
 */
charwire_status charwire_form_decode(const void *data,
                                     size_t len,
                                     const char *encoding,
                                     const charwire_hints *hints,
                                     uint32_t flags,
                                     charwire_text **out);

/** How many fields a decoded form has. */
size_t charwire_form_count(const charwire_text *form);

/**
 * A field's name, which lives until the form is freed; NULL past the last. It has a NUL after it, and may hold others,
 * so *len is set to its length unless `len` is NULL.
 */
const char *charwire_form_name(const charwire_text *form, size_t index, size_t *len);

/** A field's value, likewise. */
const char *charwire_form_value(const charwire_text *form, size_t index, size_t *len);

/**
 * Encodes `count` fields, at most 100,000, as a form or query string. `strings` has each name followed by its value,
 * and `lengths` their lengths, or is NULL if they are NUL-terminated. An error's offset counts all strings before it.
 */
charwire_status charwire_form_encode(const char *const *strings,
                                     const size_t *lengths,
                                     size_t count,
                                     const char *encoding,
                                     uint32_t flags,
                                     charwire_text **out);

/**
 * Gives a URL of at most 2 MiB as text to show a person, with the host of a web or file: URL as charwire_host_display
 * has it. `encoding` is that of the query, and of the path of a file: URL. Whatever would change the URL's structure,
 * could not be seen or is malformed stays escaped.
 */
charwire_status charwire_url_decode(const void *data,
                                    size_t len,
                                    const char *encoding,
                                    const charwire_hints *hints,
                                    uint32_t flags,
                                    charwire_text **out);

/** Gives readable text as a URL in ASCII, with the escapes that it has. `encoding` is as for charwire_url_decode. */
charwire_status charwire_url_encode(const char *text,
                                    size_t len,
                                    const char *encoding,
                                    uint32_t flags,
                                    charwire_text **out);

/**
 * Gives a host name in Unicode by UTS #46, whether it came in Punycode or raw. Here and below, it may be an IP address
 * and have a port, and has at most 4096 bytes.
 */
charwire_status charwire_host_decode(const void *data,
                                     size_t len,
                                     const char *encoding,
                                     const charwire_hints *hints,
                                     uint32_t flags,
                                     charwire_text **out);

/** Gives a host name in ASCII by UTS #46. */
charwire_status charwire_host_encode(const char *text, size_t len, uint32_t flags, charwire_text **out);

/**
 * Gives a host name to show a person: in Unicode, or else in Punycode. Unless `reason` is NULL, *reason is set to a
 * CHARWIRE_HOST_*; to CHARWIRE_HOST_INVALID on failure.
 */
charwire_status charwire_host_display(const void *data,
                                      size_t len,
                                      const charwire_hints *hints,
                                      uint32_t flags,
                                      int32_t *reason,
                                      charwire_text **out);

/** Checks that bytes are text in an encoding. *valid is set to the offset of the first fault, or to `len`. */
charwire_status charwire_string_validate(const void *data, size_t len, const char *encoding, size_t *valid);

/**
 * Sets *length to the length of UTF-8 text in a CHARWIRE_UNIT_*. Here and in the next two, a data error sets the
 * answer to the offset of the fault.
 */
charwire_status charwire_string_length(const char *text, size_t len, int32_t unit, size_t *length);

/** Sets *kept to how many bytes of the text to keep so that it is at most `limit` units long. No cluster is split. */
charwire_status charwire_string_truncate(const char *text, size_t len, int32_t unit, size_t limit, size_t *kept);

/**
 * The same for a limit on its bytes once it is converted to `encoding`. That counts a BOM, and the escape that ends
 * ISO-2022 text.
 */
charwire_status charwire_string_fit(const char *text, size_t len, const char *encoding, size_t limit, size_t *kept);

/** Gives UTF-8 text as printable ASCII in a CHARWIRE_ESCAPE_* style. Quotes, backslashes and &<> are escaped too. */
charwire_status charwire_string_escape(const char *text, size_t len, int32_t style, charwire_text **out);

/** Undoes escapes of all three styles. One that names no character is CHARWIRE_ERROR_MALFORMED. */
charwire_status charwire_string_unescape(const char *text, size_t len, charwire_text **out);

/**
 * Opens a conversion, or gives (charwire_iconv_t)-1 with EINVAL for an unknown name or with ENOMEM. "" is the locale's
 * encoding (on Windows, the ANSI code page) and "WCHAR_T" that of wchar_t. "//TRANSLIT" after the target's name spells
 * what it lacks, the same in every locale, and "//IGNORE" leaves that and bad input out.
 */
charwire_iconv_t charwire_iconv_open(const char *to, const char *from);

/**
 * Converts, and moves both pointers and counts past the whole characters that it did; it writes no other byte. It
 * returns how many characters were spelled otherwise, or (size_t)-1 with errno: E2BIG if the next does not fit, EILSEQ
 * at bad input or a character that the target lacks, and EINVAL at a cut character, which the caller keeps. Under
 * "//IGNORE", EILSEQ comes after all input was taken, if any was left out.
 *
 * With no input (`src` or `*src` NULL) it writes what returns the target to its first state, and resets. With no
 * output either it only resets. A missing count or output is EFAULT, and a handle of NULL or -1 EBADF.
 */
size_t charwire_iconv(charwire_iconv_t handle, char **src, size_t *src_left, char **dst, size_t *dst_left);

/** Frees a conversion and gives 0, or -1 with EBADF for a handle of NULL or -1. */
int charwire_iconv_close(charwire_iconv_t handle);

#ifdef __cplusplus
}
#endif

#endif
