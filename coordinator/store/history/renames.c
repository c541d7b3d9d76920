#include "coordinator/store/history/renames.h"

#include "coordinator/store/history/history.h"
#include "coordinator/store/jobs.h"

#define SHORTEST_TELLING_WORD 4
#define MOST_WORDS 32

/* A test is taken for an earlier one if two of its file, name and steps are the same, or if it has
 * that one's line and a word of its name. Returns: (transfer full) */
static GStrv clues_of(const PbTestInfo *info, gint64 revision)
{
    g_autofree char *kind = g_strjoin("\n", info->target, info->suite_name, info->row, NULL),
                    *name = g_utf8_casefold(info->name, -1);
    GPtrArray *clues = g_ptr_array_new();
    g_ptr_array_add(clues,
                    g_strdup_printf("%s\n%s\nsteps %" G_GINT64_FORMAT, kind, info->file, revision));
    g_ptr_array_add(clues, g_strdup_printf("%s\n%s\nname %s", kind, info->file, info->name));
    g_ptr_array_add(clues,
                    g_strdup_printf("%s\n%s\n%" G_GINT64_FORMAT, kind, info->name, revision));
    g_auto(GStrv) words = g_strsplit(name, " ", MOST_WORDS);
    for (char **word = words; *word != NULL; word++)
        if (strlen(*word) >= SHORTEST_TELLING_WORD)
            g_ptr_array_add(
                clues, g_strdup_printf("%s\n%s\nline %u %s", kind, info->file, info->line, *word));
    g_ptr_array_add(clues, NULL);
    return (GStrv)g_ptr_array_free(clues, FALSE);
}

/* Returns: (transfer full): for each clue of the new tests, their jobs' indexes. */
static GHashTable *list_newcomers(Database *database, const TestRange *tests)
{
    GHashTable *jobs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT tests.info, tests.revision, job_index FROM tests JOIN histories ON key = history "
        "WHERE " IN_RANGE " AND length(recent) = 1",
        "lii", tests->run_key, tests->first, tests->end);
    while (database_next_row(database, rows)) {
        g_autoptr(PbTestInfo) info =
            database_column_message(database, rows, 0, &pb_test_info__descriptor);
        g_auto(GStrv) clues = clues_of(info, database_column_int64(rows, 1));
        for (gsize i = 0; clues[i] != NULL; i++) {
            const char *clue = clues[i];
            if (!g_hash_table_contains(jobs, clue))
                g_hash_table_insert(jobs, g_strdup(clue), g_array_new(FALSE, FALSE, sizeof(int)));
            g_array_append_vals(g_hash_table_lookup(jobs, clue),
                                &(int){database_column_int(rows, 2)}, 1);
        }
    }
    return jobs;
}

typedef struct {
    Database *database;
    const char *project;
    gint64 run_key;
    GHashTable *newcomers;
} Inquiry;

/* A history's key is all that tells of its browser and device. */
static gboolean ran_alike(const Inquiry *inquiry, const GArray *jobs, const char *key,
                          const PbTestInfo *info)
{
    for (guint i = 0; jobs != NULL && i < MIN(jobs->len, 8); i++) {
        g_autoptr(PbJob) job =
            jobs_read_spec(inquiry->database, inquiry->run_key, g_array_index(jobs, int, i));
        g_autofree char *alike = history_key(inquiry->project, job, info);
        if (g_str_equal(alike, key))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_replaced(const Inquiry *inquiry, const char *key, const PbTestInfo *info,
                            gint64 revision)
{
    g_auto(GStrv) clues = clues_of(info, revision);
    gboolean replaced = FALSE;
    for (gsize i = 0; clues[i] != NULL && !replaced; i++)
        replaced = ran_alike(inquiry, g_hash_table_lookup(inquiry->newcomers, clues[i]), key, info);
    return replaced && *info->id == '\0';
}

void renames_mark_histories(Database *database, const TestRange *tests)
{
    g_autoptr(GHashTable) newcomers = NULL;
    g_autoptr(GPtrArray) replaced = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT key, info, revision FROM histories WHERE project = ?1 AND unreliability != 0 "
        "AND replaced = 0 AND last_run < ?2 "
        "AND NOT EXISTS (SELECT 1 FROM tests INDEXED BY tests_by_history "
        "WHERE history = key AND run = ?2 AND verdict_sequence != 0)",
        "sl", tests->project, tests->run_key);
    while (database_next_row(database, rows)) {
        if (newcomers == NULL)
            newcomers = list_newcomers(database, tests);
        if (g_hash_table_size(newcomers) == 0)
            break;
        g_autoptr(PbTestInfo) info =
            database_column_message(database, rows, 1, &pb_test_info__descriptor);
        if (is_replaced(&(Inquiry){database, tests->project, tests->run_key, newcomers},
                        database_column_text(rows, 0), info, database_column_int64(rows, 2)))
            g_ptr_array_add(replaced, g_strdup(database_column_text(rows, 0)));
    }
    for (guint i = 0; i < replaced->len; i++)
        database_execute(database, "UPDATE histories SET replaced = 1 WHERE key = ?", "s",
                         replaced->pdata[i]);
}
