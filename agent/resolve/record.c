#include "agent/resolve/record.h"

#include "agent/resolve/page/find.h"

#define RUNNERS_UP 3

static int by_score(gconstpointer a, gconstpointer b)
{
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

/* The other candidates of each search that the chosen element came up in. */
static void add_runners_up(PbClause *record, const Context *context, int chosen)
{
    g_autoptr(GArray) rivals = matches_new();
    GHashTableIter searches;
    g_hash_table_iter_init(&searches, context->gathered);
    for (gpointer value; g_hash_table_iter_next(&searches, NULL, &value);) {
        const GArray *matches = value;
        gboolean has_chosen = FALSE;
        for (guint i = 0; i < matches->len; i++)
            has_chosen |= g_array_index(matches, Match, i).node == chosen;
        if (has_chosen)
            g_array_append_vals(rivals, matches->data, matches->len);
    }
    g_array_sort(rivals, by_score);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_hash_table_add(listed, GSIZE_TO_POINTER(view_node(context->view, chosen)->ref));
    for (guint i = 0; i < rivals->len && record->n_runners_up < RUNNERS_UP; i++) {
        int node = g_array_index(rivals, Match, i).node;
        if (!view_contains(context->view, node, chosen) &&
            !view_contains(context->view, chosen, node) &&
            g_hash_table_add(listed, GSIZE_TO_POINTER(view_node(context->view, node)->ref)))
            APPEND(record, runners_up, view_describe_with_place(context->view, node));
    }
}

void record_reading(PbClause *record, Context *context, const Clause *clause)
{
    const Intent *intent = clause->intent;
    g_autofree char *text = span_text(clause->words);
    set_text(&record->text, text);
    set_text(&record->reading, intent != NULL ? intent->reading : "");
    set_text(&record->target, intent != NULL ? intent->target : "");
    record->tier = PB_TIER_BUILT_IN;
    record->skipped = intent != NULL && intent_is_rewrite(intent) && intent->parts[0] == NULL;
    if (record->skipped)
        set_text(&record->reading, "skipped, since its condition does not hold");
    g_clear_pointer(&record->box, message_free);
    while (record->n_runners_up > 0)
        g_free(record->runners_up[--record->n_runners_up]);
    int node = intent != NULL ? view_find_ref(context->view, intent->ref) : NO_NODE;
    if (node != NO_NODE) {
        record->box = message_copy(view_node(context->view, node)->box);
        add_runners_up(record, context, node);
    }
}
