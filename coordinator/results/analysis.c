#include "coordinator/results/analysis.h"

#include "coordinator/results/run_report.h"

#define FINGERPRINT_LENGTH 16

/* One failed try. */
typedef struct {
    const PbFailure *failure;
    const PbStepResult *step; /* NULL if it failed outside its steps. */
    const PbTry *try;         /* May be NULL. */
    gboolean passed_before;
} Case;

guint count_recoveries(const char *recent)
{
    guint recoveries = 0, failures = 0;
    gboolean has_passed = FALSE;
    for (; *recent != '\0'; recent++) {
        PbOutcome outcome = *recent - '0';
        if (outcome_is_pass(outcome)) {
            recoveries += (outcome == PB_OUTCOME_FLAKY) + (has_passed && failures == 1);
            has_passed = TRUE;
            failures = 0;
        } else if (outcome != PB_OUTCOME_ERROR) {
            failures++;
        }
    }
    return recoveries;
}

const PbTry *find_failed_try(const PbTestReport *test)
{
    for (gsize i = test->n_tries; i-- > 0;) {
        const PbTestResult *result = test->tries[i]->result;
        if (result != NULL && result->failure != NULL &&
            (result->outcome == PB_OUTCOME_FAILED || result->outcome == PB_OUTCOME_TIMEOUT))
            return test->tries[i];
    }
    return NULL;
}

static PbAnalysis *conclude(PbBlame blame, const char *cause, const char *next_step)
{
    PbAnalysis *analysis = pb_analysis_new();
    analysis->blame = blame;
    set_text(&analysis->cause, cause);
    set_text(&analysis->next_step, next_step);
    return analysis;
}

/* The failure's own words are the best there are. */
static PbAnalysis *blame(const Case *failed, PbBlame blame, const char *next_step)
{
    const PbFailure *failure = failed->failure;
    return conclude(blame, failure->message, *failure->hint != '\0' ? failure->hint : next_step);
}

/* What the step before did often shows only in the next one's check. */
static gboolean is_near_failure(const Case *failed, const PbLogs *logs)
{
    return failed->step != NULL && logs->step_index + 1 >= (gint64)failed->step->index;
}

static PbAnalysis *blame_request(const PbNetworkEntry *entry)
{
    static const char *const kinds[] = {"document", "fetch", "xhr", NULL};
    gboolean unreachable =
        entry->status == 0 && g_regex_match_simple("CONNECTION|NAME_NOT_RESOLVED|UNREACHABLE|"
                                                   "UNKNOWN_HOST|TIMED_OUT",
                                                   entry->error, 0, 0);
    if (!g_strv_contains(kinds, entry->kind) || !(unreachable || entry->status >= 500))
        return NULL;
    g_autofree char *url = g_strndup(entry->url, strcspn(entry->url, "?#"));
    g_autofree char *cause =
        unreachable ? g_strdup_printf("%s %s failed with %s.", entry->method, url, entry->error)
                    : g_strdup_printf("%s %s answered %u.", entry->method, url, entry->status);
    if (unreachable || (entry->status >= 502 && entry->status <= 504))
        return conclude(PB_BLAME_ENVIRONMENT, cause,
                        "Check that the service is up, then run the test again.");
    return conclude(PB_BLAME_APP, cause, "Look for that request in the server's log.");
}

static PbAnalysis *blame_exception(const PbConsoleEntry *entry)
{
    if (!g_str_equal(entry->level, "error") ||
        !g_regex_match_simple("^(Uncaught|\\w*Error:)", entry->text, 0, 0))
        return NULL;
    g_autofree char *cause = g_strdup_printf(
        "The page threw %.*s", (int)MIN(strcspn(entry->text, "\n"), 300), entry->text);
    return conclude(PB_BLAME_APP, cause, "Find the error's stack in the test's console.");
}

static PbAnalysis *blame_logs(const Case *failed)
{
    PbAnalysis *request = NULL, *exception = NULL;
    for (gsize i = 0; failed->try != NULL && i < failed->try->n_logs; i++) {
        const PbLogs *logs = failed->try->logs[i];
        if (!is_near_failure(failed, logs))
            continue;
        for (gsize j = 0; request == NULL && j < logs->n_network; j++)
            request = blame_request(logs->network[j]);
        for (gsize j = 0; exception == NULL && j < logs->n_console; j++)
            exception = blame_exception(logs->console[j]);
    }
    if (request == NULL)
        return exception;
    message_free(exception);
    return request;
}

