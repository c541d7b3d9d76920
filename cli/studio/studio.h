/* Studio: a page on which tests are written by using the application. */
#pragma once

#include <glib.h>

typedef struct {
    const char *host;
    guint16 port; /* 0 is any. */
    /* What the page opens with: a test's path from the project's root, or a new test that begins
     * at an address. Either may be NULL. */
    const char *file, *url;
} StudioOptions;

typedef struct Studio Studio;

/* For the project that the global options name. Returns: (transfer full): one that already serves.
 */
Studio *studio_start(const StudioOptions *options, GError **error);
/* Returns: (transfer none): with the key that every call needs. */
const char *studio_url(const Studio *studio);
void studio_stop(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_stop)
