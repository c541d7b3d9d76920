/* Each shell's script only asks the binary, so what it offers is never out of date. */
#include <stdio.h>

#include "cli/command_line.h"
#include "cli/commands/project/project.h"

static const char *const scripts[][2] = {
    {"bash", "_agent_qa() {\n"
             "    mapfile -t COMPREPLY < <(agent-qa completion -- words \\\n"
             "        \"${COMP_WORDS[@]:1:COMP_CWORD}\" | cut -f1)\n"
             "}\n"
             "complete -o default -F _agent_qa agent-qa\n"},
    {"zsh", "#compdef agent-qa\n"
            "_agent_qa() {\n"
            "    local -a found\n"
            "    found=(${(f)\"$(agent-qa completion -- words \"${(@)words[2,CURRENT]}\")\"})\n"
            "    found=(${found/$'\\t'/:})\n"
            "    if (( $#found )); then _describe agent-qa found; else _files; fi\n"
            "}\n"
            /* Sourced, or loaded from $fpath by the first Tab. */
            "if [[ $funcstack[1] == _agent_qa ]]; then _agent_qa\n"
            "else compdef _agent_qa agent-qa; fi\n"},
    {"fish", "function __agent_qa\n"
             "    set -l current (commandline -ct)\n"
             "    agent-qa completion -- words (commandline -opc)[2..] \"$current\"\n"
             "    or __fish_complete_path \"$current\"\n"
             "end\n"
             "complete -c agent-qa -f -a '(__agent_qa)'\n"},
};

typedef struct {
    const char *typed;
    GHashTable *offered;
} Offers;

static void offer(Offers *offers, const char *word, const char *about)
{
    if (g_str_has_prefix(word, offers->typed) && g_hash_table_add(offers->offered, g_strdup(word)))
        printf("%s\t%s\n", word, about);
}

static void offer_options(Offers *offers, const GOptionEntry *entry)
{
    for (; entry->long_name != NULL; entry++) {
        g_autofree char *option = g_strconcat("--", entry->long_name, NULL);
        if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
            offer(offers, option, entry->description);
    }
    offer(offers, "--help", "Describe it");
}

/* The first words of commands, or the second words in @group. */
static void offer_commands(Offers *offers, const char *group)
{
    for (const Command *const *command = all_commands; *command != NULL; command++) {
        g_auto(GStrv) words = g_strsplit((*command)->name, " ", 2);
        if (group == NULL)
            offer(offers, words[0], (*command)->summary);
        else if (words[1] != NULL && g_str_equal(words[0], group))
            offer(offers, words[1], (*command)->summary);
    }
}

static void offer_for_command(Offers *offers, const Command *command)
{
    g_autoptr(GPtrArray) tables = command_option_tables(command);
    for (guint i = 0; *offers->typed == '-' && i < tables->len; i++)
        offer_options(offers, tables->pdata[i]);
    g_auto(GStrv) choices =
        g_strsplit(command->arguments != NULL ? command->arguments : "", "|", -1);
    for (char **choice = choices; g_strv_length(choices) > 1 && *choice != NULL; choice++)
        offer(offers, *choice, command->summary);
}

/* The last of @words is being typed. Returns: FALSE if the shell should offer files. */
static gboolean complete(char **words)
{
    guint count = g_strv_length(words), length = 0;
    if (count == 0)
        return FALSE;
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Offers offers = {words[count - 1], offered};
    g_auto(GStrv) whole = g_strdupv(words);
    g_clear_pointer(&whole[count - 1], g_free);

    char **rest = whole;
    for (; *rest != NULL && **rest == '-'; rest++)
        if ((g_str_equal(*rest, "--config") || g_str_equal(*rest, "--log-level")) &&
            *++rest == NULL)
            return FALSE;
    const Command *command = *rest != NULL ? command_find(rest, &length, NULL) : NULL;
    if (command != NULL)
        offer_for_command(&offers, command);
    else if (*offers.typed == '-')
        offer_options(&offers, global_entries);
    else if (*rest == NULL || rest[1] == NULL)
        offer_commands(&offers, *rest);
    return g_hash_table_size(offered) > 0;
}

static int print_script(char **arguments, GError **error)
{
    /* GLib keeps the "--" when words with dashes follow it. */
    arguments += g_strcmp0(*arguments, "--") == 0;
    if (g_strcmp0(*arguments, "words") == 0)
        return complete(arguments + 1) ? EXIT_PASSED : EXIT_FAILED;
    for (gsize i = 0; g_strv_length(arguments) == 1 && i < G_N_ELEMENTS(scripts); i++) {
        if (g_str_equal(*arguments, scripts[i][0])) {
            fputs(scripts[i][1], stdout);
            return EXIT_PASSED;
        }
    }
    fail(error, QA_ERROR_INVALID, "name a shell: bash, zsh or fish");
    return EXIT_FAILED;
}

const Command completion_command = {
    .name = "completion",
    .arguments = "bash|zsh|fish",
    .summary = "Print a shell's completion script",
    .details = "Add one of these to the shell's start-up file:\n\n"
               "  source <(agent-qa completion bash)\n"
               "  source <(agent-qa completion zsh)\n"
               "  agent-qa completion fish | source",
    .run = print_script,
};
