/* What the files of the CDP driver share. A Tab's handle is its session, and the ID of its top
 * frame is its target's. Functions named as a slot of WebProtocol are that slot. */
#pragma once

#include "agent/driver/web/web.h"
#include "common/processes/process.h"

typedef struct {
    Web web;
    Process *process; /* NULL if the browser is remote. */
    /* Sessions use the browser's own context, which other clients may be using too. */
    gboolean reuses_context;
    gboolean has_served; /* A session has ended. */
    /* For the next session. The tab is as the browser announced it. */
    char *spare_context;
    json_t *spare_tab;

    /* These belong to one session. */
    char *context;        /* NULL in the browser's own. */
    GHashTable *sessions; /* Every attached session's ID, to its Tab or NULL. */
    /* While a tab is opened in the browser's own context: how each new tab was announced. */
    json_t *unclaimed;
    json_t *first_tab; /* The spare one, until it is opened. */
} Cdp;

#define CDP(web) ((Cdp *)(web))

/* calls.c. These take @params, which may be NULL, as may @session. */

int cdp_send(Web *web, const char *session, const char *method, json_t *params);
int cdp_tab_send(const Tab *tab, const char *method, json_t *params);
json_t *cdp_call(Web *web, const char *method, json_t *params, gint64 deadline_us, GError **error);
json_t *cdp_tab_call(const Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                     GError **error);
/* Takes @params. Returns: them, with the session's context. */
json_t *cdp_in_context(const Web *web, json_t *params);
char *cdp_evaluate(const Frame *frame, const char *expression, gint64 deadline_us, GError **error);
json_t *cdp_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                         GError **error);
char *cdp_run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error);

/* tabs.c */

/* @tab is NULL for the events of the browser itself, and of a service worker. */
void cdp_handle_tab_event(Web *web, Tab *tab, const char *session, const char *method,
                          const json_t *params);
void cdp_install_script(Web *web, const char *session);
/* Lets a target that is not ours run. */
void cdp_release_target(Web *web, const json_t *attached);
Tab *cdp_open_tab(Web *web, gint64 deadline_us, GError **error);
gboolean cdp_close_tab(const Tab *tab, gint64 deadline_us, GError **error);
gboolean cdp_raise_tab(const Tab *tab, gint64 deadline_us, GError **error);
char *cdp_read_title(const Tab *tab, gint64 deadline_us, GError **error);
gboolean cdp_answer_dialog(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                           GError **error);
char *cdp_capture(const Tab *tab, gint64 deadline_us, GError **error);

/* spare.c */

void cdp_prepare_spare(Web *web, gint64 deadline_us);
/* Returns: whether @message was about the spare tab. */
gboolean cdp_handle_spare_event(Web *web, const json_t *message);
/* Returns: whether the session now has a context, and a first tab. */
gboolean cdp_claim_spare(Web *web);
void cdp_forget_spare(Web *web);

/* frames.c */

void cdp_handle_frame_event(Tab *tab, const char *session, const char *method,
                            const json_t *params);
Frame *cdp_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error);
gboolean cdp_navigate(Tab *tab, const char *url, gint64 deadline_us, GError **error);
gboolean cdp_traverse(Tab *tab, int offset, gint64 deadline_us, GError **error);

/* input.c */

gboolean cdp_pointer(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error);
gboolean cdp_keys(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                  GError **error);
gboolean cdp_insert_text(const Tab *tab, const char *text, gint64 deadline_us, GError **error);

/* logs.c */

void cdp_handle_log_event(Web *web, const char *session, const char *method, const json_t *params);

/* network.c */

void cdp_handle_network_event(Web *web, const char *session, const char *method,
                              const json_t *params);
char *cdp_read_body(Web *web, const char *id, const json_t *entry, gboolean of_response,
                    gint64 deadline_us, GError **error);
void cdp_prepare_network(Web *web, const char *session);
gboolean cdp_apply_routes(Web *web, gint64 deadline_us, GError **error);
gboolean cdp_apply_conditions(Web *web, gint64 deadline_us, GError **error);

/* surroundings.c */

void cdp_prepare_surroundings(Web *web, const char *session);
gboolean cdp_emulate(Web *web, const char *setting, gint64 deadline_us, GError **error);
gboolean cdp_preload(Web *web, const char *script, gint64 deadline_us, GError **error);

/* cookies.c */

json_t *cdp_read_cookies(Web *web, gint64 deadline_us, GError **error);
gboolean cdp_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us, GError **error);
gboolean cdp_clear_cookies(Web *web, gint64 deadline_us, GError **error);

/* transfers.c */

void cdp_handle_transfer_event(Web *web, const char *session, const char *method,
                               const json_t *params);
void cdp_allow_downloads(Web *web);
gboolean cdp_give_files(const Tab *tab, json_t *field, const PbAction *action, gint64 deadline_us,
                        GError **error);

/* sockets.c */

void cdp_watch_sockets(Web *web, const char *session);
/* Whether a request is only the page script's word that it is making a socket, or has made it. */
gboolean cdp_is_socket_signal(const char *url);
void cdp_obey_socket_signal(Web *web, const char *url);
