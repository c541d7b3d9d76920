#include "agent/driver/webkit/headers.h"

#include "agent/driver/webkit/headers/setting.h"
#include "common/installation.h"
#include "common/net/origin.h"

gboolean webkit_arrange_headers(const Web *web, GStrv *environment, GError **error)
{
    const PbTarget *target = web->target;
    g_autofree char *origin = origin_of(target->url);
    if (target->n_headers == 0 || origin == NULL)
        return TRUE;
    g_autofree char *module = installed_path(WEBKIT_HEADERS_MODULE);
    g_autofree char *folder = g_path_get_dirname(module);
    if (access(module, R_OK) != 0)
        return fail(error, QA_ERROR_UNAVAILABLE,
                    "WebKit needs %s to send a target's headers. Install agent-qa again", module);
    g_autoptr(GString) setting = g_string_new(origin);
    for (gsize i = 0; i < target->n_headers; i++) {
        const PbPair *header = target->headers[i];
        if (strpbrk(header->name, "\r\n") != NULL || strpbrk(header->value, "\r\n") != NULL)
            return fail(error, QA_ERROR_INVALID, "the target's header %s has a line break",
                        header->name);
        g_string_append_printf(setting, "\n%s\n%s", header->name, header->value);
    }
    if (web->scratch->confinement != NULL)
        confinement_allow(web->scratch->confinement, folder, MAY_READ);
    g_autofree char *folders =
        g_strjoin(":", folder, g_environ_getenv(*environment, "GIO_EXTRA_MODULES"), NULL);
    *environment = g_environ_setenv(*environment, "GIO_EXTRA_MODULES", folders, TRUE);
    *environment = g_environ_setenv(*environment, HEADERS_SETTING, setting->str, TRUE);
    return TRUE;
}
