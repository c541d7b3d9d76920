/* Kernel (kernel.sh): a new browser for each session, or one from a pool. */
#include "common/clock.h"
#include "plugins/kit/cdp.h"

#define POLL_INTERVAL_MS 1000

static const Vendor kernel = {"Kernel", "Authorization: Bearer ", .also_auth = 403,
                              .also_capacity = 529};

/* Returns: (transfer full) (nullable) */
static json_t *profile_field(const Call *call)
{
    const json_t *profile = json_at(call->settings, "profile");
    if (profile == NULL)
        return NULL;
    return json_is_string(profile)
               ? json_pack("{sO sb}", "name", profile, "save_changes", FALSE)
               : json_pack("{sO sb}", "id", json_at(profile, "id"), "save_changes", FALSE);
}

static json_t *session_from(Call *call, const ApiReply *reply)
{
    if (call_failed_as(call, "capacity"))
        g_string_append(call->failure.message, "; wait, lower use.workers or use a pool");
    json_t *result =
        reply->ok ? cdp_session(call, &kernel, reply->json, "session_id", "cdp_ws_url") : NULL;
    cdp_mask(result, json_text_at(reply->json, "browser_live_view_url"));
    return result;
}

static json_t *create_browser(Call *call)
{
    g_autoptr(json_t) body = json_object();
    cdp_copy_settings(call, body, "headless", "headless", "timeoutSeconds", "timeout_seconds",
                      "stealth", "stealth", "region", "region", "proxy", "proxy", NULL);
    json_t *viewport = json_object();
    cdp_copy_settings(call, viewport, "viewport.width", "width", "viewport.height", "height",
                      "viewport.refreshRate", "refresh_rate", NULL);
    json_object_set_new(body, "viewport", viewport);
    if (json_object_size(viewport) == 0)
        json_object_del(body, "viewport");
    json_object_set_new(body, "profile", profile_field(call));
    cdp_add_extra(call, body);
    g_auto(ApiReply) reply =
        api_send(call, &kernel, &(ApiRequest){"POST", "/browsers", .body = body});
    return session_from(call, &reply);
}

/* A pool may ignore the profile that it is asked for, which would leave the test signed out. */
static gboolean load_profile(Call *call, const json_t *browser)
{
    g_autoptr(json_t) body = json_pack("{so}", "profile", profile_field(call));
    if (body == NULL)
        return TRUE;
    const char *key = json_at(body, "profile.id") != NULL ? "profile.id" : "profile.name";
    if (json_equal(json_at(browser, key), json_at(body, key)))
        return TRUE;
    g_auto(ApiReply) reply =
        api_send(call, &kernel,
                 &(ApiRequest){"PATCH", "/browsers/{id}", json_text_at(browser, "session_id"), body,
                               .abortable = TRUE});
    if (call_failed_as(call, "refused"))
        call->failure.path = g_strdup("settings.profile");
    return reply.ok;
}

static json_t *session_from_pool(Call *call, const ApiReply *reply)
{
    g_autoptr(json_t) result = session_from(call, reply);
    /* A browser whose own context was driven keeps what the test did, so it is destroyed. */
    gboolean is_clean = !g_str_equal(json_text_at(call->params, "session.context"), "reuse");
    json_object_update_new(
        call->handle,
        json_pack("{sO sb}", "pool", json_at(call->settings, "pool"), "reuse", is_clean));
    return result != NULL && load_profile(call, reply->json) ? g_steal_pointer(&result) : NULL;
}

static json_t *take_from_pool(Call *call, const char *pool)
{
    static const char *const fixed[] = {"settings.stealth", "settings.region", "settings.proxy",
                                        "settings.viewport"};
    for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (json_at(call->params, fixed[i]) != NULL &&
            !call_fail(call, "refused", fixed[i],
                       "a pool's browsers are set up with the pool, so %s cannot be used",
                       fixed[i]))
            return NULL;
    g_autoptr(json_t) body = json_pack("{so*}", "profile", profile_field(call));
    cdp_add_extra(call, body);
    const ApiRequest poll = {
        "POST", "/browser_pools/{pool}/acquire", pool, body, .abortable = TRUE, .unhurried = TRUE};
    for (;;) {
        gint64 next_us = deadline_in_ms(POLL_INTERVAL_MS);
        g_auto(ApiReply) reply = api_send(call, &kernel, &poll);
        if (reply.status != 204)
            return session_from_pool(call, &reply);
        call_progress(call, "waiting for pool %s", pool);
        if (!call_sleep_until(call, next_us))
            return NULL;
    }
}

static json_t *acquire(Call *call)
{
    const char *pool = json_text_at(call->settings, "pool");
    if (!cdp_accepts_session(call, &kernel))
        return NULL;
    return *pool != '\0' ? take_from_pool(call, pool) : create_browser(call);
}

static gboolean release(Call *call, const json_t *handle)
{
    const char *id = cdp_session_id(call, handle), *pool = json_text_at(handle, "pool");
    if (id == NULL)
        return FALSE;
    if (*pool == '\0')
        return api_release(call, &kernel, &(ApiRequest){"DELETE", "/browsers/{id}", id});
    g_autoptr(json_t) body =
        json_pack("{ss sb}", "session_id", id, "reuse", json_flag_at(handle, "reuse"));
    return api_release(call, &kernel,
                       &(ApiRequest){"POST", "/browser_pools/{pool}/release", pool, body});
}

static void check_limits(Call *call, json_t *check)
{
    g_auto(ApiReply) reply =
        api_send(call, &kernel, &(ApiRequest){"GET", "/org/limits", .abortable = TRUE});
    double available = 0, used = 0;
    if (reply.ok && json_unpack(reply.json, "{sF sF}", "concurrent_sessions_available", &available,
                                "concurrent_sessions_used", &used) == 0)
        check_add(check, TRUE, "%.0f of %.0f concurrent sessions free", available,
                  available + used);
    else if (reply.ok && json_is_number(json_at(reply.json, "max_concurrent_sessions")))
        check_add(check, TRUE,
                  "the plan allows %.0f concurrent sessions; how many are free could not be read",
                  json_number_at(reply.json, "max_concurrent_sessions"));
    else
        check_add(check, TRUE, "the concurrency limits could not be read");
}

static void check_pool(Call *call, const char *pool, json_t *check)
{
    g_auto(ApiReply) reply = api_send(
        call, &kernel, &(ApiRequest){"GET", "/browser_pools/{pool}", pool, .abortable = TRUE});
    if (reply.ok || reply.status == 404)
        check_add(check, reply.ok, "pool %s %s", pool, reply.ok ? "found" : "not found");
    else
        check_add(check, FALSE, "pool %s could not be read: %s", pool, call->failure.message->str);
}

static json_t *check_account(Call *call)
{
    json_t *check = check_new();
    g_auto(ApiReply) reply =
        api_send(call, &kernel, &(ApiRequest){"GET", "/browsers?limit=1", .abortable = TRUE});
    if (!api_check_key(call, &reply, check))
        return check;
    check_limits(call, check);
    const json_t *remotes = json_at(call->params, "remotes");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_array_size(remotes); i++) {
        const char *pool = json_text_at(json_array_get(remotes, i), "settings.pool");
        if (*pool != '\0' && g_hash_table_add(seen, (gpointer)pool))
            check_pool(call, pool, check);
    }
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
