/* Console and network entries, as evidence and for checks. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/url_glob.h"
#include "common/clock.h"
#include "proto/limits.h"

static void add_console(CdpDriver *cdp, const char *level, const char *text, const json_t *frame)
{
    g_autoptr(PbConsoleEntry) entry = pb_console_entry_new();
    entry->time_ms = wall_clock_ms();
    set_text(&entry->level, level);
    set_text(&entry->text, text);
    if (*json_text_at(frame, "url") != '\0')
        set_textf(&entry->location, "%s:%.0f", json_text_at(frame, "url"),
                  json_number_at(frame, "lineNumber") + 1);
    PbLogs *const lists[] = {cdp->logs, cdp->test_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i]->n_console < MAX_LOG_ENTRIES)
            APPEND(lists[i], console, message_copy(entry));
        else
            lists[i]->dropped++;
    }
}

static void log_console_call(CdpDriver *cdp, const json_t *params)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const json_t *arguments = json_at(params, "args");
    for (gsize i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const json_t *value = json_at(argument, "value");
        g_autofree char *written = value != NULL ? json_write(value) : NULL;
        const char *description = json_text_at(argument, "description");
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "",
                               json_is_string(value)  ? json_string_value(value)
                               : *description != '\0' ? description
                               : written != NULL      ? written
                                                      : "undefined");
    }
    const char *type = json_text_at(params, "type");
    add_console(cdp, g_str_equal(type, "assert") ? "error" : type, text->str,
                json_array_get(json_at(params, "stackTrace.callFrames"), 0));
}

static void end_request(CdpDriver *cdp, const char *id, const char *problem)
{
    g_autofree char *key = NULL;
    g_autoptr(PbNetworkEntry) entry = NULL;
    if (!g_hash_table_steal_extended(cdp->requests, id, (gpointer *)&key, (gpointer *)&entry))
        return;
    entry->duration_ms = wall_clock_ms() - entry->time_ms;
    set_text(&entry->error, problem);
    PbLogs *const lists[] = {cdp->logs, cdp->test_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i]->n_network < MAX_LOG_ENTRIES)
            APPEND(lists[i], network, message_copy(entry));
        else
            lists[i]->dropped++;
    }
}

static void log_request(CdpDriver *cdp, const char *method, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    PbNetworkEntry *entry = g_hash_table_lookup(cdp->requests, id);
    if (g_str_equal(method, "Network.requestWillBeSent")) {
        if (entry != NULL)
            entry->status = (guint32)json_number_at(params, "redirectResponse.status");
        end_request(cdp, id, "");
        if (!g_str_has_prefix(json_text_at(params, "request.url"), "http"))
            return;
        g_autofree char *kind = g_ascii_strdown(json_text_at(params, "type"), -1);
        entry = pb_network_entry_new();
        entry->time_ms = wall_clock_ms();
        set_text(&entry->method, json_text_at(params, "request.method"));
        set_text(&entry->url, json_text_at(params, "request.url"));
        set_text(&entry->kind, kind);
        g_hash_table_insert(cdp->requests, g_strdup(id), entry);
    } else if (entry != NULL && g_str_equal(method, "Network.responseReceived")) {
        entry->status = (guint32)json_number_at(params, "response.status");
    } else if (g_str_has_prefix(method, "Network.loadingF")) {
        end_request(cdp, id, json_text_at(params, "errorText"));
    }
}

void logs_handle_event(CdpDriver *cdp, const char *method, const json_t *params)
{
    if (g_str_has_prefix(method, "Network.")) {
        log_request(cdp, method, params);
    } else if (g_str_equal(method, "Runtime.consoleAPICalled")) {
        log_console_call(cdp, params);
    } else if (g_str_equal(method, "Runtime.exceptionThrown")) {
        const json_t *details = json_at(params, "exceptionDetails");
        const char *text = json_text_at(details, "exception.description");
        add_console(cdp, "error", *text != '\0' ? text : json_text_at(details, "text"), details);
    } else if (g_str_equal(method, "Page.javascriptDialogOpening")) {
        add_console(cdp, "dialog", json_text_at(params, "message"), NULL);
    }
}

void logs_take(CdpDriver *cdp, PbLogs *logs)
{
    PbLogs *own = cdp->logs;
    for (gsize i = 0; i < own->n_console; i++)
        APPEND(logs, console, own->console[i]);
    for (gsize i = 0; i < own->n_network; i++)
        APPEND(logs, network, own->network[i]);
    logs->dropped += own->dropped;
    own->n_console = own->n_network = own->dropped = 0;
}

void logs_begin_test(CdpDriver *cdp)
{
    message_free(cdp->test_logs);
    cdp->test_logs = pb_logs_new();
    cdp->test_started_ms = wall_clock_ms();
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

char *logs_console_lines(const CdpDriver *cdp, const char *level, GError **error)
{
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < cdp->test_logs->n_console; i++) {
        const PbConsoleEntry *entry = cdp->test_logs->console[i];
        if (*level != '\0' && !g_str_equal(level, entry->level))
            continue;
        g_autofree char *line = g_strdelimit(g_strdup(entry->text), "\r\n", ' ');
        g_string_append_printf(lines, "%s\n", *line != '\0' ? line : "(no text)");
    }
    return finish_lines(lines, cdp->test_logs->n_console, error);
}

static void add_request_line(GString *lines, const PbNetworkEntry *entry, const char *glob)
{
    if (url_matches_glob(entry->url, glob))
        g_string_append_printf(lines, "%u %s %s\n", entry->status, entry->method, entry->url);
}

char *logs_network_lines(const CdpDriver *cdp, const char *glob, GError **error)
{
    GString *lines = g_string_new(NULL);
    for (gsize i = 0; i < cdp->test_logs->n_network; i++)
        if (cdp->test_logs->network[i]->time_ms >= cdp->test_started_ms)
            add_request_line(lines, cdp->test_logs->network[i], glob);
    GHashTableIter unfinished;
    g_hash_table_iter_init(&unfinished, cdp->requests);
    for (PbNetworkEntry *entry; g_hash_table_iter_next(&unfinished, NULL, (gpointer *)&entry);)
        if (entry->time_ms >= cdp->test_started_ms)
            add_request_line(lines, entry, glob);
    return finish_lines(lines, cdp->test_logs->n_network, error);
}
