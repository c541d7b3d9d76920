#include "cli/auth/subscription.h"

#include <sodium.h>

#include "cli/auth/credentials.h"
#include "cli/auth/redirect.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/net/http.h"
#include "common/net/origin.h"

#define EXCHANGE_TIMEOUT_MS 30000
/* An agent cannot refresh, so a run should start with a token that outlasts it. */
#define WANTED_LIFE_MS (2 * 3600 * 1000)

gboolean provider_is_subscription(const char *provider)
{
    return g_str_equal(provider, "openai-subscription") ||
           g_str_equal(provider, "anthropic-subscription");
}

const Value *subscription_options(const Value *config, const char *provider, GError **error)
{
    static const char *const needed[] = {"clientId", "authorizeUrl", "tokenUrl", "baseURL"};
    g_autofree char *vendor = g_strndup(provider, strcspn(provider, "-"));
    const Value *entry = value_find(value_at(config, "plugins"), "package", SUBSCRIPTION_PACKAGE);
    const Value *options = value_member(value_at(entry, "options"), vendor);
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        const char *text = value_text_at(options, needed[i], "");
        gboolean is_private = g_str_has_prefix(text, "https://") || url_is_loopback(text);
        if (*text != '\0' && (i == 0 || is_private))
            continue;
        fail(error, QA_ERROR_PRECONDITION,
             "%s needs options.%s.%s%s in the plugins entry for " SUBSCRIPTION_PACKAGE
             ". No client ID or endpoint comes with agent-qa",
             provider, vendor, needed[i], i > 0 ? ", an https URL," : "");
        return NULL;
    }
    return options;
}

static char *base64_for_url(const guint8 bytes[32])
{
    char text[sodium_base64_ENCODED_LEN(32, sodium_base64_VARIANT_URLSAFE_NO_PADDING)];
    return g_strdup(
        sodium_bin2base64(text, sizeof text, bytes, 32, sodium_base64_VARIANT_URLSAFE_NO_PADDING));
}

static char *random_text(void)
{
    guint8 bytes[32];
    randombytes_buf(bytes, sizeof bytes);
    return base64_for_url(bytes);
}

/* @fields are names and values, ending with NULL. An empty value is left out. */
static char *form_of(const char *const *fields)
{
    GString *form = g_string_new(NULL);
    for (; *fields != NULL; fields += 2) {
        if (*fields[1] == '\0')
            continue;
        g_string_append_printf(form, "%s%s=", form->len > 0 ? "&" : "", fields[0]);
        g_string_append_uri_escaped(form, fields[1], NULL, FALSE);
    }
    return g_string_free(form, FALSE);
}

/* A server that gives no new refresh token leaves @old_refresh valid. Returns: (transfer full) */
static json_t *exchange(const Value *options, const char *const *fields, const char *old_refresh,
                        GError **error)
{
    g_autofree char *form = form_of(fields);
    HttpRequest request = {.url = value_text_at(options, "tokenUrl", ""),
                           .form = form,
                           .deadline_us = deadline_in_ms(EXCHANGE_TIMEOUT_MS)};
    g_autoptr(HttpReply) reply = http_send(&request, error);
    g_prefix_error(error, "the token endpoint cannot be reached: ");
    g_autoptr(json_t) given = reply != NULL ? http_reply_json(reply) : NULL;
    if (reply == NULL)
        return NULL;
    if (reply->status != 200 || *json_text_at(given, "access_token") == '\0') {
        /* Only the code: a description may repeat what was sent. */
        fail(error, reply->status >= 500 ? QA_ERROR_UNAVAILABLE : QA_ERROR_UNAUTHENTICATED,
             "the token endpoint answered %ld %.40s", reply->status, json_text_at(given, "error"));
        return NULL;
    }
    const char *refresh = json_text_at(given, "refresh_token");
    double life_s = CLAMP(json_number_at(given, "expires_in"), 0, G_MAXINT32);
    return json_pack("{ss ss sI sI}", "access", json_text_at(given, "access_token"), "refresh",
                     *refresh != '\0' ? refresh : old_refresh, "issued",
                     (json_int_t)wall_clock_ms(), "expires",
                     life_s > 0 ? wall_clock_ms() + (json_int_t)(life_s * 1000) : (json_int_t)0);
}

