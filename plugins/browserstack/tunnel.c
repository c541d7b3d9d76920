/* BrowserStack Local, which lets their browsers reach this machine's network. Its daemon leaves our
 * process group, so nothing but this file stops it. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/names.h"
#include "common/processes/lines.h"
#include "common/processes/process.h"
#include "plugins/browserstack/browserstack.h"

#define PROGRAM "BrowserStackLocal"
#define VERSION_MS 5000
#define STOP_MS 2500
#define TICK_MS 25
#define MAX_OUTPUT_BYTES 65536
#define MAX_REASON_CHARACTERS 200

/* Of /proc/PID/stat, counted from the name. */
typedef enum {
    PARENT = 2,
    START_TIME = 20,
} StatField;

/* The lock is held for the whole of a start, which a shutdown cancels first. */
static struct {
    GMutex lock;
    char *program, *identifier, *key, *log;
    gboolean may_run; /* It was started, and has not been stopped. */
    gboolean connected, closed;
    GPid daemon; /* 0 if it never said. */
    gint64 daemon_started;
} tunnel;

/* Anyone can put a file in the temp folder. */
static gboolean is_trustworthy(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (status.st_uid == getuid() || status.st_uid == 0);
}

static char *find_program(const Call *call)
{
    if (json_at(call->options, "localBinary") != NULL)
        return g_canonicalize_filename(json_text_at(call->options, "localBinary"), NULL);
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".browserstack", NULL);
    g_autofree char *here = g_get_current_dir();
    const char *const folders[] = {usual, here, g_get_tmp_dir()};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(folders[i], PROGRAM, NULL);
        if (is_trustworthy(path))
            return g_steal_pointer(&path);
    }
    return g_find_program_in_path(PROGRAM);
}

/* Returns: (transfer full): what it printed; NULL unless it ran to its end. */
static char *run_program(const char *const *argv, gint64 deadline_us, GCancellable *cancellable,
                         int *exit_code)
{
    /* Not a pipe, which the daemon would inherit and keep open. */
    int output = memfd_create("output", MFD_CLOEXEC);
    g_autoptr(Process) process = process_start(
        &(ProcessSpec){argv, .fds = (const int[]){-1, output, output}, .fd_count = 3}, NULL);
    gboolean ended = FALSE;
    while (process != NULL && !ended && !deadline_passed(deadline_us) &&
           !g_cancellable_is_cancelled(cancellable))
        ended = process_wait(process, deadline_in_ms(TICK_MS), exit_code);
    g_autofree char *text = g_malloc0(MAX_OUTPUT_BYTES + 1);
    ended &= pread(output, text, MAX_OUTPUT_BYTES, 0) >= 0;
    close(output);
    return ended ? g_steal_pointer(&text) : NULL;
}

/* Other users can read a command line, so the key goes in a file. */
static char *command_daemon(const char *verb, gint64 deadline_us, GCancellable *cancellable)
{
    g_autoptr(json_t) key = json_string(tunnel.key);
    g_autofree char *quoted = json_dumps(key, JSON_ENCODE_ANY), *path = NULL, *output = NULL;
    int file = g_file_open_tmp("agent-qa-browserstack-local-XXXXXX.yml", &path, NULL);
    if (file < 0)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, tunnel.program, "--daemon", verb, "--config-file", path, NULL);
    if (g_str_equal(verb, "start"))
        g_strv_builder_add_many(builder, "--log-file", tunnel.log, NULL);
    g_strv_builder_add_many(builder, "--local-identifier", tunnel.identifier, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    if (dprintf(file, "key: %s\n", quoted) > 0)
        output = run_program((const char *const *)argv, deadline_us, cancellable, &(int){0});
    close(file);
    g_unlink(path);
    return g_steal_pointer(&output);
}

/* Returns: 0 if there is no such process. */
static gint64 read_stat(GPid pid, StatField field)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || strrchr(text, ')') == NULL)
        return 0;
    g_auto(GStrv) fields = g_strsplit(strrchr(text, ')'), " ", -1);
    return field < g_strv_length(fields) ? g_ascii_strtoll(fields[field], NULL, 10) : 0;
}

static void terminate_tree(GPid root)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
        GPid pid = (GPid)g_ascii_strtoll(name, NULL, 10);
        if (pid > 0 && read_stat(pid, PARENT) == root)
            terminate_tree(pid);
    }
    kill(root, SIGTERM);
}

