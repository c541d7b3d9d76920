/* What every web driver is made of. The files of this folder turn a protocol's few primitives and
 * the page script into a DriverOps. A protocol fills in a WebProtocol, and keeps the tabs and
 * frames up to date through web.h. Everything here needs the connection's lock, which the slots
 * take. */
#pragma once

#include "agent/driver/keys.h"
#include "agent/driver/scratch.h"
#include "agent/driver/web/salvage.h"
#include "agent/driver/web/traffic.h"
#include "agent/driver/wire/connection.h"

typedef struct Frame Frame;
typedef struct Tab Tab;
typedef struct Web Web;
typedef struct WebProtocol WebProtocol;

/* Tabs and frames are freed only with the session, so a pointer to one outlasts any wait. */
struct Tab {
    Web *web;
    char *handle; /* The protocol's name for it. */
    Frame *top;
    Tab *opener;
    PbDialog *dialog;
    char *dialog_handle;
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
    guint number; /* Its index in Web.frames. */
    /* Where its document runs, in the protocol's terms; context is NULL between documents. */
    char *session, *context;
    /* Learnt by looking: the frame around it, and the iframe element's reference there. */
    Frame *parent;
    guint32 owner;
    char *url;
    gboolean unreachable;
    gint64 committed_ms; /* By the clock of PbNetworkEntry. */
    /* Names the request for the next document, until that commits or fails. */
    char *navigation;
    gint64 loading_until;
    /* It has moved to a process of its own, which has until then to report its context. */
    gint64 attaching_until;
    guint loads;
    /* The rows of its last look, and that look's number. The next sends only what differs. */
    json_t *rows;
    int rows_look;
};

/* The first member of a protocol's own struct. */
struct Web {
    Driver driver;
    const WebProtocol *protocol;
    Scratch *scratch;
    Connection *connection; /* NULL for a protocol without events. */

    /* Every member from here on belongs to one session. Between sessions, tabs is NULL. */
    GCancellable *cancellable;
    PbBrowser *browser; /* With a size. */
    PbTarget *target;
    gboolean unresponsive;

    GPtrArray *tabs, *frames;
    Tab *tab; /* The current one. */
    gboolean opening_hidden_tab;
    gint64 popup_expected_until;
    int looks;
    GHashTable *waits; /* Since the last look: what was pending, to the microseconds spent on it. */
    guint8 failed_covers;

    Frame *aimed;
    Frame *gripped; /* Where the last press landed. */
    int held_modifiers, held_buttons;
    char *clipboard;

    GHashTable *requests;          /* Request ID to the PbNetworkEntry of one that has not ended. */
    GHashTable *document_statuses; /* By URL. */
    GHashTable *refresh_headers;   /* By URL. */
    GHashTable *recent_requests;   /* The IDs of those that began since the last action. */
    GHashTable *shared_scripts;    /* The URLs of shared workers. */
    /* For evidence, and for checks: since the test began, and since its last action. */
    PbLogs *logs, *test_logs, *action_logs;
    gint64 test_started_ms, acted_ms;
    gint64 last_answered_ms; /* When a request last ended. */
    Salvage salvage;
    Traffic *traffic; /* NULL unless the session is traced. */

    GPtrArray *routes;      /* Of PbAction, newest last. */
    GHashTable *challenged; /* Requests that have been given credentials. */
    gboolean offline;
    gint64 latency_ms;

    json_t *sent;         /* By ID: the requests that began since the last action. */
    json_t *sent_earlier; /* Those of the test that began before it. */
    /* What the test has changed: "scheme", "position" and the "preload" script. */
    json_t *surroundings;

    GHashTable *origins;      /* Those that may have storage. */
    GHashTable *saved_states; /* Name to JSON. */

    GHashTable *active_downloads; /* ID to name; NULL if an earlier action began it. */
    GPtrArray *downloads;         /* Of the last action. */
    json_t *downloaded;           /* The "name" and "path" of each of the test's. */
    gint64 downloading_until;
    /* The file field whose chooser the last action opened, as from find_element; or NULL. */
    json_t *chooser;
    gboolean chooser_takes_many;
};

/* Errors are as in driver.h; QA_ERROR_INTERNAL is the browser's own refusal. Results are (transfer
 * full), tabs and frames excepted. What needs an optional slot that is NULL is refused by name.
 * Slots marked "at once" are also called from event handlers, with NO_WAIT and no @error. */
struct WebProtocol {
    const char *title; /* For messages: "Firefox". */
    /* Whether capture gives the frame last drawn, which may be older than the document. */
    gboolean captures_late;

