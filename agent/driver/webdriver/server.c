#include "agent/driver/webdriver/server.h"

#include <sys/mman.h>
#include <unistd.h>

#include "agent/driver/confine/driver_ports.h"
#include "common/clock.h"

#define POLL_MS 20
#define LONGEST_COMPLAINT 400

static gboolean report_exit(const char *program, int code, int log, GError **error)
{
    char said[LONGEST_COMPLAINT + 1] = "";
    gssize length = pread(log, said, LONGEST_COMPLAINT, 0);
    g_autofree char *text = g_utf8_make_valid(said, MAX(length, 0));
    return fail(error, QA_ERROR_UNAVAILABLE, "%s exited with code %d: %s", program, code,
                g_strstrip(g_strdelimit(text, "\n", ' ')));
}

static gboolean wait_until_up(Process *process, WebDriver *client, int log, gint64 deadline_us,
                              GError **error)
{
    for (int code = 0; !webdriver_is_up(client, deadline_us, NULL);) {
        if (g_cancellable_is_cancelled(client->cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        if (deadline_passed(deadline_us))
            return fail(error, QA_ERROR_DEADLINE, "%s did not start in time", client->name);
        if (process_wait(process, deadline_in_ms(POLL_MS), &code))
            return report_exit(client->name, code, log, error);
    }
    return TRUE;
}

Process *webdriver_server_start(const ProcessSpec *spec, char **url, GCancellable *cancellable,
                                gint64 deadline_us, GError **error)
{
    guint16 port = 0;
    g_autoptr(GSocket) claim = driver_port_claim(&port, error);
    if (claim == NULL)
        return NULL;
    g_autofree char *option = g_strdup_printf("--port=%u", port);
    g_autofree char *address = g_strdup_printf("http://127.0.0.1:%u", port);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)spec->argv);
    g_strv_builder_add(builder, option);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    int log = memfd_create("log", MFD_CLOEXEC);
    const int fds[] = {-1, -1, log};
    ProcessSpec whole = *spec;
    whole.argv = (const char *const *)argv;
    whole.fds = fds;
    whole.fd_count = G_N_ELEMENTS(fds);
    g_autoptr(Process) process = process_start(&whole, error);
    g_autoptr(WebDriver) client = webdriver_new(argv[0], address, NULL, 0);
    client->cancellable = cancellable;
    gboolean up = process != NULL && wait_until_up(process, client, log, deadline_us, error);
    close(log);
    if (!up)
        return NULL;
    *url = g_steal_pointer(&address);
    return g_steal_pointer(&process);
}
