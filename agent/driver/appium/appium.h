/* What the files of the Appium driver share. */
#pragma once

#include "agent/driver/appium/keep_alive.h"
#include "agent/driver/appium/source/messages.h"
#include "agent/driver/appium/source/source.h"
#include "agent/driver/appium/source/strip.h"
#include "agent/driver/driver.h"
#include "agent/driver/webdriver/client.h"

/* Zeroed between sessions, but for @driver. */
typedef struct {
    Driver driver;
    WebDriver *client;
    KeepAlive *keep_alive;
    gboolean is_ios;
    PbToggle simulated;     /* Unspecified until the device has been asked. */
    gboolean misses_popups; /* Its sources hold only the window that has the focus. */
    int depth_limit;        /* Where its sources are cut off; 0 if that is not known. */
    char *app;              /* The target's package or bundle ID; may be "". */
    char *web_context;      /* Set when the session is a mobile browser's. */

    Snapshot *snapshot;
    gint64 seen_us;    /* When it arrived. */
    gint64 acted_us;   /* When the last action ended. */
    gint64 changed_us; /* The same, or when a change was last seen. */
    Messages *messages;
    GPtrArray *strips;  /* Lists that were scrolled through for the next settled look; or NULL. */
    GHashTable *titles; /* Of every screen so far. */

    json_t *stroke;     /* What a finger that is still down has done. */
    char *field;        /* The path of the element that focus() last reached. */
    char *typed;        /* What that should hold. */
    gboolean replacing; /* The next text is for it, not for whatever has the focus. */
} Appium;

/* calls.c. Takes @arguments, which may be NULL. Returns: (transfer full) */
json_t *appium_script(Appium *appium, const char *script, json_t *arguments, gint64 deadline_us,
                      GError **error);
gboolean appium_run(Appium *appium, const char *script, json_t *arguments, gint64 deadline_us,
                    GError **error);
/* Says that this platform cannot do @what. Returns: FALSE. */
gboolean appium_refuse(const Appium *appium, const char *what, GError **error);
/* Fails if the app's ID is not known. */
gboolean appium_knows_app(const Appium *appium, GError **error);
/* For iOS. */
gboolean appium_is_simulator(Appium *appium, gboolean *simulated, gint64 deadline_us,
                             GError **error);
/* Call after anything that may have changed the screen. Returns: @done. */
gboolean appium_acted(Appium *appium, gboolean done);
/* Takes @found, the answer to a search for an element. Returns: (transfer full): the path below
 * which its commands are. */
char *appium_element_path(json_t *found, GError **error);
/* Returns: (transfer full): the path of the element that has the focus. */
char *appium_locate_focus(Appium *appium, gint64 deadline_us, GError **error);

/* app_state.c. Call once the session has started with @capabilities. */
gboolean appium_prepare_app(Appium *appium, const json_t *capabilities, gint64 deadline_us,
                            GError **error);

/* app_launch.c. The app must not be running. */
gboolean appium_launch_app(Appium *appium, const json_t *capabilities, gint64 deadline_us,
                           GError **error);

/* look.c */
gboolean appium_refresh(Appium *appium, gint64 deadline_us, GError **error);
/* Looks again if the last look is old. ABORTED if the element is gone or has moved.
 * Returns: (transfer none): valid until the next look. */
const Element *appium_element(Appium *appium, guint64 ref, gint64 deadline_us, GError **error);
typedef gboolean SnapshotTest(const Snapshot *snapshot, gconstpointer data);
/* Gives the last action a few seconds to make @test true. INVALID, saying @otherwise, if not. */
gboolean appium_await(Appium *appium, SnapshotTest *test, gconstpointer data, const char *otherwise,
                      gint64 deadline_us, GError **error);
PbScreen *appium_look(Driver *driver, gint64 settle_by_us, GError **error);
void appium_wait_for_change(Driver *driver, gint64 deadline_us);
void appium_watch(Driver *driver, gint64 until_us);

/* screenshot.c */
GBytes *appium_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                          GError **error);

/* aim.c */
gboolean appium_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                    GError **error);
/* Sets @area to where a gesture on @ref may go: for 0, the screen, or with @scrolling its largest
 * part that scrolls. The keyboard is left out. */
gboolean appium_area(Appium *appium, guint64 ref, gboolean scrolling, Rect *area,
                     gint64 deadline_us, GError **error);
/* Sets the x of @at to where in @area a finger would move @list and nothing in it. */
gboolean appium_find_grip(const Snapshot *snapshot, const Element *list, Rect area, Point *at);

/* whole_lists.c. The next settled look has every row of each list that can be scrolled through. */
gboolean appium_read_whole_lists(Appium *appium, gint64 deadline_us, GError **error);

/* touch.c */
/* It is part of a check, so what counts from the last action on still does. */
gboolean appium_drag_to_look(Appium *appium, Point from, Point to, gint64 deadline_us,
                             GError **error);
gboolean appium_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                        GError **error);
gboolean appium_tap(Appium *appium, Point at, gint64 deadline_us, GError **error);
gboolean appium_swipe(Appium *appium, Point from, Point to, gint64 deadline_us, GError **error);
/* For long presses, swipes, pinches, scrolling and taps with several fingers or at a point. */
gboolean appium_gesture(Appium *appium, const PbAction *action, gint64 deadline_us, GError **error);

/* fields.c */
gboolean appium_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us, GError **error);
gboolean appium_key(Driver *driver, const char *chord, KeyMotion motion, guint times,
                    gint64 deadline_us, GError **error);
gboolean appium_type(Driver *driver, const char *text, gint64 deadline_us, GError **error);
char *appium_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
/* VERB_SELECT, for a slider or a picker's wheel. */
gboolean appium_assign(Appium *appium, const PbAction *action, gint64 deadline_us, GError **error);

/* clipboard.c. Returns: (transfer full) */
char *appium_read_clipboard(Appium *appium, gint64 deadline_us, GError **error);
gboolean appium_write_clipboard(Appium *appium, const char *text, gint64 deadline_us,
                                GError **error);

/* ios_back.c */
gboolean ios_go_back(Appium *appium, gint64 deadline_us, GError **error);

/* ios_keyboard.c */
gboolean ios_hide_keyboard(Appium *appium, gint64 deadline_us, GError **error);

/* commands.c */
gboolean appium_command(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error);
