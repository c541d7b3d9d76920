/* plugins list, plugins describe and plugins check. */
#include "cli/commands/machine/plugins.h"

#include "cli/commands/project/project.h"
#include "cli/report/plugin_log.h"
#include "cli/report/terminal.h"
#include "cli/workspace/remotes.h"

static gboolean as_json, without_sessions;
static char *chosen_remote;

json_t *describe_plugin(const Workspace *workspace, const Value *entry)
{
    g_autoptr(PbPlugin) plugin = plugin_from_entry(entry);
    json_t *found = remotes_describe_plugin(workspace->root, plugin), *names = json_array();
    g_autoptr(GPtrArray) remotes = workspace_remotes_of(workspace, entry);
    for (guint i = 0; i < remotes->len; i++)
        json_array_append_new(names, json_string(value_text_at(remotes->pdata[i], "name", "")));
    json_object_update_new(found,
                           json_pack("{ss ss ss* ss* so}", "name", plugin->name, "entry",
                                     plugin->name, "package", value_text_at(entry, "package", NULL),
                                     "path", value_text_at(entry, "path", NULL), "remotes", names));
    if (g_str_equal(json_text_at(found, "state"), "ok") && remotes->len == 0 &&
        !json_flag_at(found, "builtIn"))
        json_object_update_new(
            found, json_pack("{ss ss}", "state", "unused", "reason",
                             "no remote names it. Add one to registry.remotes, or remove it"));
    return found;
}

char *join_words(const json_t *list, const char *if_none)
{
    GString *text = g_string_new(json_array_size(list) > 0 ? "" : if_none);
    for (gsize i = 0; i < json_array_size(list); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "",
                               json_string_value(json_array_get(list, i)));
    return g_string_free(text, FALSE);
}

static const char *or_dash(const char *text)
{
    return text != NULL && *text != '\0' ? text : "-";
}

char *plugin_heading(const json_t *plugin)
{
    g_autofree char *protocol = json_write(json_at(plugin, "protocol"));
    return g_strdup_printf("%s%s  %s  %s  protocol %s", json_text_at(plugin, "package"),
                           json_text_at(plugin, "path"), json_text_at(plugin, "origin"),
                           or_dash(json_text_at(plugin, "version")), or_dash(protocol));
}

char *plugin_trouble(const json_t *plugin)
{
    const char *install = json_text_at(plugin, "install");
    return json_at(plugin, "reason") != NULL
               ? g_strconcat(json_text_at(plugin, "reason"), *install != '\0' ? ". Run: " : "",
                             install, NULL)
               : NULL;
}

const Value *find_named(const Value *list, const char *what, const char *name, GError **error)
{
    const Value *found = value_find(list, "name", name);
    g_autoptr(GPtrArray) names = value_names(list, "name");
    g_autofree char *advice = suggest_name(name, names);
    if (found == NULL)
        fail(error, QA_ERROR_NOT_FOUND, "the config has no %s \"%s\".%s", what, name, advice);
    return found;
}

/* Returns: (transfer full): those of the space-separated @keys that @object has. */
static json_t *pick(const json_t *object, const char *keys)
{
    json_t *picked = json_object();
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name != NULL; name++)
        json_object_set(picked, *name, json_at(object, *name));
    return picked;
}

static void print_row(const json_t *plugin)
{
    g_autofree char *heading = plugin_heading(plugin);
    g_autofree char *remotes = join_words(json_at(plugin, "remotes"), "none");
    g_autofree char *trouble = plugin_trouble(plugin);
    say(STYLE_PLAIN, "%s  %s  remotes: %s  ", json_text_at(plugin, "name"), heading, remotes);
    say(trouble != NULL ? STYLE_YELLOW : STYLE_GREEN, "%s\n", json_text_at(plugin, "state"));
    if (trouble != NULL)
        say(STYLE_PLAIN, "  %s\n", trouble);
}

