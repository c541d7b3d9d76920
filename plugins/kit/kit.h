/* The plugin's side of the protocol. A vendor supplies its methods; the kit reads requests, runs
 * each on a thread of its own, applies the schemas' defaults, answers cancels, and releases every
 * session that is still held when the host goes away. */
#pragma once

#include <gio/gio.h>

#include "common/json.h"

typedef struct {
    const char *kind; /* "auth", "capacity", "unreachable", "version", "refused" or "timeout". */
    char *path;       /* Of the option or setting to blame; may be NULL. */
    GString *message;
} Failure;

typedef struct {
    const json_t *params;
    const json_t *options;  /* With their defaults. */
    const json_t *settings; /* Likewise; NULL if the method has none. */
    const json_t *start;    /* The params of `initialize`. */
    GCancellable *cancellable;

    Failure failure; /* Its kind is NULL until call_fail(). */
    /* Set it, transfer full, as soon as an `acquire` may have opened a session. It is released
     * even if the call then fails or was cancelled. */
    json_t *handle;
} Call;

/* Returns: (transfer full): the result, or NULL after call_fail(). */
typedef json_t *(*Method)(Call *call);

typedef struct {
    /* Checks the options, and calls no vendor. May be NULL. */
    gboolean (*initialize)(Call *call);
    /* Required. The kit adds Call.handle to the result. */
    Method acquire;
    /* Required. It must succeed for a session that is already gone. */
    gboolean (*release)(Call *call, const json_t *handle);
    /* Those that the manifest declares. */
    Method check, upload_app, started, end;
    /* Runs once, after the last release. May be NULL. */
    void (*shutdown)(void);
} PluginOps;

/* Reads package.json and the schemas beside the program, and serves until the host leaves. */
G_NORETURN void kit_main(const PluginOps *ops);

/* Replaces any earlier failure. @path may be NULL. Returns: FALSE. */
gboolean call_fail(Call *call, const char *kind, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
gboolean call_failed_as(const Call *call, const char *kind);
/* Returns: (transfer full): the failure's message. The call has then not failed. */
char *call_recover(Call *call);

void call_progress(Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns: FALSE if the call was cancelled before the deadline. */
gboolean call_sleep_until(Call *call, gint64 deadline_us);

/* One line on standard error. Like a failure's message, it has *** for each credential. */
void kit_log(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The result of `check`. Returns: (transfer full): an "ok" with no lines. */
json_t *check_new(void);
void check_add(json_t *check, gboolean is_well, const char *format, ...) G_GNUC_PRINTF(3, 4);
