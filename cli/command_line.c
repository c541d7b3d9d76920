#include "cli/command_line.h"

#include "common/names.h"

/* Commands of the Node version. One that all_commands also has is found there first. */
static const struct {
    const char *name, *nearest;
} lacking[] = {
    {"ask", "runs overview"},
    {"agent-jobs", "queue list"},
    {"chat", "explain"},
    {"clean-memory", "terms forget"},
    {"create-suite", "ids generate"},
    {"create-test", "ids generate"},
    {"daemon", "coordinator"},
    {"digest", "runs overview"},
    {"entities", "runs overview"},
    {"eval", "run --repeat N"},
    {"fn", "explain"},
    {"install-mobile-drivers", "doctor"},
    {"knowledge", "terms list"},
    {"plugin", "plugins list"},
    {"queue cancel", "runs cancel"},
    {"runs knowledge", "runs overview"},
    {"runs mark", "runs overview"},
    {"serve", "dashboard"},
};

static gboolean is_in_group(const Command *command, const char *group)
{
    return g_str_has_prefix(command->name, group) && command->name[strlen(group)] == ' ';
}

char *command_list(const char *group)
{
    GString *lines = g_string_new(NULL);
    for (const Command *const *command = all_commands; *command != NULL; command++)
        if (group == NULL || is_in_group(*command, group))
            g_string_append_printf(lines, "\n  %-20s %s", (*command)->name, (*command)->summary);
    return g_string_free(lines, FALSE);
}

static void explain_unknown(const char *word, const char *two_words, GError **error)
{
    g_autofree char *group = command_list(word);
    for (gsize i = 0; i < G_N_ELEMENTS(lacking); i++) {
        if (g_str_equal(lacking[i].name, two_words) ||
            (*group == '\0' && g_str_equal(lacking[i].name, word))) {
            fail(error, QA_ERROR_UNSUPPORTED,
                 "`%s` is a command of the Node version that this one does not have. "
                 "The nearest is `agent-qa %s`",
                 lacking[i].name, lacking[i].nearest);
            return;
        }
    }
    if (*group != '\0') {
        fail(error, QA_ERROR_INVALID, "`%s` needs one of these after it:%s", word, group);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const Command *const *command = all_commands; *command != NULL; command++)
        g_ptr_array_add(names, (char *)(*command)->name);
    const char *nearest = nearest_name(two_words, (const char *const *)names->pdata);
    if (nearest == NULL)
        nearest = nearest_name(word, (const char *const *)names->pdata);
    fail(error, QA_ERROR_INVALID, "unknown command \"%s\". Try `agent-qa %s`", word,
         nearest != NULL ? nearest : "--help");
}

const Command *command_find(char **words, guint *length, GError **error)
{
    g_autofree char *two_words = g_strjoin(" ", words[0], words[1], NULL);
    for (*length = words[1] != NULL ? 2 : 1; *length > 0; --*length)
        for (const Command *const *command = all_commands; *command != NULL; command++)
            if (g_str_equal((*command)->name, *length == 2 ? two_words : words[0]) &&
                (*length == 2) == (strchr((*command)->name, ' ') != NULL))
                return *command;
    explain_unknown(words[0], two_words, error);
    return NULL;
}

/* Returns: (nullable): the option that @word starts, if its argument ends with "…". */
static const GOptionEntry *find_variadic(const GPtrArray *tables, const char *word)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    for (guint i = 0; g_str_has_prefix(name, "--") && i < tables->len; i++)
        for (const GOptionEntry *entry = tables->pdata[i]; entry->long_name != NULL; entry++)
            if (g_str_equal(name + 2, entry->long_name) && entry->arg_description != NULL &&
                g_str_has_suffix(entry->arg_description, "…"))
                return entry;
    return NULL;
}

static gboolean is_pattern(const char *word)
{
    return strchr(word, '=') == NULL &&
           (strpbrk(word, "/.*") != NULL || g_file_test(word, G_FILE_TEST_IS_DIR));
}

/* Repeats such an option before each word that follows it, up to an option or a path. */
static char **spell_out(const GPtrArray *tables, char **words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, g_get_prgname());
    while (*words != NULL) {
        const GOptionEntry *entry = find_variadic(tables, *words);
        gboolean value_follows = entry != NULL && strchr(*words, '=') == NULL && words[1] != NULL;
        g_strv_builder_add(builder, *words++);
        if (value_follows)
            g_strv_builder_add(builder, *words++);
        for (; value_follows && *words != NULL && **words != '-' && !is_pattern(*words); words++) {
            g_autofree char *option = g_strconcat("--", entry->long_name, "=", *words, NULL);
            g_strv_builder_add(builder, option);
        }
    }
    return g_strv_builder_end(builder);
}

char **command_parse_options(const Command *command, char **words, GError **error)
{
    g_autofree char *program = g_strconcat("agent-qa ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_autofree char *details = g_strconcat(command->details, "\n", NULL);
    g_option_context_set_description(context, details);
    g_autoptr(GPtrArray) tables = command_option_tables(command);
    for (guint i = 0; i < tables->len; i++)
        g_option_context_add_main_entries(context, tables->pdata[i], NULL);

    g_auto(GStrv) arguments = spell_out(tables, words);
    if (g_option_context_parse_strv(context, &arguments, error))
        return g_strdupv(arguments + 1);
    g_prefix_error(error, "see `%s --help`: ", program);
    return NULL;
}
