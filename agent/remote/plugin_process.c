#include "agent/remote/plugin_process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "agent/remote/wire.h"
#include "common/clock.h"
#include "common/processes/process.h"

#define TICK_MS 25
#define CANCEL_REPLY_MS 5000
#define EXITED "exited with code"
#define LOG_WAIT_MS 150
#define MAX_LOG_LINE_BYTES 65536
#define MAX_PROGRESS_LINES 1000

typedef struct {
    json_int_t id;
    json_t *reply;
    GQueue progress;
    guint progress_count;
    char *log_line;
} Pending;

struct PluginProcess {
    Process *child;
    GThread *thread;
    int input, output, errors, wakeup; /* The thread's own, except that anyone may wake it. */
    PluginLogger logger;
    gpointer logger_data;

    GMutex lock;
    GCond changed;
    GString *unsent;
    GPtrArray *pending;
    json_t *late_handles;
    json_int_t last_id;
    char *fault;
    gboolean closing_input, freeing;
};

/* Functions from here to take_log_line() need the lock held. */

static Pending *find_pending(const PluginProcess *process, json_int_t id)
{
    for (guint i = 0; i < process->pending->len; i++)
        if (((Pending *)process->pending->pdata[i])->id == id)
            return process->pending->pdata[i];
    return NULL;
}

static void take_reply(gpointer data, json_int_t id, json_t *message)
{
    PluginProcess *process = data;
    Pending *pending = find_pending(process, id);
    if (pending != NULL && pending->reply == NULL)
        pending->reply = json_incref(message);
    else if (id > 0 && id <= process->last_id && wire_handle(message) != NULL &&
             json_array_size(process->late_handles) < (gsize)process->last_id)
        json_array_append(process->late_handles, wire_handle(message));
    g_cond_broadcast(&process->changed);
}

static void take_progress(gpointer data, json_int_t id, json_t *params)
{
    Pending *pending = find_pending(data, id);
    if (pending != NULL && pending->progress_count++ < MAX_PROGRESS_LINES)
        g_queue_push_tail(&pending->progress, json_incref(params));
}

static void take_fault(gpointer data, const char *what)
{
    PluginProcess *process = data;
    if (process->fault == NULL)
        process->fault = g_strdup(what);
    g_cond_broadcast(&process->changed);
}

static void queue_line(PluginProcess *process, const char *line)
{
    g_string_append_c(g_string_append(process->unsent, line), '\n');
    eventfd_write(process->wakeup, 1);
}

/* Takes @message. */
static void queue_message(PluginProcess *process, json_t *message)
{
    g_autoptr(json_t) owned = message;
    g_autofree char *line = json_write(owned);
    queue_line(process, line != NULL ? line : "");
}

static void take_log_line(const char *line, G_GNUC_UNUSED gsize length, gpointer data)
{
    PluginProcess *process = data;
    if (line == NULL)
        return;
    if (process->logger != NULL)
        process->logger(process->logger_data, line);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    for (guint i = 0; !g_str_has_prefix(line, "(node:") && i < process->pending->len; i++) {
        Pending *pending = process->pending->pdata[i];
        if (pending->log_line == NULL)
            pending->log_line = g_strdup(line);
    }
    g_cond_broadcast(&process->changed);
}

/* Returns: how many bytes were read. At the end, closes @fd and gives a last line its ending. */
static gsize read_some(int *fd, char *buffer, gsize size)
{
    ssize_t count = *fd >= 0 ? read(*fd, buffer, size) : -1;
    if (count != 0)
        return MAX(count, 0);
    close(*fd);
    *fd = -1;
    *buffer = '\n';
    return 1;
}

/* With the lock held. A plugin that does not read must not block anyone. */
static void write_some(PluginProcess *process)
{
    GString *unsent = process->unsent;
    ssize_t count = unsent->len > 0 ? write(process->input, unsent->str, unsent->len) : 0;
    g_string_erase(unsent, 0, count >= 0 ? count : errno == EAGAIN ? 0 : -1);
    if (process->closing_input && process->input >= 0) {
        close(process->input);
        process->input = -1;
    }
}

