/* The dashboard's one page and its files. Everything that it shows comes from /api. */
#include "coordinator/web/pages.h"

gboolean page_dashboard(PageRequest *request, G_GNUC_UNUSED GError **error)
{
    /* Relative, so that a proxy may serve the dashboard under any prefix. */
    g_autoptr(GString) base = g_string_new("./");
    for (const char *slash = request->path; (slash = strchr(slash + 1, '/')) != NULL;)
        g_string_append(base, "../");
    g_string_assign(request->body, asset_find(dashboard_files, "index.html")->start);
    g_string_replace(request->body, "{base}", base->str, 1);
    request->content_type = "text/html; charset=utf-8";
    return TRUE;
}

gboolean page_run(PageRequest *request, GError **error)
{
    g_autoptr(PbRun) run = request_run(request, NULL, NULL);
    request->missing = run == NULL;
    return page_dashboard(request, error);
}

gboolean page_asset(PageRequest *request, GError **error)
{
    const Asset *asset = asset_find(dashboard_files, request->path + strlen("/assets/"));
    if (asset != NULL && !g_str_has_suffix(asset->path, ".html"))
        request->content_type = asset_content_type(asset);
    if (asset == NULL || request->content_type == NULL)
        return fail(error, QA_ERROR_NOT_FOUND, "there is no such file");
    g_string_assign(request->body, asset->start);
    return TRUE;
}
