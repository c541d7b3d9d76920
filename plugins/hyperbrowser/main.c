/* Hyperbrowser (hyperbrowser.ai). */
#include "plugins/kit/cdp.h"

static const Vendor hyperbrowser = {"Hyperbrowser", "x-api-key: "};

static json_t *create_body(const Call *call)
{
    json_t *body = json_pack("{sb}", "useProxy", !json_is_false(json_at(call->settings, "proxy")));
    /* clang-format off */
    cdp_copy_settings(call, body,
                      "timeoutMinutes", "timeoutMinutes",
                      "stealth", "useStealth",
                      "proxy.country", "proxyCountry",
                      "proxy.state", "proxyState",
                      "proxy.city", "proxyCity",
                      "solveCaptchas", "solveCaptchas",
                      "adblock", "adblock",
                      "trackers", "trackers",
                      "annoyances", "annoyances",
                      "acceptCookies", "acceptCookies",
                      "recording", "enableWebRecording",
                      "screen", "screen",
                      "region", "region",
                      "extensions", "extensionIds",
                      NULL);
    /* clang-format on */
    json_object_set_new(
        body, "profile",
        json_pack("{sO sb}", "id", json_at(call->settings, "profile"), "persistChanges", FALSE));
    cdp_add_extra(call, body);
    return body;
}

static json_t *acquire(Call *call)
{
    if (!cdp_accepts_session(call, &hyperbrowser))
        return NULL;
    g_autoptr(json_t) body = create_body(call);
    g_auto(ApiReply) reply =
        api_send(call, &hyperbrowser, &(ApiRequest){"POST", "/api/session", .body = body});
    json_t *result =
        reply.ok ? cdp_session(call, &hyperbrowser, reply.json, "id", "wsEndpoint") : NULL;
    cdp_mask(result, json_text_at(reply.json, "liveUrl"));
    cdp_mask(result, json_text_at(reply.json, "token"));
    cdp_link(result, json_text_at(reply.json, "sessionUrl"));
    return result;
}

static gboolean release(Call *call, const json_t *handle)
{
    const char *id = cdp_session_id(call, handle);
    return id != NULL &&
           api_release(call, &hyperbrowser, &(ApiRequest){"PUT", "/api/session/{id}/stop", id});
}

static json_t *check_account(Call *call)
{
    json_t *check = check_new();
    g_auto(ApiReply) reply =
        api_send(call, &hyperbrowser,
                 &(ApiRequest){"GET", "/api/sessions?status=active&page=1", .abortable = TRUE});
    if (api_check_key(call, &reply, check) && json_is_number(json_at(reply.json, "totalCount")))
        check_add(check, TRUE, "%.0f active sessions", json_number_at(reply.json, "totalCount"));
    return check;
}

int main(void)
{
    kit_main(&(PluginOps){
        .initialize = cdp_initialize,
        .acquire = acquire,
        .release = release,
        .check = check_account,
    });
}
