/* What the files of the WebKit driver share. Classic WebDriver has no events and one current
 * frame, so the driver polls; agent/page/relay.js and the browser's journal keep what happens in
 * between. */
#pragma once

#include <stdio.h>

#include "agent/driver/web/web.h"
#include "agent/driver/webdriver/client.h"
#include "common/processes/process.h"

/* A Frame's id is its window's handle, or else the ID of its iframe element. */
typedef struct {
    Web web;
    Process *screen; /* Xvfb; NULL when headed. */
    char *display;

    /* Of one session. */
    Process *server;
    WebDriver *client;
    const Tab *current_tab; /* Where the server's commands go; NULL if unknown. */
    const Frame *current_frame;
    /* Entering a frame gives it the focus, whatever the user has done. */
    const Frame *focus_holder; /* Where the user left it; may be NULL. */
    double focused_ms;
    gboolean took_focus;
    GHashTable *titles; /* Tab to what it was last called. */
    FILE *journal;
    json_t *last_dialog;     /* Its event. */
    char *last_problem;      /* What the last error page said, or why the browser did not start. */
    guint commits;           /* Counts documents and downloads. */
    gboolean began_download; /* Since the windows were last listed. */
} WebKit;

/* The handle of a leave-page dialog, which WebKit has accepted by the time we hear of it. */
#define PASSED_DIALOG "passed"

#define WEBKIT_OF(tab) ((WebKit *)(tab)->web)

/* journal.c */

void webkit_read_journal(WebKit *webkit);

/* frames.c */

/* As webdriver_call(), in @frame. ABORTED if that has gone or a dialog is open. */
json_t *webkit_call(const Frame *frame, const char *path, json_t *body, gint64 deadline_us,
                    GError **error);
gboolean webkit_enter_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean webkit_give_focus_back(const Tab *tab, gint64 deadline_us, GError **error);
/* Notes a dialog that is open. */
void webkit_find_dialog(Tab *tab, gint64 deadline_us);
char *webkit_evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                      GError **error);
json_t *webkit_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                            GError **error);
Frame *webkit_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error);
gboolean webkit_refresh(Web *web, gint64 deadline_us, GError **error);

/* tabs.c */

Tab *webkit_open_tab(Web *web, gint64 deadline_us, GError **error);
gboolean webkit_close_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean webkit_raise_tab(const Tab *tab, gint64 deadline_us, GError **error);
char *webkit_read_title(const Tab *tab, gint64 deadline_us, GError **error);
gboolean webkit_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                              GError **error);
gboolean webkit_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error);
gboolean webkit_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error);
gboolean webkit_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error);
gboolean webkit_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                     GError **error);
gboolean webkit_allow_focus(const Frame *frame, gint64 deadline_us, GError **error);
gboolean webkit_give_files(const Tab *tab, json_t *field, const PbAction *action,
                           gint64 deadline_us, GError **error);
char *webkit_capture(const Tab *tab, gint64 deadline_us, GError **error);

/* script.c */

char *webkit_run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error);

/* cookies.c */

json_t *webkit_read_cookies(Web *web, gint64 deadline_us, GError **error);
gboolean webkit_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error);
gboolean webkit_clear_cookies(Web *web, gint64 deadline_us, GError **error);
