/* What the files of this folder offer to each other and to the protocols. */
#pragma once

#include "agent/driver/web/protocol.h"

/* calls.c. These take @arguments, and their JSON results are (transfer full). */

/* As connection_wait(). */
gboolean web_wait(Web *web, gint64 deadline_us, GError **error);
gboolean web_refresh(Web *web, gint64 deadline_us, GError **error);
json_t *web_await(Web *web, int id, gint64 deadline_us, GError **error);
/* Tabs share processes, so a dialog in any of them can block the current one. */
Tab *tab_with_dialog(const Web *web);
/* Also ABORTED if a dialog opens or the tab closes first. */
json_t *tab_await(const Tab *tab, int id, gint64 deadline_us, GError **error);
/* Waits for the reply to input, which a dialog that it opens holds back. */
gboolean tab_await_input(const Tab *tab, int id, gint64 deadline_us, GError **error);
/* Waits for the reply to a script. Also ABORTED if the document is being replaced. */
json_t *frame_await(const Frame *frame, int id, gint64 deadline_us, GError **error);
/* Calls the page script. */
json_t *frame_run(const Frame *frame, const char *method, json_t *arguments, gint64 deadline_us,
                  GError **error);
json_t *frame_find_element(const Frame *frame, json_int_t ref, gint64 deadline_us, GError **error);
/* Takes @result. */
gboolean succeeded(json_t *result);
/* For work that was delivered, and so must not be repeated. Returns: whether no error is left. */
gboolean forgive_interruption(GError **error);
/* "Firefox cannot @what". Returns: FALSE. */
gboolean web_refuse(const Web *web, const char *what, GError **error);
/* Frees what @field held. @text may be NULL. */
void replace_text(char **field, const char *text);

/* tabs.c */

/* A tab has appeared. It is now the current one, unless it is hidden. @opener may be NULL. */
Tab *tab_add(Web *web, const char *handle, const char *top_frame, Tab *opener);
/* Returns: (nullable) */
Tab *tab_find(const Web *web, const char *handle);
/* For a tab that is about to appear. */
Tab *tab_await_opening(Web *web, const char *handle, gint64 deadline_us, GError **error);
void tabs_expect_popup(Web *web);
/* @kind is "alert", "confirm", "prompt" or "beforeunload". @handle may be NULL. */
void tab_note_dialog(Tab *tab, const char *handle, const char *kind, const char *message,
                     const char *suggested_answer);
void tab_note_dialog_closed(Tab *tab);
/* If it was the current tab, its opener now is. */
void tab_note_closed(Tab *tab);
gboolean tab_answer_dialog(Tab *tab, gboolean accept, const char *text, gint64 deadline_us,
                           GError **error);
Tab *tab_open(Web *web, gboolean hidden, gint64 deadline_us, GError **error);
gboolean tab_close(Tab *tab, gint64 deadline_us, GError **error);
void tab_free(gpointer data);
gboolean tabs_switch(Web *web, gint64 index, gint64 deadline_us, GError **error);
gboolean tabs_close_current(Web *web, gint64 deadline_us, GError **error);
gboolean tabs_describe(Web *web, PbScreen *screen, gint64 deadline_us, GError **error);

/* frames.c */

/* Returns: (nullable) */
Frame *frame_find(const Web *web, const char *id);
/* Returns: the frame, made if it is new. */
Frame *frame_get(Tab *tab, const char *id);
void frame_free(gpointer data);
/* A load's stages, in order: about to begin, begun, committed, parsed, over in any way. */
void frame_expect_load(Frame *frame);
void frame_note_loading(Frame *frame);
void frame_note_commit(Frame *frame, const char *url, gboolean unreachable);
void frame_note_parsed(Frame *frame);
void frame_note_loaded(Frame *frame);
void frame_note_removed(Frame *frame);
gboolean frame_is_loading(const Frame *frame);

/* nesting.c */

