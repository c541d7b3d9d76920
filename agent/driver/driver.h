/* A warm browser or device, with one session at a time. Use from one thread.
 *
 * Drivers try once; waiting and retrying live above them. Errors mean:
 *   ABORTED      nothing was delivered, and looking again may help; the message says what blocks
 *   DEADLINE     it may still have been delivered: do not repeat it
 *   UNAVAILABLE  the browser or the application cannot be reached
 *   UNSUPPORTED  this driver cannot do that
 *   CANCELLED    the session's cancellable fired */
#pragma once

#include <gio/gio.h>

#include "common/error.h"
#include "proto/message.h"

typedef struct DriverOps DriverOps;

typedef struct {
    const DriverOps *ops;
    /* A private folder for the session's files, which goes when the session closes. */
    char *folder;
    /* What a remote calls the open session, for its plugin; NULL if unknown. The driver owns it. */
    char *session_id;
} Driver;

/* In CSS pixels, from the top left of the viewport. */
typedef struct {
    double x, y;
    gboolean scrolled; /* Aiming had to scroll, so points found earlier are out of date. */
    /* From an aimed point to each edge of its element's visible part; 0 if they are not known. */
    struct {
        double left, up, right, down;
    } reach;
} Point;

typedef enum {
    POINTER_MOVE,
    POINTER_DOWN,
    POINTER_UP,
} PointerMotion;

typedef struct {
    PointerMotion motion;
    Point at;
    gboolean secondary;
    int click_count;
} PointerStep;

typedef enum {
    KEY_TAP,
    KEY_HOLD,
    KEY_RELEASE,
} KeyMotion;

typedef enum {
    CARET_UNCHANGED,
    CARET_SELECT_ALL,
    CARET_AT_END,
} Caret;

/* What became of the text that was last typed. */
typedef struct {
    /* The caller frees it. What the page took, though the field may no longer hold it: with the
     * boxes that the focus passed to, with the tags that it made, or before it emptied itself. */
    char *taken;
    gboolean in_editor, formats; /* A rich-text or code editor; it shows some formatting. */
    gboolean concealed;          /* A password. */
} Typed;

typedef enum {
    LINK_OPEN,
    LINK_CLOSED, /* The socket closed, or the service no longer knows the session. */
    LINK_SILENT, /* The service stopped answering. */
} DriverLink;

/* Every slot is required, unless it says otherwise. */
struct DriverOps {
    const char *name;
    /* Whether launch could work here, without starting anything. */
    gboolean (*probe)(const PbBrowser *browser, GError **error);
    /* Starts a browser, or connects to Browser.endpoint with the errors of websocket.h. Gives up
     * when the thread's current GCancellable fires. */
    Driver *(*launch)(const PbBrowser *browser, gint64 deadline_us, GError **error);
    /* Frees @driver, even if the browser has died. */
    void (*quit)(Driver *driver);

    /* A blank page that shares nothing with earlier sessions, set up as the job's browser, target
     * and auth state ask. Their templates must have been expanded. */
    gboolean (*open_session)(Driver *driver, const PbJob *job, GCancellable *cancellable,
                             gint64 deadline_us, GError **error);
    /* Returns: FALSE if the driver must not be used again. */
    gboolean (*close_session)(Driver *driver);
    /* What is known of a remote session, without asking it. NULL if always open. */
    DriverLink (*link)(Driver *driver);
    /* VERB_INSPECT forgets the console and network entries so far. */
    void (*begin_test)(Driver *driver);
    /* Returns: (transfer full): the session's cookies and storage, as Playwright's storage-state
     * JSON. */
    char *(*save_state)(Driver *driver, gint64 deadline_us, GError **error);

