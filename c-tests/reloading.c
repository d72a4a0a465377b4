/* A host loads and unloads the library as a plug-in. Nothing here is linked to it, so each dlclose really unloads it. */
#include "check.h"

#include <dlfcn.h>
#include <pthread.h>

#define LIBRARY "libcharwire.so.1"

/* Declares a variable of the function's name and type. */
#define LOOK_UP(function)                            \
    __typeof__(&function) function;                  \
    *(void **)&function = dlsym(library, #function); \
    CHECK(function != NULL)

static void *load_use_and_unload(void *unused) {
    void *library = dlopen(LIBRARY, RTLD_NOW);
    charwire_text *text;
    CHECK(library != NULL);
    LOOK_UP(charwire_text_decode);
    LOOK_UP(charwire_text_clean);
    LOOK_UP(charwire_host_display);
    LOOK_UP(charwire_text_data);
    LOOK_UP(charwire_text_free);

    CHECK(charwire_text_decode(BYTES("un caf\xE9"), NULL, CHARWIRE_ON_ERROR_STOP, &text) == CHARWIRE_OK);
    CHECK_STRING(charwire_text_data(text), "un café");
    charwire_text_free(text);
    CHECK(charwire_text_clean(BYTES("un cafÃ© \x93noir\x94"), NULL, &text) == CHARWIRE_OK);
    CHECK_STRING(charwire_text_data(text), "un café “noir”");
    charwire_text_free(text);
    CHECK(charwire_host_display(BYTES("xn--bcher-kva.example"), NULL, 0, NULL, &text) == CHARWIRE_OK);
    CHECK_STRING(charwire_text_data(text), "bücher.example");
    charwire_text_free(text);

    CHECK(dlclose(library) == 0);
    CHECK(dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD) == NULL);
    return unused;
}

int main(void) {
    for (int round = 0; round < 3; round++) {
        pthread_t thread;
        load_use_and_unload(NULL);
        /* A thread that ends after the library is gone must have nothing of it left to run. */
        CHECK(pthread_create(&thread, NULL, load_use_and_unload, NULL) == 0 && pthread_join(thread, NULL) == 0);
    }
    return 0;
}
