#include "cli/command.h"

#include "cli/client/endpoint.h"

const Command *const *all_commands;
GlobalOptions global_options;

static gboolean level_given;

static gboolean set_level(const char *level, GError **error)
{
    static const char *const levels[] = {"silent", "error", "warn", "info", "debug", NULL};
    if (!g_strv_contains(levels, level))
        return fail(error, QA_ERROR_INVALID,
                    "--log-level must be silent, error, warn, info or debug");
    global_options.quiet = g_str_equal(level, "silent");
    global_options.verbose = g_str_equal(level, "debug");
    global_options.hide_warnings = global_options.quiet || g_str_equal(level, "error");
    return TRUE;
}

/* --log-level beats the other two, in whichever order they come. */
static gboolean take_level(const char *option, const char *value, G_GNUC_UNUSED gpointer data,
                           GError **error)
{
    static gboolean named;
    level_given = TRUE;
    if (value == NULL)
        return named || set_level(g_str_equal(option, "--quiet") ? "silent" : "debug", error);
    named = TRUE;
    return set_level(value, error);
}

const GOptionEntry global_entries[] = {
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &global_options.config_path,
     "The config file (default: agent-qa.config.yaml, here or above)", "PATH"},
    {"verbose", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, take_level, "Show every step"},
    {"quiet", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, take_level,
     "Show only failures and totals"},
    {"log-level", 0, 0, G_OPTION_ARG_CALLBACK, take_level, "silent, error, warn, info or debug",
     "LEVEL"},
    {NULL},
};

void global_options_default_level(const char *level)
{
    if (!level_given && level != NULL)
        set_level(level, NULL);
}

GPtrArray *command_option_tables(const Command *command)
{
    const GOptionEntry *const all[] = {command->options, command->more_options,
                                       command->takes_coordinator ? connection_options : NULL,
                                       global_entries};
    GPtrArray *tables = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i] != NULL)
            g_ptr_array_add(tables, (gpointer)all[i]);
    return tables;
}

gboolean takes_no_arguments(char **arguments, GError **error)
{
    return *arguments == NULL ||
           fail(error, QA_ERROR_INVALID, "\"%s\" is not expected here. See `%s --help`", *arguments,
                g_get_prgname());
}
