#include "cli/commands/fleet/storage.h"

struct GivenStorage given_storage;

const char *or_default(const char *value, const char *fallback)
{
    return value != NULL && *value != '\0' ? value : fallback;
}

gboolean check_url(const char *option, const char *url, GError **error)
{
    return url == NULL || g_regex_match_simple("^https?://[^\\s/?#@]+[^\\s?#]*\\z", url, 0, 0) ||
           fail(error, QA_ERROR_INVALID, "%s takes a plain http:// or https:// URL", option);
}

gboolean storage_read_store(StoreOptions *store, GError **error)
{
    *store = (StoreOptions){given_storage.store, given_storage.password_file};
    return store->url != NULL || store->password_file == NULL ||
           fail(error, QA_ERROR_INVALID, "--store-password-file needs --store");
}

gboolean storage_read_s3(S3Options *s3, GError **error)
{
    *s3 = (S3Options){
        .url = given_storage.s3_url,
        .region =
            or_default(given_storage.s3_region, or_default(g_getenv("AWS_REGION"), DEFAULT_REGION)),
        .key_id = or_default(g_getenv("AWS_ACCESS_KEY_ID"), NULL),
        .secret_key = or_default(g_getenv("AWS_SECRET_ACCESS_KEY"), NULL),
        .session_token = or_default(g_getenv("AWS_SESSION_TOKEN"), NULL),
    };
    if (given_storage.s3_url != NULL && (s3->key_id == NULL || s3->secret_key == NULL))
        return fail(error, QA_ERROR_INVALID,
                    "--s3-url needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to be set");
    return check_url("--s3-url", s3->url, error);
}
