#include "agent/resolve/ground/things/nouns.h"

#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_TITLES_SOUGHT 300

static void add_names(GString *text, const Thing *thing)
{
    for (guint i = 0; thing != NULL && thing->names != NULL && i < thing->names->len; i++)
        g_string_append_printf(text, " %s", g_array_index(thing->names, Name, i).text);
}

static void add_identifiers(GString *text, const View *view, int node)
{
    g_autofree char *identifiers = view_identifiers(view, node);
    g_string_append_printf(text, " %s", identifiers);
}

const Thing *title_over(Outline *outline, const Thing *thing)
{
    for (int at = thing->from, seen = 0; at > 0 && seen < MOST_TITLES_SOUGHT; at--, seen++) {
        const Thing *section =
            thing_is(outline->at[at], KIND_HEADING) ? outline_section(outline, at) : NULL;
        if (section != NULL && thing_holds(outline, section, thing))
            return outline->at[at];
    }
    return NULL;
}

/* What is said of the thing itself. */
static void add_own_words(Outline *outline, const Thing *thing, GString *text)
{
    const View *view = outline->view;
    add_names(text, thing);
    const Thing *title = title_over(outline, thing),
                *footer = outline_around(outline, thing->node, KIND_FOOTER);
    add_names(text, footer == NULL || (title != NULL && thing_holds(outline, footer, title))
                        ? title
                        : NULL);
    add_names(text, outline_around(outline, thing->node, KIND_PANEL));
    for (int at = thing->node, depth = 0;
         at > 1 && depth < 3 && view_runs(view, at) <= view_runs(view, thing->node) + 12;
         at = view_parent(view, at), depth++)
        add_identifiers(text, view, at);
    if (thing_is(thing, KINDS_COLLECTION) && thing_part_count(thing) > 0) {
        add_identifiers(text, view, thing_part(thing, 0)->node);
        add_identifiers(text, view, thing_part(thing, 0)->node + 1);
    }
    for (int at = thing->from, seen = 0;
         thing_is(thing, KIND_TABLE) && thing->label != NO_NODE && at < thing->to && seen < 2;
         at++) {
        if (thing_is(outline->at[at], KIND_COLUMN_HEADER) && view_runs(view, at) > 0) {
            add_names(text, outline->at[at]);
            seen += 1 + (view_text_length(view, at) > 3);
        }
    }
}

static void add_page_words(const Outline *outline, GString *text)
{
    add_names(text, outline->page);
    g_autofree char *address = text_identifier_key(outline->view->screen->url);
    g_string_append_printf(text, " %s", address);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KIND_TAB | KIND_LINK | KIND_MENU_ITEM) &&
            outline_around(outline, thing->node, KINDS_FURNITURE | KIND_SIDEBAR) != NULL &&
            (outline_around(outline, thing->node, KIND_BREADCRUMB) != NULL ||
             thing_state(outline, thing, STATE_SELECTED) == TRUTH_TRUE))
            add_names(text, thing);
    }
}

/* A search box and a count say what a page lists: "Search products", "8 products". */
static void add_listing_words(const Outline *outline, const Thing *collection, GString *text)
{
    const View *view = outline->view;
    for (int at = MAX(collection->from - 120, 0); at < MIN(collection->to + 40, view->count);
         at = at + 1 == collection->from ? MAX(collection->to, at + 1) : at + 1) {
        if (thing_is(outline->at[at], KIND_SEARCH))
            add_names(text, outline->at[at]);
        g_autofree char *line = view_is_run(view, at) && view_text_length(view, at) < 40
                                    ? line_text(outline, outline_line_at(outline, at))
                                    : NULL;
        if (line != NULL && strlen(line) < 60 &&
            g_regex_match_simple("\\d \\pL+s\\b", line, 0, 0) &&
            outline_item_around(outline, at) == NULL)
            g_string_append_printf(text, " %s", line);
    }
}

