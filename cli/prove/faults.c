#include "cli/prove/faults.h"

#include "common/net/origin.h"

#define ASIDE_NAMES \
    "(?i)(^|[^a-z])(analytics?|telemetry|beacon|collect|track(ing)?|metrics|heartbeat|pixel|" \
    "keep-?alive|ping|search|query|lookup|autocomplete|suggest|preview|validate)($|[^a-z])"
#define GRAPHQL_READ "\"query\"\\s*:\\s*\"\\s*(query\\b|\\{)"
#define WHOLES "^(table|grid|list|tree|region|section)\\b"
/* The label of one of these is no data. */
#define CONTROLS \
    "^(button|checkbox|radio|switch|tab|menu|menuitem|dialog|alertdialog|form|icon|img|image)\\b"
#define SHORTEST_TELLING_VALUE 3
/* Put before the number of a record that was never made. */
#define NO_SUCH_RECORD "99999"

static Trial *add_trial(Subject *subject, PbFaultKind kind, guint step, guint clause, char *what)
{
    Trial *trial = g_new0(Trial, 1);
    trial->fault = pb_fault_new();
    trial->fault->kind = kind;
    trial->fault->step = step;
    trial->fault->clause = clause;
    trial->what = what;
    g_ptr_array_add(subject->trials, trial);
    return trial;
}

/* Another run has other IDs and tokens. */
static char *glob_of(const char *url)
{
    const char *path = url_after_host(url);
    g_auto(GStrv) between = g_regex_split_simple("[^/?&=]*\\d[^/?&=]*", path, 0, 0);
    g_autofree char *joined = g_strjoinv("*", between);
    return g_strdup_printf("%.*s%s", (int)(path - url), url, joined);
}

typedef struct {
    const PbNetworkEntry *entry;
    const PbNetworkEntry *next; /* Where it was redirected to. May be NULL. */
    const json_t *traced;       /* May be NULL. */
    guint step;
} Write;

/* The sound run's record must not stand in for the one that was lost. */
static char *lead_to_no_record(const Subject *subject, const Write *write)
{
    const PbScreen *before = subject_screen_before(subject, subject->sound, write->step);
    g_autofree char *known = g_strconcat(url_after_host(write->entry->url), "/",
                                         before != NULL ? url_after_host(before->url) : "", NULL);
    g_auto(GStrv) known_parts = g_strsplit_set(known, "/?&=#", -1);
    const char *path = url_after_host(write->next->url);
    GString *url = g_string_new_len(write->next->url, path - write->next->url);
    for (const char *at = path; *at != '\0';) {
        g_autofree char *part = g_strndup(at, MAX(strcspn(at, "/?&=#"), 1));
        /* In a query, a number may as well choose a message. */
        gboolean is_id = (at[-1] == '/' || (at - path >= 3 && g_str_has_prefix(at - 3, "id="))) &&
                         strpbrk(part, "0123456789") != NULL &&
                         !g_regex_match_simple("^v\\d+$", part, 0, 0);
        if (is_id && !g_strv_contains((const char *const *)known_parts, part))
            g_string_append(url, NO_SUCH_RECORD);
        g_string_append(url, part);
        at += strlen(part);
    }
    return g_string_free(url, FALSE);
}

/* What a server that stored nothing would say: a script gets the answer of the sound run, and a
 * form is sent on to a page that the server really draws. */
static void feign_success(const Subject *subject, const Write *write, PbFault *fault)
{
    if (write->next != NULL || g_str_equal(write->entry->kind, "document")) {
        g_autofree char *location =
            write->next != NULL ? lead_to_no_record(subject, write) : g_strdup(write->entry->url);
        fault->status = 303;
        APPEND(fault, pairs, pair_new("location", location));
        return;
    }
    const json_t *body = json_at(write->traced, "responseBody");
    fault->status = write->entry->status;
    if (fault->status != 204)
        set_text(&fault->body, write->traced == NULL || json_flag_at(body, "cut")
                                   ? "{}"
                                   : json_text_at(body, "text"));
}

