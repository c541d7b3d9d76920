/* A client of classic WebDriver, for one session at a time. Use from one thread. */
#pragma once

#include <gio/gio.h>

#include "common/error.h"
#include "proto/message.h"

#define ELEMENT_KEY "element-6066-11e4-a52e-4f735466cecf"

typedef struct {
    char *name; /* Of the server, for messages. */
    char *url;
    GStrv headers;
    GCancellable *cancellable; /* Borrowed; may be NULL. */
    char *session;             /* NULL while there is none. */
    json_t *capabilities;      /* What the server granted. */
    char *refusal;             /* The last call's WebDriver error code, or NULL. */
    gboolean broken;           /* The session is gone, or the server does not answer. */
    gboolean forgotten;        /* It broke because the server no longer knows it. */
} WebDriver;

WebDriver *webdriver_new(const char *name, const char *url, PbPair *const *headers, gsize count);
/* Ends the session, if there is one. */
void webdriver_free(WebDriver *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebDriver, webdriver_free)

void webdriver_add_header(WebDriver *client, const char *line);

/* Whether a WebDriver server answers. */
gboolean webdriver_is_up(WebDriver *client, gint64 deadline_us, GError **error);

/* Borrows @capabilities. Errors: UNAUTHENTICATED, EXHAUSTED (no room), INVALID (refused),
 * DEADLINE, UNAVAILABLE and CANCELLED. */
gboolean webdriver_start(WebDriver *client, json_t *capabilities, gint64 deadline_us,
                         GError **error);
/* Works after a cancel too. Returns: FALSE if the server may still hold the session. */
gboolean webdriver_end(WebDriver *client);

/* @path is below the session's. Takes @body; NULL makes it a GET. Errors are those of driver.h,
 * and INVALID for any other refusal. Returns: (transfer full): the reply's value. */
json_t *webdriver_call(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                       GError **error);
/* The same, when the value does not matter. */
gboolean webdriver_do(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                      GError **error);
/* The same, when it is text. Returns: (transfer full): "" for any other value. */
char *webdriver_text(WebDriver *client, const char *path, json_t *body, gint64 deadline_us,
                     GError **error);
gboolean webdriver_delete(WebDriver *client, const char *path, gint64 deadline_us, GError **error);

/* Whether the last call failed with this WebDriver error code, such as "no such alert". */
gboolean webdriver_refused(const WebDriver *client, const char *code);

/* Returns: (transfer full): a PNG. */
GBytes *webdriver_screenshot(WebDriver *client, gint64 deadline_us, GError **error);
