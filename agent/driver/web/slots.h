/* The slots that all web drivers share. A driver adds its name, probe, launch and quit. */
#pragma once

#include "agent/driver/web/protocol.h"

/* Starts a launch. @web is zeroed, and needs web_clear() even after a failure. @program is
 * NULL for a browser on another machine. */
gboolean web_init(Web *web, const DriverOps *ops, const WebProtocol *protocol, const char *program,
                  gboolean headed, GError **error);
/* Ends a quit, once any browser process has gone. */
void web_clear(Web *web);

gboolean web_open_session(Driver *driver, const PbJob *job, GCancellable *cancellable,
                          gint64 deadline_us, GError **error);
gboolean web_close_session(Driver *driver);
DriverLink web_link(Driver *driver);
void web_begin_test(Driver *driver);
char *web_save_state(Driver *driver, gint64 deadline_us, GError **error);
PbScreen *web_look(Driver *driver, gint64 settle_by_us, GError **error);
void web_wait_for_change(Driver *driver, gint64 deadline_us);
gboolean web_is_dormant(Driver *driver, gint64 quiet_ms, gint64 ahead_ms);
void web_take_back(Driver *driver, PbScreen *screen);
GBytes *web_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                       GError **error);
void web_take_logs(Driver *driver, PbLogs *logs);
void web_list_unanswered(Driver *driver, PbLogs *logs);
json_t *web_snapshot(Driver *driver, gboolean with_pixels, gint64 deadline_us, GError **error);
json_t *web_take_traffic(Driver *driver);
gboolean web_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                 GError **error);
gboolean web_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error);
gboolean web_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us, GError **error);
gboolean web_key(Driver *driver, const char *chord, KeyMotion motion, guint times,
                 gint64 deadline_us, GError **error);
gboolean web_type(Driver *driver, const char *text, gint64 deadline_us, GError **error);
char *web_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
gboolean web_recall_typing(Driver *driver, guint64 ref, Typed *typed, gint64 deadline_us,
                           GError **error);
guint64 web_find_grip(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
guint64 web_find_last_passed(Driver *driver, guint64 ref, guint64 destination, const char *edge,
                             gint64 deadline_us);
GArray *web_find_at(Driver *driver, Point at, gint64 deadline_us, GError **error);
gboolean web_turn_wheel(Driver *driver, Point at, Point by, gint64 deadline_us, GError **error);
char *web_find_selector(Driver *driver, guint64 ref, gint64 deadline_us, GError **error);
gboolean web_command(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                     GError **error);

#define WEB_DRIVER_SLOTS \
    .open_session = web_open_session, .close_session = web_close_session, \
    .begin_test = web_begin_test, .save_state = web_save_state, .look = web_look, \
    .is_dormant = web_is_dormant, .take_back = web_take_back, \
    .wait_for_change = web_wait_for_change, .screenshot = web_screenshot, \
    .list_unanswered = web_list_unanswered, .snapshot = web_snapshot, \
    .take_traffic = web_take_traffic, .take_logs = web_take_logs, .aim = web_aim, \
    .pointer = web_pointer, .focus = web_focus, .key = web_key, .type = web_type, \
    .read_value = web_read_value, .command = web_command, .link = web_link, \
    .recall_typing = web_recall_typing, .find_grip = web_find_grip, \
    .find_last_passed = web_find_last_passed, .find_at = web_find_at, \
    .turn_wheel = web_turn_wheel, .find_selector = web_find_selector
