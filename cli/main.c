#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/commands/fleet.h"
#include "cli/connection.h"
#include "common/names.h"

static const Command *const commands[] = {
    &run_command,
    &demo_command,
    &explain_command,
    &runs_list_command,
    &runs_overview_command,
    &coordinator_command,
    &agent_command,
    &runs_watch_command,
    &runs_cancel_command,
    &runs_rerun_command,
    &runs_download_command,
    &queue_list_command,
    &nodes_list_command,
    &nodes_drain_command,
    &tokens_create_command,
    &tokens_list_command,
    &tokens_revoke_command,
    &backup_command,
    &restore_command,
    NULL,
};

static gboolean show_version;

static const GOptionEntry global_entries[] = {
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &global_options.config_path,
     "The config file (default: agent-qa.config.yaml, here or above)", "PATH"},
    {"verbose", 0, 0, G_OPTION_ARG_NONE, &global_options.verbose, "Show every step"},
    {"quiet", 0, 0, G_OPTION_ARG_NONE, &global_options.quiet, "Show only failures and totals"},
    {"version", 'V', 0, G_OPTION_ARG_NONE, &show_version, "Print the version"},
    {NULL},
};

static GOptionContext *new_global_context(void)
{
    g_autoptr(GString) summary =
        g_string_new("End-to-end tests written in plain English.\n\nCommands:");
    for (const Command *const *command = commands; *command != NULL; command++)
        g_string_append_printf(summary, "\n  %-20s %s", (*command)->name, (*command)->summary);
    GOptionContext *context = g_option_context_new("COMMAND");
    g_option_context_set_summary(context, summary->str);
    g_option_context_set_description(context, "`agent-qa COMMAND --help` describes a command.");
    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, global_entries, NULL);
    return context;
}

/* Sets @length to the number of words in the command's name. */
static const Command *find_command(char **words, guint *length, GError **error)
{
    g_autofree char *two_words = g_strjoin(" ", words[0], words[1], NULL);
    const char *names[G_N_ELEMENTS(commands)] = {NULL};
    for (gsize i = 0; commands[i] != NULL; i++) {
        names[i] = commands[i]->name;
        *length = strchr(names[i], ' ') != NULL ? 2 : 1;
        if (g_str_equal(names[i], *length == 2 ? two_words : words[0]))
            return commands[i];
    }
    const char *nearest = nearest_name(two_words, names);
    if (nearest == NULL)
        nearest = nearest_name(words[0], names);
    fail(error, QA_ERROR_INVALID, "unknown command \"%s\". Try `agent-qa %s`", words[0],
         nearest != NULL ? nearest : "--help");
    return NULL;
}

static int run_command_line(char **words, GError **error)
{
    guint length = 0;
    const Command *command = find_command(words, &length, error);
    if (command == NULL)
        return EXIT_FAILED;
    g_autofree char *program = g_strconcat("agent-qa ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    if (command->options != NULL)
        g_option_context_add_main_entries(context, command->options, NULL);
    if (command->more_options != NULL)
        g_option_context_add_main_entries(context, command->more_options, NULL);
    if (command->takes_coordinator)
        g_option_context_add_main_entries(context, connection_options, NULL);

    g_auto(GStrv) arguments = g_strdupv(words + length - 1);
    if (!g_option_context_parse_strv(context, &arguments, error)) {
        g_prefix_error(error, "see `%s --help`: ", program);
        return (*error)->code == G_OPTION_ERROR_UNKNOWN_OPTION ? EXIT_FAILED : EXIT_SETUP;
    }
    return command->run(arguments + 1, error);
}

static int run(char ***arguments, GError **error)
{
    g_autoptr(GOptionContext) context = new_global_context();
    if (!g_option_context_parse_strv(context, arguments, error))
        return EXIT_FAILED;
    if (show_version) {
        puts(VERSION);
        return EXIT_PASSED;
    }
    if ((*arguments)[1] != NULL)
        return run_command_line(*arguments + 1, error);
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    fputs(help, stderr);
    return EXIT_FAILED;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Arguments and output are UTF-8, whatever a CI image's locale says. */
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    /* gRPC's own log lines repeat our errors less clearly. */
    g_setenv("GRPC_VERBOSITY", "NONE", FALSE);

    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    int code = run(&arguments, &error);
    if (error != NULL)
        g_printerr("Error: %s\n", error->message);
    rpc_shutdown();
    return code;
}