gboolean surroundings_mention(Finder *finder, const Thing *thing, const char *words)
{
    Outline *outline = finder->outline;
    g_autoptr(GString) text = g_string_new(NULL);
    if (thing != outline->page)
        add_own_words(outline, thing, text);
    add_names(text, outline_around(outline, thing->node, KINDS_OVERLAY));
    add_names(text, outline_around(outline, thing->node, KIND_FORM));
    add_names(text, outline_around(outline, thing->node, KIND_SIDEBAR | KIND_NAVIGATION));
    if (thing_is(thing, KINDS_OVERLAY | KIND_MESSAGE | KIND_TOOLTIP)) {
        g_autofree char *own = thing_text(outline, thing);
        g_string_append_printf(text, " %.2000s", own);
    } else if (thing_is(thing, KIND_FORM)
                   ? outline_around(outline, thing->node, KIND_FOOTER | KIND_SIDEBAR) == NULL
                   : !thing_is(thing, KINDS_COLLECTION) ||
                         thing == outline_main_collection(outline, outline->page)) {
        add_page_words(outline, text);
        if (thing_is(thing, KINDS_COLLECTION))
            add_listing_words(outline, thing, text);
    }
    for (int at = thing->from; thing_is(thing, KIND_FORM) && at < thing->to; at++)
        if (thing_is(outline->at[at], KIND_BUTTON) && outline_around(outline, at, KIND_ROW) == NULL)
            add_names(text, outline->at[at]);
    return text_mentions(text->str, words);
}

gboolean search_is_of_other_things(const Thing *box, const char *words)
{
    g_autofree char *key = text_key(thing_name(box), -1);
    return g_regex_match_simple("^search (?!by |here|for|term|query)\\pL", key, 0, 0) &&
           (words == NULL || !text_mentions(key, words));
}

/* A numbered line may be a stage that is yet to come. */
static gboolean is_stage(const Outline *outline, int run)
{
    const Thing *item = outline_around(outline, run, KIND_ITEM);
    return item != NULL && view_runs(outline->view, item->node) == 1 &&
           view_has_tag(outline->view, view_parent(outline->view, item->node), "ol");
}

const Thing *find_retelling(Outline *outline, const Thing *place, const char *report)
{
    g_autofree char *text = thing_is(place, KIND_MESSAGE | KIND_TOOLTIP | KINDS_OVERLAY)
                                ? thing_text(outline, place)
                                : NULL;
    if (text != NULL)
        return text_gives_gist(text, report) ||
                       (g_str_has_prefix(report, "for ") && text_has_topic(text, report))
                   ? place
                   : NULL;
    int seen = 0;
    for (const Line *line = outline_line_at(outline, place->from);
         line->first < place->to && seen++ < MOST_LINES_RETOLD; line++) {
        g_autofree char *own = line_text(outline, line);
        if (outline_around(outline, line->first, KIND_MESSAGE) != NULL
                ? text_gives_gist(own, report)
                : outline_around(outline, line->first, KIND_BUTTON | KINDS_FIELD | KIND_STEP) ==
                          NULL &&
                      !is_stage(outline, line->first) && text_is_retold(own, report, 2))
            return outline_line(outline, line);
    }
    return NULL;
}

gboolean place_shows_its_items(const Outline *outline, const Thing *place)
{
    const View *view = outline->view;
    if (thing_is(place, KIND_ROW | KIND_CELL))
        return FALSE;
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KINDS_COLLECTION) && !thing->furniture &&
            thing_part_count(thing) == 0 && thing_holds(outline, place, thing))
            return TRUE;
    }
    int title_runs = place->label != NO_NODE
                         ? view_runs(view, view_unit(view, view_parent(view, place->label)))
                         : 0;
    int runs = view->index[place->to].runs - view->index[place->from].runs;
    return place_says_empty(outline, place) ||
           (place != outline->page && runs <= 2 && (runs <= 1 || title_runs == runs) &&
            (runs <= 1 ||
             view_on_same_line(view, view_first_run(view, place->from), place->to - 1)));
}

/* "3 admins" counts some rows, and not all. */
static gboolean is_value_in(Finder *finder, const Thing *collection, const PbWords *noun)
{
    const GArray *named = names_find(finder->names, noun);
    for (guint i = 0; i < named->len; i++)
        if (MATCH_AT(named, i)->thing->holder == collection &&
            MATCH_AT(named, i)->tier <= TIER_NEAR && thing_is(MATCH_AT(named, i)->thing, KIND_ITEM))
            return TRUE;
    return FALSE;
}

