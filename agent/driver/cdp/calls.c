/* Calls to the browser and its tabs, and the running of scripts. */
#include "agent/driver/cdp/browser.h"

int cdp_send(Web *web, const char *session, const char *method, json_t *params)
{
    return connection_send(web->connection, json_pack("{ss* ss so*}", "sessionId", session,
                                                      "method", method, "params", params));
}

int cdp_tab_send(const Tab *tab, const char *method, json_t *params)
{
    return cdp_send(tab->web, tab->handle, method, params);
}

json_t *cdp_call(Web *web, const char *method, json_t *params, gint64 deadline_us, GError **error)
{
    return web_await(web, cdp_send(web, NULL, method, params), deadline_us, error);
}

json_t *cdp_tab_call(const Tab *tab, const char *method, json_t *params, gint64 deadline_us,
                     GError **error)
{
    return tab_await(tab, cdp_tab_send(tab, method, params), deadline_us, error);
}

json_t *cdp_in_context(const Web *web, json_t *params)
{
    if (CDP(web)->context != NULL)
        json_object_set_new(params, "browserContextId", json_string(CDP(web)->context));
    return params;
}

static json_t *evaluate(const Frame *frame, const char *expression, gint64 deadline_us,
                        GError **error)
{
    int id = cdp_send(frame->tab->web, frame->session, "Runtime.evaluate",
                      json_pack("{ss ss sb}", "expression", expression, "uniqueContextId",
                                frame->context, "awaitPromise", TRUE));
    g_autoptr(json_t) result = frame_await(frame, id, deadline_us, error);
    if (json_at(result, "exceptionDetails") == NULL)
        return g_steal_pointer(&result);
    fail(error, QA_ERROR_INTERNAL, "the page could not be read: %s",
         json_text_at(result, "exceptionDetails.exception.description"));
    return NULL;
}

char *cdp_evaluate(const Frame *frame, const char *expression, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result = evaluate(frame, expression, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "result.value")) : NULL;
}

json_t *cdp_find_element(const Frame *frame, const char *expression, gint64 deadline_us,
                         GError **error)
{
    g_autoptr(json_t) result = evaluate(frame, expression, deadline_us, error);
    json_t *object = json_at(result, "result.objectId");
    return object != NULL ? json_pack("{ss sO}", "session", frame->session, "objectId", object)
                          : NULL;
}

char *cdp_run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    /* A block keeps its declarations to itself, and REPL mode allows "await". */
    g_autofree char *block =
        g_strdup_printf(*code == '{' && g_str_has_suffix(code, "}") ? "(%s\n)" : "{%s\n}", code);
    g_autoptr(json_t) result = cdp_tab_call(
        tab, "Runtime.evaluate", json_pack("{ss sb}", "expression", block, "replMode", TRUE),
        deadline_us, error);
    if (json_at(result, "result.objectId") != NULL && json_at(result, "exceptionDetails") == NULL) {
        g_autoptr(json_t) object = g_steal_pointer(&result);
        result = cdp_tab_call(
            tab, "Runtime.callFunctionOn",
            json_pack("{ss sO sb}", "functionDeclaration",
                      "async function () { const value = await this;"
                      " return typeof value === 'string' ? value : JSON.stringify(value); }",
                      "objectId", json_at(object, "result.objectId"), "awaitPromise", TRUE),
            deadline_us, error);
    }
    if (result == NULL)
        return NULL;
    gboolean threw = json_at(result, "exceptionDetails") != NULL;
    const json_t *object = json_at(result, threw ? "exceptionDetails.exception" : "result");
    const json_t *value = json_at(object, "value");
    const json_t *written = json_is_string(value) ? value : json_at(object, "description");
    g_autofree char *text = written != NULL ? g_strdup(json_string_value(written))
                            : value != NULL ? json_write(value)
                                            : g_strdup("undefined");
    if (!threw)
        return g_steal_pointer(&text);
    fail(error, QA_ERROR_INVALID, "the script threw %.*s", (int)strcspn(text, "\n"), text);
    return NULL;
}
