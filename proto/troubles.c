#include "proto/troubles.h"

#include "common/net/origin.h"

#define LONGEST_TEXT 300

PbTrouble *trouble_new(int step_index, PbTroubleKind kind, const char *text)
{
    PbTrouble *trouble = pb_trouble_new();
    trouble->step_index = step_index;
    trouble->kind = kind;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gboolean is_long = g_utf8_strlen(valid, -1) > LONGEST_TEXT;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, LONGEST_TEXT) = '\0';
    set_textf(&trouble->text, "%s%s", valid, is_long ? "…" : "");
    return trouble;
}

/* Each engine has its own word. */
gboolean request_was_cancelled(const PbNetworkEntry *entry)
{
    return g_regex_match_simple("ERR_ABORTED|BINDING_|ERROR_ABORT|cancel|interrupted", entry->error,
                                G_REGEX_CASELESS, 0);
}

static PbTroubleKind kind_of_request(const PbNetworkEntry *entry)
{
    static const char *const kinds[] = {"document", "fetch", "xhr", NULL};
    if (!g_strv_contains(kinds, entry->kind))
        return PB_TROUBLE_KIND_UNSPECIFIED;
    if (entry->unanswered)
        return PB_TROUBLE_KIND_UNANSWERED_REQUEST;
    if (entry->status >= 502 && entry->status <= 504)
        return PB_TROUBLE_KIND_OUTAGE;
    if (entry->status >= 400)
        return entry->status >= 500 ? PB_TROUBLE_KIND_FAILED_REQUEST
                                    : PB_TROUBLE_KIND_REFUSED_REQUEST;
    if (entry->status != 0 || *entry->error == '\0' || request_was_cancelled(entry))
        return PB_TROUBLE_KIND_UNSPECIFIED;
    return g_regex_match_simple("CONNECTION|NAME_NOT_RESOLVED|UNREACHABLE|UNKNOWN_HOST|TIMED_OUT",
                                entry->error, 0, 0)
               ? PB_TROUBLE_KIND_OUTAGE
               : PB_TROUBLE_KIND_REFUSED_REQUEST;
}

static char *describe_request(const PbNetworkEntry *entry, const char *origin)
{
    g_autofree char *own = origin_of(entry->url);
    gboolean is_own = (origin == NULL || g_strcmp0(own, origin) == 0) &&
                      kind_of_request(entry) != PB_TROUBLE_KIND_OUTAGE;
    const char *shown = is_own ? url_after_host(entry->url) : entry->url;
    g_autofree char *url = g_strndup(shown, strcspn(shown, "?#"));
    if (entry->unanswered)
        return g_strdup_printf("%s %s never answered", entry->method, url);
    return entry->status != 0
               ? g_strdup_printf("%s %s answered %u", entry->method, url, entry->status)
               : g_strdup_printf("%s %s failed with %s", entry->method, url, entry->error);
}

static gboolean is_exception(const PbConsoleEntry *entry)
{
    return g_str_equal(entry->level, "error") &&
           g_regex_match_simple("^(Uncaught|\\w*Error:)", entry->text, G_REGEX_RAW, 0);
}

GPtrArray *troubles_in_logs(const PbLogs *logs, const char *origin)
{
    GPtrArray *troubles = g_ptr_array_new_with_free_func(message_free);
    for (gsize i = 0; i < logs->n_network; i++) {
        PbTroubleKind kind = kind_of_request(logs->network[i]);
        if (kind == PB_TROUBLE_KIND_UNSPECIFIED)
            continue;
        g_autofree char *text = describe_request(logs->network[i], origin);
        g_ptr_array_add(troubles, trouble_new(logs->step_index, kind, text));
    }
    for (gsize i = 0; i < logs->n_console; i++) {
        if (!is_exception(logs->console[i]))
            continue;
        const char *thrown = logs->console[i]->text;
        g_autofree char *text =
            g_strdup_printf("the page threw %.*s", (int)strcspn(thrown, "\n"), thrown);
        g_ptr_array_add(troubles, trouble_new(logs->step_index, PB_TROUBLE_KIND_EXCEPTION, text));
    }
    return troubles;
}
