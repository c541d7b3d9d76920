#include "agent/driver/webkit/library.h"

#include <dlfcn.h>

#include "common/error.h"

#define LOCATE_CALL(result, name, parameters) {#name, (gpointer *)&library.name},

Library library;

gboolean library_load(GError **error)
{
    static const struct {
        const char *name;
        gpointer *address;
    } calls[] = {LIBRARY_CALLS(LOCATE_CALL)};
    void *loaded = dlopen("libwebkit2gtk-4.1.so.0", RTLD_LAZY);
    for (gsize i = 0; i < G_N_ELEMENTS(calls); i++)
        if (loaded == NULL || (*calls[i].address = dlsym(loaded, calls[i].name)) == NULL)
            return fail(error, QA_ERROR_UNAVAILABLE,
                        "%s. Install WebKitGTK 2.38 or later (apt install libwebkit2gtk-4.1-0)",
                        dlerror());
    return TRUE;
}
