#include "common/processes/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/processes/warden.h"

struct Process {
    GPid pid;
};

typedef struct {
    const ProcessSpec *spec;
    GPid pid;
    GError *error;
    GAsyncQueue *done;
} Request;

static void prepare_child(gpointer data)
{
    const ProcessSpec *spec = data;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    /* A group to kill as one, and a session, since Linux shares the processor between sessions. */
    setsid();
    if (!spec->cleans_up)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (spec->before_exec != NULL)
        spec->before_exec(spec->before_exec_data);
}

static void spawn(Request *request)
{
    const ProcessSpec *spec = request->spec;
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH;
    int standard[3] = {-1, -1, -1};
    g_autofree int *sources = g_new(int, spec->fd_count + 1);
    g_autofree int *targets = g_new(int, spec->fd_count + 1);
    gsize extra = 0;
    for (gsize i = 0; i < spec->fd_count; i++) {
        if (i < 3) {
            standard[i] = spec->fds[i];
        } else if (spec->fds[i] >= 0) {
            sources[extra] = spec->fds[i];
            targets[extra++] = (int)i;
        }
    }
    if (standard[1] < 0)
        flags |= G_SPAWN_STDOUT_TO_DEV_NULL;
    if (standard[2] < 0)
        flags |= G_SPAWN_STDERR_TO_DEV_NULL;
    g_spawn_async_with_pipes_and_fds(spec->folder, spec->argv, spec->environment, flags,
                                     prepare_child, (gpointer)spec, standard[0], standard[1],
                                     standard[2], sources, targets, extra, &request->pid, NULL,
                                     NULL, NULL, &request->error);
}

/* The parent-death signal fires when the spawning thread ends, so this one never does. */
static gpointer spawn_for_ever(gpointer requests)
{
    for (;;) {
        Request *request = g_async_queue_pop(requests);
        spawn(request);
        g_autoptr(GAsyncQueue) done = g_async_queue_ref(request->done);
        g_async_queue_push(done, request);
    }
    return NULL;
}

static gpointer start_spawner(G_GNUC_UNUSED gpointer data)
{
    GAsyncQueue *requests = g_async_queue_new();
    g_thread_unref(g_thread_new("spawner", spawn_for_ever, requests));
    return requests;
}

Process *process_start(const ProcessSpec *spec, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Request request = {.spec = spec, .done = done};
    g_async_queue_push(g_once(&once, start_spawner, NULL), &request);
    g_async_queue_pop(done);
    if (request.error != NULL) {
        g_propagate_error(error, request.error);
        return NULL;
    }
    Process *process = g_new0(Process, 1);
    process->pid = request.pid;
    /* The parent-death signal reaches only the leader. */
    if (!spec->cleans_up)
        warden_watch_group(process->pid);
    return process;
}

GPid process_id(const Process *process)
{
    return process->pid;
}

gboolean process_wait(Process *process, gint64 deadline_us, int *exit_code)
{
    for (gulong pause_us = 200;; pause_us = MIN(pause_us * 2, 10000)) {
        /* Left unreaped, so that the group's ID is still ours in process_free(). */
        siginfo_t info = {0};
        if (waitid(P_PID, process->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            info.si_pid != 0) {
            *exit_code = info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
            return TRUE;
        }
        if (deadline_passed(deadline_us))
            return FALSE;
        g_usleep(pause_us);
    }
}

void process_free(Process *process)
{
    kill(-process->pid, SIGKILL);
    warden_forget_group(process->pid);
    /* The rest of the group are our children too when we are PID 1. */
    while (waitpid(-process->pid, NULL, 0) > 0 || errno == EINTR)
        ;
    g_free(process);
}
