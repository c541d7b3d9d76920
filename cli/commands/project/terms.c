/* terms list, accept and forget. */
#include "cli/workspace/files/terms.h"

#include "agent/screens.h"
#include "cli/commands/project/project.h"
#include "cli/report/terminal.h"

static gboolean as_json;
static char *page, *target;

static const GOptionEntry which_entries[] = {
    {"page", 0, 0, G_OPTION_ARG_STRING, &page, "Only on this kind of page, as listed", "PATH"},
    {"target", 0, 0, G_OPTION_ARG_STRING, &target, "Only of this target", "NAME"},
    {NULL},
};

static void print_term(const PbTerm *term)
{
    g_autofree char *element = agent_describe_element(term->element);
    say(STYLE_BOLD, "the %s", term->words);
    say(term_is_in_use(term) ? STYLE_GREEN : STYLE_YELLOW, "  %s\n",
        term->accepted         ? "accepted"
        : term_is_in_use(term) ? "confirmed"
                               : "candidate");
    say(STYLE_PLAIN, "  %s%s%s, on %s%s%s\n", element,
        *term->element->markup != '\0' ? " marked " : "", term->element->markup,
        *term->page != '\0' ? term->page : "any page", *term->target != '\0' ? " of " : "",
        term->target);
    say(term->contradictions > 0 ? STYLE_YELLOW : STYLE_DIM,
        "  From a %s%s%s. Runs: %u confirmed it, %u contradicted it.\n", term->origin,
        *term->source != '\0' ? ", in " : "", term->source, term->confirmations,
        term->contradictions);
}

static int list(char **arguments, GError **error)
{
    g_autoptr(Workspace) workspace = takes_no_arguments(arguments, error)
                                         ? workspace_open(global_options.config_path, error)
                                         : NULL;
    g_autoptr(GPtrArray) terms = workspace != NULL ? terms_list(workspace) : NULL;
    if (terms == NULL || !problems_check(workspace->problems, error))
        return EXIT_FAILED;
    g_autoptr(json_t) entries = json_array();
    for (guint i = 0; i < terms->len; i++) {
        json_t *entry = message_to_json(terms->pdata[i]);
        json_object_set_new(entry, "inUse", json_boolean(term_is_in_use(terms->pdata[i])));
        json_array_append_new(entries, entry);
        if (!as_json)
            print_term(terms->pdata[i]);
    }
    if (as_json)
        print_json(entries);
    else if (terms->len == 0)
        say(STYLE_PLAIN, "There are no terms yet. Point at what a step means in `agent-qa studio`, "
                         "or run with a model.\n");
    return EXIT_PASSED;
}

static int decide(char **arguments, gboolean accepts, GError **error)
{
    if (*arguments == NULL) {
        fail(error, QA_ERROR_INVALID, "give the term's words, such as: the file list");
        return EXIT_FAILED;
    }
    g_autofree char *joined = g_strjoinv(" ", arguments), *words = g_utf8_make_valid(joined, -1);
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    guint count = workspace != NULL ? (accepts ? terms_accept : terms_forget)(workspace, words,
                                                                              target, page, error)
                                    : 0;
    if (count > 0)
        say(STYLE_PLAIN, "%s \"%s\" on %u kind%s of page.\n", accepts ? "Accepted" : "Forgot",
            words, count, count == 1 ? "" : "s");
    return count > 0 ? EXIT_PASSED : EXIT_FAILED;
}

static int accept_term(char **arguments, GError **error)
{
    return decide(arguments, TRUE, error);
}

static int forget_term(char **arguments, GError **error)
{
    return decide(arguments, FALSE, error);
}

const Command terms_list_command = {
    .name = "terms list",
    .summary = "Show what the project's own words mean",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"}, {NULL}},
    .run = list,
};

const Command terms_accept_command = {
    .name = "terms accept",
    .arguments = "WORDS",
    .summary = "Let every test use a term that a model proposed",
    .options = which_entries,
    .run = accept_term,
};

const Command terms_forget_command = {
    .name = "terms forget",
    .arguments = "WORDS",
    .summary = "Remove a term",
    .options = which_entries,
    .run = forget_term,
};