/* Tiles that say "Open repairs 2" are no repairs. */
static gboolean is_label_in(Finder *finder, const Thing *collection, const PbWords *noun)
{
    const GArray *named = names_find(finder->names, noun);
    for (guint i = 0; i < named->len; i++)
        if (thing_holds(finder->outline, collection, MATCH_AT(named, i)->thing) &&
            thing_is(MATCH_AT(named, i)->thing, KIND_TEXT) &&
            outline_pair(finder->outline, MATCH_AT(named, i)->thing->node) != NULL)
            return TRUE;
    return FALSE;
}

/* Returns: (nullable): something of @kinds that has @noun for its label. */
static const Thing *find_field(Finder *finder, const PbWords *noun, Kinds kinds)
{
    const GArray *named = names_find(finder->names, noun);
    for (guint i = 0; i < named->len; i++)
        if (MATCH_AT(named, i)->tier == TIER_EXACT && thing_is(MATCH_AT(named, i)->thing, kinds) &&
            !MATCH_AT(named, i)->thing->doubtful)
            return MATCH_AT(named, i)->thing;
    return NULL;
}

/* Where Role is a column, "role Red" is no Red in another. Where the rows are tasks, "task 12" is
 * none of their hours, and "user Ann" none of the rows. */
static gboolean is_in_other_column(Finder *finder, const Thing *column, const Thing *thing,
                                   const GArray *named, const PbWords *noun)
{
    const Outline *outline = finder->outline;
    const Thing *row = outline_around(outline, thing->node, KIND_ROW);
    const Thing *first = row != NULL ? thing_part(row, 0)->column : NULL;
    g_autofree char *sort = first != NULL ? canonical_key(thing_name(first)) : NULL;
    if (column == NULL || !thing_holds(outline, column->holder, thing))
        return sort != NULL && lexicon_has("sorts", sort) && lexicon_has("sorts", noun->text) &&
               !surroundings_mention(finder, row->holder, noun->text);
    for (guint i = 0; i < MIN(named->len, 400); i++) {
        const Thing *text = MATCH_AT(named, i)->thing;
        const Thing *cell =
            thing_is(text, KIND_TEXT) ? outline_around(outline, text->node, KIND_CELL) : NULL;
        if (cell == NULL || cell->holder != row || cell->column == NULL)
            continue;
        g_autofree char *header = text_key(thing_name(cell->column), -1);
        if (cell->column == column || (column == first && (text_is_key_of_item(outline, text) ||
                                                           lexicon_has("naming-columns", header))))
            return FALSE;
    }
    return !thing_holds(outline, column, thing);
}

/* Returns: TIER_TRACE if nothing tells that @collection holds such things. */
static Tier fit_of_collection(Finder *finder, const Thing *collection, const PbWords *noun)
{
    g_autoptr(GString) own = g_string_new(NULL);
    add_own_words(finder->outline, collection, own);
    g_autofree char *key = text_key(own->str, -1), *denied = g_strconcat("not ", noun->text, NULL);
    return is_value_in(finder, collection, noun) || text_find_words(key, denied) != NULL
               ? TIER_TRACE
           : text_mentions(own->str, noun->text)                  ? TIER_NEAR
           : surroundings_mention(finder, collection, noun->text) ? TIER_PART
                                                                  : TIER_TRACE;
}

