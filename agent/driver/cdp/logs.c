/* Console and network evidence. */
#include "agent/driver/cdp/page.h"
#include "common/clock.h"

#define MAX_ENTRIES 10000

static void add_console(CdpDriver *cdp, const char *level, const char *text, const json_t *frame)
{
    if (cdp->logs->n_console >= MAX_ENTRIES) {
        cdp->logs->dropped++;
        return;
    }
    PbConsoleEntry *entry = pb_console_entry_new();
    entry->time_ms = wall_clock_ms();
    set_text(&entry->level, level);
    set_text(&entry->text, text);
    if (*json_text_at(frame, "url") != '\0')
        set_textf(&entry->location, "%s:%.0f", json_text_at(frame, "url"),
                  json_number_at(frame, "lineNumber") + 1);
    APPEND(cdp->logs, console, entry);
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
    add_console(cdp, json_text_at(params, "type"), text->str,
                json_array_get(json_at(params, "stackTrace.callFrames"), 0));
}

static void end_request(CdpDriver *cdp, const char *id, const char *problem)
{
    g_autofree char *key = NULL;
    g_autoptr(PbNetworkEntry) entry = NULL;
    if (!g_hash_table_steal_extended(cdp->page->requests, id, (gpointer *)&key, (gpointer *)&entry))
        return;
    entry->duration_ms = wall_clock_ms() - entry->time_ms;
    set_text(&entry->error, problem);
    if (cdp->logs->n_network < MAX_ENTRIES)
        APPEND(cdp->logs, network, g_steal_pointer(&entry));
    else
        cdp->logs->dropped++;
}

static void log_request(CdpDriver *cdp, const char *method, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    PbNetworkEntry *entry = g_hash_table_lookup(cdp->page->requests, id);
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
        g_hash_table_insert(cdp->page->requests, g_strdup(id), entry);
    } else if (entry != NULL && g_str_equal(method, "Network.responseReceived")) {
        entry->status = (guint32)json_number_at(params, "response.status");
    } else if (g_str_has_prefix(method, "Network.loadingF")) {
        end_request(cdp, id, json_text_at(params, "errorText"));
    }
}

void page_log_event(CdpDriver *cdp, const char *method, const json_t *params)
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
