/* What the files of the BiDi driver share. A Frame's ID is its browsing context, and a Tab's handle
 * is that of its top frame. Functions named as a slot of WebProtocol are that slot. */
#pragma once

#include "agent/driver/web/web.h"
#include "common/processes/process.h"

typedef struct {
    Web web;
    Process *process;

    /* These belong to one session. */
    char *user_context; /* NULL between sessions. */
    char *intercept;    /* Holds requests before they are sent; or NULL. */
    char *collector;    /* Keeps bodies; or NULL. */
    char *extension;    /* Sends the target's headers; or NULL. */
    gboolean awaits_extension;
    json_t *hops; /* For each open request: the "url" and "status" of its latest hop. */
} Bidi;

#define BIDI(web) ((Bidi *)(web))

/* calls.c. These take @params. */

int bidi_send(Web *web, const char *method, json_t *params);
json_t *bidi_call(Web *web, const char *method, json_t *params, gint64 deadline_us, GError **error);
/* Each adds to @params what it is for: the tab, or the session's user context. */
int bidi_tab_send(const Tab *tab, const char *method, json_t *params);
gboolean bidi_configure(Web *web, const char *method, json_t *params, gint64 deadline_us,
                        GError **error);
char *bidi_evaluate(const Frame *frame, const char *expression, gint64 deadline_us, GError **error);
json_t *bidi_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                          GError **error);
Frame *bidi_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error);

/* contexts.c */

void bidi_handle_context_event(Web *web, const char *event, const json_t *params);
Tab *bidi_open_tab(Web *web, gint64 deadline_us, GError **error);
gboolean bidi_close_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean bidi_raise_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean bidi_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                            GError **error);
gboolean bidi_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error);
gboolean bidi_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error);
char *bidi_capture(const Tab *tab, gint64 deadline_us, GError **error);

/* headers.c */

gboolean bidi_send_headers(Web *web, gint64 deadline_us, GError **error);
gboolean bidi_stop_headers(Web *web, gint64 deadline_us);
/* For each new browsing context. */
void bidi_hear_extension(Web *web, const json_t *context);

/* input.c */

gboolean bidi_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                      GError **error);
gboolean bidi_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                   GError **error);
gboolean bidi_give_files(const Tab *tab, json_t *field, const PbAction *action, gint64 deadline_us,
                         GError **error);

/* network.c */

void bidi_handle_network_event(Web *web, const char *event, const json_t *params);
char *bidi_read_body(Web *web, const char *id, const json_t *entry, gboolean of_response,
                     gint64 deadline_us, GError **error);
gboolean bidi_collect_bodies(Web *web, gint64 deadline_us, GError **error);
/* Holds every request from now until the session ends. */
gboolean bidi_apply_routes(Web *web, gint64 deadline_us, GError **error);
gboolean bidi_apply_conditions(Web *web, gint64 deadline_us, GError **error);

/* cookies.c */

json_t *bidi_read_cookies(Web *web, gint64 deadline_us, GError **error);
gboolean bidi_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error);
gboolean bidi_clear_cookies(Web *web, gint64 deadline_us, GError **error);
