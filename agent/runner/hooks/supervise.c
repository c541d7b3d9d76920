#include "agent/runner/hooks/supervise.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/processes/process.h"

#define MAX_MEMORY (512 << 20)
#define MAX_PROCESSES 256
#define POLL_MS 5
#define CENSUS_MS 100
#define SESSION_END_MS 5000
#define TIMEOUT_EXIT_CODE 124

void ending_clear(Ending *ending)
{
    if (ending->output != NULL)
        g_string_free(g_steal_pointer(&ending->output), TRUE);
    if (ending->errors != NULL)
        g_string_free(g_steal_pointer(&ending->errors), TRUE);
}

/* Returns: the number after @label in /proc/PID/@file, having skipped @skipped others. */
static gint64 read_proc(const char *pid, const char *file, const char *label, guint skipped)
{
    g_autofree char *path = g_build_filename("/proc", pid, file, NULL);
    g_autofree char *text = NULL;
    char *at = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, label) : NULL;
    if (at == NULL)
        return 0;
    for (at += strlen(label); skipped > 0; skipped--) {
        at += strspn(at, " ");
        at += strcspn(at, " ");
    }
    return g_ascii_strtoll(at, NULL, 10);
}

/* Limits that the kernel enforces either need a delegated cgroup, or count address space, of
 * which JavaScript engines reserve gigabytes. So the tree is measured from outside. */
static EndReason take_census(GPid root)
{
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_autoptr(GDir) proc = g_dir_open("/proc", 0, NULL);
    for (const char *name; proc != NULL && (name = g_dir_read_name(proc)) != NULL;)
        if (g_ascii_isdigit(*name))
            g_hash_table_insert(parents, GINT_TO_POINTER(g_ascii_strtoll(name, NULL, 10)),
                                GINT_TO_POINTER(read_proc(name, "stat", ")", 1)));
    gint64 memory = 0, count = 0;
    g_autoptr(GList) all = g_hash_table_get_keys(parents);
    for (GList *link = all; link != NULL; link = link->next) {
        gpointer ancestor = link->data;
        for (guint depth = 0;
             depth <= MAX_PROCESSES && ancestor != NULL && GPOINTER_TO_INT(ancestor) != root;
             depth++)
            ancestor = g_hash_table_lookup(parents, ancestor);
        if (GPOINTER_TO_INT(ancestor) != root)
            continue;
        g_autofree char *pid = g_strdup_printf("%d", GPOINTER_TO_INT(link->data));
        memory += read_proc(pid, "status", "RssAnon:", 0) << 10;
        count++;
    }
    return count > MAX_PROCESSES ? ENDED_BY_PROCESSES
           : memory > MAX_MEMORY ? ENDED_BY_MEMORY
                                 : ENDED_BY_ITSELF;
}

/* Returns: whether any of its processes was still alive. */
static gboolean kill_session(GPid leader)
{
    gboolean any = FALSE;
    g_autoptr(GDir) proc = g_dir_open("/proc", 0, NULL);
    for (const char *name; proc != NULL && (name = g_dir_read_name(proc)) != NULL;) {
        GPid pid = (GPid)g_ascii_strtoll(name, NULL, 10);
        if (pid <= 0 || getsid(pid) != leader)
            continue;
        kill(pid, SIGKILL);
        any |= read_proc(name, "status", "VmSize:", 0) > 0;
    }
    return any;
}

/* Returns: whether anything was read. */
static gboolean read_streams(struct pollfd *streams, Ending *ending, int wait_ms)
{
    GString *const texts[] = {ending->output, ending->errors};
    gboolean any = FALSE;
    poll(streams, 2, wait_ms);
    for (gsize i = 0; i < 2; i++) {
        char buffer[16384];
        ssize_t count = streams[i].revents != 0 ? read(streams[i].fd, buffer, sizeof buffer) : 0;
        if (count > 0)
            g_string_append_len(texts[i], buffer, count);
        any |= count > 0;
    }
    return any;
}

static EndReason watch(const Supervised *program, Process *process, struct pollfd *streams,
                       Ending *ending)
{
    for (gint64 census_us = deadline_in_ms(CENSUS_MS);;) {
        gboolean exited = process_wait(process, 0, &ending->exit_code);
        gboolean more = read_streams(streams, ending, exited ? 0 : POLL_MS);
        if (ending->output->len + ending->errors->len > MAX_HOOK_OUTPUT)
            return ENDED_BY_OUTPUT;
        if (exited && !more)
            return ENDED_BY_ITSELF;
        if (g_cancellable_is_cancelled(program->cancellable))
            return ENDED_BY_CANCEL;
        if (deadline_passed(program->deadline_us))
            return ENDED_BY_TIME;
        if (deadline_passed(census_us)) {
            EndReason reason = take_census(process_id(process));
            if (reason != ENDED_BY_ITSELF)
                return reason;
            census_us = deadline_in_ms(CENSUS_MS);
        }
    }
}

gboolean supervise(const Supervised *program, Ending *ending, GError **error)
{
    *ending = (Ending){.output = g_string_new(NULL), .errors = g_string_new(NULL)};
    /* We hold the writing ends too, so a closed stream never wakes the poll. */
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    g_autoptr(Process) process = NULL;
    if (g_unix_open_pipe(output, FD_CLOEXEC, error) &&
        g_unix_open_pipe(errors, FD_CLOEXEC, error)) {
        const int fds[] = {-1, output[1], errors[1], program->extra_fd};
        ProcessSpec spec = {program->argv, program->environment, program->folder, fds,
                            G_N_ELEMENTS(fds)};
        confinement_apply_to(program->confinement, &spec);
        if (program->closes_driver_ports)
            confinement_close_driver_ports(&spec);
        process = process_start(&spec, error);
    }
    struct pollfd streams[] = {{output[0], POLLIN}, {errors[0], POLLIN}};
    if (process != NULL &&
        (ending->reason = watch(program, process, streams, ending)) != ENDED_BY_ITSELF)
        ending->exit_code = TIMEOUT_EXIT_CODE;
    for (gint64 deadline = deadline_in_ms(SESSION_END_MS);
         process != NULL && program->confinement != NULL && kill_session(process_id(process)) &&
         !deadline_passed(deadline);)
        g_usleep(POLL_MS * 1000);
    for (gsize i = 0; i < 2; i++) {
        close(output[i]);
        close(errors[i]);
    }
    return process != NULL;
}
