/* A test's steps, with the sentences and hooks of its setup and teardown around them. */
#include "cli/plan/planner.h"

static PbCapture *plan_capture(Planner *planner, const Value *entry)
{
    static const struct {
        const char *method, *argument;
    } methods[] = {
        [PB_CAPTURE_METHOD_REGEX] = {"regex", "pattern"},
        [PB_CAPTURE_METHOD_SELECTOR] = {"selector", "selector"},
        [PB_CAPTURE_METHOD_AI] = {"ai", "description"},
    };
    PbCapture *capture = pb_capture_new();
    set_text(&capture->variable, value_text_at(entry, "variable", ""));
    for (gsize i = 1; i < G_N_ELEMENTS(methods); i++) {
        if (!g_str_equal(value_text_at(entry, "method", ""), methods[i].method))
            continue;
        capture->method = i;
        set_text(&capture->argument, value_text_at(entry, methods[i].argument, ""));
        if (*capture->argument == '\0' && !entry->flawed)
            problems_add(planner->problems, entry->place, "a capture by %s needs \"%s\". Add it",
                         methods[i].method, methods[i].argument);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) regex = capture->method == PB_CAPTURE_METHOD_REGEX
                                  ? g_regex_new(capture->argument, 0, 0, &error)
                                  : NULL;
    if (error != NULL)
        problems_add(planner->problems, value_at(entry, "pattern")->place, "%s", error->message);
    return capture;
}

/* Takes "Softly" or "Soft check:" off the front of @text. Returns: whether it was there. */
static gboolean take_softness(char **text)
{
    static GRegex *mark;
    if (mark == NULL)
        mark = g_regex_new(
            "^(softly,? |soft[ -](?=verify|assert|expect|check )|soft( check| assert)?: )",
            G_REGEX_CASELESS, 0, NULL);
    if (!g_regex_match(mark, *text, 0, NULL))
        return FALSE;
    g_autofree char *rest = g_regex_replace_literal(mark, *text, -1, 0, "", 0, NULL);
    *rest = g_ascii_toupper(*rest);
    set_text(text, rest);
    return TRUE;
}

/* In a setup or a teardown, one word is the ID of a hook. */
static gboolean is_hook_id(const Value *item)
{
    return item->kind == VALUE_TEXT && strpbrk(item->text, " \n{") == NULL;
}

static char *text_of_step(Planner *planner, const Value *item, PbPhase phase)
{
    const char *hook = phase != PB_PHASE_UNSPECIFIED && is_hook_id(item)
                           ? item->text
                           : value_text_at(item, "hook", NULL);
    const char *text = value_text_at(item, "step", item->text);
    if (phase != PB_PHASE_UNSPECIFIED && item->kind == VALUE_MAP && !item->flawed &&
        (hook == NULL) == (text == NULL))
        problems_add(planner->problems, item->place, "write either \"step\" or \"hook\" here");
    return hook != NULL ? g_strdup_printf("{{runHook:\"%s\"}}", hook)
                        : g_strstrip(g_strdup(text != NULL ? text : ""));
}

static PbStep *plan_step(Planner *planner, PlannedJob *planned, const Value *item, PbPhase phase)
{
    PbStep *step = pb_step_new();
    g_autofree char *text = text_of_step(planner, item, phase);
    set_text(&step->text, text);
    step->phase = phase;
    step->soft = value_as_bool(value_at(item, "soft"), take_softness(&step->text));
    step->line = item->place.line;
    step->timeout_ms = value_as_duration_ms(value_at(item, "timeout"), 0);
    step->retries = value_as_integer(value_at(item, "retries"), 0);
    step->max_attempts = value_as_integer(value_at(item, "maxAttempts"), 0);
    step->screenshot = value_as_bool(value_at(item, "screenshot"), FALSE);
    if (value_at(item, "capture") != NULL)
        step->capture = plan_capture(planner, value_at(item, "capture"));
    const Value *arguments = value_at(item, "with");
    if (arguments != NULL && strstr(text, "{{runHook:") == NULL)
        problems_add(planner->problems, arguments->place,
                     "\"with\" is for a hook, and this step runs none");
    for (guint i = 0; i < value_count(arguments); i++)
        APPEND(step, hook_arguments,
               pair_new(value_key(arguments, i),
                        plan_need_for_scalar(planner, planned, arguments, i)));
    planned->needs_browser |= step->capture != NULL;
    plan_need_for_step(planner, planned, step->text, item->place);
    return step;
}