    /* Waits until the page has settled, or until @settle_by_us; Screen.pending tells which.
     * Returns: (transfer full) */
    PbScreen *(*look)(Driver *driver, gint64 settle_by_us, GError **error);
    /* Returns soon after the page may have changed, and by the deadline. */
    void (*wait_for_change)(Driver *driver, gint64 deadline_us);
    /* Optional. Whether the page has done nothing for @quiet_ms, and nothing is under way or set
     * that could change it within @ahead_ms. In any doubt, FALSE. */
    gboolean (*is_dormant)(Driver *driver, gint64 quiet_ms, gint64 ahead_ms);
    /* Optional. Takes a Screen that look() gave, with its nodes as they were, to use them again. */
    void (*take_back)(Driver *driver, PbScreen *screen);
    /* Optional, for a driver that learns of a message only by looking. Called over and over while a
     * step lets time pass until @until_us. A failure is left for the next command to meet. */
    void (*watch)(Driver *driver, gint64 until_us);
    /* Returns: (transfer full): a PNG of the viewport, in which fields and text that hold any of
     * @covered (which may be NULL) cannot be read. */
    GBytes *(*screenshot)(Driver *driver, const char *const *covered, gint64 deadline_us,
                          GError **error);
    /* Moves the console and network entries since the last call into @logs. */
    void (*take_logs)(Driver *driver, PbLogs *logs);
    /* Optional. Adds the test's requests that have waited long, and still have no answer. */
    void (*list_unanswered)(Driver *driver, PbLogs *logs);
    /* Optional, with the next, in a session that opened with a test whose tracing was on. Both are
     * as a trace has them, but not masked. Without @with_pixels, what a canvas shows is left out.
     * Returns: (transfer full): a snapshot of the page. */
    json_t *(*snapshot)(Driver *driver, gboolean with_pixels, gint64 deadline_us, GError **error);
    /* Returns: (transfer full): the "requests" since the last call, and the session's "resources"
     * and "cookies". */
    json_t *(*take_traffic)(Driver *driver);

    /* Scrolls to the element and finds a point that would hit it. ABORTED if it is gone, moving,
     * covered, or (when @enabled) disabled. */
    gboolean (*aim)(Driver *driver, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                    GError **error);
    /* ABORTED if a press would have landed on something other than what was last aimed at. */
    gboolean (*pointer)(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error);
    gboolean (*focus)(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us, GError **error);
    /* @chord is "Enter", "a" or "Control+Shift+k". */
    gboolean (*key)(Driver *driver, const char *chord, KeyMotion motion, guint times,
                    gint64 deadline_us, GError **error);
    /* Enters @text at the focus, in place of the selection, as a user would. */
    gboolean (*type)(Driver *driver, const char *text, gint64 deadline_us, GError **error);
    /* Returns: (transfer full): what the field holds, even a password. A @ref of 0 is the focus,
     * and ABORTED unless that takes text. */
    char *(*read_value)(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
    /* Optional. */
    gboolean (*recall_typing)(Driver *driver, guint64 ref, Typed *typed, gint64 deadline_us,
                              GError **error);
    /* Optional. Returns: the handle by which @ref is dragged, which may be itself; 0 on error. */
    guint64 (*find_grip)(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
    /* Optional. Returns: the item that @ref passes last on its way to that @edge ("above", "below",
     * "left" or "right") of @destination, if all three are in one list; else 0. */
    guint64 (*find_last_passed)(Driver *driver, guint64 ref, guint64 destination, const char *edge,
                                gint64 deadline_us);

    /* These three are optional together, for a person who uses the page from afar. The first
     * returns (transfer full) the Node.ref of the element at @at, after those around it. */
    GArray *(*find_at)(Driver *driver, Point at, gint64 deadline_us, GError **error);
    gboolean (*turn_wheel)(Driver *driver, Point at, Point by, gint64 deadline_us, GError **error);
    /* Returns: (transfer full): CSS that finds only @ref in its document, or "". */
    char *(*find_selector)(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);

    /* Every verb that is not pointer and keyboard work: navigation, native lists, scrolling,
     * tabs, dialogs, storage. VERB_UPLOAD's arguments are paths in Driver.folder. Sets @answer
     * (transfer full) for VERB_INSPECT. */
    gboolean (*command)(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error);
};

/* Returns: (transfer none): the driver for @browser, or NULL with @error set. */
const DriverOps *driver_for(const PbBrowser *browser, GError **error);
