#include "agent/driver/bidi/firefox.h"

#include <gio/gio.h>
#include <unistd.h>

#include "agent/driver/confine/driver_ports.h"
#include "agent/driver/programs.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"

#define PATH_VARIABLE "AGENT_QA_FIREFOX_PATH"
#define POLL_MS 20

/* Remote control brings its own set, but only once the browser has started. */
static const char *const preferences[][2] = {
    {"app.normandy.enabled", "false"},
    {"app.update.disabledForTesting", "true"},
    {"browser.aboutwelcome.enabled", "false"},
    {"browser.newtab.preload", "false"},
    {"browser.newtabpage.enabled", "false"},
    {"browser.region.network.url", "\"\""},
    {"browser.safebrowsing.malware.enabled", "false"},
    {"browser.safebrowsing.phishing.enabled", "false"},
    {"browser.shell.checkDefaultBrowser", "false"},
    {"browser.startup.page", "0"},
    {"datareporting.policy.dataSubmissionEnabled", "false"},
    {"dom.push.connection.enabled", "false"},
    {"media.gmp-manager.updateEnabled", "false"},
    {"network.captive-portal-service.enabled", "false"},
    {"network.connectivity-service.enabled", "false"},
    {"services.settings.server", "\"data:,#remote-settings-dummy/v1\""},
    {"toolkit.telemetry.enabled", "false"},
    /* Nothing of the browser's own may take the focus or cover the page. */
    {"browser.download.alwaysOpenPanel", "false"},
    {"browser.formfill.enable", "false"},
    {"ui.key.menuAccessKeyFocuses", "false"},
    {"general.smoothScroll", "false"},
    {"media.volume_scale", "\"0.0\""},
    /* A fine pointer that hovers, though there may be no display to find one on. */
    {"ui.primaryPointerCapabilities", "6"},
    {"ui.allPointerCapabilities", "6"},
    /* Input reaches only the frames in the page's own process. */
    {"fission.webContentIsolationStrategy", "0"},
    /* As in other engines: a PDF is a download, going back loads afresh, a proxy is always used,
     * and a tab out of sight keeps its pace. */
    {"pdfjs.disabled", "true"},
    {"browser.sessionhistory.max_total_viewers", "0"},
    {"dom.min_background_timeout_value", "4"},
    {"dom.timeout.enable_budget_timer_throttling", "false"},
    {"network.proxy.allow_hijacking_localhost", "true"},
    {"network.proxy.no_proxies_on", "\"\""},
};

char *firefox_find(GError **error)
{
    static const char *const names[] = {"firefox-esr", "firefox", NULL};
    g_autoptr(GPtrArray) found = programs_find(PATH_VARIABLE, names, error);
    if (found != NULL && found->len == 0)
        fail(error, QA_ERROR_UNAVAILABLE,
             "no Firefox was found on PATH. Install it (agent-qa install-browsers --firefox), or "
             "set " PATH_VARIABLE);
    return found != NULL && found->len > 0 ? g_strdup(found->pdata[0]) : NULL;
}

static gboolean write_preferences(const char *profile, GError **error)
{
    g_autoptr(GString) text = g_string_new("");
    for (gsize i = 0; i < G_N_ELEMENTS(preferences); i++)
        g_string_append_printf(text, "user_pref(\"%s\", %s);\n", preferences[i][0],
                               preferences[i][1]);
    g_autofree char *path = g_build_filename(profile, "user.js", NULL);
    return write_file(path, text->str, (gssize)text->len, error);
}

static GStrv make_environment(const Scratch *scratch, gboolean headed)
{
    GStrv environment = scratch_environment(scratch);
    /* Firefox writes to the home folder whatever its profile is, but a display's key is there. */
    if (!headed)
        environment = g_environ_setenv(environment, "HOME", scratch->path, TRUE);
    environment = g_environ_setenv(environment, "MOZ_CRASHREPORTER_DISABLE", "1", TRUE);
    return g_environ_setenv(environment, "MOZ_REMOTE_SETTINGS_DEVTOOLS", "1", TRUE);
}

static char *find_address(const Scratch *scratch)
{
    g_autofree char *log = scratch_read_log(scratch);
    g_auto(GStrv) parts = g_regex_split_simple("BiDi listening on (ws://\\S+)\\n", log, 0, 0);
    return g_strv_length(parts) > 1 ? g_strconcat(parts[1], "/session", NULL) : NULL;
}

Process *firefox_start(const char *program, gboolean headed, const Scratch *scratch, char **url,
                       gint64 deadline_us, GError **error)
{
    g_autofree char *profile = g_build_filename(scratch->path, "profile", NULL);
    guint16 port = 0;
    g_autoptr(GSocket) claim = driver_port_claim(&port, error);
    if (claim == NULL || !write_preferences(profile, error))
        return NULL;
    g_autofree char *port_option = g_strdup_printf("--remote-debugging-port=%u", port);
    const char *const argv[] = {program, "--no-remote", "--profile",
                                profile, port_option,   headed ? NULL : "--headless",
                                NULL};
    g_auto(GStrv) environment = make_environment(scratch, headed);
    const int fds[] = {-1, -1, scratch_open_log(scratch)};
    ProcessSpec spec = {.argv = argv,
                        .environment = (const char *const *)environment,
                        .fds = fds,
                        .fd_count = G_N_ELEMENTS(fds)};
    confinement_apply_to(scratch->confinement, &spec);
    g_autoptr(Process) process = process_start(&spec, error);
    close(fds[2]);
    for (int exit_code = 0; process != NULL && (*url = find_address(scratch)) == NULL;) {
        if (g_cancellable_is_cancelled(g_cancellable_get_current()))
            fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        else if (process_wait(process, deadline_in_ms(POLL_MS), &exit_code) ||
                 deadline_passed(deadline_us))
            scratch_explain_failed_start(scratch, program, PATH_VARIABLE, error);
        else
            continue;
        return NULL;
    }
    return g_steal_pointer(&process);
}
