/* Sends an app's build, unless BrowserStack has those very bytes already. */
#include <stdio.h>

#include "plugins/browserstack/browserstack.h"

#define ID_DIGITS 32
#define MIB 1048576.0
/* An upload is kept for 30 days, and must outlast the run. */
#define USABLE_DAYS 29

static gboolean is_kept(const char *uploaded_at)
{
    g_autofree char *without_zone = g_strndup(uploaded_at, strlen("2026-03-09 08:15:00"));
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) then = g_date_time_new_from_iso8601(without_zone, utc);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return then == NULL || g_date_time_difference(now, then) < USABLE_DAYS * G_TIME_SPAN_DAY;
}

/* Returns: (transfer none) (nullable). The times sort as text. */
static const char *newest_upload(const json_t *uploads)
{
    const json_t *newest = NULL;
    for (gsize i = 0; i < json_array_size(uploads); i++) {
        const json_t *upload = json_array_get(uploads, i);
        if (*json_text_at(upload, "app_url") != '\0' &&
            (newest == NULL ||
             strcmp(json_text_at(upload, "uploaded_at"), json_text_at(newest, "uploaded_at")) > 0))
            newest = upload;
    }
    return newest != NULL && is_kept(json_text_at(newest, "uploaded_at"))
               ? json_text_at(newest, "app_url")
               : NULL;
}

/* Other bytes under this ID would be installed in place of the app for a month. */
static gboolean verify_file(Call *call)
{
    FILE *file = fopen(json_text_at(call->params, "path"), "rbe");
    if (file == NULL)
        return call_fail(call, "refused", "path", "the app's file cannot be read");
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar buffer[65536];
    double size = 0;
    for (gsize count; (count = fread(buffer, 1, sizeof buffer, file)) > 0; size += (double)count)
        g_checksum_update(sum, buffer, (gssize)count);
    fclose(file);
    return (size == json_number_at(call->params, "size") &&
            g_ascii_strcasecmp(g_checksum_get_string(sum), json_text_at(call->params, "sha256")) ==
                0) ||
           call_fail(call, "refused", "path", "the app's file changed before it was sent");
}

static json_t *send_file(Call *call, const char *custom_id)
{
    call_progress(call, "uploading app (%.1f MB)", json_number_at(call->params, "size") / MIB);
    g_auto(ApiReply) reply = api_send(
        call, &browserstack,
        &(ApiRequest){"POST", "/app-automate/upload", .base_option = "appApiUrl", .abortable = TRUE,
                      .unhurried = TRUE, .file = json_text_at(call->params, "path"),
                      .fields = (const char *const[]){"custom_id", custom_id, NULL}});
    const char *ref = json_text_at(reply.json, "app_url");
    if (reply.ok && *ref == '\0')
        call_fail(call, "refused", NULL, "BrowserStack's answer to the upload has no app_url");
    if (call->failure.kind != NULL)
        return NULL;
    call_progress(call, "app uploaded");
    return json_pack("{ss}", "ref", ref);
}

json_t *upload_app(Call *call)
{
    g_autofree char *digest = g_ascii_strdown(json_text_at(call->params, "sha256"), -1);
    g_autofree char *custom_id = g_strdup_printf("agent-qa-%.*s", ID_DIGITS, digest);
    g_auto(ApiReply) listed =
        api_send(call, &browserstack,
                 &(ApiRequest){"GET", "/app-automate/recent_apps/{custom_id}", custom_id,
                               .base_option = "appApiUrl", .abortable = TRUE});
    if (!listed.ok && listed.status != 404)
        return NULL;
    g_free(call_recover(call));
    const char *ref = listed.ok ? newest_upload(listed.json) : NULL;
    if (ref != NULL)
        return json_pack("{ss}", "ref", ref);
    return verify_file(call) ? send_file(call, custom_id) : NULL;
}
