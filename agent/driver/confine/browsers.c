#include "agent/driver/confine/browsers.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/log.h"

#define PROBE_TIMEOUT_MS 20000

static const char *const system_paths[] = {"/bin", "/lib", "/lib64", "/usr", "/opt", "/sys", "/etc",
                                           "/var/cache/fontconfig", "/nix/store",
                                           /* These may be links to elsewhere. */
                                           "/etc/resolv.conf", "/etc/machine-id", "/proc/self/exe"};

#define HARMLESS_VARIABLES \
    "^(PATH|LANG|LANGUAGE|LC_\\w+|TZ|DISPLAY|SSL_CERT_(FILE|DIR)|(?i:(https?|all|no)_proxy))="

#define DISPLAY_VARIABLES "^(WAYLAND_DISPLAY|XDG_RUNTIME_DIR)="

/* AppArmor lets the first call through, and takes away the privilege that the second needs. */
static void exit_with_namespaces(G_GNUC_UNUSED gconstpointer data)
{
    _exit(unshare(CLONE_NEWUSER) != 0 || unshare(CLONE_NEWPID) != 0);
}

static gpointer lacks_namespaces(G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(Process) probe =
        process_start(&(ProcessSpec){(const char *const[]){"/bin/true", NULL},
                                     .before_exec = exit_with_namespaces},
                      &ignored);
    int code = 0;
    return GINT_TO_POINTER(probe == NULL ||
                           !process_wait(probe, deadline_in_ms(PROBE_TIMEOUT_MS), &code) ||
                           code != 0);
}

static gboolean is_wanted(void)
{
    static GOnce lacking = G_ONCE_INIT;
    const char *setting = g_getenv("AGENT_QA_CONFINE_BROWSERS");
    return setting != NULL && *setting != '\0' ? !g_str_equal(setting, "false")
                                               : g_once(&lacking, lacks_namespaces, NULL) != NULL;
}

/* One that was unpacked outside the system's folders needs the files beside it. */
static void allow_installation(Confinement *confinement, const char *program)
{
    static const char *const marks[] = {"icudtl.dat", "omni.ja"};
    g_autofree char *real = realpath(program, NULL);
    g_autofree char *folder = g_path_get_dirname(real != NULL ? real : program);
    confinement_allow(confinement, program, MAY_READ);
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_build_filename(folder, marks[i], NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            confinement_allow(confinement, folder, MAY_READ);
    }
}

static char *display_key_file(void)
{
    const char *named = g_getenv("XAUTHORITY");
    return named != NULL ? g_strdup(named)
                         : g_build_filename(g_get_home_dir(), ".Xauthority", NULL);
}

Confinement *browser_confinement_new(const char *program, const char *folder, gboolean headed)
{
    if (!is_wanted())
        return NULL;
    g_autoptr(GError) error = NULL;
    Confinement *confinement = confinement_new(0, &error);
    if (confinement == NULL) {
        log_warning("The browser is not confined", "error", error->message, NULL);
        return NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(system_paths); i++)
        confinement_allow(confinement, system_paths[i], MAY_READ);
    allow_installation(confinement, program);
    g_autofree char *display_key = display_key_file();
    if (headed)
        confinement_allow(confinement, display_key, MAY_READ);
    confinement_allow(confinement, "/dev/shm", MAY_SHARE);
    confinement_allow(confinement, folder, MAY_WRITE);
    return confinement;
}

GStrv browser_confined_environment(const char *folder, gboolean headed)
{
    g_auto(GStrv) ours = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = ours; *entry != NULL; entry++)
        if (g_regex_match_simple(HARMLESS_VARIABLES, *entry, G_REGEX_RAW, 0) ||
            (headed && g_regex_match_simple(DISPLAY_VARIABLES, *entry, G_REGEX_RAW, 0)))
            g_strv_builder_add(kept, *entry);
    g_autofree char *key_file = display_key_file(),
                    *key = g_strconcat("XAUTHORITY=", key_file, NULL);
    if (headed)
        g_strv_builder_add(kept, key);
    return g_environ_setenv(g_strv_builder_end(kept), "HOME", folder, TRUE);
}
