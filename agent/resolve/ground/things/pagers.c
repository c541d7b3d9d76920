#include "agent/resolve/ground/things/pagers.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/outline/facts.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_CAPTION 24

static gboolean turns_to(const Outline *outline, const Thing *control, const char *page)
{
    for (guint i = 0; control->names != NULL && i < control->names->len; i++) {
        g_autofree char *key = canonical_key(g_array_index(control->names, Name, i).text);
        gboolean is_paged = outline_around(outline, control->node, KIND_PAGER) != NULL ||
                            strstr(key, "page") != NULL;
        g_autoptr(GString) rest = g_string_new(key);
        g_string_replace(rest, "go to ", "", 1);
        g_string_replace(rest, "show ", "", 1);
        g_string_replace(rest, "page", "", 1);
        const char *turn = lexicon_value("page-turns", g_strstrip(rest->str));
        if (!g_ascii_isdigit(*page)
                ? g_strcmp0(turn, page) == 0 && (is_paged || text_has_words(key))
                : is_paged && (g_str_equal(rest->str, page) ||
                               (g_str_equal(page, "1") && g_strcmp0(turn, "first") == 0)))
            return TRUE;
    }
    return FALSE;
}

/* The current page's number is often plain text. */
static void add_plain_number(Outline *outline, const Thing *pager, const char *page, Found *found)
{
    for (int at = pager->from; at < pager->to; at++) {
        g_autofree char *text =
            view_is_run(outline->view, at) ? view_text(outline->view, at) : NULL;
        if (g_strcmp0(text, page) == 0 && outline_around(outline, at, KINDS_VALUED) == NULL)
            g_array_append_vals(found->matches,
                                &(Match){outline_text(outline, view_parent(outline->view, at))}, 1);
    }
}

Found *find_page_links(Finder *finder, const char *page, gboolean means_page)
{
    Outline *outline = finder->outline;
    Found *found = found_new(finder);
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KINDS_PRESSED | KIND_CLICKABLE | KIND_ICON) ||
            view_text_length(outline->view, thing->node) >= LONGEST_CAPTION ||
            !turns_to(outline, thing, page))
            continue;
        gboolean is_figure = name_fit(thing, finder_words(finder, page, TRUE)) == TIER_EXACT;
        Match match = {thing,
                       .misfit = (outline_around(outline, thing->node, KIND_PAGER) == NULL) * 2 +
                                 !is_figure};
        g_array_append_val(found->matches, match);
    }
    for (guint i = 0; found->matches->len == 0 && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_PAGER))
            add_plain_number(outline, outline->things->pdata[i], page, found);
    for (guint i = 0; i < found->matches->len; i++)
        MATCH_AT(found->matches, i)->if_current = means_page;
    found->conclusive =
        means_page && found->matches->len > 0 &&
        thing_state(outline, MATCH_AT(found->matches, 0)->thing, STATE_SELECTED) == TRUTH_FALSE;
    return found;
}
