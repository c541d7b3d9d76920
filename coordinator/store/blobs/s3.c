#include "coordinator/store/blobs/s3.h"

#include "common/net/curl_handle.h"

#define EMPTY_DIGEST "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
#define CONNECT_TIMEOUT_S 10L
#define STALL_TIMEOUT_S 30L

typedef struct {
    CURL *curl;
    BlobSink sink;
    gpointer data;
    GError *sink_error;
    GString *complaint;
} Transfer;

static long status_of(const Transfer *transfer)
{
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t take_body(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *data)
{
    Transfer *transfer = data;
    if (status_of(transfer) == 200 && transfer->sink != NULL)
        return transfer->sink(transfer->data, bytes, size, &transfer->sink_error) ? size : 0;
    if (transfer->complaint->len < 4096)
        g_string_append_len(transfer->complaint, bytes, (gssize)size);
    return size;
}

static gboolean explain(const S3Options *s3, const Transfer *transfer, CURLcode result,
                        GError **error)
{
    if (result != CURLE_OK)
        return fail(error, QA_ERROR_UNAVAILABLE, "the coordinator cannot reach S3 at %s: %s",
                    s3->url, curl_easy_strerror(result));
    /* Only the code: the rest of an S3 error can repeat our credentials. */
    const char *code = strstr(transfer->complaint->str, "<Code>");
    code = code != NULL ? code + strlen("<Code>") : "";
    long status = status_of(transfer);
    return fail(
        error, status >= 500 ? QA_ERROR_UNAVAILABLE : QA_ERROR_INTERNAL,
        "the coordinator's S3 store at %s answered %ld %.*s. Check the bucket, --s3-region, "
        "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
        s3->url, status, (int)strcspn(code, "<"), code);
}

static gboolean perform(const S3Options *s3, const char *key, const char *digest, Transfer transfer,
                        GError **error)
{
    g_autofree char *url = g_build_path("/", s3->url, key, NULL);
    g_autofree char *signing = g_strdup_printf("aws:amz:%s:s3", s3->region);
    g_autofree char *digest_header = g_strconcat("x-amz-content-sha256: ", digest, NULL);
    g_autofree char *token_header = g_strconcat("x-amz-security-token: ", s3->session_token, NULL);
    struct curl_slist token = {token_header};
    struct curl_slist headers = {digest_header, s3->session_token != NULL ? &token : NULL};
    g_autoptr(GString) complaint = transfer.complaint = g_string_new(NULL);

    CURL *curl = transfer.curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_AWS_SIGV4, signing);
    curl_easy_setopt(curl, CURLOPT_USERNAME, s3->key_id);
    curl_easy_setopt(curl, CURLOPT_PASSWORD, s3->secret_key);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, &headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 256L << 10);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_TIMEOUT_S);
    CURLcode result = curl_easy_perform(curl);
    if (transfer.sink_error != NULL) {
        g_propagate_error(error, transfer.sink_error);
        return FALSE;
    }
    return (result == CURLE_OK && status_of(&transfer) / 100 == 2) ||
           explain(s3, &transfer, result, error);
}

gboolean s3_put(const S3Options *s3, const char *key, FILE *file, gint64 size, const char *digest,
                GError **error)
{
    CURL *curl = fresh_curl_handle();
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READDATA, file);
    curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)size);
    return perform(s3, key, digest, (Transfer){curl}, error);
}

gboolean s3_get(const S3Options *s3, const char *key, BlobSink sink, gpointer data, GError **error)
{
    return perform(s3, key, EMPTY_DIGEST, (Transfer){fresh_curl_handle(), sink, data}, error);
}

gboolean s3_delete(const S3Options *s3, const char *key, GError **error)
{
    CURL *curl = fresh_curl_handle();
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "DELETE");
    return perform(s3, key, EMPTY_DIGEST, (Transfer){curl}, error);
}
