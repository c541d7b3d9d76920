/* BrowserStack: Automate for browsers, over Playwright, and App Automate for devices. */
#include "plugins/browserstack/browserstack.h"

static gboolean initialize(Call *call)
{
    if (json_at(call->options, "localBinary") != NULL && !json_flag_at(call->options, "local"))
        return call_fail(call, "refused", "options.localBinary",
                         "options.localBinary has no use without local: true");
    /* It becomes an argument of the tunnel's program. */
    if (*json_text_at(call->options, "accessKey") == '-')
        return call_fail(call, "auth", "options.accessKey", "that is not an access key");
    return api_check_option(call, "apiUrl", "https") &&
           api_check_option(call, "appApiUrl", "https") &&
           api_check_option(call, "hubUrl", "https") &&
           api_check_option(call, "playwrightUrl", "wss");
}

static gboolean release(Call *call, const json_t *handle)
{
    if (*json_text_at(handle, "id") == '\0')
        return call_fail(call, "refused", NULL, "the handle has no id");
    tunnel_adopt(call, json_text_at(handle, "tunnel"));
    return end_abandoned_session(call, handle);
}

/* Returns: FALSE if the credentials were refused. */
static gboolean check_plan(Call *call, const char *product, const char *base_option,
                           const char *path, json_t *check)
{
    g_auto(ApiReply) reply =
        api_send(call, &browserstack,
                 &(ApiRequest){"GET", path, .base_option = base_option, .abortable = TRUE});
    g_autofree char *failure = call_recover(call);
    double running = 0, most = 0;
    if (reply.ok && json_unpack(reply.json, "{sF sF}", "parallel_sessions_running", &running,
                                "parallel_sessions_max_allowed", &most) == 0)
        check_add(check, TRUE, "%s: %.0f of %.0f parallel sessions running, %.0f queued", product,
                  running, most, json_number_at(reply.json, "queued_sessions"));
    else if (reply.status == 404)
        check_add(check, FALSE, "%s: the account does not have this product", product);
    else
        check_add(check, FALSE, "%s: the plan could not be read%s%s", product, failure ? ": " : "",
                  failure ? failure : "");
    return reply.status != 401;
}

static json_t *check_account(Call *call)
{
    json_t *check = check_new();
    if (!check_plan(call, "Automate", "apiUrl", "/automate/plan.json", check) ||
        !check_plan(call, "App Automate", "appApiUrl", "/app-automate/plan.json", check)) {
        json_array_clear(json_at(check, "lines"));
        check_add(check, FALSE, "the credentials were refused: check the username and access key");
    }
    return check;
}

int main(void)
{
    kit_main(&(PluginOps){
        .initialize = initialize,
        .acquire = acquire_session,
        .release = release,
        .check = check_account,
        .upload_app = upload_app,
        .started = find_record,
        .end = mark_record,
        .shutdown = tunnel_stop,
    });
}
