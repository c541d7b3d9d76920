/* A job's remote: what it needs of a node, and what `validate` can tell of it. */
#include "agent/remotes.h"
#include "cli/plan/planner.h"
#include "cli/workspace/remotes.h"

/* Returns: the place of the value at @path, such as "settings.tags[0]", or of what holds it. */
static Place place_of(const Value *holder, const char *path)
{
    g_auto(GStrv) parts = g_strsplit_set(path, ".[]", -1);
    for (char **part = parts; *part != NULL; part++) {
        guint64 index = g_ascii_strtoull(*part, NULL, 10);
        const Value *inner = **part == '\0'                ? holder
                             : holder->kind != VALUE_LIST  ? value_member(holder, *part)
                             : index < value_count(holder) ? value_item(holder, index)
                                                           : NULL;
        if (inner == NULL)
            break;
        holder = inner;
    }
    return holder->place;
}

static void report_problems(Planner *planner, const PbJob *job, const Value *remote)
{
    const Workspace *workspace = planner->workspace;
    const Value *entry =
        value_find(workspace_plugins(workspace), "name", value_text_at(remote, "plugin", ""));
    g_autofree char *label = remotes_label(job->remote);
    g_autoptr(GPtrArray) problems = remotes_find_problems(workspace->root, job);
    for (guint i = 0; i < problems->len; i++) {
        const PbPair *problem = problems->pdata[i];
        if (g_str_has_prefix(problem->name, "options"))
            problems_add(planner->problems, place_of(entry, problem->name), "plugin %s: %s %s",
                         job->remote->plugin->name, problem->name, problem->value);
        else
            problems_add(planner->problems, place_of(remote, problem->name), "remote %s: %s%s%s",
                         label, problem->name, *problem->name != '\0' ? " " : "", problem->value);
    }
    g_autoptr(json_t) plugin = job->remote->plugin != NULL
                                   ? remotes_describe_plugin(workspace->root, job->remote->plugin)
                                   : NULL;
    if (json_at(plugin, "passedOver") != NULL)
        problems_notice(planner->problems, entry->place, "%s", json_text_at(plugin, "passedOver"));
    g_autoptr(GPtrArray) unset = remote_unset_secrets(workspace, planner->definitions, remote);
    for (guint i = 0; i < unset->len; i++)
        problems_notice(planner->problems, remote->place,
                        "the secret %s is not set. Add it to the secrets file, or set "
                        "AGENT_QA_SECRET_%s",
                        (char *)unset->pdata[i], (char *)unset->pdata[i]);
}

/* A fleet knows a plugin by its package's name, even one that the workspace has at a path. */
static void name_package(Planner *planner, PbPlugin *plugin)
{
    if (!g_hash_table_contains(planner->remotes_seen, plugin->name)) {
        g_autoptr(json_t) found = remotes_describe_plugin(planner->workspace->root, plugin);
        g_hash_table_insert(planner->remotes_seen, g_strdup(plugin->name),
                            g_strdup(json_text_at(found, "name")));
    }
    set_text(&plugin->package, g_hash_table_lookup(planner->remotes_seen, plugin->name));
}

static void place_job(PbJob *job, const Value *remote)
{
    PbPlacement *placement = job->placement;
    for (gsize i = placement->n_capabilities; i-- > 0;) {
        if (g_str_has_prefix(placement->capabilities[i], "browser:")) {
            g_free(placement->capabilities[i]);
            placement->capabilities[i] = placement->capabilities[--placement->n_capabilities];
        }
    }
    const PbPlugin *plugin = job->remote->plugin;
    if (plugin != NULL && *plugin->package != '\0')
        APPEND(placement, capabilities, g_strconcat("plugin:", plugin->package, NULL));
    /* A URL may lead every job to one browser, whose own context they would share. */
    guint most = value_as_integer(value_at(remote, "maxSessions"),
                                  plugin == NULL && job->remote->reuse_context);
    if (most == 0)
        return;
    PbSessionLimit *limit = pb_session_limit_new();
    set_textf(&limit->group, "remote:%s", job->remote->name);
    limit->most = most;
    APPEND(placement, session_limits, limit);
}

void plan_remote(Planner *planner, PlannedJob *planned, const Value *name)
{
    const Workspace *workspace = planner->workspace;
    const Value *remotes = value_at(workspace->config, "registry.remotes");
    const Value *remote = name != NULL ? value_find(remotes, "name", name->text) : NULL;
    if (remote == NULL)
        return;
    PbJob *job = planned->job;
    job_use_remote(job, workspace, planner->definitions, remote);
    if (job->remote->plugin != NULL && *job->remote->plugin->path != '\0')
        name_package(planner, job->remote->plugin);
    place_job(job, remote);
    gboolean is_whole = job->remote->plugin != NULL || *job->remote->protocol != '\0';
    if (planner->options->checking_remotes && is_whole &&
        g_hash_table_insert(
            planner->remotes_seen,
            g_strjoin(" ", name->text, job->target->platform, job->browser->name, NULL), NULL))
        report_problems(planner, job, remote);
}
