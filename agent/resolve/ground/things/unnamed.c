#include "agent/resolve/ground/things/unnamed.h"

#include "agent/resolve/ground/things/labels.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_COUNT 40
#define LONGEST_ERROR 200
#define MOST_FIELDS_OF_RESULT 2

int fit_of_tone(const Outline *outline, const Thing *message, guint tone, gboolean is_quoted)
{
    if (tone == 0 || message->tone == tone ||
        (tone == MARK_SUCCESS && message->tone == MARK_INFO &&
         message_tells_of_success(outline, message)))
        return TIER_EXACT;
    gboolean is_calm = view_has_role(outline->view, message->node, "status") || message->inferred;
    if (message->tone != 0)
        return is_quoted && tone != MARK_SUCCESS && message->tone != MARK_SUCCESS &&
                       message->tone != MARK_INFO
                   ? TIER_TRACE
                   : TIER_TRACE + 1;
    return is_quoted ? TIER_EXACT : is_calm && tone != MARK_SUCCESS ? TIER_TRACE + 1 : TIER_TRACE;
}

static gboolean is_account_menu(const Outline *outline, const Thing *opener, const char *name)
{
    gboolean has_avatar = thing_has_name(opener, "profile");
    for (int at = opener->from; at < MIN(opener->to, opener->from + 8); at++)
        has_avatar |=
            view_hints(outline->view, at, KIND_IMAGE) ||
            (thing_is(outline->at[at], KIND_ICON) && thing_has_name(outline->at[at], "profile"));
    return outline_item_around(outline, opener->node) == NULL &&
           (has_avatar || lexicon_has_any("account-words", name));
}

static gboolean is_of_unsaid_sort(const Outline *outline, const Sort *sort, const Thing *thing)
{
    if (g_str_equal(sort->word, "keyboard"))
        return g_str_equal(view_node(outline->view, thing->node)->name, "Keyboard");
    if (g_str_equal(sort->word, "main-heading"))
        return thing->node == outline->page->label ||
               view_has_tag(outline->view, thing->node, "h1");
    if (g_str_equal(sort->word, "header-checkbox"))
        return outline_around(outline, thing->node, KIND_COLUMN_HEADER) != NULL;
    g_autofree char *identifiers =
        g_str_equal(sort->word, "avatar") ? view_identifiers(outline->view, thing->node) : NULL;
    if (identifiers != NULL)
        return strstr(identifiers, "avatar") != NULL;
    if (g_str_equal(sort->word, "filter"))
        return !thing_has_name(thing, "page size");
    if (g_str_equal(sort->word, "top-bar"))
        return view_box(outline->view, thing->node)->width >
               view_box(outline->view, thing->node)->height;
    g_autofree char *name = canonical_key(thing_name(thing));
    if (g_str_equal(sort->word, "account-menu"))
        return is_account_menu(outline, thing, name);
    if (g_str_equal(sort->word, "home"))
        return g_str_equal(name, "home");
    if (!g_str_equal(sort->word, "user"))
        return TRUE;
    /* The field that stands before the password. */
    for (int at = thing->to; at < outline->view->count; at++)
        if (thing_is(outline->at[at], KIND_TEXTBOX))
            return thing_is(outline->at[at], KIND_PASSWORD) &&
                   !thing_is(thing, KIND_PASSWORD | KIND_SEARCH);
    return FALSE;
}

static void add_unmarked_errors(const Outline *outline, Found *found)
{
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KINDS_FIELD) && view_node(outline->view, thing->handle)->invalid)
            found_add(found, (Match){0}, thing, TIER_PART, 0);
    }
    for (guint i = 0; i < outline->lines->len; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = view_text_length(outline->view, line->first) <= LONGEST_ERROR
                                    ? line_text(outline, line)
                                    : NULL;
        g_autofree char *key = text != NULL ? text_key(text, -1) : NULL;
        const Thing *item = outline_item_around(outline, line->first);
        if (key != NULL && lexicon_has_any("error-words", key) && !g_str_has_prefix(key, "no ") &&
            !g_str_has_prefix(key, "0 ") &&
            outline_around(outline, line->first,
                           KINDS_CONTROL | KIND_COLUMN_HEADER | KIND_MESSAGE | KIND_CELL |
                               KINDS_FURNITURE) == NULL &&
            (outline_around(outline, line->first, KIND_HEADING) != NULL ||
             lexicon_has_any("failings", key) || g_str_has_prefix(key, "error ")) &&
            (item == NULL || view_runs(outline->view, item->node) == 1))
            found_add(found, (Match){0}, outline_line((Outline *)outline, line), TIER_TRACE, 0);
    }
}

