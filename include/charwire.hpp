// charwire for C++11 and later: a thin layer over charwire.h, which says what each call means. MIT OR Apache-2.0.
//
// A call that can fail throws charwire::error. Give it a std::error_code or a charwire::error as its last argument,
// and it stores the outcome there instead; under -fno-exceptions that argument is required. std::string reports its
// own failed allocations as it always does.
//
// Handles own their C handle, and can be moved but not copied.

#ifndef CHARWIRE_HPP
#define CHARWIRE_HPP

#include "charwire.h"

#include <cstring>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace charwire {

// ---- Errors

/// The statuses of charwire.h. They compare with a std::error_code.
enum class errc : charwire_status {
    output_full = CHARWIRE_OUTPUT_FULL,
    malformed = CHARWIRE_ERROR_MALFORMED,
    truncated = CHARWIRE_ERROR_TRUNCATED,
    unmappable = CHARWIRE_ERROR_UNMAPPABLE,
    unknown_encoding = CHARWIRE_ERROR_UNKNOWN_ENCODING,
    invalid_argument = CHARWIRE_ERROR_INVALID_ARGUMENT,
    wrong_state = CHARWIRE_ERROR_WRONG_STATE,
    out_of_memory = CHARWIRE_ERROR_OUT_OF_MEMORY,
    too_large = CHARWIRE_ERROR_TOO_LARGE,
    not_text = CHARWIRE_ERROR_NOT_TEXT,
    internal = CHARWIRE_ERROR_INTERNAL,
};

inline const std::error_category &category() noexcept {
    static const struct status_category : std::error_category {
        const char *name() const noexcept override { return "charwire"; }
        std::string message(int status) const override { return charwire_status_message(status); }
    } instance{};
    return instance;
}

inline std::error_code make_error_code(errc code) noexcept { return {static_cast<int>(code), category()}; }

} // namespace charwire

namespace std {
template <> struct is_error_code_enum<charwire::errc> : true_type {};
} // namespace std

namespace charwire {

namespace detail {

inline bool is_data_error(charwire_status status) noexcept {
    return status == CHARWIRE_ERROR_MALFORMED || status == CHARWIRE_ERROR_TRUNCATED ||
           status == CHARWIRE_ERROR_UNMAPPABLE;
}

} // namespace detail

/// A failure with its place in the input. As a stored outcome, it is false after success.
class error : public std::system_error {
public:
    error() : std::system_error(std::error_code()) {}
    explicit error(errc code, uint64_t offset = 0, const char *cause = nullptr, const char *unit = "offset ")
        : std::system_error(make_error_code(code)), offset_(offset), what_(describe(code, offset, cause, unit)) {}

    explicit operator bool() const noexcept { return static_cast<bool>(code()); }
    /// Where malformed, truncated or unmappable input starts, in bytes; otherwise 0.
    uint64_t offset() const noexcept { return offset_; }
    const char *what() const noexcept override { return what_.what(); }

private:
    static std::string describe(errc code, uint64_t offset, const char *cause, const char *unit) {
        charwire_status status = static_cast<charwire_status>(code);
        std::string place = offset || detail::is_data_error(status) ? unit + std::to_string(offset) + ": " : "";
        return place + (cause ? cause : charwire_status_message(status));
    }

    uint64_t offset_ = 0;
    // A string that can be copied without throwing, as an exception must.
    std::runtime_error what_{"success"};
};

/// The last argument of a call that can fail. Never name this type: pass a variable, or nothing.
class outcome {
public:
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
    outcome() noexcept : raise_([](const error &failure) { throw failure; }) {}
#else
    // Without exceptions, a call that leaves its outcome out does not link.
    outcome(struct without_exceptions_pass_an_error_code_as_the_last_argument * = nullptr);
#endif
    outcome(std::error_code &code) noexcept : code_(&code) {}
    outcome(error &failure) noexcept : error_(&failure) {}

    /// Throws or stores a status; true if it is success.
    bool report(charwire_status status, uint64_t offset = 0, const char *cause = nullptr,
                const char *unit = "offset ") const {
        bool ok = status == CHARWIRE_OK;
        errc code = static_cast<errc>(status);
        if (code_)
            *code_ = ok ? std::error_code() : make_error_code(code);
        else if (error_ && (!ok || *error_))
            *error_ = ok ? error() : error(code, offset, cause, unit);
        else if (!ok)
            raise_(error(code, offset, cause, unit));
        return ok;
    }

private:
    std::error_code *code_ = nullptr;
    error *error_ = nullptr;
    void (*raise_)(const error &) = nullptr;
};

// ---- Arguments

/// Input that the caller owns: a C string, {pointer, size}, or any container of bytes with data() and size(), such as
/// std::string, std::string_view and std::vector<unsigned char>.
class bytes {
public:
    bytes(const void *data, size_t size) noexcept : data_(static_cast<const char *>(data)), size_(size) {}
    // NULL gets a size, so that the library refuses it.
    bytes(const char *text) noexcept : data_(text), size_(text ? std::strlen(text) : 1) {}
    template <class Container, class = typename std::enable_if<sizeof(*std::declval<Container>().data()) == 1>::type>
    bytes(const Container &container) noexcept : bytes(container.data(), container.size()) {}

