/* What the files of the CDP driver share. Everything here needs the connection's lock. */
#pragma once

#include "agent/driver/cdp/chromium.h"
#include "agent/driver/driver.h"

typedef struct CdpDriver CdpDriver;
typedef struct Frame Frame;
typedef struct Tab Tab;

/* Tabs and frames are freed only with the session, so a pointer to one outlasts any wait. */
struct Tab {
    CdpDriver *cdp;
    char *session;
    Frame *top; /* Its ID is also the tab's target ID. */
    Tab *opener;
    PbDialog *dialog;
    char *suggested_answer; /* What a prompt holds at first. */
    /* Ours, for reaching an origin's storage. It is not listed, and loads nothing. */
    gboolean hidden;
    /* A step has asked to leave the page, so the page is not asked. */
    gboolean leaving;
    gboolean popup; /* A page opened it on a URL. */
    gboolean closed, crashed;
};

struct Frame {
    Tab *tab;
    char *id;
    guint number; /* Its index in CdpDriver.frames. */
    /* Where its document runs; context is NULL between documents. */
    char *session, *context;
    /* Learnt by looking: the frame around it, and the iframe element's reference there. */
    Frame *parent;
    guint32 owner;
    char *url;
    gboolean unreachable;
    gint64 committed_ms; /* By the clock of PbNetworkEntry. */
    /* The request for the next document, until that commits or fails. */
    char *navigation;
    gint64 loading_until;
    /* It has moved to a process of its own, which has until then to report its context. */
    gint64 attaching_until;
    guint loads;
};

/* Every member after chromium belongs to one session. */
struct CdpDriver {
    Driver driver;
    Chromium *chromium;

    char *context;
    PbBrowser *browser;
    PbTarget *target;
    gboolean unresponsive;

    GPtrArray *tabs, *frames;
    GHashTable *sessions; /* Every attached session's ID, to its Tab or NULL. */
    Tab *tab;             /* The current one. */
    gboolean opening_hidden_tab;
    gint64 popup_expected_until;

    Frame *aimed;
    int held_modifiers, held_buttons;
    char *clipboard;

    GHashTable *requests; /* Request ID to the PbNetworkEntry of one that has not ended. */
    PbLogs *logs, *test_logs;
    gint64 test_started_ms;

    GPtrArray *routes;      /* Of PbAction, newest last. */
    GHashTable *challenged; /* Requests that have been given credentials. */
    gboolean offline;
    gint64 latency_ms;

    GHashTable *origins;      /* Those that may have storage. */
    GHashTable *saved_states; /* Name to JSON. */

    GHashTable *active_downloads; /* ID to name. */
    GPtrArray *downloads;
    gint64 downloading_until;
    /* The file field whose chooser the last action opened; 0 if none. */
    struct {
        const char *session;
        int node;
        gboolean multiple;
    } chooser;
};

/* calls.c. These take @params and @arguments, and their JSON results are (transfer full). */

int session_send(CdpDriver *cdp, const char *session, const char *method, json_t *params);
int tab_send(const Tab *tab, const char *method, json_t *params);
gboolean browser_wait(CdpDriver *cdp, gint64 deadline_us, GError **error);
json_t *browser_call(CdpDriver *cdp, const char *method, json_t *params, gint64 deadline_us,
                     GError **error);
/* ABORTED if a dialog opens or the tab closes first. */
json_t *tab_await(const Tab *tab, int id, gint64 deadline_us, GError **error);
json_t *tab_call(const Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                 GError **error);
/* Waits for the reply to input, which a dialog that it opens holds back. */
gboolean tab_await_input(const Tab *tab, int id, gint64 deadline_us, GError **error);
/* Calls the page script. Also ABORTED if the document is being replaced. */
json_t *frame_run(const Frame *frame, const char *method, json_t *arguments, gint64 deadline_us,
                  GError **error);
/* Returns: (transfer full): the protocol's object ID for an element. */
char *frame_find_object(const Frame *frame, json_int_t ref, gint64 deadline_us, GError **error);
/* Takes @result. */
gboolean succeeded(json_t *result);
/* For work that was delivered, and so must not be repeated. Returns: whether no error is left. */
gboolean forgive_interruption(GError **error);

/* tabs.c */

void tabs_handle_event(CdpDriver *cdp, const char *session, const char *method,
                       const json_t *params);
