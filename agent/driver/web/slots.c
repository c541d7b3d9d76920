/* Each slot takes the connection's lock, which the other files rely on. */
#include "agent/driver/web/slots.h"

#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"
#include "common/files.h"

#define CLOSE_TIMEOUT_MS 2000
#define REFRESH_TIMEOUT_MS 2000
#define BODIES_TIMEOUT_MS 1000
#define LAST_COOKIES_TIMEOUT_MS 4000

static GMutexLocker *lock(Driver *driver)
{
    Connection *connection = ((Web *)driver)->connection;
    return connection != NULL ? connection_lock(connection) : NULL;
}

gboolean web_init(Web *web, const DriverOps *ops, const WebProtocol *protocol, const char *program,
                  gboolean headed, GError **error)
{
    web->driver.ops = ops;
    web->protocol = protocol;
    web->scratch = scratch_new_for_browser(program, headed, error);
    return web->scratch != NULL;
}

void web_clear(Web *web)
{
    /* Its reader uses the pointer until it has stopped. */
    if (web->connection != NULL)
        connection_free(web->connection);
    web->connection = NULL;
    g_clear_pointer(&web->scratch, scratch_free);
}

static void set_cancellable(Web *web, GCancellable *cancellable)
{
    web->cancellable = cancellable;
    if (web->connection != NULL)
        connection_set_cancellable(web->connection, cancellable);
}

static GHashTable *text_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void create_state(Web *web, const PbJob *job)
{
    web->driver.folder = g_build_filename(web->scratch->path, "session", NULL);
    web->browser = message_copy(job->browser);
    web->browser->width = job->browser->width > 0 ? job->browser->width : 1280;
    web->browser->height = job->browser->height > 0 ? job->browser->height : 720;
    web->target = job->target != NULL ? message_copy(job->target) : pb_target_new();
    web->tabs = g_ptr_array_new_with_free_func(tab_free);
    web->frames = g_ptr_array_new_with_free_func(frame_free);
    web->routes = g_ptr_array_new_with_free_func(message_free);
    web->downloads = g_ptr_array_new_with_free_func(g_free);
    web->requests = text_table(message_free);
    web->document_statuses = text_table(NULL);
    web->refresh_headers = text_table(g_free);
    web->recent_requests = text_table(NULL);
    web->shared_scripts = text_table(NULL);
    web->waits = text_table(NULL);
    web->challenged = text_table(NULL);
    web->origins = text_table(NULL);
    web->saved_states = text_table(g_free);
    web->active_downloads = text_table(g_free);
    web->surroundings = json_object();
    web->downloaded = json_array();
    web->logs = pb_logs_new();
    web->traffic = traffic_new(job);
    logs_begin_test(web);
}

static void clear_state(Web *web)
{
    remove_tree(web->driver.folder);
    g_clear_pointer(&web->driver.folder, g_free);
    GPtrArray *const arrays[] = {web->tabs, web->frames, web->routes, web->downloads};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    GHashTable *const tables[] = {
        web->requests,        web->challenged,       web->origins,
        web->saved_states,    web->active_downloads, web->document_statuses,
        web->refresh_headers, web->recent_requests,  web->waits,
        web->shared_scripts};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    const gpointer messages[] = {web->browser, web->target, web->logs, web->test_logs,
                                 web->action_logs};
    for (gsize i = 0; i < G_N_ELEMENTS(messages); i++)
        message_free(messages[i]);
    g_clear_pointer(&web->traffic, traffic_free);
    salvage_clear(&web->salvage);
    g_free(web->clipboard);
    json_decref(web->chooser);
    json_decref(web->sent);
    json_decref(web->sent_earlier);
    json_decref(web->surroundings);
    json_decref(web->downloaded);
    *web = (Web){web->driver, web->protocol, web->scratch, web->connection};
}

gboolean web_open_session(Driver *driver, const PbJob *job, GCancellable *cancellable,
                          gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    Web *web = (Web *)driver;
    const WebProtocol *protocol = web->protocol;
    set_cancellable(web, cancellable);
    create_state(web, job);
    if (!make_folder(driver->folder, 0700, error) ||
        !protocol->open_context(web, deadline_us, error) ||
        tab_open(web, FALSE, deadline_us, error) == NULL ||
        (protocol->confirm_context != NULL && !protocol->confirm_context(web, deadline_us, error)))
        return FALSE;
    const PbAuthState *state = job->auth_state;
    if (state == NULL || state->storage_state.len == 0 ||
        storage_load(web, (const char *)state->storage_state.data, state->storage_state.len,
                     deadline_us, error))
        return TRUE;
    g_prefix_error(error, "cannot load the auth state \"%s\": ", state->name);
    return FALSE;
}

gboolean web_close_session(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    Web *web = (Web *)driver;
    set_cancellable(web, NULL);
    gint64 deadline_us = deadline_in_ms(web->unresponsive ? 0 : CLOSE_TIMEOUT_MS);
    gboolean reusable = web->protocol->close_context(web, deadline_us) && !web->unresponsive;
    clear_state(web);
    return reusable;
}

DriverLink web_link(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return connection_is_closed(((Web *)driver)->connection) ? LINK_CLOSED : LINK_OPEN;
}

void web_begin_test(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    logs_begin_test((Web *)driver);
}

char *web_save_state(Driver *driver, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return storage_save((Web *)driver, deadline_us, error);
}

PbScreen *web_look(Driver *driver, gint64 settle_by_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return look_when_settled((Web *)driver, settle_by_us, error);
}

void web_wait_for_change(Driver *driver, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    Web *web = (Web *)driver;
    if (!succeeded(frame_run(web->tab->top, "changed", json_array(), deadline_us, NULL)))
        web_wait(web, deadline_us, NULL);
}