static void add_counts(Outline *outline, Found *found)
{
    for (guint i = 0; i < outline->lines->len; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        for (int run = line->first;
             run <= line->last && view_text_length(outline->view, line->first) < LONGEST_COUNT;
             run++) {
            const char *text = view_node(outline->view, run)->name;
            Thing *badge = outline_around(outline, run, KIND_BADGE);
            if (view_is_run(outline->view, run) && g_ascii_isdigit(text[strspn(text, " (")]) &&
                outline_around(outline, run, KIND_CELL) == NULL &&
                (outline_around(outline, run, KIND_PAGER) == NULL ||
                 strpbrk(text, "abcdefghijklmnopqrstuvwxyz") != NULL))
                found_add(found, (Match){0},
                          badge != NULL               ? badge
                          : strchr(text, ' ') == NULL ? outline_text(outline, run)
                                                      : outline_line(outline, line),
                          TIER_EXACT, badge == NULL);
        }
    }
}

/* Returns: whether @sort is one that no kind of the outline stands for. */
static gboolean find_of_derived_sort(Outline *outline, const Sort *sort, Found *found)
{
    if (g_str_equal(sort->word, "count"))
        add_counts(outline, found);
    for (int at = 0; g_str_equal(sort->word, "code") && at < outline->view->count; at++)
        if (view_has_tag(outline->view, at, "pre") ||
            (view_has_tag(outline->view, at, "code") &&
             view_node(outline->view, view_unit(outline->view, at))->block))
            found_add(found, (Match){0}, outline_block(outline, view_unit(outline->view, at)),
                      TIER_EXACT, !view_has_tag(outline->view, at, "pre"));
    for (guint i = 0; g_str_equal(sort->word, "answer") && i < outline->things->len; i++) {
        const Thing *opener = outline->things->pdata[i];
        if (thing_is(opener, KIND_OPENER) &&
            thing_state(outline, opener, STATE_EXPANDED) == TRUTH_TRUE &&
            g_str_has_suffix(thing_name(opener), "?"))
            found_add(found, (Match){0}, outline_opened_by(outline, opener), TIER_EXACT, 0);
    }
    if (g_str_equal(sort->word, "bottom-bar"))
        found_add(found, (Match){0}, outline_bar(outline, FALSE), TIER_EXACT, 0);
    found->indefinite |= g_str_equal(sort->word, "answer");
    return key_is(sort->word, "count|code|answer");
}

