/* The API of uchardet, answered by charwire. MIT OR Apache-2.0. New programs should use charwire.h. */

#ifndef CHARWIRE_UCHARDET_H
#define CHARWIRE_UCHARDET_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct uchardet *uchardet_t;

/* NULL if memory runs out. */
uchardet_t uchardet_new(void);
void uchardet_delete(uchardet_t handle);

/* Feeds the next piece of input; 0 on success. After uchardet_data_end, input needs a reset first. */
int uchardet_handle_data(uchardet_t handle, const char *data, size_t len);
/* Ends the input. There are no answers before it. */
void uchardet_data_end(uchardet_t handle);
/* Forgets the input and keeps the weights. */
void uchardet_reset(uchardet_t handle);

/* The best encoding, by a name that glibc's iconv opens; "" if there is none. */
const char *uchardet_get_charset(uchardet_t handle);

/* Candidates, best first. Past the last, the answers are "", 0 and NULL. Strings last until a reset. */
size_t uchardet_get_n_candidates(uchardet_t handle);
const char *uchardet_get_encoding(uchardet_t handle, size_t candidate);
float uchardet_get_confidence(uchardet_t handle, size_t candidate);
/* An ISO 639 code, or NULL. */
const char *uchardet_get_language(uchardet_t handle, size_t candidate);

/* Multiplies the confidence of candidates in a language, and ranks them again. */
void uchardet_weigh_language(uchardet_t handle, const char *language, float weight);
/* The weight of all other candidates, once some language has one; 1 at first. */
void uchardet_set_default_weight(uchardet_t handle, float weight);

#ifdef __cplusplus
}
#endif

#endif