    /* Makes the session's context, as Web.browser and Web.target ask, but no tab. */
    gboolean (*open_context)(Web *web, gint64 deadline_us, GError **error);
    /* Optional: checks the session once its first tab is open. */
    gboolean (*confirm_context)(Web *web, gint64 deadline_us, GError **error);
    /* Called even if opening failed. Returns: whether the browser can serve another session. */
    gboolean (*close_context)(Web *web, gint64 deadline_us);
    /* Only without a connection: asks the browser what events would have told. Called before each
     * look, action and taking of logs, and in every wait. */
    gboolean (*refresh)(Web *web, gint64 deadline_us, GError **error);

    /* Gives the string that @expression promises, in the page's own world. ABORTED if the
     * document is replaced meanwhile. At once. */
    char *(*evaluate)(const Frame *frame, const char *expression, gint64 deadline_us,
                      GError **error);
    /* Gives the protocol's own description of the element that @expression promises. */
    json_t *(*find_element)(const Frame *frame, const char *expression, gint64 deadline_us,
                            GError **error);
    /* The frame that such an iframe element of @parent shows. */
    Frame *(*find_frame)(Frame *parent, json_t *element, gint64 deadline_us, GError **error);
    /* Optional: runs a step's own script, in place of the page script. */
    char *(*run_script)(const Tab *tab, const char *code, gint64 deadline_us, GError **error);

    /* A blank tab that is ready for use, which tab_add() has been told of. */
    Tab *(*open_tab)(Web *web, gint64 deadline_us, GError **error);
    /* Both at once. */
    gboolean (*close_tab)(const Tab *tab, gint64 deadline_us, GError **error);
    gboolean (*raise_tab)(const Tab *tab, gint64 deadline_us, GError **error);
    /* Optional: in place of asking the page script. */
    char *(*read_title)(const Tab *tab, gint64 deadline_us, GError **error);
    /* @text may be NULL. At once. */
    gboolean (*answer_dialog)(const Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                              GError **error);

    /* Returns once the server has answered, with any status or a download. NOT_FOUND, with the
     * browser's reason as the message, if none did. */
    gboolean (*navigate)(Tab *tab, const char *url, gint64 deadline_us, GError **error);
    /* Moves through history, or reloads if @offset is 0. NOT_FOUND if there is no such page. */
    gboolean (*traverse)(Tab *tab, int offset, gint64 deadline_us, GError **error);

    /* Trusted input. It has succeeded if it opens a dialog, or takes the page or the tab away. */
    gboolean (*pointer)(const Tab *tab, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error);
    gboolean (*keys)(const Tab *tab, const KeyStroke *strokes, gsize count, gint64 deadline_us,
                     GError **error);
    /* Optional: lets the page script move the focus within @frame. */
    gboolean (*allow_focus)(const Frame *frame, gint64 deadline_us, GError **error);
    /* Optional: in place of the page script's editing command. */
    gboolean (*insert_text)(const Tab *tab, const char *text, gint64 deadline_us, GError **error);
    /* Optional: fills a field from find_element with @action's files. */
    gboolean (*give_files)(const Tab *tab, json_t *field, const PbAction *action,
                           gint64 deadline_us, GError **error);

    /* A PNG of the viewport, in base64. */
    char *(*capture)(const Tab *tab, gint64 deadline_us, GError **error);

    /* Cookies are arrays as in Playwright's storage state. Reads all the session's. */
    json_t *(*read_cookies)(Web *web, gint64 deadline_us, GError **error);
    gboolean (*write_cookies)(Web *web, const json_t *cookies, gint64 deadline_us, GError **error);
    gboolean (*clear_cookies)(Web *web, gint64 deadline_us, GError **error);

    /* Optional: that @setting of VERB_EMULATE has changed, in Web.browser or Web.surroundings. */
    gboolean (*emulate)(Web *web, const char *setting, gint64 deadline_us, GError **error);
    /* Optional: runs @script in each new document, after the page script. */
    gboolean (*preload)(Web *web, const char *script, gint64 deadline_us, GError **error);
    /* Optional: a body of that @entry of Web.sent, in base64. */
    char *(*read_body)(Web *web, const char *id, const json_t *entry, gboolean of_response,
                       gint64 deadline_us, GError **error);

    /* Optional: Web.routes has changed. See requests_find_mock(). */
    gboolean (*apply_routes)(Web *web, gint64 deadline_us, GError **error);
    /* Optional: Web.offline or Web.latency_ms has changed. */
    gboolean (*apply_conditions)(Web *web, gint64 deadline_us, GError **error);
};