static gboolean store(json_t *credentials, const char *name, const char *provider, json_t *tokens,
                      GError **error)
{
    json_object_set_new(
        credentials, name,
        json_pack("{ss ss sO}", "type", "oauth", "provider", provider, "tokens", tokens));
    return credentials_save(credentials, error);
}

gboolean subscription_log_in(const Value *options, const char *name, const char *provider,
                             GError **error)
{
    g_autoptr(Redirect) redirect =
        redirect_open(value_text_at(options, "redirectUri", NULL), error);
    if (redirect == NULL)
        return FALSE;
    g_autofree char *verifier = random_text(), *state = random_text();
    guint8 digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const guint8 *)verifier, strlen(verifier));
    g_autofree char *challenge = base64_for_url(digest);
    const char *client = value_text_at(options, "clientId", "");
    const char *page = value_text_at(options, "authorizeUrl", "");
    g_autofree char *query = form_of((const char *[]){
        "response_type", "code", "client_id", client, "redirect_uri", redirect->uri, "scope",
        value_text_at(options, "scope", ""), "state", state, "code_challenge", challenge,
        "code_challenge_method", "S256", NULL});
    g_autofree char *url = g_strconcat(page, strchr(page, '?') != NULL ? "&" : "?", query, NULL);
    g_autofree char *code = redirect_await_code(redirect, url, state, error);
    g_autoptr(json_t) tokens =
        code == NULL ? NULL
                     : exchange(options,
                                (const char *[]){"grant_type", "authorization_code", "code", code,
                                                 "redirect_uri", redirect->uri, "client_id", client,
                                                 "code_verifier", verifier, NULL},
                                "", error);
    g_auto(CredentialsLock) lock = tokens != NULL ? credentials_lock(error) : -1;
    g_autoptr(json_t) credentials = lock >= 0 ? credentials_load(error) : NULL;
    return credentials != NULL && store(credentials, name, provider, tokens, error);
}

char *subscription_access_token(const Value *options, const char *name, const char *provider,
                                GError **error)
{
    /* A refresh token may work only once, so two runs must not both send it. */
    g_auto(CredentialsLock) lock = credentials_lock(error);
    g_autoptr(json_t) credentials = lock >= 0 ? credentials_load(error) : NULL;
    if (credentials == NULL)
        return NULL;
    const json_t *entry = json_object_get(credentials, name), *held = json_at(entry, "tokens");
    if (!g_str_equal(json_text_at(entry, "provider"), provider) ||
        *json_text_at(held, "access") == '\0') {
        fail(error, QA_ERROR_UNAUTHENTICATED,
             "nobody is signed in. Run `agent-qa auth login --config %s`", name);
        return NULL;
    }
    gint64 expires_ms = (gint64)json_number_at(held, "expires");
    gint64 life_ms = expires_ms - (gint64)json_number_at(held, "issued");
    gint64 left_ms = expires_ms - wall_clock_ms();
    const char *refresh = json_text_at(held, "refresh");
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_t) tokens = NULL;
    if (expires_ms != 0 && *refresh != '\0' && left_ms <= MIN(WANTED_LIFE_MS, life_ms * 3 / 4))
        tokens =
            exchange(options,
                     (const char *[]){"grant_type", "refresh_token", "refresh_token", refresh,
                                      "client_id", value_text_at(options, "clientId", ""), NULL},
                     refresh, &problem);
    if (tokens != NULL)
        return store(credentials, name, provider, tokens, error)
                   ? g_strdup(json_text_at(tokens, "access"))
                   : NULL;
    if (expires_ms == 0 || left_ms > 0)
        return g_strdup(json_text_at(held, "access"));
    fail(error, QA_ERROR_UNAUTHENTICATED,
         "its sign-in has expired%s%s. Run `agent-qa auth login --config %s`",
         problem != NULL ? ", and " : "", problem != NULL ? problem->message : "", name);
    return NULL;
}
