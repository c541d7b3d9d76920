#include "coordinator/store/history/history_lists.h"

#include "common/error.h"
#include "common/search.h"
#include "coordinator/store/queries.h"

PbHistory *history_find(Database *database, const char *project, const char *key, GError **error)
{
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT info, last_ms, duration_ms, recent, recoveries, replaced "
                       "FROM histories WHERE key = ? AND ? IN ('', project)",
                       "ss", key, project);
    if (!database_next_row(database, rows)) {
        fail(error, QA_ERROR_NOT_FOUND, "that test has no verdict in a run that counts");
        return NULL;
    }
    PbHistory *history = pb_history_new();
    set_text(&history->key, key);
    history->info = database_column_message(database, rows, 0, &pb_test_info__descriptor);
    history->last_ms = database_column_int64(rows, 1);
    history->duration_ms = database_column_int64(rows, 2);
    for (const char *digit = database_column_text(rows, 3); *digit != '\0'; digit++)
        APPEND(history, recent, *digit - '0');
    history->recoveries = database_column_int(rows, 4);
    history->replaced = database_column_int(rows, 5);
    history->flaky = history->recoveries > 0 && !history->replaced;
    return history;
}

void histories_mark_quarantined(PbHistory *const *histories, gsize count, QuarantineMarker mark)
{
    g_autoptr(GPtrArray) infos = g_ptr_array_new();
    for (gsize i = 0; i < count; i++)
        if (histories[i] != NULL)
            g_ptr_array_add(infos, histories[i]->info);
    if (mark != NULL && infos->len > 0)
        mark(infos);
}

typedef struct {
    const char *key, *name;
    gint64 rank;
} Candidate;

static int compare_candidates(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;
    int by_name = a->rank == b->rank ? strcmp(a->name, b->name) : 0;
    return a->rank != b->rank ? (a->rank < b->rank ? 1 : -1)
           : by_name != 0     ? by_name
                              : strcmp(a->key, b->key);
}

static const char *const states[] = {"", "flaky", "failing", "quarantined", NULL};
static const char *const orders[] = {"", "failing", "slowest", NULL};
#define QUARANTINED 3

static int position_in(const char *const *words, const char *word)
{
    for (int i = 0; words[i] != NULL; i++)
        if (g_str_equal(words[i], word))
            return i;
    return -1;
}

static void keep_quarantined(GArray *candidates, const GPtrArray *infos, QuarantineMarker mark)
{
    if (mark != NULL)
        mark(infos);
    guint kept = 0;
    for (guint i = 0; i < infos->len; i++)
        if (((PbTestInfo *)infos->pdata[i])->quarantined)
            g_array_index(candidates, Candidate, kept++) = g_array_index(candidates, Candidate, i);
    g_array_set_size(candidates, kept);
}

/* SQL cannot ignore the case of every script, so names are matched here. */
static GArray *find_candidates(Database *database, const char *project,
                               const PbListHistoriesRequest *request, QuarantineMarker mark,
                               GStringChunk *texts)
{
    int state = position_in(states, request->state);
    g_autoptr(Search) search = search_new(request->search);
    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func(message_free);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT key, name, CASE WHEN replaced != 0 THEN -1 WHEN ?3 = 2 THEN duration_ms "
        "WHEN ?3 = 1 THEN failures * 10000000 + unreliability ELSE unreliability * 100 + failures END, "
        "CASE WHEN ?2 = 3 THEN info END FROM histories WHERE ?1 IN ('', project) AND (?2 = 0 OR "
        "replaced = 0 AND CASE ?2 WHEN 1 THEN recoveries WHEN 2 THEN failing "
        "ELSE quarantined + ?4 END != 0)",
        "siii", project, state, position_in(orders, request->order), mark != NULL);
    while (database_next_row(database, rows)) {
        if (!search_finds(search, database_column_text(rows, 1)))
            continue;
        Candidate candidate = {g_string_chunk_insert(texts, database_column_text(rows, 0)),
                               g_string_chunk_insert(texts, database_column_text(rows, 1)),
                               database_column_int64(rows, 2)};
        g_array_append_val(candidates, candidate);
        if (state == QUARANTINED)
            g_ptr_array_add(infos,
                            database_column_message(database, rows, 3, &pb_test_info__descriptor));
    }
    if (state == QUARANTINED)
        keep_quarantined(candidates, infos, mark);
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

PbHistoryList *history_list(Database *database, const char *project,
                            const PbListHistoriesRequest *request, QuarantineMarker mark,
                            GError **error)
{
    if (position_in(states, request->state) < 0 || position_in(orders, request->order) < 0) {
        fail(error, QA_ERROR_INVALID,
             "a state is flaky, failing or quarantined, and an order is failing or slowest");
        return NULL;
    }
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GArray) found = find_candidates(database, project, request, mark, texts);
    g_autoptr(PbHistoryList) list = pb_history_list_new();
    list->total = found->len;
    guint limit = request->limit > 0 ? MIN(request->limit, 1000) : 50;
    for (guint i = request->offset; i < found->len && list->n_histories < limit; i++) {
        PbHistory *history =
            history_find(database, "", g_array_index(found, Candidate, i).key, NULL);
        if (history != NULL)
            APPEND(list, histories, history);
    }
    histories_mark_quarantined(list->histories, list->n_histories, mark);
    return database_check(database, error) ? g_steal_pointer(&list) : NULL;
}

PbLastPass *history_find_last_pass(Database *database, gint64 run_key, guint test_index)
{
    PbLastPass *last = pb_last_pass_new();
    /* A test that has not passed in its last thousand runs has no pass worth comparing with. */
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT run, test_index, summary FROM (SELECT run, test_index, outcome, carried FROM tests "
        "INDEXED BY tests_by_history WHERE history = (SELECT history FROM tests AS own WHERE "
        "own.run = ?1 AND own.test_index = ?2) AND verdict_sequence != 0 AND run <= ?1 "
        "ORDER BY run DESC, test_index DESC LIMIT 1000) AS latest JOIN runs ON key = run "
        "WHERE latest.outcome BETWEEN 1 AND 3 AND carried = 0 "
        "ORDER BY run DESC, test_index = ?2 DESC, test_index DESC LIMIT 1",
        "li", run_key, test_index);
    if (!database_next_row(database, rows))
        return last;
    last->test_index = database_column_int(rows, 1);
    last->run = database_column_message(database, rows, 2, &pb_run__descriptor);
    g_autoptr(PbTestReport) test =
        query_test(database, database_column_int64(rows, 0), last->test_index);
    if (test->n_tries > 0)
        last->passed = test->tries[--test->n_tries];
    return last;
}
