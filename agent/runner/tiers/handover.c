#include "agent/runner/tiers/handover.h"

#include "agent/resolve/form/order.h"
#include "agent/runner/state/template.h"

static char *describe_background(const RunningStep *step, const PbModel *model)
{
    const PbTest *test = step->test->spec;
    const PbSuite *suite = step->job->spec->suite;
    GString *text = g_string_new(NULL);
    const char *const contexts[] = {suite != NULL ? suite->context : "",
                                    test != NULL ? test->context : ""};
    for (gsize i = 0; i < G_N_ELEMENTS(contexts); i++) {
        g_autofree char *context = template_preview(step->job, contexts[i]);
        if (*context != '\0')
            g_string_append_printf(text, "Background: %s\n", context);
    }
    gsize index = test != NULL ? MIN(step->result->index, test->n_steps) : 0;
    for (gsize i = model != NULL ? index - MIN(index, model->previous_steps) : 0; i < index; i++) {
        g_autofree char *earlier = template_preview(step->job, test->steps[i]->text);
        g_string_append_printf(text, "Earlier step: %s\n", earlier);
    }
    return g_string_free(text, FALSE);
}

Handover *handover_new(Execution *execution, Task task, const char *words, PbClause *record)
{
    const RunningStep *step = execution->step;
    const PbTest *test = step->test->spec;
    const PbModel *model = test != NULL ? test->model : step->job->spec->model;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    Handover *handover = g_new(Handover, 1);
    *handover = (Handover){execution,
                           model,
                           record,
                           .clause = g_strdup(words),
                           .background = describe_background(step, model),
                           .today = g_date_time_format(now, "%A %F")};
    handover->brief = (Brief){
        .task = task,
        .touch = !g_str_equal(step->job->spec->target->platform, "web"),
        .clause = handover->clause,
        .step = step->result->text,
        .background = handover->background,
        .rules = model != NULL ? model->rules : "",
        .today = handover->today,
        .done = g_ptr_array_new_with_free_func(message_free),
    };
    return handover;
}

void handover_free(Handover *handover)
{
    g_ptr_array_unref(handover->brief.done);
    g_free(handover->clause);
    g_free(handover->background);
    g_free(handover->today);
    g_free(handover->complaint);
    g_free(handover);
}

void handover_complain(Handover *handover, char *complaint)
{
    g_free(handover->complaint);
    handover->brief.complaint = handover->complaint = complaint;
}

void handover_add_done(Handover *handover, const PbOrder *order)
{
    g_ptr_array_add(handover->brief.done, message_copy(order));
}

void handover_record(Handover *handover, PbTier tier)
{
    const GPtrArray *done = handover->brief.done;
    g_autoptr(GString) reading = g_string_new(NULL);
    for (guint i = 0; i < done->len; i++) {
        g_autofree char *words = order_describe(done->pdata[i]);
        g_string_append_printf(reading, "%s%s", i > 0 ? "; " : "", words);
    }
    set_text(&handover->record->reading, reading->str);
    handover->record->tier = tier;
}