static int list(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    if (workspace == NULL)
        return EXIT_FAILED;
    const Value *entries = workspace_plugins(workspace);
    g_autoptr(json_t) report = json_pack("{s[]}", "plugins");
    for (guint i = 0; i < value_count(entries); i++) {
        g_autoptr(json_t) plugin = describe_plugin(workspace, value_item(entries, i));
        json_array_append_new(
            json_at(report, "plugins"),
            pick(plugin, "name package path origin version protocol remotes state reason install"));
        if (!as_json)
            print_row(plugin);
    }
    if (as_json)
        print_json(report);
    else if (value_count(entries) == 0)
        say(STYLE_PLAIN, "%s has no plugins.\n", workspace->config_file);
    return EXIT_PASSED;
}

static GStrv cells_of(const json_t *field)
{
    g_autofree char *fallback = json_write(json_at(field, "default"));
    const char *cells[] = {json_text_at(field, "path"),
                           json_text_at(field, "type"),
                           json_flag_at(field, "required") ? "required" : "optional",
                           or_dash(fallback),
                           json_flag_at(field, "credential") ? "credential" : "-",
                           or_dash(json_text_at(field, "description")),
                           NULL};
    return g_strdupv((char **)cells);
}

static void print_fields(const char *title, const json_t *fields)
{
    say(STYLE_BOLD, "\n%s\n", title);
    if (json_array_size(fields) == 0) {
        say(STYLE_PLAIN, "  none\n");
        return;
    }
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_add(rows,
                    g_strsplit("field type required default credential description", " ", -1));
    for (gsize i = 0; i < json_array_size(fields); i++)
        g_ptr_array_add(rows, cells_of(json_array_get(fields, i)));
    glong widths[5] = {0};
    for (guint i = 0; i < rows->len; i++)
        for (gsize j = 0; j < G_N_ELEMENTS(widths); j++)
            widths[j] = MAX(widths[j], g_utf8_strlen(((char **)rows->pdata[i])[j], -1));
    for (guint i = 0; i < rows->len; i++) {
        char **cells = rows->pdata[i];
        for (gsize j = 0; j < G_N_ELEMENTS(widths); j++)
            say(i == 0 ? STYLE_DIM : STYLE_PLAIN, "  %s%*s", cells[j],
                (int)(widths[j] - g_utf8_strlen(cells[j], -1)), "");
        say(i == 0 ? STYLE_DIM : STYLE_PLAIN, "  %s\n", cells[G_N_ELEMENTS(widths)]);
    }
}

static void print_description(const json_t *plugin)
{
    g_autofree char *heading = plugin_heading(plugin);
    g_autofree char *serves = join_words(json_at(plugin, "serves"), "none");
    g_autofree char *methods = join_words(json_at(plugin, "methods"), "none");
    g_autofree char *facts = join_words(json_at(plugin, "runFacts"), "session facts only");
    /* Ours are not where npm would have put them. */
    gboolean is_ours = g_str_equal(json_text_at(plugin, "origin"), "first-party");
    say(STYLE_PLAIN, "%s  %s\nserves: %s\nmethods: %s\nreceives: %s\nskill: %s\n",
        json_text_at(plugin, "name"), heading, serves, methods, facts,
        or_dash(json_text_at(plugin, is_ours ? "skillFolder" : "skill")));
    print_fields("Options", json_at(plugin, "options"));
    print_fields("Settings", json_at(plugin, "settings"));
}

/* Sets @workspace (transfer full). Returns: (transfer full): a plugin that can run. */
static json_t *open_plugin(char **arguments, Workspace **workspace, GError **error)
{
    if (g_strv_length(arguments) != 1) {
        fail(error, QA_ERROR_INVALID, "name one entry. `agent-qa plugins list` shows them");
        return NULL;
    }
    *workspace = workspace_open(global_options.config_path, error);
    const Value *entry =
        *workspace ? find_named(workspace_plugins(*workspace), "plugin", *arguments, error) : NULL;
    g_autoptr(json_t) plugin = entry != NULL ? describe_plugin(*workspace, entry) : NULL;
    if (plugin == NULL || json_at(plugin, "serves") != NULL)
        return g_steal_pointer(&plugin);
    g_autofree char *trouble = plugin_trouble(plugin);
    fail(error, QA_ERROR_PRECONDITION, "the plugin %s is %s: %s", *arguments,
         json_text_at(plugin, "state"), trouble);
    return NULL;
}

