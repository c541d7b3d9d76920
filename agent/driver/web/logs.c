/* Console and network entries, as evidence and for checks. */
#include "agent/driver/url_glob.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"
#include "proto/limits.h"

void logs_add_console(Web *web, const char *level, const char *text, const char *url, double line)
{
    g_autoptr(PbConsoleEntry) entry = pb_console_entry_new();
    entry->time_ms = wall_clock_ms();
    set_text(&entry->level, g_str_equal(level, "assert") ? "error" : level);
    set_text(&entry->text, text);
    if (*url != '\0')
        set_textf(&entry->location, "%s:%.0f", url, line + 1);
    PbLogs *const lists[] = {web->logs, web->test_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i]->n_console < MAX_LOG_ENTRIES)
            APPEND(lists[i], console, message_copy(entry));
        else
            lists[i]->dropped++;
    }
}

PbNetworkEntry *logs_begin_request(Web *web, const char *id, const char *method, const char *url,
                                   const char *kind)
{
    if (!g_str_has_prefix(url, "http"))
        return NULL;
    g_autofree char *lower_kind = g_ascii_strdown(kind, -1);
    PbNetworkEntry *entry = pb_network_entry_new();
    entry->time_ms = wall_clock_ms();
    set_text(&entry->method, method);
    set_text(&entry->url, url);
    set_text(&entry->kind, lower_kind);
    g_hash_table_insert(web->requests, g_strdup(id), entry);
    return entry;
}

static char *without_fragment(const char *url)
{
    return g_strndup(url, strcspn(url, "#"));
}

void logs_note_status(Web *web, const char *id, double status)
{
    PbNetworkEntry *entry = g_hash_table_lookup(web->requests, id);
    if (entry == NULL)
        return;
    entry->status = (guint32)CLAMP(status, 0, 999);
    if (g_str_equal(entry->kind, "document"))
        g_hash_table_insert(web->document_statuses, without_fragment(entry->url),
                            GUINT_TO_POINTER(entry->status));
}

guint32 logs_document_status(const Web *web, const char *url)
{
    g_autofree char *key = without_fragment(url);
    return GPOINTER_TO_UINT(g_hash_table_lookup(web->document_statuses, key));
}

void logs_end_request(Web *web, const char *id, const char *problem)
{
    g_autofree char *key = NULL;
    g_autoptr(PbNetworkEntry) entry = NULL;
    if (!g_hash_table_steal_extended(web->requests, id, (gpointer *)&key, (gpointer *)&entry))
        return;
    entry->duration_ms = wall_clock_ms() - entry->time_ms;
    set_text(&entry->error, problem);
    PbLogs *const lists[] = {web->logs, web->test_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i]->n_network < MAX_LOG_ENTRIES)
            APPEND(lists[i], network, message_copy(entry));
        else
            lists[i]->dropped++;
    }
}

/* A browser says late, or never, that a request has ended if the page leaves its body unread. */
static void end_answered_calls(Web *web)
{
    g_autoptr(GList) ids = g_hash_table_get_keys(web->requests);
    for (const GList *id = ids; id != NULL; id = id->next) {
        const PbNetworkEntry *entry = g_hash_table_lookup(web->requests, id->data);
        if (entry->status != 0 && g_str_equal(entry->kind, "fetch"))
            logs_end_request(web, id->data, "");
    }
}

void logs_take(Web *web, PbLogs *logs)
{
    end_answered_calls(web);
    PbLogs *own = web->logs;
    for (gsize i = 0; i < own->n_console; i++)
        APPEND(logs, console, own->console[i]);
    for (gsize i = 0; i < own->n_network; i++)
        APPEND(logs, network, own->network[i]);
    logs->dropped += own->dropped;
    own->n_console = own->n_network = own->dropped = 0;
}

void logs_begin_test(Web *web)
{
    message_free(web->test_logs);
    web->test_logs = pb_logs_new();
    web->test_started_ms = wall_clock_ms();
}

/* Takes @lines. Finding nothing among @kept entries proves nothing if later ones were dropped. */
static char *finish_lines(GString *lines, gsize kept, GError **error)
{
    g_autoptr(GString) owned = lines;
    if (owned->len > 0 || kept < MAX_LOG_ENTRIES)
        return g_strndup(owned->str, MAX(owned->len, 1) - 1);
    fail(error, QA_ERROR_INVALID,
         "the test logged more than 10,000 entries, and the rest are lost");
    return NULL;
}

char *logs_console_lines(const Web *web, const char *level, GError **error)
{
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < web->test_logs->n_console; i++) {
        const PbConsoleEntry *entry = web->test_logs->console[i];
        if (*level != '\0' && !g_str_equal(level, entry->level))
            continue;
        g_autofree char *line = g_strdelimit(g_strdup(entry->text), "\r\n", ' ');
        g_string_append_printf(lines, "%s\n", *line != '\0' ? line : "(no text)");
    }
    return finish_lines(lines, web->test_logs->n_console, error);
}

static void add_request_line(GString *lines, const PbNetworkEntry *entry, const char *glob)
{
    if (url_matches_glob(entry->url, glob))
        g_string_append_printf(lines, "%u %s %s\n", entry->status, entry->method, entry->url);
}

char *logs_network_lines(const Web *web, const char *glob, GError **error)
{
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < web->test_logs->n_network; i++)
        if (web->test_logs->network[i]->time_ms >= web->test_started_ms)
            add_request_line(lines, web->test_logs->network[i], glob);
    GHashTableIter unfinished;
    g_hash_table_iter_init(&unfinished, web->requests);
    for (PbNetworkEntry *entry; g_hash_table_iter_next(&unfinished, NULL, (gpointer *)&entry);)
        if (entry->time_ms >= web->test_started_ms)
            add_request_line(lines, entry, glob);
    return finish_lines(lines, web->test_logs->n_network, error);
}
