#include "agent/resolve/outline/outline.h"

#include "agent/resolve/outline/passes.h"

/* The array ends with a line past every node, which stops a walk over it. */
static GArray *find_lines(const View *view)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (int at = 0, last = NO_NODE; at < view->count; at++) {
        if (!view_is_run(view, at))
            continue;
        guint gap = last != NO_NODE ? view->index[last].text_end : 0;
        if (last == NO_NODE ||
            memchr(view->text->str + gap, '\n', view->index[at].text_start - gap) != NULL)
            g_array_append_vals(lines, &(Line){at}, 1);
        g_array_index(lines, Line, lines->len - 1).last = last = at;
    }
    g_array_append_vals(lines, &(Line){view->count, view->count}, 1);
    return g_array_set_size(lines, lines->len - 1);
}

Outline *outline_new(const PbScreen *screen)
{
    View *view = view_new(screen);
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){
        .view = view,
        .things = g_ptr_array_new_with_free_func(thing_free),
        .at = g_new0(Thing *, view->count + 1),
        .lines = find_lines(view),
        .date_order = date_order_of_language(view_attribute(view, 0, "lang")),
        .derived = g_ptr_array_new_with_free_func(thing_free),
        .derivations =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .labelled = g_hash_table_new(NULL, NULL),
        .texts = g_string_chunk_new(4096),
    };
    outline->page = outline_add(outline, 0, KIND_PAGE);
    find_controls(outline);
    find_composites(outline);
    find_regions(outline);
    find_calendars(outline);
    find_tables(outline);
    find_messages(outline);
    find_lists(outline);
    name_controls(outline);
    name_icons(outline);
    name_arrows(outline);
    name_regions(outline);
    return outline;
}

void outline_free(Outline *outline)
{
    g_string_chunk_free(outline->texts);
    g_clear_pointer(&outline->ids, g_hash_table_unref);
    g_hash_table_unref(outline->labelled);
    g_hash_table_unref(outline->derivations);
    g_ptr_array_unref(outline->derived);
    g_array_unref(outline->lines);
    g_free(outline->at);
    g_ptr_array_unref(outline->things);
    view_free(outline->view);
    g_free(outline);
}
