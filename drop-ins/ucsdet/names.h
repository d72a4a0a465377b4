/* Which of ICU's names to answer for one of charwire's encodings. */
#ifndef NAMES_H
#define NAMES_H

#include <stdint.h>

enum { MOST_NAMES = 256 };

#pragma GCC visibility push(hidden)

/* The name under which ICU reads all of the encoding. NULL if there is none. */
const char *exact_name(const char *encoding);

/* The name that ICU's detector gives to text in this encoding, or would if it knew it. NULL if ICU cannot read it. */
const char *usual_name(const char *encoding);

/* The usual name if ICU reads this text right under it, and else the name under which it does. */
const char *name_for_text(const char *encoding, const char *text, int32_t length);

/* Every name that can be answered. The list is static. */
const char *const *all_names(int32_t *count);

#pragma GCC visibility pop

#endif
