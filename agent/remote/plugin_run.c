#include "agent/remote/plugin_run.h"

#include <signal.h>

#include "agent/remote/wire.h"
#include "common/clock.h"

#define TICK_MS 25
#define EXIT_MS 5000
#define HURRIED_KILL_MS 500
/* A cancelled job's teardown hooks may run this long, between its cancel and the run's end. */
#define HURRY_LASTS_MS 70000

typedef enum {
    PHASE_STARTING,
    PHASE_SERVING,
    PHASE_ENDING,
    PHASE_ENDED,
} Phase;

struct PluginRun {
    PluginSetup setup;
    GThread *keeper; /* Starts the process, watches it, and ends it. */
    GCancellable *stopping;

    GMutex lock;
    GCond changed;
    Phase phase;
    PluginProcess *process; /* While serving, and while any call runs. */
    Refusal *refusal;       /* For every call after that. */
    guint running_calls;
    json_t *handles;
    gint64 cancelled_us; /* When a job was last cancelled; 0 if none was. */
};

static void wait_a_moment(PluginRun *run)
{
    g_cond_wait_until(&run->changed, &run->lock, deadline_in_ms(TICK_MS));
}

static void enter_phase(PluginRun *run, Phase phase)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    run->phase = phase;
    g_cond_broadcast(&run->changed);
}

/* Returns: whether the plugin answered. An error is only logged. */
static gboolean clean_up(PluginRun *run, PluginProcess *process, const char *method, json_t *handle,
                         Caller *caller)
{
    const PluginCall call = {method, json_pack("{sO*}", "handle", handle),
                             deadline_in_ms(SHORT_CALL_MS), .is_cleanup = TRUE};
    g_auto(PluginReply) reply = plugin_process_call(process, &call, caller);
    if (json_at(reply.message, "error") != NULL) {
        g_autofree char *line =
            g_strconcat(method, " failed: ", json_text_at(reply.message, "error.message"), NULL);
        plugin_text_log(run->setup.text, line);
    }
    return json_at(reply.message, "result") != NULL;
}

/* Removes from @handles those that were released. */
static void release_all(PluginRun *run, PluginProcess *process, json_t *handles, Caller *caller)
{
    for (gsize i = json_array_size(handles); i-- > 0;)
        if (plugin_process_fault(process) == NULL &&
            clean_up(run, process, "release", json_array_get(handles, i), caller))
            json_array_remove(handles, i);
}

/* Releases what is left, asks the plugin to go, and sees that it does. */
static void dismiss(PluginRun *run, PluginProcess *process, Caller *caller)
{
    release_all(run, process, run->handles, caller);
    if (plugin_process_fault(process) == NULL)
        clean_up(run, process, "shutdown", NULL, caller);
    gboolean hurried = caller->cancelled_us != 0;
    gint64 patience_ms = plugin_process_fault(process) != NULL ? 0
                         : hurried ? HURRY_MS - elapsed_ms(caller->cancelled_us)
                                   : EXIT_MS;
    int code = 0;
    if (!plugin_process_dismiss(process, 0, MAX(patience_ms, 0), &code))
        plugin_process_dismiss(process, SIGTERM, hurried ? HURRIED_KILL_MS : EXIT_MS, &code);
}

/* With the lock held. */
static gboolean check_process(PluginRun *run)
{
    const char *fault = run->phase == PHASE_SERVING ? plugin_process_fault(run->process) : NULL;
    if (fault != NULL && run->refusal == NULL) {
        refuse(&run->refusal, PB_REFUSAL_LOST, "the plugin %s", fault);
        run->refusal->fix = g_strdup("Add --verbose to see the plugin's log");
    }
    return run->refusal == NULL;
}

static void serve(PluginRun *run, Caller *keeper)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    for (; check_process(run) && !g_cancellable_is_cancelled(run->stopping); wait_a_moment(run)) {
        g_autoptr(json_t) late = plugin_process_take_late_handles(run->process);
        g_mutex_unlock(&run->lock);
        release_all(run, run->process, late, &(Caller){run->stopping});
        g_mutex_lock(&run->lock);
        json_array_extend(run->handles, late);
    }
    run->phase = PHASE_ENDING;
    while (run->running_calls > 0)
        wait_a_moment(run);
    g_autoptr(json_t) late = plugin_process_take_late_handles(run->process);
    json_array_extend(run->handles, late);
    if (run->cancelled_us != 0 && elapsed_ms(run->cancelled_us) < HURRY_LASTS_MS &&
        g_cancellable_is_cancelled(run->stopping))
        keeper->cancelled_us = run->cancelled_us;
}

static void release_with_fresh_process(PluginRun *run, Caller *keeper)
{
    g_autoptr(Refusal) refusal = NULL;
    g_autoptr(PluginProcess) process = plugin_launch(&run->setup, &refusal);
    if (process != NULL && plugin_initialize(&run->setup, process, &(Caller){0}, &refusal))
        dismiss(run, process, keeper);
}

