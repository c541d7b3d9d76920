/* Every path that is served, and who may ask for it. */
#include "coordinator/loop.h"
#include "coordinator/web/metrics.h"
#include "coordinator/web/pages.h"
#include "coordinator/web/session.h"

static gboolean page_health(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    g_string_assign(request->body, "ok\n");
    return TRUE;
}

static gboolean page_store(PageRequest *request, GError **error)
{
    return loop_is_writing(request->visit.coordinator->loop, error) && page_health(request, error);
}

static gboolean page_ready(PageRequest *request, GError **error)
{
    Coordinator *coordinator = request->visit.coordinator;
    return coordinator_has_room(coordinator, coordinator->options.min_free_bytes, error) &&
           page_store(request, error);
}

static gboolean page_metrics(PageRequest *request, GError **error)
{
    request->content_type = "text/plain; version=0.0.4; charset=utf-8";
    return loop_call(request->visit.coordinator->loop, metrics_write, request->body, error);
}

static const Route routes[] = {
    {"GET", "/healthz", ANYONE, page_health},
    {"GET", "/storez", ANYONE, page_store},
    {"GET", "/readyz", ANYONE, page_ready},
    {"GET", "/metrics", ANYONE, page_metrics},
    {"GET", "/assets/*", ANYONE, page_asset},
    {"GET", "/assets/trace/*", ANYONE, page_asset},

    {"GET", "/", READERS, page_dashboard},
    {"GET", "/runs", READERS, page_dashboard},
    {"GET", "/runs/*", READERS, page_run},
    {"GET", "/runs/*/tests/*", READERS, page_run},
    {"GET", "/tests", READERS, page_dashboard},
    {"GET", "/tests/*", READERS, page_dashboard},
    {"GET", "/insights", READERS, page_dashboard},
    {"GET", "/proofs", READERS, page_dashboard},
    {"GET", "/fleet", READERS, page_dashboard},
    {"GET", "/config", READERS, page_dashboard},

    {"GET", "/api/info", READERS, api_info},
    {"GET", "/api/runs", READERS, api_runs},
    {"GET", "/api/runs/*", READERS, api_run},
    {"GET", "/api/runs/*/timeline", READERS, api_timeline},
    {"GET", "/api/runs/*/tests", READERS, api_run_tests},
    {"GET", "/api/runs/*/tests/*", READERS, api_test},
    {"GET", "/api/runs/*/tests/*/har", READERS, api_har},
    {"GET", "/api/runs/*/tests/*/last-pass", READERS, api_last_pass},
    {"GET", "/api/runs/*/blobs/*", READERS, api_blob},
    {"GET", "/api/runs/*/screens/*", READERS, api_screen},
    {"GET", "/api/runs/*/sketches/*", READERS, api_sketches},
    {"GET", "/api/tests", READERS, api_histories},
    {"GET", "/api/tests/*", READERS, api_history},
    {"GET", "/api/insights", READERS, api_insights},
    {"GET", "/api/fleet", READERS, api_fleet},
    {"GET", "/api/proofs", READERS, api_proofs},
    {"GET", "/api/workspace", READERS, api_workspace},
    {"POST", "/api/session", READERS, api_sign_in},
    {"POST", "/api/session/end", READERS, api_sign_out},
    {"POST", "/api/studio", SUBMITTERS, api_studio},
    {"POST", "/api/ids", READERS, api_new_id},
    {"POST", "/api/runs/*/tests/*/watch", READERS, api_watch},
    {"POST", "/api/runs/*/tests/*/accept", SUBMITTERS, api_accept},
    {"POST", "/api/runs/*/cancel", SUBMITTERS, api_cancel},
    {"POST", "/api/runs/*/rerun", SUBMITTERS, api_rerun},
    {"POST", "/api/nodes/*/drain", ROLE(ADMIN), api_drain},
    {"POST", "/api/nodes/*/resume", ROLE(ADMIN), api_resume},
};

/* Fills in @names unless it is NULL. */
static gboolean matches(const char *pattern, const char *path, char **names)
{
    for (; *pattern != '\0'; pattern++) {
        gsize length = *pattern == '*' ? strcspn(path, "/") : *pattern == *path;
        if (length == 0)
            return FALSE;
        if (*pattern == '*' && names != NULL)
            *names++ = g_strndup(path, length);
        path += length;
    }
    return *path == '\0';
}

const Route *route_find(const char *method, PageRequest *request, GError **error)
{
    for (const Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (!matches(route->pattern, request->path, NULL))
            continue;
        matches(route->pattern, request->path, request->names);
        if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method))
            return route;
        fail(error, QA_ERROR_UNSUPPORTED, "that path takes %s", route->method);
        return NULL;
    }
    fail(error, QA_ERROR_NOT_FOUND, "there is no such page");
    return NULL;
}