    const char *data() const noexcept { return data_; }
    size_t size() const noexcept { return size_; }

private:
    const char *data_;
    size_t size_;
};

/// A name, label or language tag: a C string (NULL where charwire.h allows it), std::string or std::string_view.
class name {
public:
    name(const char *text = nullptr) noexcept : text_(text) {}
    template <class String, class = typename std::enable_if<sizeof(*std::declval<String>().data()) == 1>::type>
    name(const String &text) : copy_(text.begin(), text.end()), is_copy_(true) {
        // "UTF-8\0junk" must not pass for UTF-8.
        for (char &c : copy_)
            c = c ? c : '?';
    }

    const char *c_str() const noexcept { return is_copy_ ? copy_.c_str() : text_; }

private:
    const char *text_ = nullptr;
    std::string copy_;
    bool is_copy_ = false;
};

namespace detail {

/// Owns a C handle. A handle that failed to open or was moved from is false, and its calls are invalid arguments.
template <class T, void (*Free)(T *)> class handle {
public:
    explicit operator bool() const noexcept { return static_cast<bool>(pointer_); }
    /// The C handle, which stays owned.
    T *get() const noexcept { return pointer_.get(); }

protected:
    /// Calls a `_new` function with `arguments` and then the place for the handle.
    template <class New, class... Arguments> bool open(outcome result, New make, Arguments... arguments) {
        T *made = nullptr;
        charwire_status status = make(arguments..., &made);
        pointer_.reset(made);
        return result.report(status);
    }

private:
    struct deleter {
        void operator()(T *pointer) const noexcept { Free(pointer); }
    };
    std::unique_ptr<T, deleter> pointer_;
};

/// Appends to `out` what `call(dst, dst_cap, &written)` writes, for as long as it asks for more room.
template <class Call> charwire_status drain(std::string &out, Call call) {
    char buffer[16384];
    charwire_status status;
    do {
        size_t written = 0;
        status = call(buffer, sizeof buffer, &written);
        out.append(buffer, written);
    } while (status == CHARWIRE_OUTPUT_FULL);
    return status;
}

/// The same for a call that takes no input, such as charwire_converter_finish.
template <class Call, class T> charwire_status drain(Call call, T *stream, std::string &out) {
    return drain(out, [&](char *dst, size_t dst_cap, size_t *written) { return call(stream, dst, dst_cap, written); });
}

/// Passes `input` through a streaming call such as charwire_converter_convert, and leaves in it what was not taken.
template <class Call, class T> charwire_status pump(Call call, T *stream, bytes &input, std::string &out) {
    return drain(out, [&](char *dst, size_t dst_cap, size_t *written) -> charwire_status {
        size_t consumed = 0;
        charwire_status status = call(stream, input.data(), input.size(), dst, dst_cap, &consumed, written);
        input = bytes(input.data() + consumed, input.size() - consumed);
        return status;
    });
}

} // namespace detail

/// The version of the library in use.
inline const char *version() noexcept { return charwire_version(); }

// ---- Encodings. The names returned are static; NULL means that there is none.

inline const char *encoding_for_name(const name &alias) { return charwire_encoding_for_name(alias.c_str()); }
inline const char *encoding_for_label(const name &label) { return charwire_encoding_for_label(label.c_str()); }
inline const char *encoding_for_locale(const name &locale) { return charwire_encoding_for_locale(locale.c_str()); }
inline const char *encoding_iconv_name(const name &encoding) { return charwire_encoding_iconv_name(encoding.c_str()); }

enum class runtime : int32_t {
    iconv = CHARWIRE_RUNTIME_ICONV,
    python = CHARWIRE_RUNTIME_PYTHON,
    java = CHARWIRE_RUNTIME_JAVA,
    icu = CHARWIRE_RUNTIME_ICU,
    browser = CHARWIRE_RUNTIME_BROWSER,
    postgresql = CHARWIRE_RUNTIME_POSTGRESQL,
    windows = CHARWIRE_RUNTIME_WINDOWS,
    mysql = CHARWIRE_RUNTIME_MYSQL,
    ruby = CHARWIRE_RUNTIME_RUBY,
};

inline const char *encoding_name_in(const name &encoding, runtime reader) {
    return charwire_encoding_name_in(encoding.c_str(), static_cast<int32_t>(reader));
}

inline std::vector<const char *> encodings() {
    std::vector<const char *> all;
    while (const char *next = charwire_encoding_at(all.size()))
        all.push_back(next);
    return all;
}

inline std::vector<const char *> encoding_aliases(const name &encoding) {
    std::vector<const char *> all;
    while (const char *next = charwire_encoding_alias(encoding.c_str(), all.size()))
        all.push_back(next);
    return all;
}

// ---- Hints

/// What the caller knows about the input; at first, nothing. It allocates only when something is set.
class hints : public detail::handle<charwire_hints, charwire_hints_free> {
public:
    hints &set_declared(const name &label, outcome result = {}) {
        return set(charwire_hints_set_declared, label.c_str(), result);
    }
    hints &set_languages(const name &languages, outcome result = {}) {
        return set(charwire_hints_set_languages, languages.c_str(), result);
    }
    hints &allow(const name &encoding, outcome result = {}) {
        return set(charwire_hints_allow, encoding.c_str(), result);
    }
    hints &exclude(const name &encoding, outcome result = {}) {
        return set(charwire_hints_exclude, encoding.c_str(), result);
    }
    hints &set_fallback(const name &encoding, outcome result = {}) {
        return set(charwire_hints_set_fallback, encoding.c_str(), result);
    }
    hints &set_limit(uint64_t limit, outcome result = {}) { return set(charwire_hints_set_limit, limit, result); }

private:
    template <class Setter, class Value> hints &set(Setter setter, Value value, outcome result) {
        if (get() || open(result, charwire_hints_new))
            result.report(setter(get(), value));
        return *this;
    }
};

// ---- Conversion

enum class on_error : int32_t {
    stop = CHARWIRE_ON_ERROR_STOP,
    replace = CHARWIRE_ON_ERROR_REPLACE,
    skip = CHARWIRE_ON_ERROR_SKIP,
    escape = CHARWIRE_ON_ERROR_ESCAPE,
};

enum class kind : int32_t {
    empty = CHARWIRE_KIND_EMPTY,
    ascii = CHARWIRE_KIND_ASCII,
    unicode = CHARWIRE_KIND_UNICODE,
    iso_8859 = CHARWIRE_KIND_ISO_8859,
    extended = CHARWIRE_KIND_EXTENDED,
    legacy = CHARWIRE_KIND_LEGACY,
    mixed = CHARWIRE_KIND_MIXED,
    binary = CHARWIRE_KIND_BINARY,
};

class converter : public detail::handle<charwire_converter, charwire_converter_free> {
public:
    converter(const name &from, const name &to, outcome result = {}) {
        open(result, charwire_converter_new, from.c_str(), to.c_str());
    }
    /// A converter that detects its source.
    static converter detecting(const name &to, const hints &given, outcome result = {}) {
        converter made;
        made.open(result, charwire_converter_new_auto, given.get(), to.c_str());
        return made;
    }
    static converter detecting(const name &to, outcome result = {}) { return detecting(to, hints(), result); }