static void add_items(Finder *finder, const PbWords *noun, Found *found)
{
    Outline *outline = finder->outline;
    g_autofree char *singular = word_singular(noun->text);
    const char *kind = lexicon_value("kinds", singular);
    if (kind != NULL && !key_is(kind, "message|section|page|view|badge|form|image|filter"))
        return;
    gboolean may_assume = kind == NULL && !noun->is_name && strchr(noun->text, ' ') == NULL &&
                          find_field(finder, noun, KIND_COLUMN | KIND_PAIR | KINDS_FIELD) == NULL &&
                          !lexicon_has("implied-fields", noun->text) &&
                          !lexicon_has("states", noun->text);
    gboolean is_singular = g_str_equal(singular, noun->text);
    /* Whatever is counted is some sort of item, but "the greeting for Ann" is not her row. */
    may_assume &= !is_singular || lexicon_has("sorts", singular);
    const Thing *main = outline_main_collection(outline, outline->page);
    if (kind != NULL && !g_str_equal(kind, "message") && is_singular)
        return;
    for (guint i = 0, seen = 0; i < outline->things->len && seen < 200; i++) {
        Thing *collection = outline->things->pdata[i];
        if (thing_is(collection, KIND_GROUP) && text_mentions(thing_name(collection), noun->text))
            for (guint j = 0; j < thing_part_count(collection); j++)
                g_array_append_vals(found->matches,
                                    &(Match){thing_part(collection, j), TIER_NEAR, .misfit = 1,
                                             .assumed = TRUE, .noun = noun},
                                    1);
        if (!thing_is(collection, KINDS_COLLECTION) || collection->furniture)
            continue;
        seen++;
        g_autoptr(GString) own = g_string_new(NULL);
        add_own_words(outline, collection, own);
        gboolean is_own = text_mentions(own->str, noun->text);
        gboolean is_told =
            is_own || ((kind == NULL || (!is_singular && !g_str_equal(kind, "message"))) &&
                       collection == main && surroundings_mention(finder, collection, noun->text));
        if ((!is_told && (!may_assume || is_label_in(finder, collection, noun))) ||
            is_value_in(finder, collection, noun))
            continue;
        found->conclusive |= is_told && thing_part_count(collection) == 0;
        for (guint j = 0; j < thing_part_count(collection); j++) {
            Match match = {thing_part(collection, j),
                           is_told ? TIER_NEAR : TIER_PART,
                           .misfit = !is_own + 3 * is_singular,
                           .loose = !is_told,
                           .generic = TRUE,
                           .assumed = !is_told || is_singular || noun->is_name,
                           .noun = noun};
            g_array_append_val(found->matches, match);
        }
    }
    found->conclusive |= place_says_empty(outline, outline->page) &&
                         surroundings_mention(finder, outline->page, noun->text);
    found->sought = found->conclusive || found->matches->len > 0 || !is_singular ? KIND_ITEM : 0;
}

static gboolean page_knows(Finder *finder, const PbWords *noun)
{
    const GArray *named = names_find(finder->names, noun);
    /* What an item says is its own name or value, and no word for its sort. */
    for (guint i = 0; i < named->len; i++)
        if (outline_item_around(finder->outline, MATCH_AT(named, i)->thing->node) == NULL ||
            thing_is(MATCH_AT(named, i)->thing, KIND_BUTTON))
            return TRUE;
    return lexicon_has("sorts", noun->text) ||
           surroundings_mention(finder, finder->outline->page, noun->text);
}

/* "The invoice" is the last one named, else the one that the page is about. */
static void add_the_one(Finder *finder, const PbWords *noun, Found *found)
{
    const char *name = memory_name_for(finder->memory, noun->text);
    if (name != NULL) {
        const PbWords *words = finder_words(finder, name, TRUE);
        const GArray *named = names_find(finder->names, words);
        for (guint i = 0; i < named->len; i++)
            if (!MATCH_AT(named, i)->numbered)
                g_array_append_val(found->matches, *MATCH_AT(named, i));
        found->conclusive = TRUE;
        found->name = words;
    }
    Thing *page = finder->outline->page;
    const char *last = strrchr(noun->text, ' ');
    gboolean is_compound =
        last != NULL && lexicon_has("sorts", last + 1) && names_find(finder->names, noun)->len > 0;
    /* That the page lacks some words says nothing of a response or an e-mail. */
    if (lexicon_has_any("off-the-page", noun->text) && !text_mentions(thing_name(page), noun->text))
        return;
    if (page->label != NO_NODE && (lexicon_has("sorts", noun->text) || is_compound ||
                                   surroundings_mention(finder, page, noun->text))) {
        Match match = {page, TIER_PART, .noun = noun, .by_name = TRUE};
        g_array_append_val(found->matches, match);
    }
}

static gboolean is_under_title(Finder *finder, const Thing *thing, const PbWords *noun)
{
    const Thing *title = title_over(finder->outline, thing);
    return title != NULL && text_mentions(thing_name(title), noun->text);
}

/* In a list of messages, "message" is a noun, and no kind of notice. */
static gboolean is_what_page_lists(Finder *finder, const PbWords *noun)
{
    const Thing *main = lexicon_has("sorts", noun->text)
                            ? outline_main_collection(finder->outline, finder->outline->page)
                            : NULL;
    const GArray *named = names_find(finder->names, noun);
    for (guint i = 0; i < named->len; i++)
        if (thing_is(MATCH_AT(named, i)->thing, KIND_HEADING) &&
            MATCH_AT(named, i)->tier == TIER_NEAR)
            return TRUE;
    return main != NULL && fit_of_collection(finder, main, noun) == TIER_NEAR;
}

