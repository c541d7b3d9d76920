/* Calendars known by their shape, and arrows known by where they stand. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define DAYS_IN_WEEK 7
#define DEEPEST_CALENDAR 5
#define MOST_RUNS_IN_CAPTION 6

static gboolean is_month(const View *view, int table)
{
    int days = 0;
    for (int at = table; at < view_end(view, table) && !view_states(view, at, KIND_CELL); at++) {
        g_autofree char *text =
                            view_states(view, at, KIND_COLUMN_HEADER) ? view_text(view, at) : NULL,
                        *key = text != NULL ? text_key(text, -1) : NULL;
        days += key != NULL && lexicon_has("weekdays", key);
    }
    return days == DAYS_IN_WEEK && view_text_length(view, table) < 300;
}

void find_calendars(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++) {
        if (!view_states(view, node, KIND_TABLE) ||
            outline_around(outline, node, KIND_CALENDAR) != NULL || !is_month(view, node))
            continue;
        int whole = node;
        for (int depth = 0; depth < DEEPEST_CALENDAR && whole > 2 &&
                            view_runs(view, whole) == view_runs(view, node);
             depth++)
            whole = view_parent(view, whole);
        outline_add(outline,
                    view_runs(view, whole) <= view_runs(view, node) + MOST_RUNS_IN_CAPTION ? whole
                                                                                           : node,
                    KIND_CALENDAR);
    }
}

static gboolean is_bare_arrow(const Thing *thing)
{
    return thing_is(thing, KIND_ICON) && thing_is(thing, KINDS_PRESSED) &&
           (*thing_name(thing) == '\0' || g_str_equal(thing_name(thing), "down"));
}

void name_arrows(Outline *outline)
{
    const View *view = outline->view;
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *bar = outline->things->pdata[i];
        Thing *arrows[3] = {NULL};
        guint count = 0;
        for (int at = bar->from; thing_is(bar, KIND_PAGER | KIND_CALENDAR) && at < bar->to &&
                                 count < G_N_ELEMENTS(arrows);
             at++)
            if (is_bare_arrow(outline->at[at]))
                arrows[count++] = outline->at[at];
        /* With two on a side, which of them goes one step cannot be told. */
        if (count == 2 && view->index[arrows[1]->from].runs > view->index[arrows[0]->to].runs) {
            thing_add_name(outline, arrows[0], "previous", NAME_INFERRED);
            thing_add_name(outline, arrows[1], "next", NAME_INFERRED);
        }
    }
}
