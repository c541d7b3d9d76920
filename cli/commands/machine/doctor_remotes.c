#include "cli/commands/machine/doctor_remotes.h"

#include "cli/command.h"
#include "cli/commands/machine/plugins.h"
#include "cli/report/plugin_log.h"
#include "cli/workspace/remotes.h"

#define INDENT "\n    "

typedef struct {
    const Workspace *workspace;
    const Definitions *definitions;
    GString *text;
    gboolean warns;
} Finding;

static void add_row(json_t *rows, const char *kind, const Value *named, const Finding *finding)
{
    json_array_append_new(
        rows, json_pack("{ss++ ss ss}", "name", kind, " ", value_text_at(named, "name", ""),
                        "status", finding->warns ? "warn" : "ok", "message", finding->text->str));
}

/* Remotes of one entry share its problems, and each is told once. */
G_GNUC_PRINTF(2, 3) static void add_warning(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (strstr(finding->text->str, line) == NULL)
        g_string_append_printf(finding->text, INDENT "%s", line);
    finding->warns = TRUE;
}

/* Returns: (transfer full): a job for the remote. */
static PbJob *warn_of_problems(Finding *finding, const Value *remote)
{
    PbJob *job = job_for_remote(finding->workspace, finding->definitions, remote);
    g_autoptr(GPtrArray) unset =
        remote_unset_secrets(finding->workspace, finding->definitions, remote);
    for (guint i = 0; i < unset->len; i++)
        add_warning(finding, "the secret %s is not set", (char *)unset->pdata[i]);
    g_autoptr(GPtrArray) problems = remotes_find_problems(finding->workspace->root, job);
    for (guint i = 0; i < problems->len; i++) {
        const PbPair *problem = problems->pdata[i];
        if (g_str_has_prefix(problem->name, "settings"))
            add_warning(finding, "%s: %s %s", job->remote->name, problem->name, problem->value);
        else
            add_warning(finding, "%s%s%s", problem->name, *problem->name != '\0' ? " " : "",
                        problem->value);
    }
    return job;
}

static void check_account(Finding *finding, const GPtrArray *remotes, const Value *only)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(message_free);
    for (guint i = 0; i < remotes->len; i++)
        if (only == NULL || remotes->pdata[i] == only)
            g_ptr_array_add(jobs, warn_of_problems(finding, remotes->pdata[i]));
    if (finding->warns)
        return;
    g_autoptr(json_t) result =
        remotes_check_account(finding->workspace->root, jobs, plugin_log_sink());
    finding->warns = !g_str_equal(json_text_at(result, "state"), "ok");
    for (gsize i = 0; i < json_array_size(json_at(result, "lines")); i++)
        g_string_append_printf(finding->text, INDENT "%s",
                               json_string_value(json_array_get(json_at(result, "lines"), i)));
}

static void check_plugin(Finding *finding, const Value *entry, const Value *only)
{
    g_autoptr(json_t) plugin = describe_plugin(finding->workspace, entry);
    g_autofree char *heading = plugin_heading(plugin);
    g_autofree char *facts = join_words(json_at(plugin, "runFacts"), "session facts only");
    g_autofree char *names = join_words(json_at(plugin, "remotes"), "none");
    g_string_printf(finding->text, "%s  remotes: %s", heading, names);
    if (json_at(plugin, "runFacts") != NULL)
        g_string_append_printf(finding->text, "  receives: %s", facts);
    if (json_at(plugin, "passedOver") != NULL)
        g_string_append_printf(finding->text, INDENT "%s", json_text_at(plugin, "passedOver"));
    g_autofree char *trouble = plugin_trouble(plugin);
    g_autoptr(GPtrArray) remotes = workspace_remotes_of(finding->workspace, entry);
    if (trouble != NULL)
        add_warning(finding, "%s", trouble);
    else if (remotes->len > 0)
        check_account(finding, remotes, only);
}

static void check_remote(Finding *finding, const Value *remote)
{
    g_autoptr(PbJob) job = job_for_remote(finding->workspace, finding->definitions, remote);
    g_autofree char *label = remotes_label(job->remote);
    g_string_assign(finding->text, label);
    g_autoptr(GError) error = NULL;
    long status = 0;
    if (job->remote->plugin == NULL && remotes_probe(job->remote, &status, &error))
        g_string_append_printf(finding->text, " answers, with HTTP status %ld", status);
    if (error != NULL)
        add_warning(finding, "it cannot be reached: %s", error->message);
    message_free(warn_of_problems(finding, remote));
}

gboolean doctor_check_remotes(json_t *rows, const char *only, GError **error)
{
    /* Another row says why a config does not open. */
    g_autoptr(Workspace) workspace =
        workspace_open(global_options.config_path, only != NULL ? error : NULL);
    if (workspace == NULL)
        return only == NULL;
    const Value *remotes = value_at(workspace->config, "registry.remotes");
    const Value *chosen = only != NULL ? find_named(remotes, "remote", only, error) : NULL;
    if (only != NULL && chosen == NULL)
        return FALSE;
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const Value *plugins = workspace_plugins(workspace);
    g_autoptr(GHashTable) troubled = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < value_count(plugins); i++) {
        const Value *entry = value_item(plugins, i);
        Finding finding = {workspace, definitions, text};
        if (chosen != NULL &&
            !g_str_equal(value_text_at(chosen, "plugin", ""), value_text_at(entry, "name", "")))
            continue;
        check_plugin(&finding, entry, chosen);
        add_row(rows, "Plugin", entry, &finding);
        if (finding.warns)
            g_hash_table_add(troubled, (gpointer)value_text_at(entry, "name", ""));
    }
    for (guint i = 0; i < value_count(remotes); i++) {
        Finding finding = {workspace, definitions, text};
        if (chosen != NULL && value_item(remotes, i) != chosen)
            continue;
        check_remote(&finding, value_item(remotes, i));
        const char *plugin = value_text_at(value_item(remotes, i), "plugin", "");
        if (!finding.warns && g_hash_table_contains(troubled, plugin))
            add_warning(&finding, "it is not known to work: see the plugin %s", plugin);
        add_row(rows, "Remote", value_item(remotes, i), &finding);
    }
    return TRUE;
}