    void set_on_error(on_error policy, outcome result = {}) {
        result.report(charwire_converter_set_on_error(get(), static_cast<int32_t>(policy)));
    }
    /// Takes CHARWIRE_BOM_* flags.
    void set_bom(uint32_t flags, outcome result = {}) { result.report(charwire_converter_set_bom(get(), flags)); }

    /// Appends the conversion of the next part of the input to `out`. After a data error `out` has all that came
    /// before it, and a call with the input from consumed() on goes on from there.
    void convert(bytes input, std::string &out, outcome result = {}) {
        bytes rest = input;
        charwire_status status = detail::pump(charwire_converter_convert, get(), rest, out);
        consumed_ = input.size() - rest.size();
        report(status, result);
    }
    /// Decides on the input so far, and appends what was waiting. The stream goes on.
    void flush(std::string &out, outcome result = {}) {
        report(detail::drain(charwire_converter_flush, get(), out), result);
    }
    /// Ends the input, and appends what was waiting.
    void finish(std::string &out, outcome result = {}) {
        report(detail::drain(charwire_converter_finish, get(), out), result);
    }
    void reset() noexcept { charwire_converter_reset(get()); }

    /// How much of its input the last convert() took.
    size_t consumed() const noexcept { return consumed_; }
    const char *source() noexcept { return charwire_converter_source(get()); }
    double confidence() noexcept { return charwire_converter_confidence(get()); }
    charwire::kind kind(outcome result = {}) {
        int32_t found = CHARWIRE_KIND_EMPTY;
        result.report(charwire_converter_kind(get(), &found));
        return static_cast<charwire::kind>(found);
    }
    bool has_false_declaration() noexcept { return charwire_converter_has_false_declaration(get()) != 0; }
    uint64_t error_offset() noexcept { return charwire_converter_error_offset(get()); }
    uint64_t error_length() noexcept { return charwire_converter_error_length(get()); }
    uint64_t replaced() noexcept { return charwire_converter_replaced(get()); }
    uint64_t skipped() noexcept { return charwire_converter_skipped(get()); }
    uint64_t escaped() noexcept { return charwire_converter_escaped(get()); }

private:
    converter() = default;

    void report(charwire_status status, outcome result) {
        result.report(status, detail::is_data_error(status) ? error_offset() : 0);
    }

    size_t consumed_ = 0;
};

// ---- Text

enum class basis : int32_t {
    given = CHARWIRE_BASIS_GIVEN,
    bom = CHARWIRE_BASIS_BOM,
    label = CHARWIRE_BASIS_LABEL,
    declaration = CHARWIRE_BASIS_DECLARATION,
    detection = CHARWIRE_BASIS_DETECTION,
    fallback = CHARWIRE_BASIS_FALLBACK,
};

/// A copy of a charwire_text. After a failure it is empty, but for the encoding that was tried.
struct text {
    std::string data;
    /// What the input was read as: static, or NULL.
    const char *encoding;
    charwire::basis basis;
    uint64_t replaced;
    double confidence;
    charwire::kind kind;