static gboolean carries_typing(const Subject *subject, const Write *write)
{
    g_autofree char *spaced =
        g_strdelimit(g_strdup(json_text_at(write->traced, "requestBody.text")), "+", ' ');
    g_autofree char *decoded = g_uri_unescape_string(spaced, NULL);
    for (guint i = subject->first; i <= write->step; i++) {
        const PbStepResult *step = subject_step(subject, i);
        for (gsize j = 0; j < step->n_clauses; j++) {
            for (gsize k = 0; k < step->clauses[j]->n_actions; k++) {
                const PbAction *action = step->clauses[j]->actions[k];
                if (action->verb == PB_VERB_FILL &&
                    strlen(action->text) >= SHORTEST_TELLING_VALUE &&
                    strstr(decoded != NULL ? decoded : spaced, action->text) != NULL)
                    return TRUE;
            }
        }
    }
    return FALSE;
}

static Trial *add_request_trial(Subject *subject, const Write *write, PbFaultKind kind)
{
    const PbNetworkEntry *entry = write->entry;
    const PbScreen *page = subject_screen_before(subject, subject->sound, write->step);
    g_autofree char *own = origin_of(page != NULL ? page->url : ""),
                    *origin = origin_of(entry->url);
    gboolean is_foreign = g_strcmp0(own, origin) != 0;
    const char *path = url_after_host(entry->url);
    g_autofree char *name = g_strdup_printf("%s%.*s", is_foreign && origin != NULL ? origin : "",
                                            (int)strcspn(path, "?#"), path);
    Trial *trial =
        add_trial(subject, kind, write->step, 0,
                  g_strdup_printf("%s %s %s", entry->method, name,
                                  kind == PB_FAULT_KIND_LOST ? "is lost" : "answers 500"));
    gboolean is_post = g_str_equal(entry->method, "POST");
    trial->is_foreign = is_foreign;
    trial->is_aside =
        is_post &&
        (g_str_equal(entry->kind, "ping") || g_regex_match_simple(ASIDE_NAMES, name, 0, 0) ||
         g_regex_match_simple(GRAPHQL_READ, json_text_at(write->traced, "requestBody.text"), 0, 0));
    trial->is_surely_write =
        !is_post || g_str_equal(entry->kind, "document") || carries_typing(subject, write);
    g_autofree char *glob = glob_of(entry->url);
    set_text(&trial->fault->url, glob);
    APPEND(trial->fault, pairs, pair_new("method", entry->method));
    APPEND(trial->fault, pairs, pair_new("once", ""));
    trial->fault->status = 500;
    if (kind == PB_FAULT_KIND_LOST)
        feign_success(subject, write, trial->fault);
    return trial;
}

/* No fault can be put in while the browser's own dialog blocks the page. */
static gboolean starts_in_dialog(const Subject *subject, guint step)
{
    const PbScreen *before = subject_screen_before(subject, subject->sound, step);
    return before != NULL && before->dialog != NULL;
}

/* Returns: the step with the action that led to a request, or -1 if it is none of the test's own.
 */
static int find_cause(const Subject *subject, int step)
{
    if (step >= (int)subject->end)
        return -1;
    while (step >= (int)subject->first && !step_has(subject_step(subject, step), clause_is_deed))
        step--;
    while (step > (int)subject->first && starts_in_dialog(subject, step))
        step--;
    return step >= (int)subject->first ? step : -1;
}

static GArray *find_writes(const Subject *subject, const json_t *trace)
{
    GArray *writes = g_array_new(FALSE, FALSE, sizeof(Write));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PbTry *try = go_try(subject->sound, subject->member);
    for (gsize i = 0; i < try->n_logs; i++) {
        const PbLogs *logs = try->logs[i];
        int step = find_cause(subject, logs->step_index);
        for (gsize j = 0; step >= 0 && j < logs->n_network; j++) {
            const PbNetworkEntry *entry = logs->network[j];
            g_autofree char *glob = glob_of(entry->url);
            if (!request_writes(entry) ||
                !g_hash_table_add(seen, g_strdup_printf("%d %s %s", step, entry->method, glob)))
                continue;
            g_autofree char *path = g_strdup_printf("requests.%u", entry->traced_as);
            Write write = {entry, .traced = json_at(trace, path), .step = step};
            for (gsize k = j + 1; entry->status >= 300 && write.next == NULL && k < logs->n_network;
                 k++)
                write.next =
                    g_str_equal(logs->network[k]->kind, entry->kind) ? logs->network[k] : NULL;
            g_array_append_val(writes, write);
        }
    }
    return writes;
}

