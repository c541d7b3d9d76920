/* Installs the extension in extension/, which sends a target's headers, for one session. */
#include "agent/driver/bidi/session.h"
#include "common/asset.h"
#include "common/files.h"
#include "common/net/origin.h"

extern const Asset firefox_extension[];

static gboolean write_into(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return write_file(path, text, -1, error);
}

static gboolean write_extension(const PbTarget *target, const char *origin, const char *folder,
                                GError **error)
{
    for (const Asset *file = firefox_extension; file->path != NULL; file++)
        if (!write_into(folder, file->path, file->start, error))
            return FALSE;
    g_autoptr(json_t) setting =
        json_pack("{ss so}", "origin", origin, "headers", requests_target_headers(target));
    g_autofree char *text = json_write(setting);
    return write_into(folder, "target.json", text, error);
}

/* The extension opens a tab once it is at work, which is some time after it is installed. */
void bidi_hear_extension(Web *web, const json_t *context)
{
    if (!BIDI(web)->awaits_extension || *json_text_at(context, "parent") != '\0' ||
        !g_str_equal(json_text_at(context, "userContext"), "default"))
        return;
    BIDI(web)->awaits_extension = FALSE;
    bidi_send(web, "browsingContext.close",
              json_pack("{ss}", "context", json_text_at(context, "context")));
}

gboolean bidi_send_headers(Web *web, gint64 deadline_us, GError **error)
{
    g_autofree char *origin = origin_of(web->target->url);
    if (web->target->n_headers == 0 || origin == NULL)
        return TRUE;
    g_autofree char *folder = g_build_filename(web->driver.folder, ".headers", NULL);
    if (!write_extension(web->target, origin, folder, error))
        return FALSE;
    BIDI(web)->awaits_extension = TRUE;
    g_autoptr(json_t) installed =
        bidi_call(web, "webExtension.install",
                  json_pack("{s{ss ss}}", "extensionData", "type", "path", "path", folder),
                  deadline_us, error);
    if (installed == NULL)
        return FALSE;
    BIDI(web)->extension = g_strdup(json_text_at(installed, "extension"));
    while (BIDI(web)->awaits_extension)
        if (!web_wait(web, deadline_us, error))
            return *error == NULL && web_refuse(web, "send a target's headers", error);
    return TRUE;
}

gboolean bidi_stop_headers(Web *web, gint64 deadline_us)
{
    g_autofree char *extension = g_steal_pointer(&BIDI(web)->extension);
    return extension == NULL ||
           succeeded(bidi_call(web, "webExtension.uninstall",
                               json_pack("{ss}", "extension", extension), deadline_us, NULL));
}
