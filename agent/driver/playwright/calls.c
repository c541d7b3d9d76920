/* Calls to the server's objects, and the running of scripts. */
#include "agent/driver/playwright/server.h"

int playwright_send(Web *web, const char *guid, const char *method, json_t *params)
{
    /* A timeout of 0 is none: our own deadlines apply. */
    json_t *given = params != NULL ? params : json_object();
    json_object_set_new(given, "timeout", json_integer(0));
    return connection_send(web->connection,
                           json_pack("{ss ss so s{si}}", "guid", guid, "method", method, "params",
                                     given, "metadata", "timeout", 0));
}

json_t *playwright_call(Web *web, const char *guid, const char *method, json_t *params,
                        gint64 deadline_us, GError **error)
{
    return web_await(web, playwright_send(web, guid, method, params), deadline_us, error);
}

gboolean playwright_call_context(Web *web, const char *method, json_t *params, gint64 deadline_us,
                                 GError **error)
{
    return succeeded(
        playwright_call(web, PLAYWRIGHT(web)->context, method, params, deadline_us, error));
}

json_t *playwright_object_at(const Web *web, const json_t *holder, const char *path)
{
    return json_object_get(PLAYWRIGHT(web)->objects, json_text_at(json_at(holder, path), "guid"));
}

static json_t *evaluate(const Frame *frame, const char *method, const char *expression,
                        gint64 deadline_us, GError **error)
{
    int id =
        playwright_send(frame->tab->web, frame->id, method,
                        json_pack("{ss sb s{s{ss} s[]}}", "expression", expression, "isFunction",
                                  FALSE, "arg", "value", "v", "undefined", "handles"));
    return frame_await(frame, id, deadline_us, error);
}

char *playwright_evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                          GError **error)
{
    g_autoptr(json_t) result =
        evaluate(frame, "evaluateExpression", expression, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "value.s")) : NULL;
}

json_t *playwright_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                                GError **error)
{
    g_autoptr(json_t) result =
        evaluate(frame, "evaluateExpressionHandle", expression, deadline_us, error);
    return playwright_object_at(frame->tab->web, result, "handle") != NULL
               ? json_incref(json_at(result, "handle"))
               : NULL;
}

Frame *playwright_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error)
{
    Web *web = parent->tab->web;
    int id = playwright_send(web, json_text_at(element, "guid"), "contentFrame", NULL);
    g_autoptr(json_t) result = tab_await(parent->tab, id, deadline_us, error);
    return frame_find(web, json_text_at(result, "frame.guid"));
}
