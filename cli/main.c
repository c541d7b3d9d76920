#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "agent/agent.h"
#include "cli/client/connection.h"
#include "cli/command_line.h"
#include "cli/commands/authoring/author.h"
#include "cli/commands/fleet/fleet.h"
#include "cli/commands/project/project.h"
#include "cli/commands/results/results.h"
#include "cli/report/output.h"

static const Command *const commands[] = {
    /* clang-format off */
    &init_command,
    &studio_command,
    &run_command,
    &validate_command,
    &explain_command,
    &fix_command,
    &prove_command,
    &demo_command,
    &author_automate_command,
    &author_probe_command,
    &author_process_command,
    &author_plan_command,
    &author_generate_command,
    &author_validate_command,
    &author_heal_command,
    &author_score_command,
    &runs_list_command,
    &runs_overview_command,
    &runs_evidence_command,
    &runs_watch_command,
    &runs_cancel_command,
    &runs_rerun_command,
    &runs_download_command,
    &runs_report_command,
    &runs_prune_command,
    &dashboard_command,
    &flaky_command,
    &quarantine_add_command,
    &quarantine_remove_command,
    &quarantine_list_command,
    &lsp_command,
    &mcp_command,
    &skills_command,
    &skills_uninstall_command,
    &doctor_command,
    &devices_command,
    &plugins_list_command,
    &plugins_describe_command,
    &plugins_check_command,
    &install_browsers_command,
    &auth_set_command,
    &auth_login_command,
    &auth_status_command,
    &auth_test_command,
    &auth_logout_command,
    &auth_state_capture_command,
    &config_show_command,
    &config_set_command,
    &ids_generate_command,
    &terms_list_command,
    &terms_accept_command,
    &terms_forget_command,
    &cache_purge_command,
    &schema_command,
    &completion_command,
    &coordinator_command,
    &agent_command,
    &queue_list_command,
    &nodes_list_command,
    &nodes_drain_command,
    &tokens_create_command,
    &tokens_list_command,
    &tokens_revoke_command,
    &backup_command,
    &restore_command,
    &copy_store_command,
    NULL,
    /* clang-format on */
};

static gboolean show_version;

static const GOptionEntry own_entries[] = {
    {"version", 'V', 0, G_OPTION_ARG_NONE, &show_version, "Print the version"},
    {NULL},
};

static GOptionContext *new_global_context(void)
{
    g_autofree char *list = command_list(NULL);
    g_autofree char *summary =
        g_strconcat("End-to-end tests written in plain English.\n\nCommands:", list, NULL);
    GOptionContext *context = g_option_context_new("COMMAND");
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, "`agent-qa COMMAND --help` describes a command.");
    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, global_entries, NULL);
    g_option_context_add_main_entries(context, own_entries, NULL);
    return context;
}

static gboolean print_group_help(char **words)
{
    g_autofree char *list = command_list(words[0]);
    gboolean asked = g_strcmp0(words[1], "--help") == 0 || g_strcmp0(words[1], "-h") == 0;
    if (asked && *list != '\0')
        printf("Commands:%s\n", list);
    return asked && *list != '\0';
}

static int run_command_line(char **words, GError **error)
{
    guint length = 0;
    if (command_find(words, &length, NULL) == NULL && print_group_help(words))
        return EXIT_PASSED;
    const Command *command = command_find(words, &length, error);
    if (command == NULL)
        return EXIT_FAILED;
    if (command->writes_reports)
        output_remove_stale(words + length - 1);
    g_auto(GStrv) arguments = command_parse_options(command, words + length, error);
    if (arguments != NULL)
        return command->run(arguments, error);
    return g_error_matches(*error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION) ? EXIT_FAILED
                                                                                  : EXIT_SETUP;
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

/* Or else the next file to be opened would take its place, and get what is printed. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            _exit(EXIT_SETUP);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Arguments and output are UTF-8, whatever a CI image's locale says. */
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    if (agent_serve_as_browser())
        _exit(EXIT_SETUP);
    fill_closed_streams();
    /* gRPC's own log lines repeat our errors less clearly. */
    g_setenv("GRPC_VERBOSITY", "NONE", FALSE);
    /* The system's resolver, since c-ares 1.18 leaks at each lookup of localhost. */
    g_setenv("GRPC_DNS_RESOLVER", "native", FALSE);

    all_commands = commands;
    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    int code = run(&arguments, &error);
    if (error != NULL)
        g_printerr("Error: %s\n", error->message);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_printerr("Error: standard output could not be written, so some of it is lost\n");
        code = code == EXIT_PASSED ? EXIT_SETUP : code;
    }
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    /* gRPC's threads still run, so the destructors that exit() calls are not safe. */
    _exit(code);
}
