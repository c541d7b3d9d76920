#include "agent/driver/cdp/chromium.h"

#include <sys/socket.h>
#include <unistd.h>

#include "agent/driver/programs.h"
#include "common/error.h"
#include "common/files.h"
#include "common/ubuntu.h"

#define FINE_POINTER \
    ("--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4," \
     "availablePointerTypes=4")

#define WINDOWLESS_PROGRAMS 2

static const char *const programs[] = {
    "chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser",
    "google-chrome",           "google-chrome-stable",  NULL,
};

static const char *const flags[] = {
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-startup-window",
    "--no-default-browser-check",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-component-update",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-smooth-scrolling",
    /* RenderDocument makes a new frame for each page, which is a third of a navigation's cost. */
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate,RenderDocument",
    /* Without a display it would find no mouse, and pages would draw their widgets for phones. */
    FINE_POINTER,
    "--password-store=basic",
    "--mute-audio",
    NULL,
};

GPtrArray *chromium_find(gboolean headed, GError **error)
{
    g_autoptr(GPtrArray) found = programs_find(
        "AGENT_QA_BROWSER_PATH", programs + (headed ? WINDOWLESS_PROGRAMS : 0), error);
    if (found == NULL || found->len > 0)
        return g_steal_pointer(&found);
    fail(
        error, QA_ERROR_UNAVAILABLE,
        "no %sChromium or Chrome was found on PATH. Install one (%s), or set AGENT_QA_BROWSER_PATH",
        headed ? "windowed " : "",
        system_is_ubuntu() ? GET_CHROME_ON_UBUNTU
        : headed           ? "apt install chromium"
                           : "apt install chromium-headless-shell");
    return NULL;
}

static GStrv command_line(const char *program, gboolean headed, const Scratch *scratch)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *profile = g_strdup_printf("--user-data-dir=%s/profile", scratch->path);
    g_strv_builder_add_many(builder, program, profile, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    if (!headed)
        g_strv_builder_add_many(builder, "--headless", "--hide-scrollbars", NULL);
    if (geteuid() == 0 || scratch->confinement != NULL)
        g_strv_builder_add(builder, "--no-sandbox");
    return g_strv_builder_end(builder);
}

Process *chromium_start(const char *program, gboolean headed, const Scratch *scratch, int *read_fd,
                        int *write_fd, GError **error)
{
    /* Chromium exits when its command socket closes, so it cannot outlive us. */
    int commands[2] = {-1, -1}, events[2] = {-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, commands) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, events) != 0) {
        fail_with_errno(error, "open a socket for", program);
        close(commands[0]);
        close(commands[1]);
        return NULL;
    }
    const int fds[] = {-1, -1, scratch_open_log(scratch), commands[1], events[1]};
    g_auto(GStrv) argv = command_line(program, headed, scratch);
    g_auto(GStrv) environment = scratch_environment(scratch);
    ProcessSpec spec = {.argv = (const char *const *)argv,
                        .environment = (const char *const *)environment,
                        .fds = fds,
                        .fd_count = G_N_ELEMENTS(fds)};
    confinement_apply_to(scratch->confinement, &spec);
    Process *process = process_start(&spec, error);
    for (gsize i = 2; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    if (process == NULL) {
        close(events[0]);
        close(commands[0]);
    }
    *read_fd = events[0];
    *write_fd = commands[0];
    return process;
}
