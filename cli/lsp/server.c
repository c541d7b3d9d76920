#include "cli/lsp/server.h"

#include "cli/interrupt.h"
#include "cli/lsp/answers.h"
#include "cli/lsp/wire.h"
#include "common/clock.h"

/* Findings are sent once typing pauses for this long. */
#define PAUSE_MS 100
#define NEW_RUN_POLL_MS 1000
#define FULL_TEXT 1

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    NOT_INITIALIZED = -32002,
};

typedef struct {
    const char *version;
    GHashTable *documents; /* By their URIs. */
    LastRuns *runs;
    gboolean is_initialized, is_shut_down;
} Server;

static const struct {
    const char *method;
    Answer *answer;
} questions[] = {
    {"textDocument/completion", answer_completion},
    {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},
    {"textDocument/codeAction", answer_code_actions},
};

/* Takes @result. */
static void reply(json_t *id, json_t *result)
{
    wire_send(json_pack("{sO so}", "id", id, "result", result));
}

static void refuse(json_t *id, int code, const char *why)
{
    wire_send(json_pack("{sO? s{si ss}}", "id", id, "error", "code", code, "message", why));
}

/* Takes @diagnostics. */
static void publish(const char *uri, json_t *diagnostics)
{
    wire_send(json_pack("{ss s{ss so}}", "method", "textDocument/publishDiagnostics", "params",
                        "uri", uri, "diagnostics", diagnostics));
}

/* One file's text bears on the findings of the others. */
static void outdate(G_GNUC_UNUSED gpointer uri, gpointer document, G_GNUC_UNUSED gpointer data)
{
    ((Document *)document)->is_studied = ((Document *)document)->is_published = FALSE;
}

static gboolean is_unpublished(G_GNUC_UNUSED gpointer uri, gpointer document,
                               G_GNUC_UNUSED gpointer data)
{
    return !((Document *)document)->is_published;
}

/* One at a time, so that a question does not wait for them all. Returns: whether there was one. */
static gboolean publish_next(const Server *server)
{
    Document *document = g_hash_table_find(server->documents, is_unpublished, NULL);
    if (document == NULL)
        return FALSE;
    document_study(document);
    document->is_published = TRUE;
    publish(document->uri, document->keys != NULL ? answer_diagnostics(document, server->runs, NULL)
                                                  : json_array());
    return TRUE;
}

static void take_notification(Server *server, const char *method, const json_t *params)
{
    const char *uri = json_text_at(params, "textDocument.uri");
    const json_t *changes = json_at(params, "contentChanges");
    Document *document = g_hash_table_lookup(server->documents, uri);
    if (g_str_equal(method, "textDocument/didOpen")) {
        g_hash_table_remove(server->documents, uri);
        if ((document = document_new(uri)) == NULL)
            return;
        g_hash_table_insert(server->documents, document->uri, document);
        document_set_text(document, json_text_at(params, "textDocument.text"));
    } else if (g_str_equal(method, "textDocument/didChange") && document != NULL &&
               json_array_size(changes) > 0) {
        document_set_text(
            document, json_text_at(json_array_get(changes, json_array_size(changes) - 1), "text"));
    } else if (g_str_equal(method, "textDocument/didClose") && document != NULL) {
        publish(uri, json_array());
        g_hash_table_remove(server->documents, uri);
    } else if (g_str_equal(method, "textDocument/didSave")) {
        last_runs_refresh(server->runs, TRUE);
    } else if (!g_str_equal(method, "workspace/didChangeWatchedFiles")) {
        return;
    }
    g_hash_table_foreach(server->documents, outdate, NULL);
}

static json_t *introduce(const Server *server)
{
    return json_pack("{s{s{sb si sb} s{s[s s s]} sb sb s{s[s]}} s{ss ss}}", "capabilities",
                     "textDocumentSync", "openClose", TRUE, "change", FULL_TEXT, "save", TRUE,
                     "completionProvider", "triggerCharacters", "{", ":", "\"", "hoverProvider",
                     TRUE, "definitionProvider", TRUE, "codeActionProvider", "codeActionKinds",
                     "quickfix", "serverInfo", "name", "agent-qa", "version", server->version);
}

static void take_question(const Server *server, json_t *id, const char *method,
                          const json_t *params)
{
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        if (!g_str_equal(method, questions[i].method))
            continue;
        Document *document =
            g_hash_table_lookup(server->documents, json_text_at(params, "textDocument.uri"));
        if (document != NULL)
            document_study(document);
        reply(id, document != NULL && document->keys != NULL
                      ? questions[i].answer(document, server->runs, params)
                      : json_null());
        return;
    }
    refuse(id, METHOD_NOT_FOUND, "this server does not do that");
}

static void take_message(Server *server, const json_t *message)
{
    json_t *id = json_at(message, "id"), *params = json_at(message, "params");
    const char *method = json_text_at(message, "method");
    if (!json_is_object(message)) {
        refuse(NULL, PARSE_ERROR, "that is not a JSON object");
    } else if (id == NULL) {
        take_notification(server, method, params);
    } else if (server->is_shut_down) {
        refuse(id, INVALID_REQUEST, "the server has been shut down");
    } else if (g_str_equal(method, "initialize")) {
        server->is_initialized = TRUE;
        reply(id, introduce(server));
    } else if (!server->is_initialized) {
        refuse(id, NOT_INITIALIZED, "send initialize first");
    } else if (g_str_equal(method, "shutdown")) {
        server->is_shut_down = TRUE;
        reply(id, json_null());
    } else {
        take_question(server, id, method, params);
    }
}

gboolean lsp_serve(const char *version, GError **error)
{
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, document_free);
    g_autoptr(LastRuns) runs = last_runs_new();
    g_autoptr(GString) pending = g_string_new(NULL);
    Server server = {version, documents, runs};
    gint64 poll_at_us = 0;
    for (gboolean is_publishing = FALSE; !interrupt_requested();) {
        g_autoptr(json_t) message = NULL;
        WireState state = wire_receive(pending, is_publishing ? 0 : PAUSE_MS, &message, error);
        if (state == WIRE_CLOSED || g_str_equal(json_text_at(message, "method"), "exit"))
            break;
        if (state == WIRE_MESSAGE)
            take_message(&server, message);
        if (state == WIRE_QUIET && deadline_passed(poll_at_us)) {
            poll_at_us = deadline_in_ms(NEW_RUN_POLL_MS);
            if (last_runs_refresh(runs, FALSE))
                g_hash_table_foreach(documents, outdate, NULL);
        }
        is_publishing = state == WIRE_QUIET && publish_next(&server);
    }
    return server.is_shut_down;
}