static gpointer move_bytes(gpointer data)
{
    PluginProcess *process = data;
    g_auto(Wire) wire = {process, take_reply, take_progress, take_fault};
    g_auto(LineReader) log = {MAX_LOG_LINE_BYTES};
    for (gboolean freeing = FALSE; !freeing;) {
        char buffer[65536];
        int exit_code = 0;
        gboolean exited = process_wait(process->child, 0, &exit_code);
        gsize count = read_some(&process->errors, buffer, sizeof buffer);
        line_reader_feed(&log, buffer, count, take_log_line, process);
        count = read_some(&process->output, buffer, sizeof buffer);

        g_mutex_lock(&process->lock);
        wire_feed(&wire, buffer, count);
        if (exited && count == 0) {
            g_autofree char *what = g_strdup_printf(EXITED " %d", exit_code);
            take_fault(process, what);
        }
        write_some(process);
        struct pollfd watched[] = {{process->wakeup, POLLIN},
                                   {process->output, POLLIN},
                                   {process->errors, POLLIN},
                                   {process->unsent->len > 0 ? process->input : -1, POLLOUT}};
        freeing = process->freeing;
        g_mutex_unlock(&process->lock);
        poll(watched, G_N_ELEMENTS(watched), freeing ? 0 : 4 * TICK_MS);
        eventfd_read(process->wakeup, &(eventfd_t){0});
    }
    return NULL;
}

/* Credentials travel only in messages, and the agent's own token not at all. */
static GStrv allowed_environment(void)
{
    static const char allowed[] =
        "^(PATH|HOME|TMPDIR|TEMP|TMP|LANG|TZ|LC_\\w+|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|"
        "(HTTPS?|NO|ALL)_PROXY|(https?|no|all)_proxy)=";
    g_auto(GStrv) ours = g_get_environ();
    g_autoptr(GStrvBuilder) theirs = g_strv_builder_new();
    for (char **variable = ours; *variable != NULL; variable++)
        if (g_regex_match_simple(allowed, *variable, G_REGEX_RAW, 0))
            g_strv_builder_add(theirs, *variable);
    return g_strv_builder_end(theirs);
}

static gboolean open_pipe(int *ours, int *theirs, gboolean we_write, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return FALSE;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return g_unix_set_fd_nonblocking(*ours, TRUE, error);
}

PluginProcess *plugin_process_start(const Manifest *manifest, const char *folder,
                                    PluginLogger logger, gpointer data, GError **error)
{
    g_autoptr(PluginProcess) process = g_new0(PluginProcess, 1);
    process->input = process->output = process->errors = -1;
    process->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    process->logger = logger;
    process->logger_data = data;
    process->unsent = g_string_new(NULL);
    process->pending = g_ptr_array_new();
    process->late_handles = json_array();

    const char *const argv[] = {"node", manifest->entry, NULL};
    gboolean is_native = g_str_equal(json_text_at(manifest->declared, "runs"), "native");
    g_auto(GStrv) environment = allowed_environment();
    int fds[] = {-1, -1, -1};
    if (open_pipe(&process->input, &fds[0], TRUE, error) &&
        open_pipe(&process->output, &fds[1], FALSE, error) &&
        open_pipe(&process->errors, &fds[2], FALSE, error))
        process->child =
            process_start(&(ProcessSpec){argv + is_native, (const char *const *)environment, folder,
                                         fds, G_N_ELEMENTS(fds), .cleans_up = TRUE},
                          error);
    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    if (process->child == NULL)
        return NULL;
    process->thread = g_thread_new("plugin", move_bytes, process);
    return g_steal_pointer(&process);
}

/* Functions from here to plugin_process_call() need the lock held. */

static void pass_on_progress(PluginProcess *process, Pending *pending, const Caller *caller)
{
    for (json_t *params; (params = g_queue_pop_head(&pending->progress)) != NULL;) {
        g_mutex_unlock(&process->lock);
        if (caller->progress != NULL)
            caller->progress(caller->data, params);
        json_decref(params);
        g_mutex_lock(&process->lock);
    }
}