gboolean web_is_dormant(Driver *driver, gint64 quiet_ms, gint64 ahead_ms)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return look_finds_dormant((Web *)driver, quiet_ms, ahead_ms);
}

void web_take_back(Driver *driver, PbScreen *screen)
{
    salvage_take_back(&((Web *)driver)->salvage, screen);
}

GBytes *web_screenshot(Driver *driver, const char *const *covered, gint64 deadline_us,
                       GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return screenshot_take((Web *)driver, covered, deadline_us, error);
}

void web_take_logs(Driver *driver, PbLogs *logs)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    web_refresh((Web *)driver, deadline_in_ms(REFRESH_TIMEOUT_MS), NULL);
    logs_take((Web *)driver, logs);
}

void web_list_unanswered(Driver *driver, PbLogs *logs)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    logs_list_unanswered((Web *)driver, logs);
}

json_t *web_snapshot(Driver *driver, gboolean with_pixels, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return snapshot_take((Web *)driver, with_pixels, deadline_us, error);
}

json_t *web_take_traffic(Driver *driver)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    Web *web = (Web *)driver;
    gint64 deadline_us = deadline_in_ms(BODIES_TIMEOUT_MS);
    while (traffic_awaits_bodies(web->traffic) && web_wait(web, deadline_us, NULL))
        continue;
    json_t *taken = traffic_take(web->traffic);
    /* Not every protocol tells of a request's cookies. One without events has no bodies to hide
     * them in, and would have to open a tab. */
    g_autoptr(GError) ignored = NULL;
    if (taken != NULL && web->connection != NULL && !web->unresponsive)
        json_object_set_new(
            taken, "cookies",
            web->protocol->read_cookies(web, deadline_in_ms(REFRESH_TIMEOUT_MS), &ignored));
    return taken;
}

gboolean web_aim(Driver *driver, guint64 ref, gboolean enabled, Point *at, gint64 deadline_us,
                 GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return pointer_aim((Web *)driver, ref, enabled, at, deadline_us, error);
}

gboolean web_pointer(Driver *driver, const PointerStep *steps, gsize count, gint64 deadline_us,
                     GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return pointer_send((Web *)driver, steps, count, deadline_us, error);
}

gboolean web_focus(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return keyboard_focus((Web *)driver, ref, caret, deadline_us, error);
}

gboolean web_key(Driver *driver, const char *chord, KeyMotion motion, guint times,
                 gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return keyboard_press((Web *)driver, chord, motion, times, deadline_us, error);
}

gboolean web_type(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return keyboard_type((Web *)driver, text, deadline_us, error);
}

char *web_read_value(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    g_autoptr(json_t) answer =
        element_run((Web *)driver, ref, "readValue", json_array(), deadline_us, error);
    return answer != NULL ? g_strdup(json_text_at(answer, "value")) : NULL;
}

gboolean web_recall_typing(Driver *driver, guint64 ref, Typed *typed, gint64 deadline_us,
                           GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    g_autoptr(json_t) answer =
        element_run((Web *)driver, ref, "recallTyping", json_array(), deadline_us, error);
    if (answer != NULL)
        *typed = (Typed){g_strdup(json_text_at(answer, "taken")), json_flag_at(answer, "editor"),
                         json_flag_at(answer, "formats"), json_flag_at(answer, "concealed")};
    return answer != NULL;
}

guint64 web_find_grip(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    g_autoptr(json_t) answer =
        element_run((Web *)driver, ref, "findGrip", json_array(), deadline_us, error);
    guint32 local = (guint32)CLAMP(json_number_at(answer, "ref"), 0, G_MAXUINT32);
    return REF_IN_FRAME(FRAME_OF_REF(ref), local);
}

guint64 web_find_last_passed(Driver *driver, guint64 ref, guint64 destination, const char *edge,
                             gint64 deadline_us)
{
    if (FRAME_OF_REF(ref) != FRAME_OF_REF(destination))
        return 0;
    g_autoptr(GMutexLocker) locker = lock(driver);
    g_autoptr(json_t) answer =
        element_run((Web *)driver, ref, "findLastPassed",
                    json_pack("[I s]", LOCAL_REF(destination), edge), deadline_us, NULL);
    guint32 local = (guint32)CLAMP(json_number_at(answer, "ref"), 0, G_MAXUINT32);
    return local != 0 ? REF_IN_FRAME(FRAME_OF_REF(ref), local) : 0;
}

GArray *web_find_at(Driver *driver, Point at, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return pointing_find((Web *)driver, at, deadline_us, error);
}

gboolean web_turn_wheel(Driver *driver, Point at, Point by, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return pointing_turn_wheel((Web *)driver, at, by, deadline_us, error);
}

char *web_find_selector(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    return pointing_find_selector((Web *)driver, ref, deadline_us, error);
}

gboolean web_command(Driver *driver, const PbAction *action, char **answer, gint64 deadline_us,
                     GError **error)
{
    g_autoptr(GMutexLocker) locker = lock(driver);
    Web *web = (Web *)driver;
    GCancellable *cancellable = web->cancellable;
    /* A teardown's requests need the cookies, also after a cancel. */
    if (g_cancellable_is_cancelled(cancellable) && action->verb == PB_VERB_INSPECT &&
        g_str_equal(action->text, "cookies")) {
        set_cancellable(web, NULL);
        deadline_us = MIN(deadline_us, deadline_in_ms(LAST_COOKIES_TIMEOUT_MS));
    }
    gboolean done = command_perform(web, action, answer, deadline_us, error);
    set_cancellable(web, cancellable);
    return done;
}
