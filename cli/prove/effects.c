#include "cli/prove/effects.h"

/* Numbers, times and IDs differ from run to run. */
static char *blur(const char *text)
{
    if (strpbrk(text, "0123456789") == NULL)
        return g_strdup(text);
    g_auto(GStrv) between = g_regex_split_simple("\\w*\\d\\w*", text, 0, 0);
    return g_strjoinv("#", between);
}

static void add_count(GHashTable *counts, char *key, int amount)
{
    int sum = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + amount;
    g_hash_table_replace(counts, key, GINT_TO_POINTER(sum));
}

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* On another page, only whether a thing is there counts, and not how often. */
static void count_things(const PbScreen *screen, gboolean same_page, int sign, GHashTable *counts)
{
    g_autoptr(GHashTable) met = counts_new();
    for (gsize i = 0; i < screen->n_nodes + screen->n_departed; i++) {
        const PbNode *node =
            i < screen->n_nodes ? screen->nodes[i] : screen->departed[i - screen->n_nodes];
        if (*node->name == '\0' && *node->value == '\0' && node->checked == PB_TOGGLE_UNSPECIFIED)
            continue;
        g_autofree char *thing =
            g_strdup_printf("%s|%s|%c%c%c%c", node->name, node->value, 'a' + node->checked,
                            'a' + node->selected, 'a' + node->disabled, 'a' + node->invalid);
        if (same_page)
            add_count(counts, g_steal_pointer(&thing), sign);
        else if (g_hash_table_add(met, blur(thing)))
            add_count(counts, blur(thing), sign);
    }
}

/* Returns: (transfer full): the set of what came and what went. */
static GHashTable *find_change(const PbScreen *before, const PbScreen *after)
{
    g_autoptr(GHashTable) counts = counts_new();
    gboolean same_page = g_str_equal(before->url, after->url);
    count_things(before, same_page, -1, counts);
    count_things(after, same_page, 1, counts);
    GHashTable *change = counts_new();
    g_hash_table_add(change, blur(after->url));
    g_hash_table_add(change, blur(after->dialog != NULL ? after->dialog->message : ""));
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts);
    for (gpointer thing, count; g_hash_table_iter_next(&each, &thing, &count);) {
        g_autofree char *blurred = count != NULL ? blur(thing) : NULL;
        if (blurred != NULL)
            g_hash_table_add(change,
                             g_strconcat(GPOINTER_TO_INT(count) > 0 ? "+" : "-", blurred, NULL));
    }
    return change;
}

static gboolean is_missing_from(gpointer key, G_GNUC_UNUSED gpointer value, gpointer other)
{
    return !g_hash_table_contains(other, key);
}

gboolean has_same_effects(const Subject *subject, const Go *go, guint from)
{
    gboolean reloads = subject->reloads &&
                       go->job->tests[subject->member]->n_steps == subject_test(subject)->n_steps;
    for (guint step = from; step < subject->end + reloads; step++) {
        const PbScreen *screens[] = {subject_screen_before(subject, subject->sound, step),
                                     subject_screen_after(subject, subject->sound, step),
                                     subject_screen_before(subject, go, step),
                                     subject_screen_after(subject, go, step)};
        if (screens[0] == NULL || screens[1] == NULL || screens[2] == NULL || screens[3] == NULL)
            return FALSE;
        g_autoptr(GHashTable) sound = find_change(screens[0], screens[1]),
                              faulted = find_change(screens[2], screens[3]);
        if (g_hash_table_size(sound) != g_hash_table_size(faulted) ||
            g_hash_table_find(sound, is_missing_from, faulted) != NULL)
            return FALSE;
    }
    return TRUE;
}
