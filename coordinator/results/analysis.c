#include "coordinator/results/analysis.h"

#include "coordinator/results/run_report.h"

#define FINGERPRINT_LENGTH 16
#define MAX_EARLIER 5
/* To take a regression for a flake hides it, so one flaky result is not enough for that. */
#define KNOWN_FLAKE_RECOVERIES 2

/* One failed try. */
typedef struct {
    const PbFailure *failure;
    const PbStepResult *step; /* NULL if it failed outside its steps. */
    const PbTry *try;         /* May be NULL. */
    gboolean passed_before;
} Case;

guint count_recoveries(const char *recent)
{
    guint recoveries = 0;
    for (; *recent != '\0'; recent++)
        recoveries += *recent - '0' == PB_OUTCOME_FLAKY;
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

static gboolean is_before_failure(const Case *failed, const PbTrouble *trouble)
{
    return failed->step != NULL && trouble->step_index <= (gint64)failed->step->index;
}

/* What the step before did often shows only in the next one's check. */
static gboolean is_near_failure(const Case *failed, const PbTrouble *trouble)
{
    return trouble->step_index + 1 >= (gint64)failed->step->index;
}

/* Returns: how surely it is the fault of the app or its services; 0 if it may well be meant. */
static int gravity_of(const PbTrouble *trouble)
{
    switch (trouble->kind) {
    case PB_TROUBLE_KIND_FAILED_REQUEST:
    case PB_TROUBLE_KIND_OUTAGE:
        return 3;
    case PB_TROUBLE_KIND_EXCEPTION:
        return 2;
    case PB_TROUBLE_KIND_UNANSWERED_REQUEST:
        /* One that no step began is the page's own long poll. */
        return trouble->step_index >= 0;
    default:
        return 0;
    }
}

/* Returns: (nullable): the first of the gravest, near the failure if there is one there. */
static const PbTrouble *find_culprit(const Case *failed)
{
    const PbTrouble *culprit = NULL;
    int best = 0;
    for (gsize i = 0; failed->try != NULL && i < failed->try->n_troubles; i++) {
        const PbTrouble *trouble = failed->try->troubles[i];
        if (!is_before_failure(failed, trouble) || gravity_of(trouble) == 0)
            continue;
        /* The steps since the start have shown that the page works all the same. */
        int rank = is_near_failure(failed, trouble) ? gravity_of(trouble) + 10
                   : trouble->step_index >= 0       ? gravity_of(trouble)
                                                    : 0;
        if (rank > best)
            culprit = trouble;
        best = MAX(best, rank);
    }
    return culprit;
}

static PbAnalysis *blame_trouble(const Case *failed, const PbTrouble *trouble)
{
    const char *advice = trouble->kind == PB_TROUBLE_KIND_OUTAGE
                             ? "Check that the service is up, then run the test again."
                         : trouble->kind == PB_TROUBLE_KIND_EXCEPTION
                             ? "Find the error's stack in the test's console."
                             : "Look for that request in the server's log.";
    PbAnalysis *analysis =
        conclude(trouble->kind == PB_TROUBLE_KIND_OUTAGE ? PB_BLAME_ENVIRONMENT : PB_BLAME_APP,
                 failed->failure->message, advice);
    if (is_near_failure(failed, trouble))
        set_textf(&analysis->cause, "%c%s%s", g_ascii_toupper(*trouble->text), trouble->text + 1,
                  trouble->kind == PB_TROUBLE_KIND_EXCEPTION ? "" : ".");
    else
        set_textf(&analysis->next_step, "Start at step %d, where %s. %s", trouble->step_index + 1,
                  trouble->text, advice);
    return analysis;
}

static gboolean is_listed(const GPtrArray *listed, const PbTrouble *trouble)
{
    for (guint i = 0; i < listed->len; i++)
        if (g_str_equal(((PbTrouble *)listed->pdata[i])->text, trouble->text))
            return TRUE;
    return FALSE;
}

/* The grave ones from the first on, and then the others from the last back. */
static void list_earlier(PbAnalysis *analysis, const Case *failed)
{
    const PbTry *try = failed->try;
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (gsize i = 0; try != NULL && i < try->n_troubles * 2 && listed->len < MAX_EARLIER; i++) {
        gboolean grave_only = i < try->n_troubles;
        PbTrouble *trouble = try->troubles[grave_only ? i : try->n_troubles * 2 - 1 - i];
        if (is_before_failure(failed, trouble) && (gravity_of(trouble) > 0) == grave_only &&
            !is_listed(listed, trouble) &&
            g_ascii_strncasecmp(analysis->cause, trouble->text, strlen(trouble->text)) != 0)
            g_ptr_array_add(listed, trouble);
    }
    for (gsize i = 0; try != NULL && i < try->n_troubles; i++)
        if (g_ptr_array_find(listed, try->troubles[i], NULL))
            APPEND(analysis, earlier, message_copy(try->troubles[i]));
}

static gboolean was_with_model(const Case *failed)
{
    const PbStepResult *step = failed->step;
    return step != NULL && step->n_clauses > 0 &&
           step->clauses[step->n_clauses - 1]->tier == PB_TIER_MODEL;
}

/* A check is also refused when its subject is missing, which a broken page explains. */
static gboolean is_unreadable(const Case *failed)
{
    return failed->failure->cause == PB_CAUSE_NOT_UNDERSTOOD && !failed->passed_before &&
           g_regex_match_simple("is not understood|fits \\d+ elements|is not a date",
                                failed->failure->message, G_REGEX_RAW, 0);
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
    const PbTrouble *culprit = find_culprit(failed);
    if (culprit != NULL && cause != PB_CAUSE_TEST && !is_unreadable(failed))
        return blame_trouble(failed, culprit);
    if (cause == PB_CAUSE_NOT_UNDERSTOOD && was_with_model(failed))
        return blame(failed, PB_BLAME_MODEL, "Reword the step so that it needs no model.");
    if (cause == PB_CAUSE_NOT_UNDERSTOOD || cause == PB_CAUSE_TEST)
        return blame(failed, PB_BLAME_TEST,
                     "Mend the step. `agent-qa explain` shows how it reads.");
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
    return past != NULL && count_recoveries(past->recent) >= KNOWN_FLAKE_RECOVERIES &&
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
    list_earlier(analysis, &failed);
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
