#include "cli/client/learned_terms.h"

#include "cli/report/terminal.h"
#include "cli/workspace/files/terms.h"

typedef struct {
    Reporter reporter;
    const Workspace *workspace;
} Learner;

/* Only a pass speaks for a term, and only a last try against it. */
static void gather(const PbTestReport *test, GPtrArray *uses)
{
    const PbTry *try = test->n_tries > 0 ? test->tries[test->n_tries - 1] : NULL;
    for (gsize i = 0; try != NULL && i < try->n_steps; i++) {
        for (gsize j = 0; j < try->steps[i]->n_terms; j++) {
            const PbTermUse *given = try->steps[i]->terms[j];
            if (given->term == NULL || given->term->element == NULL ||
                (given->fit != PB_TERM_FIT_LOST && !outcome_is_pass(test->result->outcome)))
                continue;
            PbTermUse *use = message_copy(given);
            set_text(&use->term->target, test->result->info->target);
            set_text(&use->term->source, test->result->info->file);
            g_ptr_array_add(uses, use);
        }
    }
}

static gboolean finish(Reporter *reporter, const RunView *view, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func(message_free);
    for (gsize i = 0; i < view->report->n_tests; i++)
        gather(view->report->tests[i], uses);
    g_autoptr(GPtrArray) proposed = g_ptr_array_new();
    g_autoptr(GError) problem = NULL;
    if (uses->len > 0 && !terms_learn(((Learner *)reporter)->workspace, uses, proposed, &problem))
        warn("what this run showed of the project's terms was not kept: %s", problem->message);
    else if (proposed->len > 0)
        say(STYLE_DIM, "A model proposed %u new term%s. `agent-qa terms list` shows them.\n",
            proposed->len, proposed->len == 1 ? "" : "s");
    return TRUE;
}

Reporter *learned_terms_reporter_new(const Workspace *workspace)
{
    static const ReporterOps ops = {.finish = finish};
    return g_memdup2(&(Learner){{&ops}, workspace}, sizeof(Learner));
}