void find_of_sort(Finder *finder, const Sort *sort, Found *found)
{
    Outline *outline = finder->outline;
    found->indefinite = (sort->traits & SORT_ANY) != 0;
    if (find_of_derived_sort(outline, sort, found))
        return;
    gboolean is_items = (sort->traits & SORT_ITEMS) != 0;
    /* Without a name, a link is no button. */
    Kinds second = is_items ? KIND_ITEM
                            : sort->second & (KINDS_CONTAINER | KINDS_VALUED) &
                                  ~(KIND_SECTION | KIND_PAGE | KIND_CARD | KIND_PANEL);
    Thing *main =
        sort->first & KINDS_COLLECTION ? outline_main_collection(outline, outline->page) : NULL;
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, sort->first | second) || !is_of_unsaid_sort(outline, sort, thing) ||
            (thing_is(thing, KIND_COLUMN) && view_runs(outline->view, thing->node) == 0) ||
            (is_items && !thing_is(thing, sort->first) &&
             outline_around(outline, thing->node, KIND_MESSAGE) != NULL) ||
            (sort->first == KIND_OPENER + KIND_MENU && !thing_is(thing, KINDS_REGION) &&
             !opens_menu(outline, thing)))
            continue;
        /* A region is drawn with wrappers and parts of its own kind. */
        Kinds wraps = thing->kinds & sort->first & KINDS_REGION &
                      ~(KIND_SECTION | KIND_CARD | KIND_PANEL | KIND_FRAME);
        const Thing *outer =
            wraps != 0 ? outline_around(outline, view_parent(outline->view, thing->node), wraps)
                       : NULL;
        if (outer != NULL && !view_node(outline->view, thing->node)->floating)
            continue;
        int fit = thing_is(thing, KIND_MESSAGE) ? fit_of_tone(outline, thing, sort->tone, FALSE)
                                                : TIER_EXACT;
        gboolean is_furniture = (is_items && thing->holder != NULL && thing->holder->furniture) ||
                                ((sort->first & KINDS_COLLECTION) &&
                                 (thing->furniture || !thing_is(thing, KINDS_COLLECTION)));
        int misfit = is_furniture * 4 + !thing_is(thing, sort->first) * 2 +
                     (thing_is(thing, KINDS_COLLECTION) && main != NULL && thing != main);
        misfit += (sort->first & KIND_SELECT) && (sort->first & KIND_GROUP) &&
                  !thing_is(thing, KIND_SELECT | KIND_TEXTBOX);
        misfit += (sort->first & KIND_HEADER) && thing_is(thing, KIND_COLUMN_HEADER);
        if (g_str_equal(sort->word, "accordion") &&
            (!thing_is(thing, KIND_OPENER) || opens_menu(outline, thing) ||
             thing_is(thing, KIND_ICON | KIND_TREE_ITEM) ||
             (!thing_is(thing, KIND_TAB) &&
              outline_around(outline, thing->node, KINDS_FURNITURE | KIND_SIDEBAR | KIND_HEADER) !=
                  NULL)))
            continue;
        /* A table of fields with no headers only lays out a form. */
        if (sort->first == KIND_TABLE && thing->label == NO_NODE &&
            view_fields(outline->view, thing->node) > (int)thing_part_count(thing))
            fit = TIER_TRACE;
        /* Any field may be a filter, so one that is called so comes first. */
        fit = g_str_equal(sort->word, "filter") ? TIER_PROSE : fit;
        fit = g_str_equal(sort->word, "result") && thing->holder != NULL &&
                      (outline_is_aside(outline, thing->holder->from) ||
                       view_fields(outline->view, thing->node) > MOST_FIELDS_OF_RESULT)
                  ? TIER_TRACE
                  : fit;
        if (fit <= TIER_TRACE)
            found_add(found,
                      (Match){.generic = is_items,
                              .loose = (is_furniture && is_items) ||
                                       (!is_items && !thing_is(thing, sort->first) &&
                                        thing_is(thing, KINDS_VALUED))},
                      thing, (Tier)fit, misfit);
    }
    /* What is only like one counts where there is no real one. */
    gboolean has_own = FALSE;
    for (guint i = 0; i < found->matches->len; i++)
        has_own |= thing_is(MATCH_AT(found->matches, i)->thing, sort->first) && !is_items &&
                   !(sort->first & (KIND_SECTION | KIND_SIDEBAR));
    for (guint i = found->matches->len; has_own && i-- > 0;)
        if (!thing_is(MATCH_AT(found->matches, i)->thing, sort->first))
            g_array_remove_index_fast(found->matches, i);
    /* It may not say that it opens anything. */
    for (guint i = 0;
         !has_own && g_str_equal(sort->word, "account-menu") && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_BUTTON) &&
            thing_has_name(outline->things->pdata[i], "profile") &&
            outline_around(outline, ((Thing *)outline->things->pdata[i])->node, KIND_HEADER) !=
                NULL)
            found_add(found, (Match){0}, outline->things->pdata[i], TIER_NEAR, 0);
    if (!has_own && key_is(sort->word, "top-bar|footer"))
        found_add(found, (Match){0}, outline_bar(outline, sort->first == KIND_HEADER), TIER_EXACT,
                  0);
    if (sort->tone == MARK_ERROR)
        add_unmarked_errors(outline, found);
    if (sort->first == KIND_SPINNER &&
        g_regex_match_simple("^(loading|please wait)\\W*$", outline->view->text->str,
                             G_REGEX_CASELESS | G_REGEX_MULTILINE, 0))
        found_add(found, (Match){0}, outline->page, TIER_TRACE, 0);
    found->conclusive = is_items ? place_shows_its_items(outline, outline->page)
                                 : (sort->traits & SORT_PROVABLE) &&
                                       !(sort->first & (KIND_TEXT | KIND_SECTION | KIND_BADGE));
    found->conclusive |= g_str_equal(sort->word, "keyboard") || sort->first == KIND_TABLE;
}
