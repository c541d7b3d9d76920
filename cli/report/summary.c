#include "cli/report/summary.h"

#include "cli/report/terminal.h"
#include "common/clock.h"
#include "coordinator/results/run_report.h"

#define MAX_LINES_SHOWN 12
#define MAX_OUTPUT_SHOWN 2000

static Style style_of(PbOutcome outcome)
{
    if (outcome == PB_OUTCOME_PASSED)
        return STYLE_GREEN;
    return outcome_is_failure(outcome) ? STYLE_RED : STYLE_YELLOW;
}

static const char *mark_of(PbOutcome outcome)
{
    if (outcome_is_pass(outcome))
        return "✓";
    return outcome == PB_OUTCOME_SKIPPED ? "○" : outcome == PB_OUTCOME_CANCELLED ? "⊘" : "✗";
}

static const char *label_of(PbOutcome outcome)
{
    static const char *const labels[] = {
        [PB_OUTCOME_UNSPECIFIED] = "OPEN", [PB_OUTCOME_PASSED] = "PASS",
        [PB_OUTCOME_HEALED] = "HEALED",    [PB_OUTCOME_FLAKY] = "FLAKY",
        [PB_OUTCOME_FAILED] = "FAIL",      [PB_OUTCOME_TIMEOUT] = "TIMEOUT",
        [PB_OUTCOME_SKIPPED] = "SKIP",     [PB_OUTCOME_CANCELLED] = "CANCEL",
        [PB_OUTCOME_ERROR] = "ERROR",
    };
    return (gsize)outcome < G_N_ELEMENTS(labels) ? labels[outcome] : "FAIL";
}

static void print_duration(gint64 duration_ms)
{
    g_autofree char *text = duration_format(duration_ms);
    say(STYLE_DIM, " %s", text);
    say(STYLE_PLAIN, "\n");
}

static void print_clause(const PbClause *clause)
{
    if (clause->skipped)
        say(STYLE_DIM, "    ○ did not apply: %s\n", clause->text);
    else if (clause->tier > PB_TIER_BUILT_IN && *clause->reading != '\0')
        say(STYLE_DIM, "    %s: %s\n",
            clause->judged ? "judged" : enum_word(&pb_tier__descriptor, clause->tier),
            clause->reading);
    if (*clause->healed_to != '\0')
        say(STYLE_YELLOW, "    healed: %s → %s\n", clause->healed_from, clause->healed_to);
}

void print_step(const PbStepResult *step)
{
    say(style_of(step->outcome), "  %s", mark_of(step->outcome));
    say(STYLE_PLAIN, " %s", step->text);
    print_duration(step->duration_ms);
    for (gsize i = 0; i < step->n_clauses; i++)
        print_clause(step->clauses[i]);
}

void print_hook(const PbHookResult *hook)
{
    say(style_of(hook->outcome), "  %s", mark_of(hook->outcome));
    say(STYLE_DIM, " %s hook:", hook->phase);
    say(STYLE_PLAIN, " %s", hook->name);
    print_duration(hook->duration_ms);
}

static void print_hooks(const PbTry *try, const char *phase)
{
    for (gsize i = 0; i < try->n_hooks; i++)
        if (g_str_equal(try->hooks[i]->phase, phase))
            print_hook(try->hooks[i]);
}

void print_try(const PbTry *try)
{
    if (try == NULL)
        return;
    print_hooks(try, "setup");
    for (gsize i = 0; i < try->n_steps; i++)
        print_step(try->steps[i]);
    print_hooks(try, "teardown");
}

void print_suite_heading(const PbRunReport *report, guint index)
{
    const char *suite = report->tests[index]->result->info->suite_name;
    if (*suite != '\0' &&
        (index == 0 || !g_str_equal(suite, report->tests[index - 1]->result->info->suite_name)))
        say(STYLE_BOLD, "Suite: %s\n", suite);
}

void print_verdict(const PbTestResult *result)
{
    say(style_of(result->outcome), " %s ", label_of(result->outcome));
    say(STYLE_BOLD, " %s", result->info->name);
    if (result->outcome == PB_OUTCOME_SKIPPED && result->failure != NULL)
        say(STYLE_DIM, " (%s)", result->failure->message);
    if (*result->carried_from != '\0')
        say(STYLE_DIM, " (carried over from %s)", result->carried_from);
    print_duration(result->duration_ms);
}

static void print_field(const char *label, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    g_autoptr(GString) indented = g_string_new(text);
    g_string_replace(indented, "\n", "\n                ", 0);
    say(STYLE_DIM, "    %-11s ", label);
    say(STYLE_PLAIN, "%s\n", indented->str);
}

/* A page may say nothing of a request that failed, and it is often the cause. */
static void print_troubles(const PbAnalysis *analysis, const PbStepResult *step)
{
    for (gsize i = 0; i < analysis->n_earlier; i++) {
        const PbTrouble *trouble = analysis->earlier[i];
        gboolean is_own = step != NULL && trouble->step_index == (gint64)step->index;
        g_autofree char *line = trouble_line(trouble);
        print_field(is_own ? "Also:" : "Earlier:", is_own ? trouble->text : line);
    }
}

