#include "agent/runner/state/target.h"

#include "agent/runner/state/template.h"
#include "common/clock.h"
#include "common/net/curl_handle.h"

#define REQUEST_TIMEOUT_MS 10000L
#define PAUSE_MS 500

PbTarget *target_expand(RunningJob *job, GError **error)
{
    g_autoptr(PbTarget) target = message_copy(job->spec->target);
    char **const fields[] = {&target->url, &target->http_user, &target->http_password,
                             &target->proxy};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!template_expand_field(job, fields[i], error))
            return NULL;
    for (gsize i = 0; i < target->n_headers; i++) {
        PbPair *header = target->headers[i];
        if (!template_expand_field(job, &header->value, error))
            return NULL;
        if (strpbrk(header->value, "\r\n") != NULL) {
            fail(error, QA_ERROR_INVALID, "the header %s must be one line", header->name);
            return NULL;
        }
    }
    return g_steal_pointer(&target);
}

/* The status is all that we want. */
static size_t stop_at_body(G_GNUC_UNUSED char *data, G_GNUC_UNUSED size_t size,
                           G_GNUC_UNUSED size_t count, G_GNUC_UNUSED void *user_data)
{
    return 0;
}

static int heed_cancel(void *cancellable, G_GNUC_UNUSED curl_off_t download_size,
                       G_GNUC_UNUSED curl_off_t downloaded, G_GNUC_UNUSED curl_off_t upload_size,
                       G_GNUC_UNUSED curl_off_t uploaded)
{
    return g_cancellable_is_cancelled(cancellable);
}

/* Returns: (transfer full): why it is not ready, or NULL. A redirect is an answer, and so is a
 * demand to sign in. Hosts of previews say 404 until the deployment is there. */
static char *ask(const PbTarget *target, GCancellable *cancellable)
{
    struct curl_slist *headers = NULL;
    for (gsize i = 0; i < target->n_headers; i++) {
        g_autofree char *line =
            g_strconcat(target->headers[i]->name, ": ", target->headers[i]->value, NULL);
        headers = curl_slist_append(headers, line);
    }
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, target->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, REQUEST_TIMEOUT_MS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, stop_at_body);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, heed_cancel);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, cancellable);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, target->ignore_https_errors ? 0L : 1L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, target->ignore_https_errors ? 0L : 2L);
    if (*target->proxy != '\0')
        curl_easy_setopt(curl, CURLOPT_PROXY, target->proxy);
    if (*target->http_user != '\0') {
        curl_easy_setopt(curl, CURLOPT_USERNAME, target->http_user);
        curl_easy_setopt(curl, CURLOPT_PASSWORD, target->http_password);
    }
    CURLcode code = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_slist_free_all(headers);
    if (status == 0)
        return g_strdup(curl_easy_strerror(code));
    return status >= 404 ? g_strdup_printf("status %ld", status) : NULL;
}

gboolean target_wait(const PbTarget *target, GCancellable *cancellable, GError **error)
{
    if (target->wait_until_ms == 0 || !g_str_has_prefix(target->url, "http"))
        return TRUE;
    for (;; g_usleep(PAUSE_MS * 1000)) {
        g_autofree char *reason = ask(target, cancellable);
        if (reason == NULL)
            return TRUE;
        if (g_cancellable_is_cancelled(cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        if (wall_clock_ms() >= target->wait_until_ms)
            return fail(error, QA_ERROR_UNAVAILABLE,
                        "%s was not ready in the time that --wait-for-target gave (%s)",
                        target->url, reason);
    }
}
