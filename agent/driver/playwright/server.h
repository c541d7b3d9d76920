/* What the files of the Playwright driver share. The server names each object by a "guid", which is
 * also a Tab's handle and a Frame's ID. Functions named as a slot of WebProtocol are that slot.
 *
 * Versions differ in what they require and ignore what they do not know, so calls carry the members
 * of all. */
#pragma once

#include "agent/driver/web/web.h"

typedef struct {
    Web web;
    char *browser;
    /* Each object of interest, by its guid: what it was created with. */
    json_t *objects;
    char *context; /* NULL between sessions. */
} Playwright;

#define PLAYWRIGHT(web) ((Playwright *)(web))

/* calls.c. These take @params, which may be NULL. */

int playwright_send(Web *web, const char *guid, const char *method, json_t *params);
json_t *playwright_call(Web *web, const char *guid, const char *method, json_t *params,
                        gint64 deadline_us, GError **error);
gboolean playwright_call_context(Web *web, const char *method, json_t *params, gint64 deadline_us,
                                 GError **error);
/* Returns: (transfer none) (nullable): the object that the reference at @path names. */
json_t *playwright_object_at(const Web *web, const json_t *holder, const char *path);
char *playwright_evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                          GError **error);
json_t *playwright_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                                GError **error);
Frame *playwright_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error);

/* pages.c */

void playwright_handle_page_event(Web *web, const char *guid, const char *method,
                                  const json_t *params);
Tab *playwright_open_tab(Web *web, gint64 deadline_us, GError **error);
gboolean playwright_close_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean playwright_raise_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean playwright_answer_dialog(const Tab *tab, gboolean accept, const char *text,
                                  gint64 deadline_us, GError **error);
gboolean playwright_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error);
gboolean playwright_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error);
char *playwright_capture(const Tab *tab, gint64 deadline_us, GError **error);

/* input.c */

gboolean playwright_pointer(const Tab *tab, const PointerStep *steps, gsize count,
                            gint64 deadline_us, GError **error);
gboolean playwright_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                         GError **error);
gboolean playwright_insert_text(const Tab *tab, const char *text, gint64 deadline_us,
                                GError **error);
gboolean playwright_give_files(const Tab *tab, json_t *field, const PbAction *action,
                               gint64 deadline_us, GError **error);

/* network.c */

void playwright_handle_network_event(Web *web, const char *guid, const char *method,
                                     const json_t *params);
/* Returns: (transfer full): the parameters that hold all requests, or none. */
char *playwright_read_body(Web *web, const char *id, const json_t *entry, gboolean of_response,
                           gint64 deadline_us, GError **error);
json_t *playwright_interception(gboolean enabled);
gboolean playwright_apply_routes(Web *web, gint64 deadline_us, GError **error);
gboolean playwright_apply_conditions(Web *web, gint64 deadline_us, GError **error);
json_t *playwright_read_cookies(Web *web, gint64 deadline_us, GError **error);
gboolean playwright_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us,
                                  GError **error);
gboolean playwright_clear_cookies(Web *web, gint64 deadline_us, GError **error);