static int describe(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = NULL;
    g_autoptr(json_t) plugin = open_plugin(arguments, &workspace, error);
    if (plugin == NULL)
        return EXIT_FAILED;
    g_autoptr(json_t) report = pick(
        plugin,
        "entry package path origin version protocol serves methods runFacts skill options settings");
    if (as_json)
        print_json(report);
    else
        print_description(plugin);
    return EXIT_PASSED;
}

static void print_rule(const char *rule, const char *problem, gpointer broken)
{
    *(guint *)broken += problem != NULL;
    say(problem != NULL ? STYLE_RED : STYLE_GREEN, problem != NULL ? "✗" : "✓");
    say(STYLE_PLAIN, " %s\n", rule);
    if (problem != NULL)
        say(STYLE_PLAIN, "    %s\n", problem);
}

/* Returns: (transfer full): the one whose settings the sessions will have. */
static Value *choose_remote(const Workspace *workspace, const char *entry_name, GError **error)
{
    const Value *entry = value_find(workspace_plugins(workspace), "name", entry_name);
    g_autoptr(GPtrArray) remotes = workspace_remotes_of(workspace, entry);
    for (guint i = 0; i < remotes->len; i++)
        if (chosen_remote == NULL ||
            g_str_equal(chosen_remote, value_text_at(remotes->pdata[i], "name", "")))
            return value_ref(remotes->pdata[i]);
    if (chosen_remote == NULL)
        return remote_with_no_settings(entry);
    fail(error, QA_ERROR_NOT_FOUND, "the plugin %s has no remote \"%s\"", entry_name,
         chosen_remote);
    return NULL;
}

static int check(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = NULL;
    g_autoptr(json_t) plugin = open_plugin(arguments, &workspace, error);
    g_autoptr(Value) remote = plugin != NULL ? choose_remote(workspace, *arguments, error) : NULL;
    if (remote == NULL)
        return error_is(*error, QA_ERROR_PRECONDITION) ? EXIT_CHECK_FAILED : EXIT_SETUP;
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    g_autoptr(PbJob) job = job_for_remote(workspace, definitions, remote);
    const json_t *serves = json_at(plugin, "serves");
    gboolean is_web = json_lists(serves, "cdp") || json_lists(serves, "playwright");
    job->browser = pb_browser_new();
    job->target = pb_target_new();
    set_text(&job->target->platform, is_web ? "web" : "android");
    job->device = is_web ? NULL : pb_device_new();
    guint broken = 0;
    remotes_test_plugin(workspace->root, job, !without_sessions, plugin_log_sink(), print_rule,
                        &broken);
    if (broken > 0)
        say(STYLE_RED, "\n%u rule(s) broken. Add --verbose to see the plugin's log.\n", broken);
    return broken > 0 ? EXIT_CHECK_FAILED : EXIT_PASSED;
}

static const GOptionEntry json_entries[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
    {NULL},
};

const Command plugins_list_command = {
    .name = "plugins list",
    .summary = "Show the config's plugins, and whether each can run",
    .options = json_entries,
    .run = list,
};

const Command plugins_describe_command = {
    .name = "plugins describe",
    .arguments = "ENTRY",
    .summary = "Show a plugin's options and settings",
    .options = json_entries,
    .run = describe,
};

const Command plugins_check_command = {
    .name = "plugins check",
    .arguments = "ENTRY",
    .summary = "Test a plugin against the protocol, for its author",
    .details = "Runs the plugin, and opens three real sessions, which a vendor may charge for.\n"
               "Exits 3 if it breaks a rule.",
    .options =
        (const GOptionEntry[]){{"remote", 0, 0, G_OPTION_ARG_STRING, &chosen_remote,
                                "Use this remote's settings (default: the plugin's first)", "NAME"},
                               {"no-sessions", 0, 0, G_OPTION_ARG_NONE, &without_sessions,
                                "Leave out the rules that need a session"},
                               {NULL}},
    .run = check,
};