    /// The language of `data`, which must be UTF-8: static, or NULL. Each call works it out.
    const char *language(outcome result = {}) const;
};

namespace detail {

using owned_text = std::unique_ptr<charwire_text, void (*)(charwire_text *)>;

inline text copy(const charwire_text *from) {
    return {std::string(charwire_text_data(from), charwire_text_length(from)), charwire_text_encoding(from),
            static_cast<basis>(charwire_text_basis(from)), charwire_text_replaced(from),
            charwire_text_confidence(from), static_cast<kind>(charwire_text_kind(from))};
}

/// Calls a function with `arguments` and then the place for a charwire_text.
template <class Call, class... Arguments> text take(outcome result, Call call, Arguments... arguments) {
    charwire_text *made = nullptr;
    charwire_status status = call(arguments..., &made);
    owned_text owner(made, charwire_text_free);
    result.report(status, charwire_text_error_offset(made), charwire_text_error_message(made));
    return copy(made);
}

} // namespace detail

inline const char *text::language(outcome result) const {
    charwire_text *made = nullptr;
    charwire_status status =
        charwire_text_convert(data.data(), data.size(), "UTF-8", "UTF-8", CHARWIRE_ON_ERROR_STOP, &made);
    detail::owned_text owner(made, charwire_text_free);
    return result.report(status, charwire_text_error_offset(made)) ? charwire_text_language(made) : nullptr;
}

/// Detects the encoding of a whole buffer, and converts it to UTF-8.
inline text decode(bytes input, const hints &given, on_error policy, outcome result = {}) {
    return detail::take(result, charwire_text_decode, input.data(), input.size(), given.get(),
                        static_cast<int32_t>(policy));
}

inline text decode(bytes input, const hints &given, outcome result = {}) {
    return decode(input, given, on_error::stop, result);
}

inline text decode(bytes input, outcome result = {}) { return decode(input, hints(), result); }

/// Converts a whole buffer between two named encodings. The result is empty after a failure.
inline std::string convert(bytes input, const name &from, const name &to, on_error policy, outcome result = {}) {
    return detail::take(result, charwire_text_convert, input.data(), input.size(), from.c_str(), to.c_str(),
                        static_cast<int32_t>(policy))
        .data;
}

inline std::string convert(bytes input, const name &from, const name &to, outcome result = {}) {
    return convert(input, from, to, on_error::stop, result);
}

// ---- Detection

/// One reading of the input. The strings are static, and either may be NULL.
struct candidate {
    const char *encoding;
    const char *language;
    double confidence;
};

class detector : public detail::handle<charwire_detector, charwire_detector_free> {
public:
    explicit detector(outcome result = {}) { open(result, charwire_detector_new); }

    void set_hints(const hints &given, outcome result = {}) {
        result.report(charwire_detector_set_hints(get(), given.get()));
    }
    void feed(bytes input, outcome result = {}) {
        result.report(charwire_detector_feed(get(), input.data(), input.size()));
    }
    void finish(outcome result = {}) { result.report(charwire_detector_finish(get())); }
    void reset() noexcept { charwire_detector_reset(get()); }

    const char *encoding(size_t rank = 0) noexcept { return charwire_detector_encoding(get(), rank); }
    const char *language(size_t rank = 0) noexcept { return charwire_detector_language(get(), rank); }
    double confidence(size_t rank = 0) noexcept { return charwire_detector_confidence(get(), rank); }
    bool has_bom() noexcept { return charwire_detector_has_bom(get()) != 0; }

    /// Best first.
    std::vector<candidate> candidates() {
        std::vector<candidate> all;
        for (size_t rank = 0, count = charwire_detector_count(get()); rank < count; rank++)
            all.push_back({encoding(rank), language(rank), confidence(rank)});
        return all;
    }
    /// A few words as this candidate reads them, one a line, and what spoke for it.
    text explain(size_t rank = 0, outcome result = {}) {
        return detail::take(result, charwire_detector_explain, get(), rank);
    }
    charwire::kind kind(outcome result = {}) {
        int32_t found = CHARWIRE_KIND_EMPTY;
        result.report(charwire_detector_kind(get(), &found));
        return static_cast<charwire::kind>(found);
    }
};

/// The best reading of a whole buffer. Its encoding is NULL for empty or binary input.
inline candidate detect(bytes input, const hints &given, outcome result = {}) {
    std::error_code code;
    detector judge(code);
    if (!code)
        judge.set_hints(given, code);
    if (!code)
        judge.feed(input, code);
    if (!code)
        judge.finish(code);
    if (!result.report(code.value()))
        return {};
    return {judge.encoding(), judge.language(), judge.confidence()};
}

inline candidate detect(bytes input, outcome result = {}) { return detect(input, hints(), result); }

// ---- Cleaning

enum class controls : int32_t {
    drop = CHARWIRE_CONTROLS_DROP,
    keep = CHARWIRE_CONTROLS_KEEP,
    space = CHARWIRE_CONTROLS_SPACE,
    stray = CHARWIRE_CONTROLS_STRAY,
};

enum class normalization : int32_t {
    none = CHARWIRE_NORMALIZE_NONE,
    nfc = CHARWIRE_NORMALIZE_NFC,
    nfkc = CHARWIRE_NORMALIZE_NFKC,
};

enum class line_ends : int32_t {
    keep = CHARWIRE_LINE_ENDS_KEEP,
    lf = CHARWIRE_LINE_ENDS_LF,
    crlf = CHARWIRE_LINE_ENDS_CRLF,
};

enum class repertoire : int32_t {
    unicode = CHARWIRE_REPERTOIRE_UNICODE,
    ascii = CHARWIRE_REPERTOIRE_ASCII,
    entities = CHARWIRE_REPERTOIRE_ENTITIES,
};

enum class file_format : int32_t {
    text = CHARWIRE_FORMAT_TEXT,
    csv = CHARWIRE_FORMAT_CSV,
    tsv = CHARWIRE_FORMAT_TSV,
    xml = CHARWIRE_FORMAT_XML,
    json = CHARWIRE_FORMAT_JSON,
};

enum class change_kind : int32_t {
    decoded = CHARWIRE_CHANGE_DECODED,
    malformed = CHARWIRE_CHANGE_MALFORMED,
    repaired = CHARWIRE_CHANGE_REPAIRED,
    control = CHARWIRE_CHANGE_CONTROL,
    bom = CHARWIRE_CHANGE_BOM,
    reference = CHARWIRE_CHANGE_REFERENCE,
    normalized = CHARWIRE_CHANGE_NORMALIZED,
    line_end = CHARWIRE_CHANGE_LINE_END,
    mapped = CHARWIRE_CHANGE_MAPPED,
    folded = CHARWIRE_CHANGE_FOLDED,
    no_substitute = CHARWIRE_CHANGE_NO_SUBSTITUTE,
    escaped = CHARWIRE_CHANGE_ESCAPED,
    duplicate_key = CHARWIRE_CHANGE_DUPLICATE_KEY,
};

struct change {
    change_kind kind;
    uint64_t line;
    uint64_t offset;
    std::string before;
    std::string after;
};

/// A misreading that a repair undid. The names are static.
struct accident {
    uint64_t line;
    uint64_t offset;
    const char *was;
    const char *read_as;
};

/// A stretch of input that was decoded or repaired. The name is static.
struct run {
    uint64_t line;
    uint64_t offset;
    const char *encoding;
    double confidence;
};

/// One of many values that were cleaned together. The names are static; `was` and `read_as` are NULL unless it was
/// repaired.
struct cleaned {
    std::string data;
    const char *encoding;
    const char *was;
    const char *read_as;
    double confidence;
    bool changed;
};

/// A line of a map that applies, but perhaps not as it was meant. The message is static.
struct map_warning {
    uint64_t line;
    const char *message;
};

class cleaner : public detail::handle<charwire_cleaner, charwire_cleaner_free> {
public:
    explicit cleaner(outcome result = {}) { open(result, charwire_cleaner_new); }