static void print_last_lines(const char *label, const char *output)
{
    g_autofree char *text = g_strchomp(g_strdup(output));
    const char *start = text + strlen(text);
    for (guint lines = 0; start > text && strlen(start) < MAX_OUTPUT_SHOWN &&
                          (start[-1] != '\n' || ++lines < MAX_LINES_SHOWN);)
        start--;
    print_field(label, start);
}

static void print_hook_output(const PbHookResult *hook)
{
    print_last_lines("Output:", hook->standard_output);
    print_last_lines("Errors:", hook->standard_error);
}

static gboolean failed_in(const PbHookResult *hook, gboolean teardown)
{
    return outcome_is_failure(hook->outcome) && g_str_equal(hook->phase, "teardown") == teardown;
}

/* They change no verdict, but may have left data behind. */
static void print_failed_teardown(const PbRunReport *report)
{
    for (gsize i = 0; i < report->n_tests; i++) {
        const PbTry *try = test_report_last_try(report->tests[i]);
        for (gsize j = 0; try != NULL && j < try->n_hooks; j++) {
            if (!failed_in(try->hooks[j], TRUE))
                continue;
            say(STYLE_YELLOW, "Teardown failed after %s:\n", report->tests[i]->result->info->name);
            print_field("Error:", try->hooks[j]->error);
            print_hook_output(try->hooks[j]);
            say(STYLE_PLAIN, "\n");
        }
    }
}

static void print_heading(const PbTestResult *result)
{
    say(STYLE_RED, "  ✗ %s", result->info->name);
    if (result_is_forgiven(result))
        say(STYLE_YELLOW, " (quarantined)");
    say(STYLE_DIM, "  %s:%u\n", result->info->file,
        result->failed_step != NULL ? result->failed_step->line : result->info->line);
}

static void print_reason(const RunView *view, guint index)
{
    const PbTestReport *test = view->report->tests[index];
    const PbStepResult *step = test->result->failed_step;
    const PbFailure *failure = test->result->failure;
    if (step != NULL) {
        g_autofree char *label = g_strdup_printf("Step %u:", step->index + 1);
        print_field(label, step->text);
    }
    for (gsize i = 0; failure != NULL && i < failure->n_within; i++) {
        g_autofree char *inner =
            g_strdup_printf("%s (%s)", failure->within[i]->value, failure->within[i]->name);
        print_field("Within:", inner);
    }
    if (failure != NULL) {
        print_field("Error:", *failure->expected != '\0' ? "" : failure->message);
        print_field("Expected:", failure->expected);
        print_field("Found:", failure->found);
        print_field("Try:", failure->hint);
        for (gsize i = 0; i < failure->n_suggestions; i++)
            print_field(i == 0 ? "Write:" : "Or:", failure->suggestions[i]);
    }
    const PbAnalysis *analysis = test->result->analysis;
    if (analysis != NULL && failure != NULL) {
        gboolean says_more = !g_str_equal(analysis->cause, failure->message);
        g_autofree char *text = g_strjoin(". ", enum_word(&pb_blame__descriptor, analysis->blame),
                                          says_more ? analysis->cause : NULL, NULL);
        print_field("Class:", text);
        print_troubles(analysis, step);
    }
    const PbTry *try = test_report_last_try(test);
    for (gsize i = 0; try != NULL && i < try->n_hooks; i++)
        if (failed_in(try->hooks[i], FALSE))
            print_hook_output(try->hooks[i]);
    g_autofree char *screenshot = run_view_screenshot_path(view, index);
    print_field("Screenshot:", screenshot);
    g_auto(GStrv) compared = run_view_comparison_paths(view, index);
    for (int i = 0; compared[i] != NULL; i++)
        print_field(i == 0 ? "Compare:" : "", compared[i]);
    g_autofree char *video = run_view_video_path(view, index);
    print_field("Video:", video);
    say(STYLE_PLAIN, "\n");
}

static gboolean has_failed(const PbTestResult *result)
{
    return result->outcome != PB_OUTCOME_UNSPECIFIED && outcome_is_failure(result->outcome);
}

void print_failures(const RunView *view)
{
    const PbRunReport *report = view->report;
    g_autoptr(GHashTable) by_reason = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < report->n_tests; i++) {
        const PbTestResult *result = report->tests[i]->result;
        if (!has_failed(result))
            continue;
        char *reason = result->failed_step == NULL && result->failure != NULL
                           ? result->failure->message
                           : NULL;
        GArray *group = reason != NULL ? g_hash_table_lookup(by_reason, reason) : NULL;
        if (group == NULL)
            g_ptr_array_add(groups, group = g_array_new(FALSE, FALSE, sizeof i));
        if (reason != NULL)
            g_hash_table_insert(by_reason, reason, group);
        g_array_append_val(group, i);
    }
    print_failed_teardown(report);
    if (groups->len > 0)
        say(STYLE_BOLD, "Failed tests:\n");
    for (guint i = 0; i < groups->len; i++) {
        const GArray *group = groups->pdata[i];
        for (guint j = 0; j < group->len; j++)
            print_heading(report->tests[g_array_index(group, guint, j)]->result);
        print_reason(view, g_array_index(group, guint, 0));
    }
}

