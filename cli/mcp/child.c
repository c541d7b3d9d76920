#include "cli/mcp/child.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/client/endpoint.h"
#include "cli/command_line.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/processes/process.h"

#define COMMAND_TIMEOUT_MINUTES 30
#define CLEANUP_MS 10000
#define POLL_MS 50

struct Child {
    Process *process;
    int output;
    gboolean interrupted;
};

static char **environment;

void child_keep_environment(void)
{
    environment = g_environ_unsetenv(g_get_environ(), "AGENT_QA_RUN_ID");
    environment = g_environ_setenv(environment, "NO_COLOR", "1", TRUE);
}

/* As one word, so that no value is taken for an option. */
static void add_option(GStrvBuilder *words, const char *name, const char *value)
{
    g_autofree char *word = g_strconcat("--", name, value != NULL ? "=" : "", value, NULL);
    g_strv_builder_add(words, word);
}

static void pass_on_connection_options(GStrvBuilder *words)
{
    for (const GOptionEntry *entry = connection_options; entry->long_name != NULL; entry++) {
        if (entry->arg == G_OPTION_ARG_NONE ? *(gboolean *)entry->arg_data
                                            : *(char **)entry->arg_data != NULL)
            add_option(words, entry->long_name,
                       entry->arg == G_OPTION_ARG_NONE ? NULL : *(char **)entry->arg_data);
    }
}

static gboolean add_argument(GStrvBuilder *words, const Parameter *parameter, const json_t *value,
                             GError **error)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!add_argument(words, parameter, json_array_get(value, i), error))
            return FALSE;
    if (json_is_array(value) || json_is_false(value))
        return TRUE;
    g_autofree char *text = json_is_number(value)
                                ? g_strdup_printf("%d", (int)json_number_value(value))
                                : g_strdup(json_string_value(value));
    if (*parameter->option != '\0')
        add_option(words, parameter->option, text);
    else if (*text == '-')
        return fail(error, QA_ERROR_INVALID, "%s may not start with \"-\"", parameter->name);
    else
        g_strv_builder_add(words, text);
    return TRUE;
}

static char **spell_command(const ToolCall *call, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_auto(GStrv) fixed = g_strsplit(call->tool->command, " ", -1);
    guint length = 0;
    const Command *command = program != NULL ? command_find(fixed, &length, error) : NULL;
    if (command == NULL)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    if (global_options.config_path != NULL)
        add_option(words, "config", global_options.config_path);
    g_strv_builder_addv(words, (const char **)fixed);
    if (command->takes_coordinator)
        pass_on_connection_options(words);
    for (const Parameter *each = call->tool->parameters; each != NULL && each->name; each++) {
        const json_t *value = json_object_get(call->arguments, each->name);
        if (value != NULL && each->option != NULL && !add_argument(words, each, value, error))
            return NULL;
    }
    return g_strv_builder_end(words);
}

Child *child_start(const ToolCall *call, const char *run_id, GError **error)
{
    g_auto(GStrv) words = spell_command(call, error);
    if (words == NULL)
        return NULL;
    g_auto(GStrv) variables = g_strdupv(environment);
    if (run_id != NULL)
        variables = g_environ_setenv(variables, "AGENT_QA_RUN_ID", run_id, TRUE);
    int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0) {
        fail_with_errno(error, "create", "a file in memory");
        return NULL;
    }
    const ProcessSpec spec = {(const char *const *)words, (const char *const *)variables,
                              .fds = (int[]){-1, output, output}, .fd_count = 3};
    Process *process = process_start(&spec, error);
    if (process != NULL)
        return g_memdup2(&(Child){process, output}, sizeof(Child));
    close(output);
    return NULL;
}

gboolean child_wait(Child *child, gint64 duration_ms, int *exit_code)
{
    return process_wait(child->process, deadline_in_ms(duration_ms), exit_code);
}

char *child_output(const Child *child)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(child->output, FALSE, NULL);
    gsize size = file != NULL ? g_mapped_file_get_length(file) : 0;
    return size > 0 ? g_strndup(g_mapped_file_get_contents(file), size) : g_strdup("");
}

void child_interrupt(Child *child)
{
    /* A second signal would make it exit without cleaning up. */
    if (!child->interrupted)
        kill(process_id(child->process), SIGTERM);
    child->interrupted = TRUE;
}

void child_free(Child *child)
{
    int exit_code = 0;
    child_interrupt(child);
    child_wait(child, CLEANUP_MS, &exit_code);
    process_free(child->process);
    close(child->output);
    g_free(child);
}

gboolean tool_run_command(ToolCall *call, GError **error)
{
    g_autoptr(Child) child = child_start(call, NULL, error);
    if (child == NULL)
        return FALSE;
    gint64 deadline = deadline_in_ms((gint64)COMMAND_TIMEOUT_MINUTES * 60000);
    int exit_code = 0;
    while (!child_wait(child, POLL_MS, &exit_code)) {
        if (g_cancellable_set_error_if_cancelled(call->cancellable, error))
            return FALSE;
        if (deadline_passed(deadline))
            return fail(error, QA_ERROR_DEADLINE, "`agent-qa %s` was stopped after %d minutes",
                        call->tool->command, COMMAND_TIMEOUT_MINUTES);
    }
    g_autofree char *output = child_output(child);
    call->failed = exit_code != EXIT_PASSED;
    return tool_say(call, output);
}
