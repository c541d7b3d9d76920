/* Commands, and the running of scripts. */
#include "agent/driver/bidi/session.h"

int bidi_send(Web *web, const char *method, json_t *params)
{
    return connection_send(web->connection,
                           json_pack("{ss so}", "method", method, "params", params));
}

json_t *bidi_call(Web *web, const char *method, json_t *params, gint64 deadline_us, GError **error)
{
    return web_await(web, bidi_send(web, method, params), deadline_us, error);
}

int bidi_tab_send(const Tab *tab, const char *method, json_t *params)
{
    json_object_set_new(params, "context", json_string(tab->handle));
    return bidi_send(tab->web, method, params);
}

gboolean bidi_configure(Web *web, const char *method, json_t *params, gint64 deadline_us,
                        GError **error)
{
    json_object_set_new(params, "userContexts", json_pack("[s]", BIDI(web)->user_context));
    return succeeded(bidi_call(web, method, params, deadline_us, error));
}

/* Takes @params. Returns: (transfer full): the value. */
static json_t *run(const Frame *frame, const char *method, json_t *params, gint64 deadline_us,
                   GError **error)
{
    json_object_update_new(params, json_pack("{s{ss} sb s{si}}", "target", "context", frame->id,
                                             "awaitPromise", TRUE, "serializationOptions",
                                             "maxDomDepth", 0));
    g_autoptr(json_t) result =
        frame_await(frame, bidi_send(frame->tab->web, method, params), deadline_us, error);
    if (json_at(result, "exceptionDetails") == NULL)
        return json_incref(json_at(result, "result") != NULL ? json_at(result, "result") : result);
    fail(error, QA_ERROR_INTERNAL, "the page could not be read: %s",
         json_text_at(result, "exceptionDetails.text"));
    return NULL;
}

char *bidi_evaluate(const Frame *frame, const char *expression, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) value = run(frame, "script.evaluate",
                                  json_pack("{ss}", "expression", expression), deadline_us, error);
    return value != NULL ? g_strdup(json_text_at(value, "value")) : NULL;
}

json_t *bidi_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                          GError **error)
{
    g_autoptr(json_t) value = run(frame, "script.evaluate",
                                  json_pack("{ss}", "expression", expression), deadline_us, error);
    json_t *id = json_at(value, "sharedId");
    return id != NULL ? json_pack("{ss sO}", "context", frame->id, "sharedId", id) : NULL;
}

Frame *bidi_find_frame(Frame *parent, json_t *element, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) window =
        run(parent, "script.callFunction",
            json_pack("{ss s[{ss}]}", "functionDeclaration", "(frame) => frame.contentWindow",
                      "arguments", "sharedId", json_text_at(element, "sharedId")),
            deadline_us, error);
    return frame_find(parent->tab->web, json_text_at(window, "value.context"));
}
