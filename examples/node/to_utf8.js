// Prints a file of any encoding as UTF-8: npm install && node to_utf8.js ../sample.txt

const fs = require("node:fs");
const koffi = require("koffi");

const ON_ERROR_STOP = 0;

const library = koffi.load("libcharwire.so.1");
koffi.opaque("charwire_text");
const statusMessage = library.func("const char *charwire_status_message(int32_t)");
const textDecode = library.func(
  "int32_t charwire_text_decode(const void *, size_t, const void *, int32_t, _Out_ charwire_text **)",
);
// Not `const char *`, which koffi would cut at the first NUL.
const textData = library.func("const void *charwire_text_data(charwire_text *)");
const textLength = library.func("size_t charwire_text_length(charwire_text *)");
const textEncoding = library.func("const char *charwire_text_encoding(charwire_text *)");
const textErrorOffset = library.func("uint64_t charwire_text_error_offset(charwire_text *)");
const textFree = library.func("void charwire_text_free(charwire_text *)");

/** Returns the text of a Buffer and the encoding it was in, or throws. */
function decode(bytes) {
  const out = [null];
  const status = textDecode(bytes, bytes.length, null, ON_ERROR_STOP, out);
  const [text] = out;
  try {
    if (status !== 0) throw new Error(`offset ${textErrorOffset(text)}: ${statusMessage(status)}`);
    const content = Buffer.from(koffi.view(textData(text), textLength(text))).toString();
    return { content, encoding: textEncoding(text) };
  } finally {
    textFree(text);
  }
}

try {
  const { content, encoding } = decode(fs.readFileSync(process.argv[2] ?? process.stdin.fd));
  console.error("encoding:", encoding ?? "none");
  process.stdout.write(content);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