static gpointer keep(gpointer data)
{
    PluginRun *run = data;
    Refusal *refusal = NULL;
    Caller keeper = {0};
    run->process = plugin_launch(&run->setup, &refusal);
    if (run->process != NULL &&
        plugin_initialize(&run->setup, run->process, &(Caller){run->stopping}, &refusal)) {
        enter_phase(run, PHASE_SERVING);
        serve(run, &keeper);
        dismiss(run, run->process, &keeper);
        if (plugin_process_fault(run->process) != NULL && json_array_size(run->handles) > 0 &&
            (keeper.cancelled_us == 0 || elapsed_ms(keeper.cancelled_us) < HURRY_MS))
            release_with_fresh_process(run, &keeper);
    } else {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
        run->refusal = refusal;
    }
    g_clear_pointer(&run->process, plugin_process_free);
    enter_phase(run, PHASE_ENDED);
    return NULL;
}

PluginRun *plugin_run_start(PluginSetup *setup)
{
    PluginRun *run = g_new0(PluginRun, 1);
    run->setup = *setup;
    *setup = (PluginSetup){0};
    run->stopping = g_cancellable_new();
    run->handles = json_array();
    run->keeper = g_thread_new("plugin keeper", keep, run);
    return run;
}

const PluginSetup *plugin_run_setup(const PluginRun *run)
{
    return &run->setup;
}

/* On TRUE, the process may be used until end_call(). */
static gboolean begin_call(PluginRun *run, const Caller *caller, Refusal **refusal)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    for (; run->phase == PHASE_STARTING; wait_a_moment(run))
        if (g_cancellable_is_cancelled(caller->cancellable))
            return refuse_as_cancelled(refusal);
    if (!check_process(run)) {
        *refusal = refusal_copy(run->refusal);
        return FALSE;
    }
    run->running_calls++;
    return TRUE;
}

/* Either handle may be NULL. */
static void end_call(PluginRun *run, const Caller *caller, json_t *gained, const json_t *released)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    json_array_append(run->handles, gained);
    for (gsize i = 0; released != NULL && i < json_array_size(run->handles); i++) {
        if (json_equal(json_array_get(run->handles, i), released)) {
            json_array_remove(run->handles, i);
            break;
        }
    }
    if (g_cancellable_is_cancelled(caller->cancellable))
        run->cancelled_us = caller->cancelled_us ? caller->cancelled_us : g_get_monotonic_time();
    run->running_calls--;
    g_cond_broadcast(&run->changed);
}

json_t *plugin_run_call(PluginRun *run, const PluginCall *call, Caller *caller, Refusal **refusal)
{
    if (!begin_call(run, caller, refusal)) {
        json_decref(call->params);
        return NULL;
    }
    g_auto(PluginReply) reply = plugin_process_call(run->process, call, caller);
    json_t *result =
        plugin_result(&run->setup, run->process, call->method, &reply, caller, refusal);
    end_call(run, caller, NULL, NULL);
    return result;
}

json_t *plugin_run_acquire(PluginRun *run, json_t *params, gint64 deadline_us, Caller *caller,
                           json_t **handle, Refusal **refusal)
{
    if (!begin_call(run, caller, refusal)) {
        json_decref(params);
        return NULL;
    }
    plugin_text_hold_log(run->setup.text);
    const PluginCall call = {"acquire", params, deadline_us};
    g_auto(PluginReply) reply = plugin_process_call(run->process, &call, caller);
    plugin_text_take_masks(run->setup.text, json_at(reply.message, "result.mask"));
    plugin_text_resume_log(run->setup.text);
    json_t *result = plugin_result(&run->setup, run->process, call.method, &reply, caller, refusal);
    *handle = json_incref(wire_handle(reply.message));
    end_call(run, caller, *handle, NULL);
    return result;
}

void plugin_run_release(PluginRun *run, json_t *handle, Caller *caller)
{
    g_autoptr(Refusal) refusal = NULL;
    if (begin_call(run, caller, &refusal)) {
        gboolean released = clean_up(run, run->process, "release", handle, caller);
        end_call(run, caller, NULL, released ? handle : NULL);
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    while (!check_process(run) && run->phase != PHASE_ENDED &&
           !g_cancellable_is_cancelled(caller->cancellable))
        wait_a_moment(run);
}

gboolean plugin_run_is_sound(PluginRun *run, Refusal **refusal)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    if (!check_process(run))
        *refusal = refusal_copy(run->refusal);
    return *refusal == NULL;
}

void plugin_run_stop(PluginRun *run)
{
    g_cancellable_cancel(run->stopping);
    g_cond_broadcast(&run->changed);
}

void plugin_run_free(PluginRun *run)
{
    plugin_run_stop(run);
    g_thread_join(run->keeper);
    g_clear_pointer(&run->refusal, refusal_free);
    json_decref(run->handles);
    g_object_unref(run->stopping);
    plugin_setup_clear(&run->setup);
    g_free(run);
}
