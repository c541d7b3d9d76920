/* Requests, from their line to their reply, and the sessions that they leave open. */
#include "plugins/kit/private.h"

static struct {
    const PluginOps *ops;
    json_t *start, *options; /* Set by `initialize`, before any thread starts. */

    GMutex lock;
    GCond changed;
    GPtrArray *running;
    json_t *held; /* Handles. */
    gboolean closed;
} kit;

void requests_init(const PluginOps *ops)
{
    kit.ops = ops;
    kit.running = g_ptr_array_new();
    kit.held = json_array();
}

int requests_host(void)
{
    return (int)json_number_at(kit.start, "host.pid");
}

static Request *request_new(json_t *message, const char *method, json_t *params)
{
    Request *request = g_new(Request, 1);
    *request = (Request){.message = json_incref(message), method, json_incref(params)};
    if (json_is_object(json_at(params, "settings")))
        request->settings = package_complete("settings", json_at(params, "settings"));
    request->call = (Call){params, kit.options, request->settings, kit.start, g_cancellable_new()};
    return request;
}

static void request_free(Request *request)
{
    g_free(call_recover(&request->call));
    g_object_unref(request->call.cancellable);
    json_decref(request->call.handle);
    json_decref(request->settings);
    json_decref(request->params);
    json_decref(request->message);
    g_free(request);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* Takes @result, which is NULL if the call failed. */
static void answer(const Request *request, json_t *result)
{
    const json_t *id = json_at(request->message, "id");
    const Call *call = &request->call;
    if (result != NULL) {
        json_object_set(result, "handle", call->handle);
        send_result(id, result);
        return;
    }
    send_error(id, PLUGIN_FAILED, call->failure.kind ? call->failure.message->str : "",
               json_pack("{ss* ss* sO*}", "kind", call->failure.kind, "path", call->failure.path,
                         "handle", call->handle));
}

static json_t *release(Call *call)
{
    const json_t *handle = json_at(call->params, "handle");
    if (!kit.ops->release(call, handle))
        return NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&kit.lock);
    for (gsize i = json_array_size(kit.held); i-- > 0;) {
        if (json_equal(json_array_get(kit.held, i), handle)) {
            json_array_remove(kit.held, i);
            break;
        }
    }
    return json_object();
}

static gpointer release_unasked(gpointer handle)
{
    g_autoptr(json_t) params = json_pack("{sO}", "handle", handle);
    g_autoptr(Request) request = request_new(NULL, "release", params);
    g_autoptr(json_t) result = release(&request->call);
    if (result == NULL)
        kit_log("a session was not released: %s", request->call.failure.message->str);
    return NULL;
}

static gboolean is_cleanup(const Request *request)
{
    return g_str_equal(request->method, "release") || g_str_equal(request->method, "shutdown");
}

/* With the lock held. The reply goes at once: a session that turns up later is released here. */
static void cancel(Request *request)
{
    if (!request->answered)
        send_error(json_at(request->message, "id"), PLUGIN_CANCELLED, "the call was cancelled",
                   json_pack("{ss}", "kind", "timeout"));
    request->answered = TRUE;
    if (!is_cleanup(request))
        g_cancellable_cancel(request->call.cancellable);
}

/* With the lock held. Returns: whether anything but a shutdown still runs. */
static gboolean cancel_running(void)
{
    gboolean busy = FALSE;
    for (guint i = 0; i < kit.running->len; i++) {
        Request *request = kit.running->pdata[i];
        if (!is_cleanup(request))
            cancel(request);
        busy |= !g_str_equal(request->method, "shutdown");
    }
    return busy;
}

/* Sessions are released beside the calls that still run, since one of those may be slow. */
static gpointer wind_up(G_GNUC_UNUSED gpointer data)
{
    g_mutex_lock(&kit.lock);
    kit.closed = TRUE;
    cancel_running();
    g_autoptr(json_t) held = json_copy(kit.held);
    g_mutex_unlock(&kit.lock);

    g_autoptr(GPtrArray) releases = g_ptr_array_new();
    for (gsize i = 0; i < json_array_size(held); i++)
        g_ptr_array_add(releases,
                        g_thread_new("release", release_unasked, json_array_get(held, i)));
    for (guint i = 0; i < releases->len; i++)
        g_thread_join(releases->pdata[i]);
    if (kit.ops->shutdown != NULL)
        kit.ops->shutdown();

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&kit.lock);
    while (cancel_running())
        g_cond_wait(&kit.changed, &kit.lock);
    return NULL;
}

void requests_wind_up(void)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, wind_up, NULL);
}

static json_t *shut_down(G_GNUC_UNUSED Call *call)
{
    requests_wind_up();
    return json_object();
}

