/* All that a plugin says: replies, progress, failures and its log. */
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>

#include "plugins/kit/private.h"

static atomic_bool silent;

#define FORMATTED(text, format) \
    va_list arguments; \
    va_start(arguments, format); \
    g_autofree char *text##_raw = g_strdup_vprintf(format, arguments); \
    va_end(arguments); \
    g_autofree char *(text) = package_scrub(text##_raw)

static void send_message(json_t *message)
{
    g_autoptr(json_t) owned = message;
    g_autofree char *line = json_write(owned);
    if (line == NULL || silent)
        return;
    printf("%s\n", line);
    fflush(stdout);
}

void send_result(const json_t *id, json_t *result)
{
    send_message(json_pack("{ss sO so}", "jsonrpc", "2.0", "id", id, "result", result));
}

void send_error(const json_t *id, PluginErrorCode code, const char *message, json_t *data)
{
    send_message(json_pack("{ss sO? s{si ss so*}}", "jsonrpc", "2.0", "id", id, "error", "code",
                           code, "message", message, "data", data));
}

void stop_sending(void)
{
    silent = TRUE;
}

gboolean call_fail(Call *call, const char *kind, const char *path, const char *format, ...)
{
    FORMATTED(text, format);
    g_free(call_recover(call));
    call->failure = (Failure){kind, g_strdup(path), g_string_new(text)};
    return FALSE;
}

gboolean call_failed_as(const Call *call, const char *kind)
{
    return g_strcmp0(call->failure.kind, kind) == 0;
}

char *call_recover(Call *call)
{
    Failure failure = call->failure;
    call->failure = (Failure){0};
    g_free(failure.path);
    return failure.message != NULL ? g_string_free(failure.message, FALSE) : NULL;
}

void call_progress(Call *call, const char *format, ...)
{
    FORMATTED(text, format);
    send_message(json_pack("{ss ss s{sO ss}}", "jsonrpc", "2.0", "method", "$/progress", "params",
                           "id", json_at(((Request *)call)->message, "id"), "message", text));
}

gboolean call_sleep_until(Call *call, gint64 deadline_us)
{
    struct pollfd cancel = {g_cancellable_get_fd(call->cancellable), POLLIN};
    gint64 left_ms = (deadline_us - g_get_monotonic_time() + 999) / 1000;
    poll(&cancel, 1, (int)MAX(left_ms, 0));
    g_cancellable_release_fd(call->cancellable);
    return !g_cancellable_is_cancelled(call->cancellable);
}

void kit_log(const char *format, ...)
{
    FORMATTED(text, format);
    fprintf(stderr, "%s\n", text);
}

json_t *check_new(void)
{
    return json_pack("{ss s[]}", "state", "ok", "lines");
}

void check_add(json_t *check, gboolean is_well, const char *format, ...)
{
    FORMATTED(text, format);
    json_array_append_new(json_at(check, "lines"), json_string(text));
    if (!is_well)
        json_object_set_new(check, "state", json_string("warn"));
}
