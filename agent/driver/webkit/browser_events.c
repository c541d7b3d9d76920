/* Writes the journal that browser.h describes. */
#include <stdio.h>

#include "agent/driver/webkit/browser.h"
#include "agent/driver/webkit/library.h"

#define SCRIPT_CHANNEL "agentQa"
#define DIALOG_PROMPT 2

static FILE *journal;
static const char *download_folder;

gboolean events_open(const json_t *settings)
{
    download_folder = json_text_at(settings, "downloads");
    journal = fopen(json_text_at(settings, "journal"), "ae");
    return journal != NULL;
}

void events_write(json_t *event)
{
    g_autoptr(json_t) owned = event;
    g_autofree char *line = event != NULL ? json_write(event) : NULL;
    if (line != NULL && fprintf(journal, "%s\n", line) > 0)
        (void)fflush(journal);
}

/* Returns: (transfer none): a name that no other @object has had. */
static const char *name_of(gpointer object)
{
    static guint named;
    if (g_object_get_data(object, "name") == NULL)
        g_object_set_data_full(object, "name", g_strdup_printf("%u", ++named), g_free);
    return g_object_get_data(object, "name");
}

static void pass_on(G_GNUC_UNUSED gpointer manager, gpointer message)
{
    g_autofree char *text =
        library.jsc_value_to_string(library.webkit_javascript_result_get_js_value(message));
    g_autoptr(json_t) event = json_parse(text, strlen(text), NULL);
    /* A page's message cannot pose as one of the browser's own. */
    if (json_at(event, "level") != NULL || json_at(event, "asked") != NULL)
        events_write(g_steal_pointer(&event));
}

void events_watch_scripts(gpointer content_manager)
{
    g_signal_connect(content_manager, "script-message-received::" SCRIPT_CHANNEL,
                     G_CALLBACK(pass_on), NULL);
    library.webkit_user_content_manager_register_script_message_handler(content_manager,
                                                                        SCRIPT_CHANNEL);
}

/* Only a secure origin is told what a request is for. */
static const char *kind_of(gpointer request, const char *url)
{
    gpointer headers = library.webkit_uri_request_get_http_headers(request);
    const char *use =
        headers != NULL ? library.soup_message_headers_get_one(headers, "Sec-Fetch-Dest") : NULL;
    const char *accepted =
        headers != NULL ? library.soup_message_headers_get_one(headers, "Accept") : NULL;
    if (accepted != NULL && g_str_has_prefix(accepted, "text/html,application/xhtml+xml,"))
        return "document";
    g_autofree char *path = g_strndup(url, strcspn(url, "?#"));
    if (g_strcmp0(use, "style") == 0 || (use == NULL && g_str_has_suffix(path, ".css")))
        return "stylesheet";
    if (use == NULL)
        return g_str_has_suffix(path, ".js") || g_str_has_suffix(path, ".mjs") ? "script" : "other";
    return g_str_equal(use, "empty") ? "fetch" : use;
}

static void note_request(gpointer resource, gpointer request)
{
    /* Asking for it again would free this text. */
    const char *url = library.webkit_uri_request_get_uri(request);
    const char *method = library.webkit_uri_request_get_http_method(request);
    if (g_str_has_prefix(url, "http"))
        events_write(json_pack("{ss ss ss ss}", "request", name_of(resource), "method",
                               method != NULL ? method : "GET", "url", url, "kind",
                               kind_of(request, url)));
}

/* @response may be NULL. */
static void note_answer(gpointer resource, gpointer response, const char *problem)
{
    guint status = response != NULL ? library.webkit_uri_response_get_status_code(response) : 0;
    gpointer headers =
        response != NULL ? library.webkit_uri_response_get_http_headers(response) : NULL;
    const char *refresh =
        headers != NULL ? library.soup_message_headers_get_one(headers, "Refresh") : NULL;
    events_write(json_pack("{ss si ss s{so*}}", "request", name_of(resource), "status", (int)status,
                           "problem", problem, "headers", "refresh", json_string(refresh)));
}

static void note_redirect(gpointer resource, gpointer request, gpointer response)
{
    if (response == NULL)
        return;
    note_answer(resource, response, "");
    note_request(resource, request);
}

/* "finished" follows a failure too, and the driver heeds only the first end. */
static void note_failure(gpointer resource, const GError *problem)
{
    note_answer(resource, library.webkit_web_resource_get_response(resource), problem->message);
}

static void note_finish(gpointer resource)
{
    note_answer(resource, library.webkit_web_resource_get_response(resource), "");
}

static void watch_resource(G_GNUC_UNUSED gpointer view, gpointer resource, gpointer request)
{
    note_request(resource, request);
    g_signal_connect(resource, "sent-request", G_CALLBACK(note_redirect), NULL);
    g_signal_connect(resource, "failed", G_CALLBACK(note_failure), NULL);
    g_signal_connect(resource, "finished", G_CALLBACK(note_finish), NULL);
}

/* The server can answer only the dialog that WebKit shows by default. */
static gboolean note_dialog(G_GNUC_UNUSED gpointer view, gpointer dialog)
{
    static const char *const kinds[] = {"alert", "confirm", "prompt", "beforeunload"};
    guint kind = (guint)library.webkit_script_dialog_get_dialog_type(dialog);
    events_write(json_pack("{ss ss*}", "dialog", kinds[kind % G_N_ELEMENTS(kinds)], "suggestion",
                           kind == DIALOG_PROMPT
                               ? library.webkit_script_dialog_prompt_get_default_text(dialog)
                               : NULL));
    return FALSE;
}

void events_watch_view(gpointer view)
{
    g_signal_connect(view, "resource-load-started", G_CALLBACK(watch_resource), NULL);
    g_signal_connect(view, "script-dialog", G_CALLBACK(note_dialog), NULL);
}

static gboolean place_download(gpointer download, const char *name)
{
    g_autofree char *path = g_build_filename(download_folder, name_of(download), NULL);
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    library.webkit_download_set_destination(download, address);
    events_write(json_pack("{ss ss}", "download", name_of(download), "name", shown));
    return TRUE;
}

static void note_broken_download(gpointer download)
{
    events_write(json_pack("{ss sb}", "download", name_of(download), "completed", FALSE));
}

static void note_whole_download(gpointer download)
{
    events_write(json_pack("{ss sb}", "download", name_of(download), "completed", TRUE));
}

static void watch_download(G_GNUC_UNUSED gpointer context, gpointer download)
{
    g_signal_connect(download, "decide-destination", G_CALLBACK(place_download), NULL);
    g_signal_connect(download, "failed", G_CALLBACK(note_broken_download), NULL);
    g_signal_connect(download, "finished", G_CALLBACK(note_whole_download), NULL);
}

void events_watch_context(gpointer context)
{
    g_signal_connect(context, "download-started", G_CALLBACK(watch_download), NULL);
}