void tab_free(gpointer data);
/* Returns: (transfer none): a blank tab, which is now the current one unless @hidden. */
Tab *tab_open(CdpDriver *cdp, gboolean hidden, gint64 deadline_us, GError **error);
gboolean tab_close(Tab *tab, gint64 deadline_us, GError **error);
/* If it was the current tab, its opener now is. */
void tab_note_closed(Tab *tab);
gboolean tabs_switch(CdpDriver *cdp, gint64 index, gint64 deadline_us, GError **error);
gboolean tabs_close_current(CdpDriver *cdp, gint64 deadline_us, GError **error);
gboolean tabs_describe(CdpDriver *cdp, PbScreen *screen, gint64 deadline_us, GError **error);
/* Tabs share processes, so a dialog in any of them can block the current one. */
Tab *tab_with_dialog(const CdpDriver *cdp);
int tab_answer_dialog(Tab *tab, gboolean accept, const char *text);

/* frames.c */

void frames_handle_event(Tab *tab, const char *session, const char *method, const json_t *params);
/* Returns: (transfer none): the frame, made if it is new. */
Frame *frame_get(Tab *tab, const char *id);
void frame_free(gpointer data);
/* A navigation is about to begin. */
void frame_expect_load(Frame *frame);
gboolean frame_is_loading(const Frame *frame);
/* Returns: (transfer none): the frame that the iframe element @owner of @parent shows. */
Frame *frame_inside(Frame *parent, guint32 owner, gint64 deadline_us, GError **error);
/* Returns: (transfer none): the frame that holds @ref, or the focus if that is 0. */
Frame *frame_of(CdpDriver *cdp, guint64 ref, gint64 deadline_us, GError **error);
/* Calls the page script there, with the element's reference before @arguments. */
json_t *element_run(CdpDriver *cdp, guint64 ref, const char *method, json_t *arguments,
                    gint64 deadline_us, GError **error);
/* Tells every frame that what follows is caused by a new action. */
gboolean frames_begin_action(CdpDriver *cdp, gint64 deadline_us, GError **error);
gboolean frames_aim(CdpDriver *cdp, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                    GError **error);

/* input.c */

gboolean input_pointer(CdpDriver *cdp, const PointerStep *steps, gsize count, gint64 deadline_us,
                       GError **error);
gboolean input_key(CdpDriver *cdp, const char *chord, KeyMotion motion, guint times,
                   gint64 deadline_us, GError **error);
gboolean input_type(CdpDriver *cdp, const char *text, gint64 deadline_us, GError **error);
gboolean input_paste(CdpDriver *cdp, gint64 deadline_us, GError **error);

/* logs.c */

void logs_handle_event(CdpDriver *cdp, const char *method, const json_t *params);
void logs_take(CdpDriver *cdp, PbLogs *logs);
void logs_begin_test(CdpDriver *cdp);
char *logs_console_lines(const CdpDriver *cdp, const char *level, GError **error);
char *logs_network_lines(const CdpDriver *cdp, const char *glob, GError **error);

/* network.c */

void network_handle_event(CdpDriver *cdp, const char *session, const char *method,
                          const json_t *params);
/* Returns: (transfer full): the parameters of Target.createBrowserContext. */
json_t *network_context_options(const PbTarget *target, GError **error);
void network_prepare(CdpDriver *cdp, const char *session);
/* VERB_ROUTE, VERB_UNROUTE and VERB_NETWORK. */
gboolean network_command(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                         GError **error);

/* storage.c */

char *storage_save(CdpDriver *cdp, gint64 deadline_us, GError **error);
gboolean storage_load(CdpDriver *cdp, const char *text, gsize length, gint64 deadline_us,
                      GError **error);
gboolean storage_set_cookies(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                             GError **error);
gboolean storage_clear_cookies(CdpDriver *cdp, gint64 deadline_us, GError **error);
/* Leaves @value alone if there is no such cookie. */
gboolean storage_read_cookie(CdpDriver *cdp, const char *name, char **value, gint64 deadline_us,
                             GError **error);

/* transfers.c */

void transfers_handle_event(CdpDriver *cdp, const char *session, const char *method,
                            const json_t *params);
gboolean transfers_upload(CdpDriver *cdp, const PbAction *action, gint64 deadline_us,
                          GError **error);

/* look.c, screenshot.c and commands.c */

PbScreen *look_when_settled(CdpDriver *cdp, gint64 settle_by_us, GError **error);
GBytes *screenshot_take(CdpDriver *cdp, const char *const *covered, gint64 deadline_us,
                        GError **error);
gboolean command_perform(CdpDriver *cdp, const PbAction *action, char **answer, gint64 deadline_us,
                         GError **error);
