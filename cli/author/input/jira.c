/* A ticket, through version 2 of Jira's REST API, which gives its description as wiki markup. */
#include "cli/author/input/document.h"
#include "cli/author/text.h"
#include "common/clock.h"
#include "common/http.h"
#include "common/origin.h"

#define TIMEOUT_MS 30000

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

static gboolean explain_refusal(long status, const char *key, GError **error)
{
    return status == 401 || status == 403 || status == 404
               ? fail(
                     error, QA_ERROR_DENIED,
                     "Jira will not show %s (HTTP %ld). Check the key, and set JIRA_API_TOKEN, and "
                     "for Jira Cloud also JIRA_EMAIL",
                     key, status)
               : fail(error, QA_ERROR_UNAVAILABLE,
                      "Jira did not answer with the ticket %s (HTTP %ld). Check the address", key,
                      status);
}

gboolean document_add_ticket(GString *document, const char *url, GHashTable *environment,
                             GError **error)
{
    g_autofree char *key = text_group(url, "(?:/browse/|selectedIssue=)([A-Z][A-Z0-9_]*-\\d+)");
    g_autofree char *origin = origin_of(url), *base = text_group(url, "^([^?#]*?)/browse/");
    if (key == NULL || origin == NULL)
        return fail(error, QA_ERROR_INVALID,
                    "a ticket's address is like https://example.atlassian.net/browse/SHOP-12");
    const char *token = g_hash_table_lookup(environment, "JIRA_API_TOKEN");
    const char *email = g_hash_table_lookup(environment, "JIRA_EMAIL");
    if (token != NULL && !g_str_has_prefix(origin, "https:") && !url_is_loopback(url))
        return fail(error, QA_ERROR_INVALID, "JIRA_API_TOKEN is sent only to an https address");
    g_autofree char *address = g_strdup_printf("%s/rest/api/2/issue/%s?fields=summary,description",
                                               base != NULL ? base : origin, key);
    g_autofree char *bearer =
        token != NULL && email == NULL ? g_strconcat("Authorization: Bearer ", token, NULL) : NULL;
    HttpRequest request = {.url = address,
                           .headers = (const char *[]){"Accept: application/json", bearer, NULL},
                           .user = token != NULL ? email : NULL,
                           .password = email != NULL ? token : NULL,
                           .max_reply_bytes = MAX_DOCUMENT_BYTES,
                           .deadline_us = deadline_in_ms(TIMEOUT_MS)};
    g_autoptr(HttpReply) reply = http_send(&request, error);
    if (reply == NULL) {
        g_prefix_error(error, "cannot reach Jira: ");
        return FALSE;
    }
    g_autoptr(json_t) ticket = http_reply_json(reply);
    if (reply->status != 200 || json_at(ticket, "fields") == NULL)
        return explain_refusal(reply->status, key, error);
    document_add_line(document, "## ", json_text_at(ticket, "fields.summary"));
    add_wiki_markup(document, json_text_at(ticket, "fields.description"));
    return TRUE;
}
