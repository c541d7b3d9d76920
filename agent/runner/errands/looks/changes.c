#include "agent/runner/errands/looks/changes.h"

#include "agent/resolve/text/text.h"

#define MOST_CHANGES 12
/* Past this many, things that came and went are not paired by their places. */
#define MOST_PAIRED 500

typedef struct {
    Area area;
    const char *role, *name;
    gboolean paired;
} Shown;

typedef struct {
    const Difference *difference;
    GPtrArray *edits, *restyled;
    /* Each way of moving, in order, and what moved so. */
    GPtrArray *ways;
    GHashTable *moved;
} Changes;

static const char *text_at(const json_t *entry, gsize index)
{
    const char *text = json_string_value(json_array_get(entry, index));
    return text != NULL ? text : "";
}

static GArray *list_things(const Picture *picture)
{
    GArray *things = g_array_new(FALSE, FALSE, sizeof(Shown));
    for (gsize i = 0; i < json_array_size(picture->things); i++) {
        const json_t *entry = json_array_get(picture->things, i);
        Shown thing = {area_from_json(entry), text_at(entry, 4), text_at(entry, 5)};
        g_array_append_val(things, thing);
    }
    return things;
}

static char *name_of(const Shown *thing)
{
    g_autofree char *quoted = *thing->name != '\0' ? text_quote(thing->name) : NULL;
    return g_strjoin(" ", "the", thing->role, quoted, NULL);
}

static void note_move(Changes *changes, const Shown *thing, int across, int down)
{
    g_autoptr(GString) way = g_string_new(NULL);
    if (across != 0)
        g_string_printf(way, "%d px %s", ABS(across), across > 0 ? "right" : "left");
    if (down != 0)
        g_string_append_printf(way, "%s%d px %s", across != 0 ? " and " : "", ABS(down),
                               down > 0 ? "down" : "up");
    GPtrArray *group = g_hash_table_lookup(changes->moved, way->str);
    if (group == NULL) {
        g_ptr_array_add(changes->ways, g_strdup(way->str));
        g_hash_table_insert(changes->moved, g_strdup(way->str), group = g_ptr_array_new());
    }
    g_ptr_array_add(group, (gpointer)thing);
}

static void compare_pair(Changes *changes, Shown *was, Shown *is)
{
    was->paired = is->paired = TRUE;
    if (difference_within(changes->difference, was->area).width == 0 &&
        difference_within(changes->difference, is->area).width == 0)
        return;
    g_autofree char *name = name_of(is);
    if (ABS(was->area.width - is->area.width) > 1 || ABS(was->area.height - is->area.height) > 1)
        g_ptr_array_add(changes->restyled,
                        g_strdup_printf("%s went from %d×%d to %d×%d px", name, was->area.width,
                                        was->area.height, is->area.width, is->area.height));
    else if (was->area.x != is->area.x || was->area.y != is->area.y)
        note_move(changes, is, is->area.x - was->area.x, is->area.y - was->area.y);
    else
        g_ptr_array_add(changes->restyled, g_strdup_printf("%s looks different", name));
}

/* Those of one name are paired in their order. */
static void pair_by_name(Changes *changes, GArray *before, GArray *after)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < before->len + after->len; i++) {
        Shown *thing = i < before->len ? &g_array_index(before, Shown, i)
                                       : &g_array_index(after, Shown, i - before->len);
        g_autofree char *key = g_strconcat(thing->role, " ", thing->name, NULL);
        GQueue *queue = g_hash_table_lookup(waiting, key);
        if (queue == NULL)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        if (i < before->len)
            g_queue_push_tail(queue, thing);
        else if (!g_queue_is_empty(queue))
            compare_pair(changes, g_queue_pop_head(queue), thing);
    }
}

static void note_newcomer(Changes *changes, GArray *before, const Shown *is)
{
    for (guint i = 0; changes->edits->len < MOST_PAIRED && i < before->len; i++) {
        Shown *was = &g_array_index(before, Shown, i);
        if (was->paired || !g_str_equal(was->role, is->role) ||
            area_intersect(was->area, is->area).width == 0)
            continue;
        was->paired = TRUE;
        g_autofree char *name = name_of(was), *quoted = text_quote(is->name);
        g_ptr_array_add(changes->edits, g_strdup_printf("%s now says %s", name, quoted));
        return;
    }
    g_autofree char *name = name_of(is);
    if (difference_within(changes->difference, is->area).width > 0)
        g_ptr_array_add(changes->edits, g_strdup_printf("%s is new", name));
}

static void compare_things(Changes *changes, GArray *before, GArray *after)
{
    pair_by_name(changes, before, after);
    for (guint i = 0; i < after->len; i++)
        if (!g_array_index(after, Shown, i).paired)
            note_newcomer(changes, before, &g_array_index(after, Shown, i));
    for (guint i = 0; i < before->len; i++) {
        const Shown *was = &g_array_index(before, Shown, i);
        if (was->paired || difference_within(changes->difference, was->area).width == 0)
            continue;
        g_autofree char *name = name_of(was);
        g_ptr_array_add(changes->edits, g_strdup_printf("%s is gone", name));
    }
}

static char *describe_move(const GPtrArray *group, const char *way)
{
    g_autofree char *first = name_of(group->pdata[0]);
    g_autofree char *second = group->len == 2 ? name_of(group->pdata[1])
                                              : g_strdup_printf("%u other things", group->len - 1);
    return group->len == 1 ? g_strdup_printf("%s moved %s", first, way)
                           : g_strdup_printf("%s and %s moved %s", first, second, way);
}

GPtrArray *changes_describe(const Difference *difference)
{
    const Picture *before = difference->before, *after = difference->after;
    g_autoptr(GArray) were = list_things(before), are = list_things(after);
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) moved =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    GPtrArray *said = g_ptr_array_new_with_free_func(g_free);
    Changes changes = {difference, said, g_ptr_array_new_with_free_func(g_free), ways, moved};
    /* A baseline that has been through an optimiser no longer says what it shows. */
    if (were->len > 0)
        compare_things(&changes, were, are);
    for (guint i = 0; i < ways->len; i++)
        g_ptr_array_add(said,
                        describe_move(g_hash_table_lookup(moved, ways->pdata[i]), ways->pdata[i]));
    g_ptr_array_extend_and_steal(said, changes.restyled);
    guint more = MAX(said->len, MOST_CHANGES) - MOST_CHANGES;
    g_ptr_array_set_size(said, (int)(said->len - more));
    if (more > 0)
        g_ptr_array_add(said, g_strdup_printf("%u more things changed", more));
    if (before->width != after->width || before->height != after->height)
        g_ptr_array_add(said,
                        g_strdup_printf("the whole went from %d×%d to %d×%d px", before->width,
                                        before->height, after->width, after->height));
    Area area = difference_within(difference, (Area){0, 0, difference->width, difference->height});
    if (said->len == 0 && area.width > 0)
        g_ptr_array_add(said, g_strdup_printf("an area of %d×%d px at %d, %d looks different",
                                              area.width, area.height, area.x, area.y));
    return said;
}
