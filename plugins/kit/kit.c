/* The process: it reads its input, and leaves cleanly when the host does. */
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/processes/lines.h"
#include "plugins/kit/private.h"

#define HOST_POLL_MS 1000
#define LEAVE_MS 30000
#define TERMINATED_LEAVE_MS 4000
#define TICK_MS 5

static atomic_bool wound_up;

static int watch_for_sigterm(void)
{
    /* Ctrl+C is the host's to handle: it will ask for the releases. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static gboolean host_is_alive(pid_t parent)
{
    int host = requests_host();
    return getppid() == parent && (host <= 0 || kill(host, 0) == 0 || errno != ESRCH);
}

static void serve_until_left(int sigterm)
{
    g_auto(LineReader) reader = {PLUGIN_MAX_LINE_BYTES};
    for (pid_t parent = getppid(); host_is_alive(parent);) {
        struct pollfd watched[] = {{STDIN_FILENO, POLLIN}, {sigterm, POLLIN}};
        poll(watched, G_N_ELEMENTS(watched), HOST_POLL_MS);
        char buffer[65536];
        ssize_t count = watched[0].revents != 0 ? read(STDIN_FILENO, buffer, sizeof buffer) : 0;
        if (watched[1].revents != 0 || (watched[0].revents != 0 && count <= 0))
            return;
        line_reader_feed(&reader, buffer, count, requests_take_line, NULL);
    }
}

static gpointer wind_up(G_GNUC_UNUSED gpointer data)
{
    requests_wind_up();
    wound_up = TRUE;
    return NULL;
}

static void leave(int sigterm)
{
    stop_sending();
    g_thread_unref(g_thread_new("wind up", wind_up, NULL));
    for (gint64 deadline = deadline_in_ms(LEAVE_MS); !wound_up && !deadline_passed(deadline);) {
        struct signalfd_siginfo signal;
        if (read(sigterm, &signal, sizeof signal) > 0)
            deadline = MIN(deadline, deadline_in_ms(TERMINATED_LEAVE_MS));
        g_usleep(TICK_MS * 1000);
    }
}

void kit_main(const PluginOps *ops)
{
    int sigterm = watch_for_sigterm();
    g_autoptr(GError) error = NULL;
    if (!package_load(&error)) {
        fprintf(stderr, "%s\n", error->message);
        _exit(1);
    }
    requests_init(ops);
    serve_until_left(sigterm);
    leave(sigterm);
    /* A request's thread may still run, so the destructors that exit() calls are not safe. */
    _exit(0);
}
