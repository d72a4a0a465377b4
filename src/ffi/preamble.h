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
