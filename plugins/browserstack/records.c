#include "common/processes/lines.h"
#include "plugins/browserstack/browserstack.h"

/* BrowserStack's clock and ours may differ. */
#define CLOCK_SLACK_US (5 * G_USEC_PER_SEC)
#define MAX_REASON_CHARACTERS 255

static GMutex lock;
static json_t *session_ids; /* By the ID in our handle. */

static gboolean is_web(const json_t *handle)
{
    return g_str_equal(json_text_at(handle, "kind"), "web");
}

/* Returns: (transfer none): @object, with or without its wrapper. */
static const json_t *unwrap(const json_t *object, const char *wrapper)
{
    return json_at(object, wrapper) != NULL ? json_at(object, wrapper) : object;
}

/* Reads the session's record, or with a @body changes it. */
static ApiReply send_to_record(Call *call, const char *id, const json_t *body)
{
    gboolean web = is_web(json_at(call->params, "handle"));
    return api_send(
        call, &browserstack,
        &(ApiRequest){body != NULL ? "PUT" : "GET",
                      web ? "/automate/sessions/{id}.json" : "/app-automate/sessions/{id}.json", id,
                      body, web ? "apiUrl" : "appApiUrl", .abortable = TRUE});
}

/* Adds to @ids those of the listed objects that have this @name. */
static gboolean list_named(Call *call, const char *path, const char *argument, const char *wrapper,
                           const char *name, GPtrArray *ids)
{
    g_auto(ApiReply) reply =
        api_send(call, &browserstack, &(ApiRequest){"GET", path, argument, .abortable = TRUE});
    for (gsize i = 0; reply.ok && i < json_array_size(reply.json); i++) {
        const json_t *item = unwrap(json_array_get(reply.json, i), wrapper);
        if (g_str_equal(json_text_at(item, "name"), name))
            g_ptr_array_add(ids, g_strdup(json_text_at(item, "hashed_id")));
    }
    return reply.ok;
}

static gboolean is_recent(const json_t *record, const json_t *handle)
{
    g_autoptr(GDateTime) created =
        g_date_time_new_from_iso8601(json_text_at(record, "created_at"), NULL);
    g_autoptr(GDateTime) started =
        g_date_time_new_from_iso8601(json_text_at(handle, "startedAt"), NULL);
    return created != NULL && started != NULL &&
           g_date_time_difference(started, created) <= CLOCK_SLACK_US;
}

/* For a session that did not say who it is. Returns: (transfer full): {hashed_id, browser_url}. */
static json_t *search_by_name(Call *call, const json_t *handle)
{
    g_autoptr(GPtrArray) builds = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sessions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(json_t) found = json_array();
    gboolean whole = list_named(call, "/automate/builds.json?limit=100&status=running", NULL,
                                "automation_build", json_text_at(handle, "build"), builds);
    for (guint i = 0; whole && i < builds->len; i++)
        whole = list_named(call, "/automate/builds/{id}/sessions.json?limit=100&status=running",
                           builds->pdata[i], "automation_session", json_text_at(handle, "name"),
                           sessions);
    for (guint i = 0; whole && i < sessions->len; i++) {
        g_auto(ApiReply) reply = send_to_record(call, sessions->pdata[i], NULL);
        const json_t *record = unwrap(reply.json, "automation_session");
        if ((whole = reply.ok) && is_recent(record, handle))
            json_array_append_new(found,
                                  json_pack("{ss ss}", "hashed_id", sessions->pdata[i],
                                            "browser_url", json_text_at(record, "browser_url")));
    }
    if (whole && json_array_size(found) != 1)
        call_fail(call, "refused", NULL, "%zu running sessions have its name",
                  json_array_size(found));
    return whole && json_array_size(found) == 1 ? json_incref(json_array_get(found, 0)) : NULL;
}

/* Returns: (transfer full): as search_by_name(). The ID is there even if the record is not. */
static json_t *read_by_id(Call *call, const char *id)
{
    g_auto(ApiReply) reply = send_to_record(call, id, NULL);
    const json_t *record = reply.ok ? unwrap(reply.json, "automation_session") : NULL;
    return json_pack("{ss ss}", "hashed_id", id, "browser_url",
                     json_text_at(record, "browser_url"));
}

json_t *find_record(Call *call)
{
    const json_t *handle = json_at(call->params, "handle");
    g_autoptr(json_t) identity = json_loads(json_text_at(call->params, "identity"), 0, NULL);
    const char *id = is_web(handle) ? json_text_at(identity, "hashed_id")
                                    : json_text_at(call->params, "sessionId");
    g_autoptr(json_t) record = *id != '\0'      ? read_by_id(call, id)
                               : is_web(handle) ? search_by_name(call, handle)
                                                : NULL;
    if (call->failure.kind != NULL)
        kit_log("the session's record was not found: %s", call->failure.message->str);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (session_ids == NULL)
        session_ids = json_object();
    json_object_set(session_ids, json_text_at(handle, "id"), json_at(record, "hashed_id"));
    /* Never public_url, which lets anyone in. */
    const char *link = json_text_at(record, "browser_url");
    return json_pack("{ss* sO*}", "link", *link != '\0' ? link : NULL, "appiumVersion",
                     json_at(handle, "appiumVersion"));
}

/* Returns: (transfer full): NULL if it is unknown, or was taken before. */
static char *take_session_id(const json_t *handle)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const char *key = json_text_at(handle, "id");
    char *id = g_strdup(json_string_value(json_object_get(session_ids, key)));
    json_object_del(session_ids, key);
    return id;
}

json_t *mark_record(Call *call)
{
    const json_t *handle = json_at(call->params, "handle");
    const char *outcome = json_text_at(call->params, "outcome");
    g_autofree char *id = take_session_id(handle);
    if (id == NULL || g_str_equal(outcome, "cancelled"))
        return json_object();
    gboolean passed = g_str_equal(outcome, "passed");
    g_autofree char *reason =
        plain_line(passed ? "" : json_text_at(call->params, "reason"), MAX_REASON_CHARACTERS);
    g_autoptr(json_t) body = json_pack("{ss ss*}", "status", passed ? "passed" : "failed", "reason",
                                       is_web(handle) || *reason != '\0' ? reason : NULL);
    g_auto(ApiReply) reply = send_to_record(call, id, body);
    if (!reply.ok)
        kit_log("the session was not marked: %s", call->failure.message->str);
    return json_object();
}

gboolean end_abandoned_session(Call *call, const json_t *handle)
{
    g_autofree char *id = take_session_id(handle);
    return id == NULL || is_web(handle) ||
           api_release(call, &browserstack,
                       &(ApiRequest){"DELETE", "/session/{id}", id, .base_option = "hubUrl"});
}
