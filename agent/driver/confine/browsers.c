#include "agent/driver/confine/browsers.h"

#include "common/log.h"

static const char *const system_paths[] = {"/bin", "/lib", "/lib64", "/usr", "/opt", "/sys", "/etc",
                                           "/var/cache/fontconfig",
                                           /* These may be links to elsewhere. */
                                           "/etc/resolv.conf", "/etc/machine-id", "/proc/self/exe"};

#define HARMLESS_VARIABLES \
    "^(PATH|LANG|LANGUAGE|LC_\\w+|TZ|DISPLAY|SSL_CERT_(FILE|DIR)|(?i:(https?|all|no)_proxy))="

Confinement *browser_confinement_new(const char *folder)
{
    if (g_strcmp0(g_getenv("AGENT_QA_CONFINE_BROWSERS"), "true") != 0)
        return NULL;
    g_autoptr(GError) error = NULL;
    Confinement *confinement = confinement_new(0, &error);
    if (confinement == NULL) {
        log_warning("The browser is not confined", "error", error->message, NULL);
        return NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(system_paths); i++)
        confinement_allow(confinement, system_paths[i], MAY_READ);
    const char *chosen = g_getenv("AGENT_QA_BROWSER_PATH");
    g_autofree char *program = chosen != NULL ? g_find_program_in_path(chosen) : NULL;
    if (program != NULL)
        confinement_allow(confinement, program, MAY_READ);
    confinement_allow(confinement, "/dev/shm", MAY_SHARE);
    confinement_allow(confinement, folder, MAY_WRITE);
    return confinement;
}

GStrv browser_confined_environment(const char *folder)
{
    g_auto(GStrv) ours = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = ours; *entry != NULL; entry++)
        if (g_regex_match_simple(HARMLESS_VARIABLES, *entry, G_REGEX_RAW, 0))
            g_strv_builder_add(kept, *entry);
    return g_environ_setenv(g_strv_builder_end(kept), "HOME", folder, TRUE);
}
