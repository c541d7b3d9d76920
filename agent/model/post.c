#include "agent/model/post.h"

#include <curl/curl.h>

#include "common/clock.h"
#include "common/error.h"

#define TRIES 3
#define FIRST_PAUSE_MS 500
#define MAX_PAUSE_S 3600
#define MAX_REPLY_BYTES (4 << 20)

typedef struct curl_slist HeaderList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeaderList, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

static size_t receive(char *data, size_t size, size_t count, void *reply)
{
    GString *text = g_string_append_len(reply, data, (gssize)(size * count));
    return text->len <= MAX_REPLY_BYTES ? size * count : 0;
}

static int is_cancelled(void *cancellable, G_GNUC_UNUSED curl_off_t to_receive,
                        G_GNUC_UNUSED curl_off_t received, G_GNUC_UNUSED curl_off_t to_send,
                        G_GNUC_UNUSED curl_off_t sent)
{
    return g_cancellable_is_cancelled(cancellable);
}

/* Returns: FALSE if there is no time for another try. */
static gboolean pause_for_retry(CURL *curl, int tries, gint64 deadline_us,
                                GCancellable *cancellable)
{
    curl_off_t asked_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &asked_s);
    gint64 until_us =
        deadline_in_ms(MAX(CLAMP(asked_s, 0, MAX_PAUSE_S) * 1000, (gint64)FIRST_PAUSE_MS * tries));
    if (tries == TRIES || until_us >= deadline_us)
        return FALSE;
    while (!deadline_passed(until_us) && !g_cancellable_is_cancelled(cancellable))
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    return !g_cancellable_is_cancelled(cancellable);
}

json_t *post_json(const char *url, char *const *headers, const json_t *request, gint64 deadline_us,
                  GCancellable *cancellable, GError **error)
{
    g_autofree char *body = json_write(request);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(HeaderList) list = curl_slist_append(NULL, "Content-Type: application/json");
    for (; *headers != NULL; headers++)
        list = curl_slist_append(list, *headers);
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, text);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, cancellable);

    CURLcode code = CURLE_OK;
    long status = 0;
    for (int tries = 1;; tries++) {
        g_string_truncate(text, 0);
        long left_ms = (deadline_us - g_get_monotonic_time()) / 1000;
        curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, MAX(left_ms, 1L));
        code = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        gboolean busy = code != CURLE_OK || status == 408 || status == 429 || status >= 500;
        if (!busy || !pause_for_retry(curl, tries, deadline_us, cancellable))
            break;
    }
    if (code != CURLE_OK) {
        fail(error, QA_ERROR_UNAVAILABLE, "%s", curl_easy_strerror(code));
        return NULL;
    }
    if (status == 200)
        return json_parse(text->str, text->len, error);
    g_autoptr(json_t) refusal = json_parse(text->str, text->len, NULL);
    fail(error, status == 401 || status == 403 ? QA_ERROR_UNAUTHENTICATED : QA_ERROR_UNAVAILABLE,
         "HTTP %ld %s", status, json_text_at(refusal, "error.message"));
    return NULL;
}