/* Sets @needs to the paths that its params must have. */
static Method find_method(const char *name, const char **needs)
{
    const struct {
        const char *name;
        Method method;
        const char *needs;
        gboolean is_optional;
    } methods[] = {
        {"acquire", kit.ops->acquire, "remote settings session.platform"},
        {"release", release, "handle"},
        {"shutdown", shut_down, ""},
        {"check", kit.ops->check, "remotes", TRUE},
        {"uploadApp", kit.ops->upload_app, "settings platform path sha256 size", TRUE},
        {"started", kit.ops->started, "handle", TRUE},
        {"end", kit.ops->end, "handle outcome", TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (g_str_equal(methods[i].name, name) &&
            (!methods[i].is_optional || package_declares(name))) {
            *needs = methods[i].needs;
            return methods[i].method;
        }
    }
    return NULL;
}

static gboolean has_members(const json_t *params, const char *paths)
{
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    for (char **path = each; *path != NULL; path++)
        if (json_at(params, *path) == NULL)
            return FALSE;
    return json_is_object(params);
}

static gpointer serve(gpointer data)
{
    g_autoptr(Request) request = data;
    g_autoptr(json_t) result = find_method(request->method, &(const char *){0})(&request->call);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&kit.lock);
    json_array_append(kit.held, request->call.handle);
    if (!request->answered) {
        answer(request, g_steal_pointer(&result));
    } else if (request->call.handle != NULL) {
        g_mutex_unlock(&kit.lock);
        release_unasked(request->call.handle);
        g_mutex_lock(&kit.lock);
    }
    g_ptr_array_remove(kit.running, request);
    g_cond_broadcast(&kit.changed);
    return NULL;
}

static gboolean offers_our_protocol(const json_t *versions)
{
    for (gsize i = 0; i < json_array_size(versions); i++)
        if (json_number_value(json_array_get(versions, i)) == PLUGIN_PROTOCOL)
            return TRUE;
    return FALSE;
}

static void initialize(json_t *message, json_t *params)
{
    const json_t *id = json_at(message, "id");
    if (!has_members(params, "protocolVersions host.pid entry") ||
        !json_is_object(json_at(params, "options"))) {
        send_error(id, PLUGIN_BAD_PARAMS, "the params are incomplete", NULL);
        return;
    }
    if (!offers_our_protocol(json_at(params, "protocolVersions"))) {
        send_error(id, PLUGIN_FAILED, "the plugin and agent-qa share no protocol",
                   json_pack("{ss s[i] sO}", "kind", "version", "supported", PLUGIN_PROTOCOL,
                             "requested", json_at(params, "protocolVersions")));
        return;
    }
    g_autoptr(json_t) options = package_complete("options", json_at(params, "options"));
    g_autoptr(Request) request = request_new(message, "initialize", params);
    request->call.options = options;
    gboolean accepted = kit.ops->initialize == NULL || kit.ops->initialize(&request->call);
    if (accepted) {
        kit.start = json_incref(params);
        kit.options = json_incref(options);
    }
    answer(request, accepted ? package_introduce() : NULL);
}

static void take_request(json_t *message, const char *name)
{
    const json_t *id = json_at(message, "id");
    json_t *params = json_at(message, "params");
    const char *needs = NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&kit.lock);
    if (g_str_equal(name, "initialize") != (kit.start == NULL)) {
        send_error(id, PLUGIN_BAD_REQUEST, "initialize comes first, and once", NULL);
    } else if (kit.start == NULL) {
        initialize(message, params);
    } else if (find_method(name, &needs) == NULL) {
        send_error(id, PLUGIN_UNKNOWN_METHOD, "the plugin has no such method", NULL);
    } else if (!has_members(params, needs)) {
        send_error(id, PLUGIN_BAD_PARAMS, "the params are incomplete", NULL);
    } else if (kit.closed && !is_cleanup(&(Request){.method = name})) {
        send_error(id, PLUGIN_BAD_REQUEST, "the plugin has been shut down", NULL);
    } else {
        Request *request = request_new(message, name, params);
        g_ptr_array_add(kit.running, request);
        g_thread_unref(g_thread_new("request", serve, request));
    }
}

static void take_cancel(const json_t *id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&kit.lock);
    for (guint i = 0; i < kit.running->len; i++)
        if (json_equal(json_at(((Request *)kit.running->pdata[i])->message, "id"), id))
            cancel(kit.running->pdata[i]);
}

void requests_take_line(const char *line, gsize length, G_GNUC_UNUSED gpointer data)
{
    g_autoptr(json_t) message = line != NULL ? json_parse_exactly(line, length, NULL) : NULL;
    const char *name = json_text_at(message, "method");
    if (line != NULL && message == NULL)
        send_error(NULL, PLUGIN_NOT_JSON, "the line is not JSON", NULL);
    else if (!g_str_equal(json_text_at(message, "jsonrpc"), "2.0") || *name == '\0')
        send_error(json_at(message, "id"), PLUGIN_BAD_REQUEST,
                   "the line is too long, or not a JSON-RPC 2.0 request", NULL);
    else if (json_at(message, "id") != NULL)
        take_request(message, name);
    else if (g_str_equal(name, "$/cancel"))
        take_cancel(json_at(message, "params.id"));
}
