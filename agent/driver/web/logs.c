/* Console and network entries, as evidence and for checks. */
#include "agent/driver/url_glob.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"
#include "proto/limits.h"
#include "proto/troubles.h"

/* How long after an action its images and beacons are still expected. */
#define AFTERMATH_MS 5000
/* A request that is younger has not had its chance to be answered. */
#define UNANSWERED_MS 1000

static void keep_console_entry(PbLogs *logs, const PbConsoleEntry *entry)
{
    if (logs->n_console < MAX_LOG_ENTRIES)
        APPEND(logs, console, message_copy(entry));
    else
        logs->dropped++;
}

static void keep_network_entry(PbLogs *logs, const PbNetworkEntry *entry)
{
    if (logs->n_network < MAX_LOG_ENTRIES)
        APPEND(logs, network, message_copy(entry));
    else
        logs->dropped++;
}

void logs_add_console(Web *web, const char *level, const char *text, const char *url, double line)
{
    g_autoptr(PbConsoleEntry) entry = pb_console_entry_new();
    entry->time_ms = wall_clock_ms();
    set_text(&entry->level, g_str_equal(level, "assert") ? "error" : level);
    set_text(&entry->text, text);
    if (*url != '\0')
        set_textf(&entry->location, "%s:%.0f", url, line + 1);
    keep_console_entry(web->logs, entry);
    keep_console_entry(web->test_logs, entry);
    keep_console_entry(web->action_logs, entry);
}

/* The browser asks for it by itself. */
static gboolean is_favicon(const PbNetworkEntry *entry)
{
    return g_str_has_suffix(entry->url, "/favicon.ico");
}

static gboolean is_broken(const PbNetworkEntry *entry)
{
    return *entry->error != '\0' && entry->status < 400 && !request_was_cancelled(entry);
}

/* A person's console shows a failed load as an error. Evidence has it among the requests. */
static void note_failed_load(Web *web, const PbNetworkEntry *request)
{
    if (is_favicon(request))
        return;
    g_autoptr(PbConsoleEntry) entry = pb_console_entry_new();
    set_text(&entry->level, "error");
    if (request->status >= 400)
        set_textf(&entry->text, "Failed to load %s: status %u", request->url, request->status);
    else
        set_textf(&entry->text, "Failed to load %s: %s", request->url, request->error);
    keep_console_entry(web->test_logs, entry);
    keep_console_entry(web->action_logs, entry);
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
    traffic_begin_request(web->traffic, id, entry);
    g_hash_table_insert(web->requests, g_strdup(id), entry);
    g_hash_table_add(web->recent_requests, g_strdup(id));
    sent_begin_request(web, id, entry);
    return entry;
}

static gboolean is_challenge(const Web *web, const PbNetworkEntry *entry)
{
    return (entry->status == 401 && *web->target->http_user != '\0') || entry->status == 407;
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
    guint32 before = entry->status;
    entry->status = (guint32)CLAMP(status, 0, 999);
    sent_note(web, id, "status", json_integer(entry->status));
    /* A challenge may yet be answered. */
    if (entry->status >= 400 && entry->status != before && !is_challenge(web, entry))
        note_failed_load(web, entry);
    if (g_str_equal(entry->kind, "document"))
        g_hash_table_insert(web->document_statuses, without_fragment(entry->url),
                            GUINT_TO_POINTER(entry->status));
}

void logs_note_headers(Web *web, const char *id, json_t *headers)
{
    const PbNetworkEntry *entry = g_hash_table_lookup(web->requests, id);
    if (entry == NULL || !g_str_equal(entry->kind, "document"))
        return;
    const json_t *refresh = NULL;
    const char *name;
    json_t *header;
    json_object_foreach (headers, name, header)
        refresh = g_ascii_strcasecmp(name, "refresh") == 0 ? header : refresh;
    for (gsize i = 0; (header = json_array_get(headers, i)) != NULL; i++)
        if (g_ascii_strcasecmp(json_text_at(header, "name"), "refresh") == 0)
            refresh =
                json_at(header, json_is_object(json_at(header, "value")) ? "value.value" : "value");
    g_hash_table_insert(web->refresh_headers, without_fragment(entry->url),
                        g_strdup(json_string_value(refresh)));
}