/* Returns: how many there are. */
static guint plan_writes(Subject *subject)
{
    g_autoptr(json_t) trace =
        rounds_trace(subject->rounds, go_try(subject->sound, subject->member));
    g_autoptr(GArray) writes = find_writes(subject, trace);
    for (guint i = 0; i < writes->len; i++)
        add_request_trial(subject, &g_array_index(writes, Write, i), PB_FAULT_KIND_LOST);
    for (guint i = 0; i < writes->len; i++) {
        Trial *lost = subject->trials->pdata[i];
        /* It reaches the server no more than the lost one, and is the louder of the two. */
        if (subject->is_brief && lost->is_surely_write)
            continue;
        Trial *refused =
            add_request_trial(subject, &g_array_index(writes, Write, i), PB_FAULT_KIND_REFUSED);
        lost->twin = refused;
        refused->twin = lost;
    }
    return writes->len;
}

static void plan_clauses(Subject *subject, guint index)
{
    const PbStepResult *step = subject_step(subject, index);
    gsize after_deeds = 0;
    for (gsize i = 0; i < step->n_clauses; i++) {
        if (!clause_is_deed(step->clauses[i]))
            continue;
        after_deeds = i + 1;
        add_trial(subject, PB_FAULT_KIND_SKIPPED, index, i,
                  g_strdup_printf("“%s” is skipped", step->clauses[i]->text));
    }
    for (gsize i = after_deeds; !subject->is_brief && i < step->n_clauses; i++) {
        const PbClause *clause = step->clauses[i];
        if (!clause_is_check(clause) || clause->box == NULL || *clause->target == '\0' ||
            g_regex_match_simple(CONTROLS, clause->target, 0, 0))
            continue;
        gboolean is_whole = g_regex_match_simple(WHOLES, clause->target, 0, 0);
        g_autofree char *kind = g_strndup(clause->target, strcspn(clause->target, " "));
        add_trial(subject, is_whole ? PB_FAULT_KIND_EMPTIED : PB_FAULT_KIND_CHANGED, index, i,
                  is_whole ? g_strdup_printf("the %s is emptied", kind)
                           : g_strdup_printf("the %s is changed", clause->target));
    }
}

/* Then no action need be skipped to show that a check depends on one. */
static gboolean has_check_that_was_false(const Subject *subject)
{
    for (guint i = subject->first + 1; i < subject->end; i++) {
        const PbStepResult *step = subject_step(subject, i);
        for (gsize j = 0; j < step->n_clauses; j++)
            if (clause_is_check(step->clauses[j]) &&
                subject_denied_before(subject, step->clauses[j]->text, i - 1))
                return TRUE;
    }
    return FALSE;
}

void subject_plan_trials(Subject *subject)
{
    guint write_count = plan_writes(subject);
    gboolean needs_clauses = !subject->is_brief || !has_check_that_was_false(subject);
    for (guint i = subject->first; needs_clauses && i < subject->end; i++)
        plan_clauses(subject, i);
    for (guint i = 0; i < subject->trials->len; i++) {
        Trial *trial = subject->trials->pdata[i];
        trial->go = subject_go(subject, trial->fault);
        /* Only a test with several writes can be stopped halfway through them. */
        if (trial_is_of_request(trial) && !trial->is_aside &&
            (subject->member > 0 || (i > 0 && write_count > 1)))
            trial->control = subject_go(subject, NULL);
        /* To reload a form's error page would send the form. */
        if (subject->reloads && trial->fault->kind == PB_FAULT_KIND_REFUSED &&
            pairs_find(trial->twin->fault->pairs, trial->twin->fault->n_pairs, "location") != NULL)
            test_remove_step(trial->go->job->tests[subject->member], subject->end);
    }
}
