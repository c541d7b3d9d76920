/* What the files of the CDP driver share. */
#pragma once

#include "agent/driver/cdp/chromium.h"
#include "agent/driver/driver.h"

/* How long a healthy browser may take over a simple call. */
#define ANSWER_TIMEOUT_MS 20000

typedef struct {
    char *session;
    char *main_frame;
    /* A navigation is under way until this time; 0 when none is. */
    gint64 loading_until;
    guint navigations;
    PbDialog *dialog;
    gboolean crashed;
    GHashTable *requests; /* Request ID to the PbNetworkEntry of one that has not ended. */
} Page;

typedef struct {
    Driver driver;
    Chromium *chromium;
    char *context;
    Page *page; /* NULL between sessions. */
    PbLogs *logs;
    int held_modifiers;
} CdpDriver;

/* Calls on the current page. They take @params. Return: (transfer full) */
json_t *page_call(CdpDriver *cdp, const char *method, json_t *params, gint64 deadline_us,
                  GError **error);
json_t *page_run_script(CdpDriver *cdp, const char *method, json_t *arguments, gint64 deadline_us,
                        GError **error);
/* Waits for the reply to input, which a dialog that it opens holds back. */
gboolean page_await_input(CdpDriver *cdp, int id, gint64 deadline_us, GError **error);

void page_handle_event(gpointer driver, const char *session, const char *method,
                       const json_t *params);
void page_log_event(CdpDriver *cdp, const char *method, const json_t *params);

/* The slots of cdp_driver_ops that have files of their own. */
PbScreen *cdp_look(Driver *driver, gint64 settle_by_us, GError **error);
gboolean cdp_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error);
gboolean cdp_key(Driver *driver, const char *chord, KeyMotion motion, gint64 deadline_us,
                 GError **error);
gboolean cdp_type(Driver *driver, const char *text, gint64 deadline_us, GError **error);
gboolean cdp_command(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                     GError **error);
