#include <gio/gio.h>
#include <unistd.h>

#include "agent/agent.h"
#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "common/ubuntu.h"

#define BROWSER_COUNT 3

static const char *const browsers[BROWSER_COUNT] = {"chromium", "firefox", "webkit"};

typedef struct {
    const char *program, *refresh, *install;
    const char *packages[BROWSER_COUNT]; /* NULL where it has none. */
    const char *extras;                  /* Fonts, and the hooks' sandbox. */
} PackageManager;

static const PackageManager managers[] = {
    {"apt-get",
     "update",
     "install -y",
     {"chromium", "firefox-esr", "webkit2gtk-driver xvfb"},
     "fonts-liberation bubblewrap"},
    {"dnf", NULL, "install -y", {"chromium", "firefox"}, "liberation-sans-fonts bubblewrap"},
    {"pacman",
     NULL,
     "-S --needed --noconfirm",
     {"chromium", "firefox"},
     "ttf-liberation bubblewrap"},
    {"zypper",
     NULL,
     "--non-interactive install",
     {"chromium", "MozillaFirefox"},
     "liberation-fonts bubblewrap"},
    {"apk", NULL, "add", {"chromium", "firefox"}, "font-liberation bubblewrap"},
};

static const PackageManager ubuntu = {"apt-get",
                                      "update",
                                      "install -y",
                                      {NULL, "firefox", "webkit2gtk-driver xvfb"},
                                      "fonts-liberation bubblewrap"};

static gboolean wanted[BROWSER_COUNT], all, with_extras, force, dry_run;

static const GOptionEntry entries[] = {
    {"chromium", 0, 0, G_OPTION_ARG_NONE, &wanted[0], "Install Chromium (the default)"},
    {"firefox", 0, 0, G_OPTION_ARG_NONE, &wanted[1], "Install Firefox"},
    {"webkit", 0, 0, G_OPTION_ARG_NONE, &wanted[2], "Install WebKit"},
    {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Install all three"},
    {"with-deps", 0, 0, G_OPTION_ARG_NONE, &with_extras, "Also install fonts and bubblewrap"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Install a browser even if one is found"},
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Only print the commands"},
    {NULL},
};

static const PackageManager *find_manager(GError **error)
{
    if (system_is_ubuntu())
        return &ubuntu;
    for (gsize i = 0; i < G_N_ELEMENTS(managers); i++) {
        g_autofree char *path = g_find_program_in_path(managers[i].program);
        if (path != NULL)
            return &managers[i];
    }
    fail(error, QA_ERROR_UNSUPPORTED,
         "none of apt-get, dnf, pacman, zypper and apk is here. Install the browser yourself, "
         "on PATH or at AGENT_QA_BROWSER_PATH");
    return NULL;
}

/* It has the terminal, for sudo's question and its own progress. */
static gboolean run_manager(const PackageManager *manager, const char *words, GError **error)
{
    g_autofree char *line =
        g_strconcat(geteuid() != 0 ? "sudo " : "", manager->program, " ", words, NULL);
    say(STYLE_BOLD, "%s\n", line);
    if (dry_run)
        return TRUE;
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    g_autoptr(GSubprocess) child =
        g_subprocess_newv((const char *const *)argv, G_SUBPROCESS_FLAGS_STDIN_INHERIT, error);
    if (child != NULL && g_subprocess_wait_check(child, NULL, error))
        return TRUE;
    g_prefix_error(error, "`%s` failed: ", line);
    return FALSE;
}

static gboolean install_missing(GError **error)
{
    g_autoptr(GString) packages = g_string_new(NULL);
    const PackageManager *manager = NULL;
    wanted[0] |= !wanted[1] && !wanted[2];
    for (gsize i = 0; i < BROWSER_COUNT; i++) {
        PbBrowser browser = PB_BROWSER__INIT;
        browser.name = (char *)browsers[i];
        if (!all && !wanted[i])
            continue;
        if (!force && agent_check_browser(&browser, NULL)) {
            say(STYLE_PLAIN, "%s is already installed.\n", browsers[i]);
            continue;
        }
        if ((manager = find_manager(error)) == NULL)
            return FALSE;
        if (i == 0 && manager == &ubuntu)
            return fail(
                error, QA_ERROR_UNSUPPORTED,
                "Ubuntu has no Chromium package but a snap. Get a browser with: " GET_CHROME_ON_UBUNTU);
        if (manager->packages[i] == NULL)
            return fail(error, QA_ERROR_UNSUPPORTED, "no %s package is known for %s. Leave it out",
                        manager->program, browsers[i]);
        g_string_append_printf(packages, " %s", manager->packages[i]);
    }
    if (manager == NULL && !with_extras)
        return TRUE;
    if ((manager = find_manager(error)) == NULL)
        return FALSE;
    g_autofree char *words = g_strconcat(manager->install, packages->str, with_extras ? " " : NULL,
                                         manager->extras, NULL);
    return (manager->refresh == NULL || run_manager(manager, manager->refresh, error)) &&
           run_manager(manager, words, error);
}

static int install(char **arguments, GError **error)
{
    return takes_no_arguments(arguments, error) && install_missing(error) ? EXIT_PASSED
                                                                          : EXIT_FAILED;
}

const Command install_browsers_command = {
    .name = "install-browsers",
    .summary = "Install browsers with the system's package manager",
    .options = entries,
    .run = install,
};