    cleaner &set_source(const name &encoding, outcome result = {}) {
        return set(charwire_cleaner_set_source, result, encoding.c_str());
    }
    cleaner &set_hints(const hints &given, outcome result = {}) {
        return set(charwire_cleaner_set_hints, result, given.get());
    }
    cleaner &set_repair(bool on, outcome result = {}) { return choose(charwire_cleaner_set_repair, result, on); }
    cleaner &set_decode_references(bool on, outcome result = {}) {
        return choose(charwire_cleaner_set_decode_references, result, on);
    }
    cleaner &set_controls(controls policy, outcome result = {}) {
        return choose(charwire_cleaner_set_controls, result, policy);
    }
    cleaner &set_normalization(normalization form, outcome result = {}) {
        return choose(charwire_cleaner_set_normalization, result, form);
    }
    cleaner &set_line_ends(line_ends kind, outcome result = {}) {
        return choose(charwire_cleaner_set_line_ends, result, kind);
    }
    cleaner &set_repertoire(repertoire output, outcome result = {}) {
        return choose(charwire_cleaner_set_repertoire, result, output);
    }
    cleaner &set_target(const name &encoding, outcome result = {}) {
        return set(charwire_cleaner_set_target, result, encoding.c_str());
    }
    cleaner &set_language(const name &tag, outcome result = {}) {
        return set(charwire_cleaner_set_language, result, tag.c_str());
    }
    cleaner &set_format(file_format format, outcome result = {}) {
        return choose(charwire_cleaner_set_format, result, format);
    }
    cleaner &set_on_error(on_error policy, outcome result = {}) {
        return choose(charwire_cleaner_set_on_error, result, policy);
    }
    cleaner &add_substitution(bytes from, bytes to, outcome result = {}) {
        return set(charwire_cleaner_add_substitution, result, from.data(), from.size(), to.data(), to.size());
    }
    /// Takes the content of a map file. For a bad line, the error's offset() is its number.
    cleaner &load_map(bytes file, outcome result = {}) {
        uint64_t line = 0;
        charwire_status status = charwire_cleaner_load_map(get(), file.data(), file.size(), &line);
        result.report(status, line, line ? charwire_cleaner_error_message(get()) : nullptr, "line ");
        return *this;
    }
    /// About the map last loaded.
    std::vector<map_warning> map_warnings() {
        std::vector<map_warning> all;
        uint64_t line;
        while (const char *message = charwire_cleaner_map_warning(get(), all.size(), &line))
            all.push_back({line, message});
        return all;
    }
    /// Has `observe` called with each change. If it throws, it hears no more until the call that is under way has
    /// done its work and thrown that exception.
    cleaner &set_callback(std::function<void(const change &)> observe, outcome result = {}) {
        if (result.report(charwire_cleaner_set_callback(get(), observe ? &notify : nullptr, &observers())))
            observer_->of_change = std::move(observe);
        return *this;
    }
    /// The same for each misreading that is undone.
    cleaner &set_accident_callback(std::function<void(const accident &)> observe, outcome result = {}) {
        if (result.report(charwire_cleaner_set_accident_callback(get(), observe ? &blame : nullptr, &observers())))
            observer_->of_accident = std::move(observe);
        return *this;
    }
    /// The same for each run that is decoded or repaired.
    cleaner &set_run_callback(std::function<void(const run &)> observe, outcome result = {}) {
        if (result.report(charwire_cleaner_set_run_callback(get(), observe ? &notify_of_run : nullptr, &observers())))
            observer_->of_run = std::move(observe);
        return *this;
    }

