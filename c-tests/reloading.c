/* A host loads and unloads the library as a plug-in. Nothing here is linked to it, so each dlclose really unloads it. */
#include "check.h"

#include <pthread.h>

#ifdef _WIN32
#include <windows.h>
#define LOAD() LoadLibraryA("charwire.dll")
#define ADDRESS(library, name) (void *)(uintptr_t) GetProcAddress(library, name)
#define UNLOAD(library) FreeLibrary(library)
#define IS_UNLOADED() (GetModuleHandleA("charwire.dll") == NULL)
#else
#include <dlfcn.h>
#ifdef __APPLE__
#define LIBRARY "@rpath/libcharwire.1.dylib"
#else
#define LIBRARY "libcharwire.so.1"
#endif
#define LOAD() dlopen(LIBRARY, RTLD_NOW)
#define ADDRESS dlsym
#define UNLOAD(library) (dlclose(library) == 0)
/* musl and macOS keep a library loaded. */
#ifdef __GLIBC__
#define IS_UNLOADED() (dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD) == NULL)
#endif
#endif

/* Declares a variable of the function's name and type. */
#define LOOK_UP(function)                              \
    __typeof__(&function) function;                    \
    *(void **)&function = ADDRESS(library, #function); \
    CHECK(function != NULL)

static void *load_use_and_unload(void *unused) {
    void *library = LOAD();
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

    CHECK(UNLOAD(library));
#ifdef IS_UNLOADED
    CHECK(IS_UNLOADED());
#endif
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