static gboolean was_with_model(const Case *failed)
{
    const PbStepResult *step = failed->step;
    return step != NULL && step->n_clauses > 0 &&
           step->clauses[step->n_clauses - 1]->tier == PB_TIER_MODEL;
}

static PbAnalysis *apply_rules(const Case *failed)
{
    PbCause cause = failed->failure->cause;
    if (failed->failure->refusal != PB_REFUSAL_UNSPECIFIED)
        return blame(failed, PB_BLAME_ENVIRONMENT,
                     "Check the remote with `agent-qa doctor`, then run the test again.");
    if (failed->failure->of_model)
        return blame(failed, PB_BLAME_MODEL, "Check the model with `agent-qa auth test`.");
    if (cause == PB_CAUSE_ENVIRONMENT)
        return blame(failed, PB_BLAME_ENVIRONMENT,
                     "The test was not judged. Check the app's address and the machine that ran "
                     "it, then run it again.");
    if (cause == PB_CAUSE_HOOK)
        return blame(failed, PB_BLAME_TEST, "Read the hook's output.");
    if (cause == PB_CAUSE_NOT_UNDERSTOOD && was_with_model(failed))
        return blame(failed, PB_BLAME_MODEL, "Reword the step so that it needs no model.");
    if (cause == PB_CAUSE_NOT_UNDERSTOOD || cause == PB_CAUSE_TEST)
        return blame(failed, PB_BLAME_TEST,
                     "Mend the step. `agent-qa explain` shows how it reads.");

    PbAnalysis *logged = blame_logs(failed);
    if (logged != NULL)
        return logged;
    if (cause == PB_CAUSE_TIMEOUT)
        return blame(failed, PB_BLAME_TIMEOUT, "Find what was slow, or raise the limit.");
    if (failed->passed_before)
        return conclude(PB_BLAME_APP, failed->failure->message,
                        "These steps have passed before, so look at what changed in the app.");
    if (cause == PB_CAUSE_CHECK)
        return blame(failed, PB_BLAME_APP,
                     "Compare the screenshot with what was expected. If the app is right, change "
                     "the step.");
    return blame(failed, PB_BLAME_TEST, "Compare the step's words with the screenshot.");
}

/* Times, ports and IDs differ between failures that have one cause. */
static void add_fingerprint(PbAnalysis *analysis)
{
    static GRegex *varying;
    if (g_once_init_enter(&varying))
        g_once_init_leave(&varying, g_regex_new("[0-9a-f-]{12,}|\\d{4,}|(?<=/)\\d+|[\\d.]+ ?m?s\\b",
                                                G_REGEX_RAW, 0, NULL));
    g_autofree char *stable =
        g_regex_replace_literal(varying, analysis->cause, -1, 0, "#", 0, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, stable, -1);
    set_textf(&analysis->fingerprint, "%.*s", FINGERPRINT_LENGTH, hash);
}

/* A second failure in a row, or a new one, is no flake even in a flaky test. */
static gboolean is_known_flake(const PbAnalysis *analysis, const Past *past)
{
    return past != NULL && count_recoveries(past->recent) >= FLAKY_RECOVERIES &&
           outcome_is_pass(past->recent[strlen(past->recent) - 1] - '0') &&
           g_str_equal(past->fingerprint, analysis->fingerprint) &&
           (analysis->blame == PB_BLAME_APP || analysis->blame == PB_BLAME_TIMEOUT);
}

PbAnalysis *analyse(const PbTestResult *verdict, const PbTestReport *test, const Past *past)
{
    gboolean retried = verdict->outcome == PB_OUTCOME_FLAKY && test != NULL;
    Case failed = {.try = retried        ? find_failed_try(test)
                          : test != NULL ? test_report_last_try(test)
                                         : NULL};
    const PbTestResult *result = retried && failed.try != NULL ? failed.try->result : verdict;
    if (!outcome_is_failure(result->outcome) || result->failure == NULL)
        return NULL;
    failed.failure = result->failure;
    failed.step = result->failed_step;
    for (const char *at = past != NULL ? past->recent : ""; *at != '\0'; at++)
        failed.passed_before |= outcome_is_pass(*at - '0');

    PbAnalysis *analysis = apply_rules(&failed);
    add_fingerprint(analysis);
    if (!retried && !is_known_flake(analysis, past))
        return analysis;
    analysis->blame = PB_BLAME_FLAKY;
    set_textf(&analysis->next_step,
              "%s Find what it races with; until then, `agent-qa quarantine add` keeps it from "
              "failing runs.",
              retried ? "It passed on a retry." : "It has failed this way and recovered before.");
    return analysis;
}