    /// Appends the next part of the input, cleaned, to `out`. After a data error `out` has all that came before it,
    /// and a call with the input from consumed() on goes on from there.
    void clean(bytes input, std::string &out, outcome result = {}) {
        bytes rest = input;
        charwire_status status = detail::pump(charwire_cleaner_clean, get(), rest, out);
        consumed_ = input.size() - rest.size();
        report(status, result);
    }
    /// Decides on the input so far, and appends what was waiting. The stream goes on.
    void flush(std::string &out, outcome result = {}) {
        report(detail::drain(charwire_cleaner_flush, get(), out), result);
    }
    /// Ends the input, and appends what was waiting.
    void finish(std::string &out, outcome result = {}) {
        report(detail::drain(charwire_cleaner_finish, get(), out), result);
    }
    /// Cleans a whole buffer as a new stream.
    text clean_all(bytes input, outcome result = {}) {
        // To the C function, no cleaner means the default options.
        if (!result.report(get() ? CHARWIRE_OK : CHARWIRE_ERROR_INVALID_ARGUMENT))
            return detail::copy(nullptr);
        error failure;
        text cleaned = detail::take(failure, charwire_text_clean, input.data(), input.size(), get());
        report(failure.code().value(), result);
        return cleaned;
    }
    /// Cleans a container of short strings from one source, each in the light of the others.
    template <class Values> std::vector<cleaned> clean_many(const Values &values, outcome result = {}) {
        std::vector<const char *> starts;
        std::vector<size_t> lengths;
        for (bytes value : values) {
            starts.push_back(value.data());
            lengths.push_back(value.size());
        }
        charwire_column *made = nullptr;
        charwire_status status = CHARWIRE_ERROR_INVALID_ARGUMENT;
        if (get())
            status = charwire_column_clean(starts.data(), lengths.data(), starts.size(), get(), &made);
        std::unique_ptr<charwire_column, void (*)(charwire_column *)> owner(made, charwire_column_free);
        report(status, result);
        std::vector<cleaned> all;
        size_t length;
        for (size_t i = 0; const char *data = charwire_column_text(made, i, &length); i++) {
            const char *read_as = nullptr, *was = charwire_column_accident(made, i, &read_as);
            all.push_back({std::string(data, length), charwire_column_encoding(made, i), was, read_as,
                           charwire_column_confidence(made, i), charwire_column_changed(made, i) != 0});
        }
        return all;
    }
    void reset() noexcept { charwire_cleaner_reset(get()); }

    /// How much of its input the last clean() took.
    size_t consumed() const noexcept { return consumed_; }
    uint64_t count(change_kind kind) noexcept { return charwire_cleaner_count(get(), static_cast<int32_t>(kind)); }
    const char *source() noexcept { return charwire_cleaner_source(get()); }
    double confidence() noexcept { return charwire_cleaner_confidence(get()); }
    uint64_t error_offset() noexcept { return charwire_cleaner_error_offset(get()); }
    uint64_t error_length() noexcept { return charwire_cleaner_error_length(get()); }

private:
    struct observer {
        std::function<void(const change &)> of_change;
        std::function<void(const accident &)> of_accident;
        std::function<void(const run &)> of_run;
        std::exception_ptr thrown;
    };

    observer &observers() {
        if (!observer_)
            observer_.reset(new observer());
        return *observer_;
    }
    // An exception must not pass through the library.
    template <class Call> static void tell(void *context, Call call) noexcept {
        observer &to = *static_cast<observer *>(context);
        if (to.thrown)
            return;
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
        try {
            call(to);
        } catch (...) {
            to.thrown = std::current_exception();
        }
#else
        call(to);
#endif
    }
    static void notify(void *context, int32_t kind, uint64_t line, uint64_t offset, const char *before,
                       size_t before_len, const char *after, size_t after_len) noexcept {
        tell(context, [&](observer &to) {
            to.of_change({static_cast<change_kind>(kind), line, offset, {before, before_len}, {after, after_len}});
        });
    }
    static void blame(void *context, uint64_t line, uint64_t offset, const char *was, const char *read_as) noexcept {
        tell(context, [&](observer &to) { to.of_accident({line, offset, was, read_as}); });
    }
    static void notify_of_run(void *context, uint64_t line, uint64_t offset, const char *encoding,
                              double confidence) noexcept {
        tell(context, [&](observer &to) { to.of_run({line, offset, encoding, confidence}); });
    }

    template <class Setter, class... Values> cleaner &set(Setter setter, outcome result, Values... values) {
        result.report(setter(get(), values...));
        return *this;
    }
    template <class Setter, class Choice> cleaner &choose(Setter setter, outcome result, Choice choice) {
        return set(setter, result, static_cast<int32_t>(choice));
    }
    void report(charwire_status status, outcome result) {
        std::exception_ptr thrown;
        if (observer_)
            std::swap(thrown, observer_->thrown);
        if (thrown)
            std::rethrow_exception(thrown);
        result.report(status, detail::is_data_error(status) ? error_offset() : 0);
    }

