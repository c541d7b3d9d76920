#include "plugins/kit/cdp.h"

gboolean cdp_initialize(Call *call)
{
    return api_check_option(call, "apiUrl", "https");
}

gboolean cdp_accepts_session(Call *call, const Vendor *vendor)
{
    if (!g_str_equal(json_text_at(call->params, "session.engine"), "chromium"))
        return call_fail(call, "refused", NULL, "%s serves only Chromium", vendor->name);
    return json_at(call->settings, "profile") == NULL ||
           g_str_equal(json_text_at(call->params, "session.context"), "reuse") ||
           call_fail(call, "refused", "settings.profile",
                     "a profile needs context: reuse on the remote, since a new context is "
                     "signed out");
}

void cdp_copy_settings(const Call *call, json_t *body, ...)
{
    va_list pairs;
    va_start(pairs, body);
    for (const char *setting; (setting = va_arg(pairs, const char *)) != NULL;)
        json_object_set(body, va_arg(pairs, const char *), json_at(call->settings, setting));
    va_end(pairs);
}

void cdp_add_extra(const Call *call, json_t *body)
{
    json_object_update(body, json_at(call->settings, "extra"));
}

json_t *cdp_session(Call *call, const Vendor *vendor, const json_t *answer, const char *id_key,
                    const char *url_key)
{
    const char *id = json_text_at(answer, id_key), *url = json_text_at(answer, url_key);
    if (*id != '\0') {
        json_decref(call->handle);
        call->handle = json_pack("{ss}", "sessionId", id);
    }
    if (*id != '\0' && *url != '\0')
        return json_pack("{ss ss s[s]}", "protocol", "cdp", "url", url, "mask", url);
    call_fail(call, "refused", NULL, "%s's answer has no %s", vendor->name,
              *id == '\0' ? id_key : url_key);
    return NULL;
}

void cdp_mask(json_t *result, const char *text)
{
    if (*text != '\0')
        json_array_append_new(json_at(result, "mask"), json_string(text));
}

void cdp_link(json_t *result, const char *text)
{
    if (g_str_has_prefix(text, "https://"))
        json_object_set_new(result, "link", json_string(text));
}

const char *cdp_session_id(Call *call, const json_t *handle)
{
    const char *id = json_text_at(handle, "sessionId");
    if (*id != '\0')
        return id;
    call_fail(call, "refused", NULL, "the handle has no sessionId");
    return NULL;
}