const char *logs_refresh_header(const Web *web, const char *url)
{
    g_autofree char *key = without_fragment(url);
    const char *header = g_hash_table_lookup(web->refresh_headers, key);
    return header != NULL ? header : "";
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
    if (is_broken(entry) || is_challenge(web, entry))
        note_failed_load(web, entry);
    keep_network_entry(web->logs, entry);
    keep_network_entry(web->test_logs, entry);
    web->last_answered_ms = wall_clock_ms();
    if (g_hash_table_remove(web->recent_requests, key))
        keep_network_entry(web->action_logs, entry);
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

const PbNetworkEntry *logs_find_unanswered(const Web *web)
{
    static const char *const kinds[] = {"image", "ping", "document", NULL};
    gboolean is_recent = wall_clock_ms() - web->acted_ms <= AFTERMATH_MS;
    /* The hidden frames that come with a page are its trackers, and answer no form. */
    gboolean has_stayed = web->tab->top->committed_ms < web->acted_ms;
    GHashTableIter ids;
    g_hash_table_iter_init(&ids, web->recent_requests);
    for (gpointer id; g_hash_table_iter_next(&ids, &id, NULL);) {
        const PbNetworkEntry *entry = g_hash_table_lookup(web->requests, id);
        /* The requests of a page that has been left may never be reported as ended. */
        if (entry != NULL && entry->status == 0 && g_strv_contains(kinds, entry->kind) &&
            (is_recent || (has_stayed && g_str_equal(entry->kind, "document"))) &&
            !is_favicon(entry) && entry->time_ms >= web->tab->top->committed_ms)
            return entry;
    }
    return NULL;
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

void logs_list_unanswered(const Web *web, PbLogs *logs)
{
    gint64 now_ms = wall_clock_ms();
    gint64 since_ms = MAX(web->test_started_ms, web->tab->top->committed_ms);
    GHashTableIter open;
    g_hash_table_iter_init(&open, web->requests);
    for (gpointer value; g_hash_table_iter_next(&open, NULL, &value);) {
        const PbNetworkEntry *entry = value;
        if (entry->status != 0 || entry->time_ms < since_ms ||
            now_ms - entry->time_ms < UNANSWERED_MS || is_favicon(entry))
            continue;
        PbNetworkEntry *listed = message_copy(entry);
        listed->unanswered = TRUE;
        listed->duration_ms = now_ms - entry->time_ms;
        APPEND(logs, network, listed);
    }
}

void logs_begin_action(Web *web)
{
    web->acted_ms = wall_clock_ms();
    message_free(web->action_logs);
    web->action_logs = pb_logs_new();
    g_hash_table_remove_all(web->recent_requests);
    sent_begin_action(web);
}

void logs_begin_test(Web *web)
{
    logs_begin_action(web);
    sent_begin_test(web);
    message_free(web->test_logs);
    web->test_logs = pb_logs_new();
    json_array_clear(web->downloaded);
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

char *logs_console_lines(const Web *web, const char *level, gboolean whole_test, GError **error)
{
    const PbLogs *logs = whole_test ? web->test_logs : web->action_logs;
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < logs->n_console; i++) {
        const PbConsoleEntry *entry = logs->console[i];
        if (*level != '\0' && !g_str_equal(level, entry->level))
            continue;
        g_autofree char *line = g_strdelimit(g_strdup(entry->text), "\r\n", ' ');
        g_string_append_printf(lines, "%s\n", *line != '\0' ? line : "(no text)");
    }
    return finish_lines(lines, logs->n_console, error);
}

static void add_request_line(GString *lines, const PbNetworkEntry *entry, const char *glob)
{
    if (!url_has_address(entry->url, glob) || (*glob == '\0' && is_favicon(entry)))
        return;
    int status = is_broken(entry) ? 0 : entry->status != 0 ? (int)entry->status : -1;
    g_string_append_printf(lines, "%d %s %s\n", status, entry->method, entry->url);
}

char *logs_network_lines(const Web *web, const char *glob, gboolean whole_test, GError **error)
{
    const PbLogs *logs = whole_test ? web->test_logs : web->action_logs;
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < logs->n_network; i++)
        if (logs->network[i]->time_ms >= web->test_started_ms)
            add_request_line(lines, logs->network[i], glob);
    GHashTableIter unfinished;
    g_hash_table_iter_init(&unfinished, web->requests);
    for (gpointer id, value; g_hash_table_iter_next(&unfinished, &id, &value);) {
        const PbNetworkEntry *entry = value;
        if (whole_test ? entry->time_ms >= web->test_started_ms
                       : g_hash_table_contains(web->recent_requests, id))
            add_request_line(lines, entry, glob);
    }
    return finish_lines(lines, logs->n_network, error);
}
