/* The requests that the page has sent in this test, and the bodies of those since the last
 * action. */
#include "agent/driver/url_glob.h"
#include "agent/driver/web/web.h"
#include "proto/limits.h"

void sent_begin_action(Web *web)
{
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach (web->sent, id, entry) {
        json_object_del(entry, "sent");
        if (json_object_size(web->sent_earlier) <= MAX_LOG_ENTRIES)
            json_object_set(web->sent_earlier, id, entry);
    }
    json_decref(web->sent);
    web->sent = json_object();
}

void sent_begin_test(Web *web)
{
    json_decref(web->sent_earlier);
    web->sent_earlier = json_object();
}

void sent_begin_request(Web *web, const char *id, const PbNetworkEntry *entry)
{
    if (json_object_size(web->sent) > MAX_LOG_ENTRIES)
        return;
    /* Each hop of a redirect may have the same ID. */
    g_autofree char *former = g_strdup_printf("%s %zu", id, json_object_size(web->sent));
    json_t *hop = json_object_get(web->sent, id);
    if (hop != NULL) {
        json_object_set_new(hop, "redirected", json_true());
        json_object_set(web->sent, former, hop);
        json_object_del(web->sent, id);
    }
    gboolean is_call = g_str_equal(entry->kind, "fetch") || g_str_equal(entry->kind, "xhr") ||
                       !g_str_equal(entry->method, "GET");
    json_object_set_new(
        web->sent, id,
        json_pack("{ss ss sb}", "method", entry->method, "url", entry->url, "call", is_call));
}

void sent_note(Web *web, const char *id, const char *name, json_t *value)
{
    json_object_set_new(json_object_get(web->sent, id), name, value);
}

static void list_some(json_t *found, json_t *sent, gboolean (*matches)(const char *, const char *),
                      const char *address, gboolean are_earlier)
{
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach (sent, id, entry)
        if (matches(json_text_at(entry, "url"), address))
            json_array_append_new(found,
                                  json_pack("{ss sO sO sO* sO sb}", "id", id, "method",
                                            json_at(entry, "method"), "url", json_at(entry, "url"),
                                            "status", json_at(entry, "status"), "call",
                                            json_at(entry, "call"), "earlier", are_earlier));
}

char *sent_list(const Web *web, const char *address, gboolean to_rule_out, GError **error)
{
    if (json_object_size(web->sent) > MAX_LOG_ENTRIES ||
        (to_rule_out && json_object_size(web->sent_earlier) > MAX_LOG_ENTRIES)) {
        fail(error, QA_ERROR_INVALID, "the page has sent more than 10,000 requests");
        return NULL;
    }
    g_autoptr(json_t) found = json_array();
    if (to_rule_out)
        list_some(found, web->sent_earlier, url_is_under, address, TRUE);
    list_some(found, web->sent, to_rule_out ? url_is_under : url_has_address, address, FALSE);
    return json_write(found);
}

char *sent_read_body(Web *web, const char *id, gboolean of_response, gint64 deadline_us,
                     GError **error)
{
    g_autoptr(json_t) entry = json_incref(json_object_get(web->sent, id));
    g_autofree char *encoded = NULL;
    if (web->protocol->read_body == NULL)
        web_refuse(web, "read the bodies of the page's requests", error);
    else if (entry == NULL)
        fail(error, QA_ERROR_NOT_FOUND,
             "that request came before the last action, and its body is gone");
    else if (of_response && json_flag_at(entry, "redirected"))
        encoded = g_strdup("");
    else
        encoded = web->protocol->read_body(web, id, entry, of_response, deadline_us, error);
    if (error_is(*error, QA_ERROR_INTERNAL)) {
        (*error)->code = QA_ERROR_NOT_FOUND;
        g_prefix_error(error,
                       "the browser has not kept the body of %s: ", json_text_at(entry, "url"));
    }
    return encoded != NULL ? g_strdup_printf("{\"base64\":\"%s\"}", encoded) : NULL;
}