static void stop_daemon(void)
{
    /* The daemon may have died, and its number gone to another process. */
    if (tunnel.daemon > 1 && read_stat(tunnel.daemon, START_TIME) == tunnel.daemon_started)
        terminate_tree(tunnel.daemon);
    else if (tunnel.may_run)
        g_free(command_daemon("stop", deadline_in_ms(STOP_MS), NULL));
    tunnel.daemon = 0;
    tunnel.may_run = tunnel.connected = FALSE;
}

static gboolean fail_to_start(Call *call, const char *reason)
{
    gboolean is_named = json_at(call->options, "localBinary") != NULL;
    return call_fail(call, "unreachable", is_named ? "options.localBinary" : "options.local",
                     "BrowserStack Local did not start: %s%s%s", reason,
                     tunnel.log != NULL ? "; its log is " : "",
                     tunnel.log != NULL ? tunnel.log : "");
}

static gboolean choose_program(Call *call)
{
    g_free(tunnel.program);
    g_free(tunnel.key);
    tunnel.key = g_strdup(json_text_at(call->options, "accessKey"));
    return (tunnel.program = find_program(call)) != NULL;
}

static gboolean create_log(void)
{
    tunnel.log =
        g_strdup_printf("%s/agent-qa-browserstack-local-%d-XXXXXX.log", g_get_tmp_dir(), getpid());
    int log = g_mkstemp_full(tunnel.log, O_WRONLY | O_CLOEXEC, 0600);
    return log >= 0 && close(log) == 0;
}

static gboolean launch_daemon(Call *call)
{
    tunnel.may_run = TRUE;
    g_autofree char *output = command_daemon("start", G_MAXINT64, call->cancellable);
    const char *start = output != NULL ? strchr(output, '{') : NULL;
    g_autoptr(json_t) answer = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (g_str_equal(json_text_at(answer, "state"), "connected")) {
        tunnel.daemon = (GPid)json_number_at(answer, "pid");
        tunnel.daemon_started = read_stat(tunnel.daemon, START_TIME);
        return tunnel.connected = TRUE;
    }
    stop_daemon();
    const char *said = json_at(answer, "message.message") ? json_text_at(answer, "message.message")
                       : answer != NULL || output == NULL ? json_text_at(answer, "message")
                                                          : output;
    g_autoptr(GString) scrubbed = g_string_new(said);
    g_string_replace(scrubbed, tunnel.key, "***", 0);
    g_autofree char *reason = plain_line(scrubbed->str, MAX_REASON_CHARACTERS);
    return fail_to_start(call, *reason != '\0' ? reason : "it gave no reason");
}

static gboolean start(Call *call)
{
    call_progress(call, "starting BrowserStack Local");
    g_clear_pointer(&tunnel.log, g_free);
    if (!choose_program(call))
        return fail_to_start(call, PROGRAM " is not in ~/.browserstack, so download it from "
                                           "browserstack.com into that folder");
    int code = 0;
    g_autofree char *version = run_program((const char *const[]){tunnel.program, "--version", NULL},
                                           deadline_in_ms(VERSION_MS), call->cancellable, &code);
    g_autofree char *unusable = g_strconcat(tunnel.program, " cannot run on this machine", NULL);
    if (version == NULL || code != 0)
        return fail_to_start(call, unusable);
    return create_log() ? launch_daemon(call) : fail_to_start(call, "its log cannot be created");
}

gboolean tunnel_prepare(Call *call, const char **identifier)
{
    *identifier = json_string_value(json_at(call->options, "localIdentifier"));
    if (!json_flag_at(call->options, "local"))
        return TRUE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tunnel.lock);
    if (tunnel.identifier == NULL) {
        g_autofree char *random = random_name("");
        tunnel.identifier =
            *identifier != NULL ? g_strdup(*identifier) : g_strdup_printf("agent-qa-%.16s", random);
    }
    *identifier = tunnel.identifier;
    if (tunnel.closed || g_cancellable_is_cancelled(call->cancellable))
        return call_fail(call, "timeout", NULL, "the call was cancelled");
    return tunnel.connected || start(call);
}

void tunnel_adopt(Call *call, const char *identifier)
{
    if (*identifier == '\0')
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tunnel.lock);
    if (tunnel.identifier == NULL && choose_program(call)) {
        tunnel.identifier = g_strdup(identifier);
        tunnel.may_run = TRUE;
    }
}

void tunnel_stop(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tunnel.lock);
    tunnel.closed = TRUE;
    /* The log of a start that failed is named in its message, and stays. */
    if (tunnel.connected)
        g_unlink(tunnel.log);
    stop_daemon();
}