/* Returns: the frame that the iframe element @owner of @parent shows. */
Frame *frame_inside(Frame *parent, guint32 owner, gint64 deadline_us, GError **error);
/* Returns: the frame that holds @ref, or the focus if that is 0. */
Frame *frame_of(Web *web, guint64 ref, gint64 deadline_us, GError **error);
/* As frame_run(), in the frame of @ref, with the element's reference before @arguments. */
json_t *element_run(Web *web, guint64 ref, const char *method, json_t *arguments,
                    gint64 deadline_us, GError **error);

/* action_start.c */

/* ABORTED while a dialog blocks it. */
gboolean frames_require_page(Web *web, gint64 deadline_us, GError **error);
/* Also tells every frame that what follows is caused by a new action. */
gboolean frames_begin_action(Web *web, gint64 deadline_us, GError **error);

/* page_messages.c */

/* Acts on what the page script passed to window.__agentQaTell(). */
void frame_hear(Frame *frame, const char *payload);

/* pointer.c */

gboolean pointer_aim(Web *web, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                     GError **error);
gboolean pointer_send(Web *web, const PointerStep *steps, gsize count, gint64 deadline_us,
                      GError **error);
/* Returns: MouseEvent.buttons after @step. */
int buttons_after(const PointerStep *step, int held);

/* pointing.c */

GArray *pointing_find(Web *web, Point at, gint64 deadline_us, GError **error);
gboolean pointing_turn_wheel(Web *web, Point at, Point by, gint64 deadline_us, GError **error);
char *pointing_find_selector(Web *web, guint64 ref, gint64 deadline_us, GError **error);

/* keyboard.c */

gboolean keyboard_focus(Web *web, guint64 ref, Caret caret, gint64 deadline_us, GError **error);
gboolean keyboard_press(Web *web, const char *chord, KeyMotion motion, guint times,
                        gint64 deadline_us, GError **error);
gboolean keyboard_type(Web *web, const char *text, gint64 deadline_us, GError **error);
gboolean keyboard_paste(Web *web, gint64 deadline_us, GError **error);

/* logs.c */

/* @url may be "", and @line counts from 0. */
void logs_add_console(Web *web, const char *level, const char *text, const char *url, double line);
/* Returns: (transfer none) (nullable): its entry, which Web.requests holds until it ends. */
PbNetworkEntry *logs_begin_request(Web *web, const char *id, const char *method, const char *url,
                                   const char *kind);
void logs_note_status(Web *web, const char *id, double status);
/* @headers are an object, or an array of "name" and "value". */
void logs_note_headers(Web *web, const char *id, json_t *headers);
/* Returns: the Refresh header with which the page at @url last came; "" if it had none. */
const char *logs_refresh_header(const Web *web, const char *url);
/* Returns: the status with which the page at @url last came; 0 if it is not known. */
guint32 logs_document_status(const Web *web, const char *url);
/* @problem is "" if there was none. */
void logs_end_request(Web *web, const char *id, const char *problem);
/* Returns: (nullable): a load since the last action that the page script cannot know of, and that
 * may still be answered. */
const PbNetworkEntry *logs_find_unanswered(const Web *web);
void logs_take(Web *web, PbLogs *logs);
void logs_list_unanswered(const Web *web, PbLogs *logs);
void logs_begin_test(Web *web);
void logs_begin_action(Web *web);
/* Since the last action, unless @whole_test. */
char *logs_console_lines(const Web *web, const char *level, gboolean whole_test, GError **error);
char *logs_network_lines(const Web *web, const char *glob, gboolean whole_test, GError **error);

/* sent_requests.c. Its answers are JSON, as VERB_INSPECT gives them. */

void sent_begin_action(Web *web);
void sent_begin_request(Web *web, const char *id, const PbNetworkEntry *entry);
/* Takes @value, which may be NULL. */
void sent_note(Web *web, const char *id, const char *name, json_t *value);
void sent_begin_test(Web *web);
/* With @to_rule_out, of the whole test, and with the paths below @address. */
char *sent_list(const Web *web, const char *address, gboolean to_rule_out, GError **error);
char *sent_read_body(Web *web, const char *id, gboolean of_response, gint64 deadline_us,
                     GError **error);

/* surroundings.c */

