#include "agent/runner/step/faults.h"

#include "agent/driver/page_script.h"
#include "agent/runner/act/page.h"
#include "agent/runner/evidence/screenshots.h"
#include "agent/runner/step/executor.h"

static const PbFault *fault_of(const RunningStep *step)
{
    return step->test->spec != NULL ? step->test->spec->fault : NULL;
}

static gboolean is_due(const RunningStep *step, PbFaultKind kind, PbFaultKind or_kind)
{
    const PbFault *fault = fault_of(step);
    return fault->step == step->result->index && (fault->kind == kind || fault->kind == or_kind);
}

static void keep_screen(RunningStep *step, char **digest)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(PbScreen) screen = step->test->session->driver != NULL
                                     ? test_look(step->test, step_settle_by(step), &ignored)
                                     : NULL;
    g_autofree char *saved = screen != NULL ? job_save_screen(step->job, screen) : NULL;
    set_text(digest, saved);
}

/* Not through step_act(): it is no action of the test's. */
static gboolean answer_for_server(const RunningStep *step, const PbFault *fault)
{
    PbAction route = PB_ACTION__INIT;
    route.verb = PB_VERB_ROUTE;
    route.text = fault->url;
    route.number = fault->status;
    route.arguments = (char **)&fault->body;
    route.n_arguments = 1;
    route.pairs = fault->pairs;
    route.n_pairs = fault->n_pairs;
    g_autoptr(GError) ignored = NULL;
    Driver *driver = step->test->session->driver;
    return driver != NULL &&
           driver->ops->command(driver, &route, NULL, step->limits.deadline_us, &ignored);
}

void fault_before_step(RunningStep *step)
{
    if (fault_of(step) == NULL)
        return;
    if (step->result->index == 0)
        keep_screen(step, &step->result->screen_before);
    if (is_due(step, PB_FAULT_KIND_LOST, PB_FAULT_KIND_REFUSED))
        step->result->faulted = answer_for_server(step, fault_of(step));
}

static gboolean check_again(RunningStep *step, const char *claim)
{
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    test_drop_look(step->test);
    message_free(executor_run(step, claim, phrases));
    return step->result->failure == NULL;
}

static gboolean spoil(RunningStep *step, const PbBox *box, gboolean empties)
{
    g_autofree char *call =
        page_script_expression("spoilText", json_pack("[o b]", message_to_json(box), empties));
    g_autoptr(GError) ignored = NULL;
    g_autofree char *answer = step_run_script(step, call, &ignored);
    g_autoptr(json_t) json = answer != NULL ? page_script_answer(answer, &ignored) : NULL;
    return json_is_true(json_at(json, "spoiled"));
}

/* The clause must first pass by itself, or its failure would say nothing. */
static void spoil_witness(RunningStep *step, const PbFault *fault)
{
    PbStepResult *result = step->result;
    if (fault->clause >= result->n_clauses)
        return;
    const char *claim = result->clauses[fault->clause]->text;
    if (!check_again(step, claim)) {
        g_clear_pointer(&result->failure, message_free);
        return;
    }
    const PbBox *box = result->clauses[result->n_clauses - 1]->box;
    result->faulted = box != NULL && spoil(step, box, fault->kind == PB_FAULT_KIND_EMPTIED);
    if (result->faulted)
        check_again(step, claim);
}

void fault_after_step(RunningStep *step)
{
    if (fault_of(step) == NULL || step->result->failure != NULL)
        return;
    if (is_due(step, PB_FAULT_KIND_CHANGED, PB_FAULT_KIND_EMPTIED))
        spoil_witness(step, fault_of(step));
    if (step->result->failure == NULL)
        keep_screen(step, &step->result->screen);
}
