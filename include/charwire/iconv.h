/* iconv(3) under its standard names, done by charwire. Include this in place of <iconv.h>, or put its folder on the
 * include path, and link with charwire. charwire.h describes the functions. */
#ifndef CHARWIRE_ICONV_H
#define CHARWIRE_ICONV_H

#include "../charwire.h"

/* GNU libiconv's header has macros of these names. */
#undef iconv_t
#undef iconv_open
#undef iconv
#undef iconv_close

#define iconv_t charwire_iconv_t
#define iconv_open charwire_iconv_open
#define iconv charwire_iconv
#define iconv_close charwire_iconv_close

#endif