/* Returns: whether the deadline passed. */
static gboolean await_reply(PluginProcess *process, Pending *pending, const PluginCall *call,
                            Caller *caller)
{
    gboolean late = FALSE, withdrawn = FALSE;
    for (;; g_cond_wait_until(&process->changed, &process->lock, deadline_in_ms(TICK_MS))) {
        pass_on_progress(process, pending, caller);
        if (pending->reply != NULL || process->fault != NULL)
            return late;
        if (caller->cancelled_us == 0 && g_cancellable_is_cancelled(caller->cancellable))
            caller->cancelled_us = g_get_monotonic_time();
        late = deadline_passed(call->deadline_us);
        if (!withdrawn && (late || (caller->cancelled_us != 0 && !call->is_cleanup))) {
            withdrawn = TRUE;
            queue_message(process, json_pack("{ss ss s{sI}}", "jsonrpc", "2.0", "method",
                                             "$/cancel", "params", "id", pending->id));
        }
        if (caller->cancelled_us != 0 && elapsed_ms(caller->cancelled_us) >=
                                             (call->patience_ms > 0 ? call->patience_ms : HURRY_MS))
            return late;
        if (elapsed_ms(call->deadline_us) >= CANCEL_REPLY_MS) {
            g_autofree char *what = g_strconcat("stopped answering in ", call->method, NULL);
            take_fault(process, what);
        }
    }
}

static void await_log_line(PluginProcess *process, const Pending *pending)
{
    gint64 deadline = deadline_in_ms(LOG_WAIT_MS);
    while (pending->log_line == NULL &&
           g_cond_wait_until(&process->changed, &process->lock, deadline))
        ;
}

PluginReply plugin_process_call(PluginProcess *process, const PluginCall *call, Caller *caller)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    Pending pending = {++process->last_id};
    g_ptr_array_add(process->pending, &pending);
    queue_message(process, json_pack("{ss sI ss so}", "jsonrpc", "2.0", "id", pending.id, "method",
                                     call->method, "params", call->params));
    gboolean late = await_reply(process, &pending, call, caller);
    /* The log is for --verbose, unless a crash has left no other reason. */
    if (pending.reply != NULL ? json_at(pending.reply, "error") != NULL &&
                                    *json_text_at(pending.reply, "error.message") == '\0'
                              : process->fault != NULL && g_str_has_prefix(process->fault, EXITED))
        await_log_line(process, &pending);
    else
        g_clear_pointer(&pending.log_line, g_free);
    g_ptr_array_remove(process->pending, &pending);
    for (json_t *params; (params = g_queue_pop_head(&pending.progress)) != NULL;)
        json_decref(params);
    return (PluginReply){pending.reply, late, pending.log_line};
}

void plugin_reply_clear(PluginReply *reply)
{
    json_decref(reply->message);
    g_free(reply->log_line);
}

void plugin_process_write(PluginProcess *process, const char *line)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    queue_line(process, line);
}

const char *plugin_process_fault(PluginProcess *process)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    return process->fault;
}

json_t *plugin_process_take_late_handles(PluginProcess *process)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    json_t *handles = process->late_handles;
    process->late_handles = json_array();
    return handles;
}

static void set_and_wake(PluginProcess *process, gboolean *flag)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process->lock);
    *flag = TRUE;
    eventfd_write(process->wakeup, 1);
}

gboolean plugin_process_dismiss(PluginProcess *process, int signal, gint64 wait_ms, int *exit_code)
{
    if (signal != 0)
        kill(-process_id(process->child), signal);
    else
        set_and_wake(process, &process->closing_input);
    return process_wait(process->child, deadline_in_ms(wait_ms), exit_code);
}

void plugin_process_free(PluginProcess *process)
{
    set_and_wake(process, &process->freeing);
    g_clear_pointer(&process->thread, g_thread_join);
    g_clear_pointer(&process->child, process_free);
    const int fds[] = {process->input, process->output, process->errors, process->wakeup};
    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    g_string_free(process->unsent, TRUE);
    g_ptr_array_unref(process->pending);
    json_decref(process->late_handles);
    g_free(process->fault);
    g_free(process);
}