Found *narrow_by_noun(Finder *finder, const PbRef *ref, Found *found)
{
    const PbWords *noun = ref->noun;
    g_autofree char *singular = word_singular(noun->text);
    if (ref->name == NULL && *ref->kind == '\0') {
        if (g_str_equal(singular, noun->text))
            add_the_one(finder, noun, found);
        add_items(finder, noun, found);
        /* "The summary" of a wizard is whatever it shows. Only a field and its value are sought
         * there. */
        if (lexicon_has("recaps", noun->text))
            g_array_append_vals(found->matches,
                                &(Match){finder->outline->page, TIER_MARKUP, .loose = TRUE}, 1);
        return found;
    }
    Found *narrowed = found_new(finder);
    gboolean is_known = ref->name != NULL &&
                        (!lexicon_has("kinds", singular) || is_what_page_lists(finder, noun)) &&
                        g_str_equal(singular, noun->text) &&
                        (!noun->is_name || (lexicon_has("sorts", singular) && *ref->kind == '\0') ||
                         ref->name->quoted) &&
                        page_knows(finder, noun);
    const Thing *column = is_known ? find_field(finder, noun, KIND_COLUMN) : NULL;
    GHashTable *told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < found->matches->len; i++) {
        Match match = *MATCH_AT(found->matches, i);
        Thing *about =
            match.generic && match.thing->holder != NULL ? match.thing->holder : match.thing;
        if (ref->name == NULL && thing_is(about, KINDS_COLLECTION) &&
            !g_hash_table_contains(told, about))
            g_hash_table_insert(
                told, about, GINT_TO_POINTER(TIER_TRACE - fit_of_collection(finder, about, noun)));
        /* A named item matches whole, and a button is no item. */
        /* "Six equipment cards", on a page that has one set of cards and no such word. */
        gboolean is_assumed =
            ref->name == NULL && match.generic && g_hash_table_lookup(told, about) == NULL &&
            !noun->is_name && !lexicon_has("states", noun->text) &&
            names_find(finder->names, noun)->len == 0 && strchr(noun->text, ' ') == NULL &&
            !g_str_has_suffix(noun->text, "ed") && lexicon_has("sorts", noun->text);
        match.loose |= is_assumed;
        gboolean fits =
            ref->name == NULL
                ? is_assumed || g_hash_table_lookup(told, about) != NULL
                : is_known && !match.numbered &&
                      (column == NULL || match.tier <= TIER_NEAR ||
                       view_first_run(finder->outline->view, column->node) ==
                           view_first_run(finder->outline->view, column->holder->node)) &&
                      !(match.tier == TIER_PROSE && ref->name->quoted && *ref->kind == '\0' &&
                        outline_item_around(finder->outline, match.thing->node) != NULL) &&
                      (match.tier <= TIER_NEAR || ref->name->is_name) &&
                      (match.tier <= TIER_NEAR || ref->name->quoted ||
                       outline_item_around(finder->outline, match.thing->node) != NULL ||
                       thing_is(match.thing, KIND_LINK)) &&
                      (*ref->kind != '\0' ||
                       !thing_is(match.thing, KINDS_VALUED | KIND_PAIR | KIND_PAGE | KIND_COLUMN) ||
                       (match.thing->node > 0 && is_under_title(finder, match.thing, noun)));
        if (ref->name == NULL)
            match.tier = is_assumed
                             ? TIER_PART
                             : MAX(match.tier,
                                   TIER_TRACE - GPOINTER_TO_UINT(g_hash_table_lookup(told, about)));
        fits &= match.tier < TIER_TRACE &&
                !is_in_other_column(finder, column, match.thing, found->matches, noun) &&
                (*ref->kind != '\0' || ref->name->quoted ||
                 view_closest(finder->outline->view, match.thing->node, "label") == NO_NODE ||
                 is_under_title(finder, match.thing, noun) ||
                 outline_item_around(finder->outline, match.thing->node) != NULL);
        match.noun = noun;
        match.depth++;
        if (fits)
            g_array_append_val(narrowed->matches, match);
    }
    g_hash_table_unref(told);
    narrowed->conclusive = is_known && found->conclusive && ref->name->is_name;
    narrowed->name = found->name;
    return narrowed;
}
