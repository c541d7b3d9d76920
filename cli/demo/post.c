#include "cli/demo/post.h"

#define KEPT_MESSAGES 40

gboolean post_invite(json_t *outbox, const char *address, const char *host)
{
    if (host == NULL || !g_regex_match_simple("^[\\w.+-]+@[\\w.-]+\\z", address, G_REGEX_RAW, 0))
        return FALSE;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now), *id = g_uuid_string_random();
    g_autofree char *source = g_strdup_printf(
        "From: trailhead@example.com\r\nTo: %s\r\nSubject: You are invited to Trailhead\r\n\r\n"
        "See the tasks at http://%s/tasks\r\n",
        address, host);
    json_array_insert_new(outbox, 0,
                          json_pack("{ss ss ss}", "ID", id, "Created", time, "source", source));
    json_array_remove(outbox, KEPT_MESSAGES);
    return TRUE;
}

char *post_answer(const json_t *outbox, const char *path)
{
    g_autoptr(json_t) list = json_pack("{sO}", "messages", outbox);
    for (gsize i = 0; i < json_array_size(outbox); i++) {
        const json_t *message = json_array_get(outbox, i);
        g_autofree char *own = g_strdup_printf("message/%s/raw", json_text_at(message, "ID"));
        if (g_str_equal(path, own))
            return g_strdup(json_text_at(message, "source"));
    }
    return g_str_equal(path, "messages") ? json_write(list) : NULL;
}