    std::unique_ptr<observer> observer_;
    size_t consumed_ = 0;
};

/// Cleans a whole buffer with the default options.
inline text clean(bytes input, outcome result = {}) {
    return detail::take(result, charwire_text_clean, input.data(), input.size(), nullptr);
}

/// Cleans a container of short strings from one source with the default options.
template <class Values> std::vector<cleaned> clean_many(const Values &values, outcome result = {}) {
    std::error_code code;
    cleaner plain(code);
    return result.report(code.value()) ? plain.clean_many(values, result) : std::vector<cleaned>();
}

// ---- Text on the wire

/// What a decoder takes besides its input, as in {"Shift_JIS", CHARWIRE_READ_REPLACE}. The hints stay the caller's.
struct read_options {
    read_options(const name &from = {}, uint32_t bits = 0) : encoding(from), flags(bits) {}
    read_options(const name &from, const charwire::hints &given, uint32_t bits = 0)
        : encoding(from), hints(given.get()), flags(bits) {}

    name encoding;
    const charwire_hints *hints = nullptr;
    uint32_t flags;
};

/// What an encoder takes besides its input, as in {"ISO-2022-JP", CHARWIRE_WRITE_FOLD}.
struct write_options {
    write_options(const name &to = {}, uint32_t bits = 0) : encoding(to), flags(bits) {}

