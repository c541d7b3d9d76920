/* config show and config set. */
#include <stdio.h>

#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"
#include "cli/workspace/public_config.h"
#include "cli/workspace/yaml/config_edit.h"

#define MAX_VALUE_SIZE (64 << 10)

static gboolean as_json;

static void print_yaml(const Value *value, int indent)
{
    for (guint i = 0; i < value_count(value); i++) {
        const Value *item = value_item(value, i);
        g_autofree char *key =
            value->kind == VALUE_MAP ? yaml_on_one_line(value->keys->pdata[i]) : NULL;
        say(STYLE_PLAIN, "%*s%s%s", indent, "", key != NULL ? key : "-", key != NULL ? ":" : "");
        g_autofree char *text = value_count(item) == 0 ? yaml_on_one_line(item) : NULL;
        if (text != NULL)
            say(STYLE_PLAIN, " %s", text);
        if (text != NULL && item->place.line == 0)
            say(STYLE_DIM, " # %s", item->place.file);
        say(STYLE_PLAIN, "\n");
        print_yaml(item, indent + 2);
    }
}

static int show(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    if (workspace == NULL)
        return EXIT_FAILED;
    g_autoptr(Value) config = config_without_passwords(workspace->config);
    g_autoptr(json_t) json = value_to_json(config);
    if (as_json)
        print_json(json);
    else
        print_yaml(config, 0);
    return EXIT_PASSED;
}

static int set(char **arguments, GError **error)
{
    guint count = g_strv_length(arguments);
    if (count < 1 || count > 2) {
        fail(error, QA_ERROR_INVALID, "give a key and a value: agent-qa config set use.workers 4");
        return EXIT_FAILED;
    }
    g_autofree char *input = g_malloc0(MAX_VALUE_SIZE + 1);
    if (count == 1 && fread(input, 1, MAX_VALUE_SIZE, stdin) == MAX_VALUE_SIZE) {
        fail(error, QA_ERROR_INVALID, "a value must be shorter than 64 KiB");
        return EXIT_FAILED;
    }
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, error);
    if (workspace == NULL ||
        !config_edit(workspace, arguments[0], count == 2 ? arguments[1] : g_strchomp(input), error))
        return EXIT_FAILED;
    say(STYLE_PLAIN, "Set %s in %s.\n", arguments[0], workspace->config_file);
    return EXIT_PASSED;
}

const Command config_show_command = {
    .name = "config show",
    .summary = "Print the config, with its defaults",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"}, {NULL}},
    .run = show,
};

const Command config_set_command = {
    .name = "config set",
    .arguments = "KEY [VALUE]",
    .summary = "Change one value in the config",
    .details = "Without a value, reads it from standard input. Comments are kept.\n\n"
               "  agent-qa config set use.browser.headless false\n"
               "  agent-qa config set workspace.testMatch '[\"qa/**/*.yaml\"]'",
    .run = set,
};