/* Of a setup, the IDs before its first step; of a teardown, those after its last. They need no
 * test under way. Sets the range of the other items. */
static void split(const Value *list, gboolean is_setup, guint *from, guint *to)
{
    *from = 0;
    *to = value_count(list);
    while (*from < *to && is_hook_id(value_item(list, is_setup ? *from : *to - 1)))
        *(is_setup ? from : to) += is_setup ? 1 : -1;
}

static gboolean has_steps(const Value *list)
{
    guint from = 0, to = 0;
    split(list, TRUE, &from, &to);
    return from < to;
}

char **plan_plain_hooks(Planner *planner, PlannedJob *planned, const Value *list, gboolean is_setup,
                        gsize *count)
{
    guint from = 0, to = 0;
    split(list, is_setup, &from, &to);
    *count = value_count(list) - (to - from);
    char **ids = g_new(char *, *count);
    for (guint i = 0; i < *count; i++) {
        const Value *id = value_item(list, is_setup ? i : to + i);
        ids[i] = g_strdup(id->text);
        if (keys_format_allows(&hook_id_format, id->text))
            plan_need_hook(planner, planned, id->text, id->place);
        else
            problems_add(planner->problems, id->place,
                         "this must be a sentence, or a hook's ID: %s", hook_id_format.words);
    }
    return ids;
}

static void add_steps(Planner *planner, PlannedJob *planned, PbTest *test, const Value *list,
                      PbPhase phase, gboolean with_plain_hooks)
{
    guint from = 0, to = value_count(list);
    if (!with_plain_hooks)
        split(list, phase < PB_PHASE_TEARDOWN, &from, &to);
    for (guint i = from; i < to && test->n_steps <= MAX_STEPS; i++)
        APPEND(test, steps, plan_step(planner, planned, value_item(list, i), phase));
}

static gboolean is_first_to_run(const PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (*job->tests[i]->skip_reason == '\0')
            return FALSE;
    return TRUE;
}

void plan_steps(Planner *planner, PlannedJob *planned, PbTest *test, const Value *document,
                const Value *suite)
{
    const Value *setup = value_at(document, "setup"), *teardown = value_at(document, "teardown");
    const Value *steps = value_at(document, "steps");
    const Value *before = is_first_to_run(planned->job) ? value_at(suite, "setup") : NULL,
                *after = value_at(suite, "teardown");
    /* Between the suite's steps and the test's, even a plain hook is a step. */
    if (!has_steps(before))
        test->setup = plan_plain_hooks(planner, planned, setup, TRUE, &test->n_setup);
    if (!has_steps(after))
        test->teardown = plan_plain_hooks(planner, planned, teardown, FALSE, &test->n_teardown);
    add_steps(planner, planned, test, before, PB_PHASE_SUITE_SETUP, FALSE);
    add_steps(planner, planned, test, setup, PB_PHASE_SETUP, has_steps(before));
    add_steps(planner, planned, test, steps, PB_PHASE_UNSPECIFIED, TRUE);
    add_steps(planner, planned, test, teardown, PB_PHASE_TEARDOWN, has_steps(after));
    test->info->step_count = test->n_steps;
    add_steps(planner, planned, test, after, PB_PHASE_SUITE_TEARDOWN, FALSE);
    if (test->n_steps > MAX_STEPS)
        problems_add(planner->problems, steps != NULL ? steps->place : document->place,
                     "a test has 1 to 2,000 steps, not %u",
                     MAX(value_count(steps), (guint)test->n_steps));
}