    name encoding;
    uint32_t flags;
};

namespace detail {

template <class Call> text read(outcome result, Call call, bytes input, const read_options &options) {
    return take(result, call, input.data(), input.size(), options.encoding.c_str(), options.hints, options.flags);
}

template <class Call, class... Arguments>
std::string write(outcome result, Call call, bytes input, Arguments... arguments) {
    return take(result, call, input.data(), input.size(), arguments...).data;
}

} // namespace detail

/// NULL if the value has no charset.
inline const char *content_type_charset(bytes value, outcome result = {}) {
    const char *encoding = nullptr;
    result.report(charwire_content_type_charset(value.data(), value.size(), &encoding));
    return encoding;
}
inline std::string set_content_type_charset(bytes value, const name &encoding, outcome result = {}) {
    return detail::write(result, charwire_content_type_set_charset, value, encoding.c_str());
}
/// The same two for the Content-Type of a mail.
inline const char *mail_charset(bytes value, outcome result = {}) {
    const char *encoding = nullptr;
    result.report(charwire_mail_charset(value.data(), value.size(), &encoding));
    return encoding;
}
inline std::string set_mail_charset(bytes value, const name &encoding, outcome result = {}) {
    return detail::write(result, charwire_mail_set_charset, value, encoding.c_str());
}
inline text decode_body(bytes body, const name &content_type, const hints &given = {}, uint32_t flags = 0,
                        outcome result = {}) {
    return detail::read(result, charwire_body_decode, body, {content_type, given, flags});
}
inline std::string rewrite_declaration(bytes document, const name &encoding, outcome result = {}) {
    return detail::write(result, charwire_body_rewrite_declaration, document, encoding.c_str());
}

inline text decode_header(bytes input, const read_options &options = {}, outcome result = {}) {
    return detail::read(result, charwire_header_decode, input, options);
}
inline text decode_filename(bytes input, const read_options &options = {}, outcome result = {}) {
    return detail::read(result, charwire_filename_decode, input, options);
}
inline text decode_percent(bytes input, const read_options &options = {}, outcome result = {}) {
    return detail::read(result, charwire_percent_decode, input, options);
}
inline text decode_url(bytes input, const read_options &options = {}, outcome result = {}) {
    return detail::read(result, charwire_url_decode, input, options);
}
inline text decode_host(bytes input, const read_options &options = {}, outcome result = {}) {
    return detail::read(result, charwire_host_decode, input, options);
}

inline std::string encode_header(bytes input, const write_options &options = {}, outcome result = {}) {
    return detail::write(result, charwire_header_encode, input, options.encoding.c_str(), options.flags);
}
inline std::string encode_filename(bytes input, uint32_t flags = 0, outcome result = {}) {
    return detail::write(result, charwire_filename_encode, input, flags);
}
inline std::string encode_url(bytes input, const write_options &options = {}, outcome result = {}) {
    return detail::write(result, charwire_url_encode, input, options.encoding.c_str(), options.flags);
}
inline std::string encode_host(bytes input, uint32_t flags = 0, outcome result = {}) {
    return detail::write(result, charwire_host_encode, input, flags);
}

enum class part : int32_t {
    component = CHARWIRE_PART_COMPONENT,
    path = CHARWIRE_PART_PATH,
    query = CHARWIRE_PART_QUERY,
    form = CHARWIRE_PART_FORM,
};

inline std::string encode_percent(bytes input, part place, const write_options &options = {}, outcome result = {}) {
    return detail::write(result, charwire_percent_encode, input, static_cast<int32_t>(place), options.encoding.c_str(),
                         options.flags);
}

/// Names with their values, in order.
using form_fields = std::vector<std::pair<std::string, std::string>>;

/// A decoded form. The other members are as in `text`.
struct form {
    form_fields fields;
    const char *encoding;
    charwire::basis basis;
    uint64_t replaced;
    double confidence;
};

inline form decode_form(bytes input, const read_options &options = {}, outcome result = {}) {
    charwire_text *made = nullptr;
    charwire_status status =
        charwire_form_decode(input.data(), input.size(), options.encoding.c_str(), options.hints, options.flags, &made);
    detail::owned_text owner(made, charwire_text_free);
    result.report(status, charwire_text_error_offset(made), charwire_text_error_message(made));
    form_fields fields;
    size_t name_len, value_len;
    while (const char *key = charwire_form_name(made, fields.size(), &name_len)) {
        const char *value = charwire_form_value(made, fields.size(), &value_len);
        fields.emplace_back(std::string(key, name_len), std::string(value, value_len));
    }
    return {std::move(fields), charwire_text_encoding(made), static_cast<basis>(charwire_text_basis(made)),
            charwire_text_replaced(made), charwire_text_confidence(made)};
}

inline std::string encode_form(const form_fields &fields, const write_options &options = {}, outcome result = {}) {
    std::vector<const char *> strings;
    std::vector<size_t> lengths;
    for (const auto &field : fields) {
        strings.insert(strings.end(), {field.first.data(), field.second.data()});
        lengths.insert(lengths.end(), {field.first.size(), field.second.size()});
    }
    return detail::take(result, charwire_form_encode, strings.data(), lengths.data(), fields.size(),
                        options.encoding.c_str(), options.flags)
        .data;
}

enum class host_reason : int32_t {
    safe = CHARWIRE_HOST_SAFE,
    invalid = CHARWIRE_HOST_INVALID,
    mixed_scripts = CHARWIRE_HOST_MIXED_SCRIPTS,
    look_alike = CHARWIRE_HOST_LOOK_ALIKE,
    unusual_character = CHARWIRE_HOST_UNUSUAL_CHARACTER,
    unfamiliar_script = CHARWIRE_HOST_UNFAMILIAR_SCRIPT,
};

/// A host name to show a person: in Punycode unless the reason is `safe`.
struct shown_host {
    std::string data;
    host_reason reason;
};

inline shown_host display_host(bytes host, const hints &given = {}, uint32_t flags = 0, outcome result = {}) {
    int32_t reason = CHARWIRE_HOST_INVALID;
    std::string shown = detail::write(result, charwire_host_display, host, given.get(), flags, &reason);
    return {std::move(shown), static_cast<host_reason>(reason)};
}

// ---- Lengths and escapes

enum class unit : int32_t {
    bytes = CHARWIRE_UNIT_BYTES,
    code_points = CHARWIRE_UNIT_CODE_POINTS,
    utf16 = CHARWIRE_UNIT_UTF16,
    clusters = CHARWIRE_UNIT_CLUSTERS,
};

namespace detail {

/// Calls a function whose answer is a number, or else the offset of a fault. The result is 0 after a failure.
template <class Call, class... Arguments> size_t count(outcome result, Call call, bytes input, Arguments... arguments) {
    size_t answer = 0;
    charwire_status status = call(input.data(), input.size(), arguments..., &answer);
    return result.report(status, answer) ? answer : 0;
}

inline std::string start(bytes input, size_t size) { return size ? std::string(input.data(), size) : std::string(); }

} // namespace detail

/// Fails at the first fault.
inline void validate(bytes input, const name &encoding, outcome result = {}) {
    detail::count(result, charwire_string_validate, input, encoding.c_str());
}
inline size_t length(bytes input, unit measure, outcome result = {}) {
    return detail::count(result, charwire_string_length, input, static_cast<int32_t>(measure));
}
inline std::string truncate(bytes input, unit measure, size_t limit, outcome result = {}) {
    return detail::start(input,
                         detail::count(result, charwire_string_truncate, input, static_cast<int32_t>(measure), limit));
}
/// The result is still UTF-8.
inline std::string fit(bytes input, const name &encoding, size_t limit, outcome result = {}) {
    return detail::start(input, detail::count(result, charwire_string_fit, input, encoding.c_str(), limit));
}

enum class escape_style : int32_t {
    code_point = CHARWIRE_ESCAPE_CODE_POINT,
    backslash = CHARWIRE_ESCAPE_BACKSLASH,
    reference = CHARWIRE_ESCAPE_REFERENCE,
};

inline std::string escape(bytes input, escape_style style, outcome result = {}) {
    return detail::write(result, charwire_string_escape, input, static_cast<int32_t>(style));
}
inline std::string unescape(bytes input, outcome result = {}) {
    return detail::write(result, charwire_string_unescape, input);
}

#ifdef __cpp_structured_bindings
// A text and a form unpack to their first four members, however many a later release has.
namespace detail {
inline auto first_four(const text &t) { return std::tie(t.data, t.encoding, t.basis, t.replaced); }
inline auto first_four(const form &f) { return std::tie(f.fields, f.encoding, f.basis, f.replaced); }
template <size_t I, class T> using member = std::decay_t<decltype(std::get<I>(first_four(std::declval<T>())))>;
} // namespace detail

template <size_t I, class T, class Member = detail::member<I, T>> auto &&get(T &&from) {
    using Result = std::conditional_t<std::is_const<std::remove_reference_t<T>>::value, const Member, Member>;
    return const_cast<Result &>(std::get<I>(detail::first_four(from)));
}
#endif

} // namespace charwire

#ifdef __cpp_structured_bindings
namespace std {
template <> struct tuple_size<charwire::text> : integral_constant<size_t, 4> {};
template <> struct tuple_size<charwire::form> : integral_constant<size_t, 4> {};
template <size_t I> struct tuple_element<I, charwire::text> {
    using type = charwire::detail::member<I, charwire::text>;
};
template <size_t I> struct tuple_element<I, charwire::form> {
    using type = charwire::detail::member<I, charwire::form>;
};
} // namespace std
#endif

#endif