typedef struct {
    guint by_tier[PB_TIER_MODEL + 1];
    guint judged, healed, calls;
    guint64 input, output;
} ModelUse;

static void add_model_use(ModelUse *use, const PbTry *try)
{
    for (gsize i = 0; i < try->n_steps; i++) {
        PbTier tier = PB_TIER_BUILT_IN;
        gboolean judged = FALSE;
        for (gsize j = 0; j < try->steps[i]->n_clauses; j++) {
            const PbClause *clause = try->steps[i]->clauses[j];
            tier = CLAMP(clause->tier, tier, PB_TIER_MODEL);
            judged |= clause->judged;
            use->calls += clause->model_calls;
            use->input += clause->input_tokens;
            use->output += clause->output_tokens;
        }
        use->by_tier[tier]++;
        use->judged += judged;
        use->healed += try->steps[i]->outcome == PB_OUTCOME_HEALED;
    }
}

static void print_model_use(const PbRunReport *report)
{
    ModelUse use = {0};
    for (gsize i = 0; i < report->n_tests; i++)
        for (gsize j = 0; j < report->tests[i]->n_tries; j++)
            add_model_use(&use, report->tests[i]->tries[j]);
    if (use.calls + use.by_tier[PB_TIER_CACHE] == 0)
        return;
    say(STYLE_PLAIN, "Tiers:  %u built-in, %u cache, %u model (%u judged, %u healed)\n",
        use.by_tier[PB_TIER_BUILT_IN], use.by_tier[PB_TIER_CACHE], use.by_tier[PB_TIER_MODEL],
        use.judged, use.healed);
    say(STYLE_PLAIN,
        "Model:  %u call%s, %" G_GUINT64_FORMAT " tokens in, %" G_GUINT64_FORMAT " out\n",
        use.calls, use.calls == 1 ? "" : "s", use.input, use.output);
}

static void print_videos(const RunView *view)
{
    const char *problem = NULL;
    g_autofree char *folder = NULL;
    for (guint i = 0; i < view->report->n_tests; i++) {
        const PbVideo *video = view->report->tests[i]->result->video;
        g_autofree char *path = folder == NULL ? run_view_video_path(view, i) : NULL;
        if (path != NULL)
            folder = g_path_get_dirname(path);
        if (video != NULL && *video->error != '\0')
            problem = video->error;
    }
    if (problem != NULL)
        warn("a video was not kept: %s", problem);
    if (folder != NULL)
        say(STYLE_PLAIN, "Videos: %s\n", folder);
}

static void print_violations(const PbRunReport *report)
{
    gsize count = 0, first = 0;
    for (gsize i = report->n_tests; i-- > 0;) {
        const PbTry *try = test_report_last_try(report->tests[i]);
        for (gsize j = 0; try != NULL && j < try->n_steps; j++) {
            count += try->steps[j]->n_violations;
            first = try->steps[j]->n_violations > 0 ? i : first;
        }
    }
    if (count > 0)
        say(STYLE_YELLOW,
            "Accessibility: %zu finding(s). See `agent-qa runs evidence %s --test %zu --kind a11y`\n",
            count, report->run->id, first);
}

void print_totals(const RunView *view)
{
    const PbRunReport *report = view->report;
    const PbRun *run = report->run;
    guint steps = 0, steps_passed = 0, steps_failed = 0;
    for (gsize i = 0; i < report->n_tests; i++) {
        const PbTry *try = test_report_last_try(report->tests[i]);
        steps += report->tests[i]->result->info->step_count;
        for (gsize j = 0; try != NULL && j < try->n_steps; j++) {
            steps_passed += outcome_is_pass(try->steps[j]->outcome);
            steps_failed += outcome_is_failure(try->steps[j]->outcome);
        }
    }
    print_violations(report);
    print_videos(view);
    print_model_use(report);
    say(STYLE_PLAIN, "Tests:  ");
    g_autofree char *totals = run_totals_line(run);
    int passes = (int)strcspn(totals, ",");
    say(style_of(run->outcome), "%.*s", passes, totals);
    say(STYLE_PLAIN, "%s", totals + passes);
    g_autofree char *time = duration_format(run_duration_ms(run));
    say(STYLE_PLAIN, "\nSteps:  %u passed, %u failed, %u total\nTime:   %s\nRun ID: %s\n",
        steps_passed, steps_failed, steps, time, run->id);
}
