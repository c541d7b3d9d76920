/* A ticket, through version 2 of Jira's REST API, which gives its description as wiki markup. */
#include "cli/author/input/document.h"
#include "cli/author/text.h"
#include "common/clock.h"
#include "common/net/http.h"
#include "common/net/origin.h"

#define TIMEOUT_MS 30000
#define CLOUD_GATEWAY "https://api.atlassian.com"

static void add_wiki_markup(GString *document, const char *markup)
{
    static const char *const changes[][2] = {
        {"(?m)^[ \\t]*[#*-]+[ \\t]+", "- "},
        {"(?m)^[ \\t]*h[1-6]\\.[ \\t]*", "## "},
        {"\\{(code|noformat|panel|quote|color)(:[^}]*)?\\}", ""},
        {"\\|\\|", "|"},
        {"(?<!\\w)\\*(?=\\w)|(?<=[\\w:])\\*(?!\\w)", ""},
    };
    g_autofree char *text = g_strdup(markup);
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *before = text;
        text = text_replace(before, changes[i][0], changes[i][1]);
    }
    document_add_plain_text(document, text);
}

static gboolean is_denial(long status)
{
    return status == 401 || status == 403 || status == 404;
}

static gboolean explain_refusal(long status, const char *key, GError **error)
{
    return is_denial(status)
               ? fail(
                     error, QA_ERROR_DENIED,
                     "Jira will not show %s (HTTP %ld). Check the key, and set JIRA_API_TOKEN, and "
                     "for Jira Cloud also JIRA_EMAIL",
                     key, status)
               : fail(error, QA_ERROR_UNAVAILABLE,
                      "Jira did not answer with the ticket %s (HTTP %ld). Check the address", key,
                      status);
}

static HttpReply *fetch_ticket(const char *base, const char *key, GHashTable *environment,
                               GError **error)
{
    const char *token = g_hash_table_lookup(environment, "JIRA_API_TOKEN");
    const char *email = g_hash_table_lookup(environment, "JIRA_EMAIL");
    if (token != NULL && !g_str_has_prefix(base, "https:") && !url_is_loopback(base)) {
        fail(error, QA_ERROR_INVALID, "JIRA_API_TOKEN is sent only to an https address");
        return NULL;
    }
    g_autofree char *address =
        g_strdup_printf("%s/rest/api/2/issue/%s?fields=summary,description", base, key);
    g_autofree char *bearer =
        token != NULL && email == NULL ? g_strconcat("Authorization: Bearer ", token, NULL) : NULL;
    HttpRequest request = {.url = address,
                           .headers = (const char *[]){"Accept: application/json", bearer, NULL},
                           .user = token != NULL ? email : NULL,
                           .password = email != NULL ? token : NULL,
                           .max_reply_bytes = MAX_DOCUMENT_BYTES,
                           .deadline_us = deadline_in_ms(TIMEOUT_MS)};
    HttpReply *reply = http_send(&request, error);
    if (reply == NULL)
        g_prefix_error(error, "cannot reach Jira: ");
    return reply;
}

/* A token with scopes works only at the gateway, which knows a site by its cloud ID.
 * Returns: (transfer full) (nullable) */
static char *find_at_gateway(const char *origin, GHashTable *environment)
{
    const char *gateway = g_hash_table_lookup(environment, "JIRA_API_GATEWAY");
    if (!g_hash_table_contains(environment, "JIRA_API_TOKEN") ||
        (gateway == NULL && !g_regex_match_simple("\\.atlassian\\.net(:443)?$", origin, 0, 0)))
        return NULL;
    g_autofree char *address = g_strconcat(origin, "/_edge/tenant_info", NULL);
    g_autoptr(GError) ignored = NULL;
    g_autoptr(HttpReply) reply = http_send(
        &(HttpRequest){.url = address, .deadline_us = deadline_in_ms(TIMEOUT_MS)}, &ignored);
    g_autoptr(json_t) site = reply != NULL ? http_reply_json(reply) : NULL;
    const char *id = json_text_at(site, "cloudId");
    return g_uuid_string_is_valid(id)
               ? g_strconcat(gateway != NULL ? gateway : CLOUD_GATEWAY, "/ex/jira/", id, NULL)
               : NULL;
}

gboolean document_add_ticket(GString *document, const char *url, GHashTable *environment,
                             GError **error)
{
    g_autofree char *key = text_group(url, "(?:/browse/|selectedIssue=)([A-Z][A-Z0-9_]*-\\d+)");
    g_autofree char *origin = origin_of(url), *base = text_group(url, "^([^?#]*?)/browse/");
    if (key == NULL || origin == NULL)
        return fail(error, QA_ERROR_INVALID,
                    "a ticket's address is like https://example.atlassian.net/browse/SHOP-12");
    g_autoptr(HttpReply) reply =
        fetch_ticket(base != NULL ? base : origin, key, environment, error);
    g_autofree char *gateway =
        reply != NULL && is_denial(reply->status) ? find_at_gateway(origin, environment) : NULL;
    if (gateway != NULL) {
        http_reply_free(reply);
        reply = fetch_ticket(gateway, key, environment, error);
    }
    if (reply == NULL)
        return FALSE;
    g_autoptr(json_t) ticket = http_reply_json(reply);
    if (reply->status != 200 || json_at(ticket, "fields") == NULL)
        return explain_refusal(reply->status, key, error);
    document_add_line(document, "## ", json_text_at(ticket, "fields.summary"));
    add_wiki_markup(document, json_text_at(ticket, "fields.description"));
    return TRUE;
}
