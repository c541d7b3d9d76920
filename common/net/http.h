/* Blocking HTTP requests. Connections are kept for reuse by the calling thread. */
#pragma once

#include <gio/gio.h>

#include "common/json.h"
#include "common/net/curl_handle.h"

typedef struct {
    const char *method; /* NULL is POST with a body or a file, else GET. */
    const char *url;
    const char *const *headers; /* "Name: value" each, ending with NULL. May be NULL. */
    const json_t *json;         /* The body, as application/json. */
    const char *form;           /* Or the body, as application/x-www-form-urlencoded. */
    GBytes *body;               /* Or the body, of the type that a header gives. */
    /* Or a multipart body: one streamed file, and names and values ending with NULL. */
    const char *file_path, *file_field;
    const char *const *fields;
    const char *user, *password; /* For Basic authentication. */
    /* NULL follows the environment, except that loopback is direct; "" is always direct. */
    const char *proxy;
    gboolean ignore_tls_errors;
    gsize max_reply_bytes; /* 0 is 64 MiB. */
    gint64 deadline_us;
    GCancellable *cancellable;
    const char *protocols; /* As curl lists them; NULL is "http,https". */
    CURL *handle;          /* The caller's own, with more options set; NULL is the thread's. */
} HttpRequest;

typedef struct {
    long status;
    GString *body;
    gint64 retry_after_ms; /* From Retry-After or Retry-After-Ms; else 0. */
    char *retry_after;     /* As the server wrote it, or NULL. */
} HttpReply;

/* Tries once and follows no redirect. Errors are CANCELLED, DEADLINE, EXHAUSTED (the reply is too
 * large), INVALID (the URL, a header or the file) or UNAVAILABLE, and never repeat the URL.
 * Returns: (transfer full): the reply, whatever its status. */
HttpReply *http_send(const HttpRequest *request, GError **error);
void http_reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, http_reply_free)

/* Returns: (transfer full): NULL if the body is not JSON. */
json_t *http_reply_json(const HttpReply *reply);