/* VERB_EMULATE and VERB_SET_CLOCK. */
gboolean surroundings_command(Web *web, const PbAction *action, gint64 deadline_us, GError **error);
/* Scrolls to @top, unless that is "". NULL lets the page go again. */
char *surroundings_hold_still(Web *web, const char *top, gint64 deadline_us, GError **error);

/* requests.c. Headers are arrays of objects with "name" and "value". */

/* Returns: (transfer full) (nullable): the target's proxy. Sets @error if it is not a URL. */
GUri *requests_proxy(const Web *web, GError **error);
/* Whether requests must be held, for mocks, headers or credentials. */
gboolean requests_need_interception(const Web *web);
/* @tab may be NULL. Returns: (transfer full) (nullable): "status", "headers", and "body" in
 * base64; or only "abort". If a mock delays the request, the next call to the browser waits. */
json_t *requests_find_mock(Web *web, const Tab *tab, const char *method, const char *url,
                           const json_t *headers);
/* Returns: (transfer full) */
json_t *requests_target_headers(const PbTarget *target);
/* Returns: (transfer full): @headers with the target's if @url is its own, and else without
 * them; NULL if they stay as they are. */
json_t *requests_extend_headers(const Web *web, const char *url, const json_t *headers);
/* Returns: (transfer full) (nullable): "username" and "password", once for each request. */
json_t *requests_find_credentials(Web *web, const char *id, const char *url, gboolean for_proxy);
/* VERB_ROUTE, VERB_UNROUTE and VERB_NETWORK. */
gboolean requests_command(Web *web, const PbAction *action, gint64 deadline_us, GError **error);

/* storage.c */

char *storage_save(Web *web, gint64 deadline_us, GError **error);
/* Replaces the storage of each origin, and adds to the cookies. */
gboolean storage_load(Web *web, const char *text, gsize length, gint64 deadline_us, GError **error);
gboolean storage_set_cookies(Web *web, const PbAction *action, gint64 deadline_us, GError **error);
/* Leaves @value alone if the current page has no such cookie. */
gboolean storage_read_cookie(Web *web, const char *name, char **value, gint64 deadline_us,
                             GError **error);
/* Returns: (transfer full): only the members that a storage state has. */
json_t *cookie_copy(const json_t *cookie);

/* transfers.c */

/* Earlier downloads, and a file chooser that is open, no longer count. */
void transfers_begin_action(Web *web);
/* A tab that was opened only for a download would stay blank. */
void transfers_close_blank_popup(Tab *tab);
/* @frame, which asked for it, may be NULL. */
void transfers_begin_download(Web *web, Frame *frame, const char *id, const char *name);
/* @path is NULL if the file is on another machine. */
void transfers_end_download(Web *web, const char *id, gboolean completed, const char *path);
/* Returns: (transfer full): the "name" and "path" of the latest with that @name, or with any if it
 * is "". */
char *transfers_find_download(const Web *web, const char *name, GError **error);
/* Takes @field, which is as from find_element. */
void transfers_note_chooser(Web *web, json_t *field, gboolean takes_many);

/* uploads.c */

/* For a browser that cannot read our disk. Returns: (transfer full): an array of "name",
 * "mimeType" and "buffer" in base64. */
json_t *transfers_read_files(const PbAction *action, GError **error);
gboolean transfers_upload(Web *web, const PbAction *action, gint64 deadline_us, GError **error);

/* look.c, screenshot.c, snapshot.c and commands.c */

PbScreen *look_when_settled(Web *web, gint64 settle_by_us, GError **error);
/* Only waits, for one frame. It is no error if the time runs out. */
gboolean look_await_settled(const Frame *frame, gint64 settle_by_us, GError **error);
/* As DriverOps.is_dormant. */
gboolean look_finds_dormant(Web *web, gint64 quiet_ms, gint64 ahead_ms);
GBytes *screenshot_take(Web *web, const char *const *covered, gint64 deadline_us, GError **error);
json_t *snapshot_take(Web *web, gboolean with_pixels, gint64 deadline_us, GError **error);
gboolean command_perform(Web *web, const PbAction *action, char **answer, gint64 deadline_us,
                         GError **error);
