/* When a mismatch may be a misreading. A match confirms its own reading, but any misreading would
 * give a mismatch, and then let the negation pass. */
#include "agent/resolve/ground/grounding.h"
#include "agent/resolve/ground/names.h"
#include "agent/resolve/ground/nouns.h"
#include "agent/resolve/ground/places.h"
#include "agent/resolve/ground/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_WORDS_DESCRIBING 24

gboolean is_settled(const Grounding *grounding, const Choice *choice)
{
    return choice->matches->len > 0 || choice_is_absent(choice) ||
           (grounding->is_condition && !choice->has_trace && choice->found->closed == NULL);
}

/* Returns: (nullable): all the words of @ref, taken as one name. */
static const PbWords *whole_words(const PbRef *ref)
{
    const PbWords *longest = ref->inner != NULL && ref->anchor == NULL ? whole_words(ref->inner)
                             : *ref->kind == '\0'                      ? ref->name
                                                                       : NULL;
    for (gsize i = 0; i < ref->n_readings; i++) {
        const PbWords *own = whole_words(ref->readings[i]);
        longest = own != NULL && (longest == NULL || strlen(own->text) > strlen(longest->text))
                      ? own
                      : longest;
    }
    return longest;
}

static void collect_names(const PbRef *ref, GHashTable *names, GHashTable *seen)
{
    if (ref == NULL || !g_hash_table_add(seen, (gpointer)ref))
        return;
    const PbWords *const own[] = {ref->name, ref->value};
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i] != NULL &&
            (own[i]->quoted || (own[i]->is_name && strchr(own[i]->text, ' ') == NULL)))
            g_hash_table_add(names, own[i]->text);
    collect_names(ref->inner, names, seen);
    collect_names(ref->anchor, names, seen);
    for (gsize i = 0; i < ref->n_readings; i++)
        collect_names(ref->readings[i], names, seen);
}

/* Whether an item has words from both sides of a small word, as of "an index on name". */
static gboolean has_both_ends(const Outline *outline, const char *description)
{
    g_autofree char *key = text_key(description, -1);
    g_auto(GStrv) words = g_strsplit(key, " ", MOST_WORDS_DESCRIBING);
    for (guint i = 0, seen = 0; i < outline->things->len && seen < MOST_LINES_RETOLD; i++) {
        const Thing *item = outline->things->pdata[i];
        if (!thing_is(item, KIND_ITEM) ||
            view_runs(outline->view, item->node) > MOST_WORDS_DESCRIBING)
            continue;
        seen++;
        g_autofree char *text = thing_text(outline, item), *had = text_key(text, -1);
        guint parts = 0, part = 1;
        for (char **word = words; *word != NULL; word++) {
            part <<= lexicon_has("structure", *word);
            parts |= !lexicon_has("structure", *word) && !lexicon_has("light-words", *word) &&
                             text_find_words(had, *word) != NULL
                         ? part
                         : 0;
        }
        if ((parts & (parts - 1)) != 0)
            return TRUE;
    }
    return FALSE;
}

/* Whether only small words, kinds and sorts stand between the names. */
static gboolean is_all_names(const char *description)
{
    g_auto(GStrv) words = g_strsplit(description, " ", MOST_WORDS_DESCRIBING);
    for (char **word = words; *word != NULL; word++)
        if (g_ascii_islower(**word) && !lexicon_has("structure", *word) &&
            !lexicon_has("light-words", *word) && !lexicon_has("kinds", *word) &&
            !lexicon_has("sorts", *word))
            return FALSE;
    return TRUE;
}

/* A description that fits nothing was misread if one line or item has each name and figure of it.
 */
void doubt_absence(const Grounding *grounding, const PbRef *ref, Choice *choice)
{
    const PbWords *words = whole_words(ref);
    if (choice->matches->len > 0 || (words != NULL && (words->quoted || !words->has_structure)))
        return;
    choice->has_trace |= words != NULL && (choice->found->sought & ~KINDS_ENTRY) == 0 &&
                         (choice->found->name == NULL || !choice->found->name->quoted) &&
                         !is_all_names(words->text) &&
                         has_both_ends(grounding->finder->outline, words->text);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal),
                          seen = g_hash_table_new(NULL, NULL);
    collect_names(ref, names, seen);
    g_autofree char **each = (char **)g_hash_table_get_keys_as_array(names, NULL);
    g_autofree char *all = g_strjoinv(" ", each);
    const Outline *outline = grounding->finder->outline;
    const Thing *place = choice->found->within != NULL ? choice->found->within : outline->page;
    if (*each == NULL || (each[1] == NULL && (place == outline->page || !g_ascii_isdigit(**each))))
        return;
    /* "The Edit button for Ann Lee" may well be missing from her row. */
    gboolean seeks_part =
        (choice->found->sought & ~KINDS_ENTRY) != 0 && choice->found->name == NULL;
    int count = 0;
    for (const Line *line = outline_line_at(outline, place->from);
         !seeks_part && line->first < place->to && count++ < MOST_LINES_RETOLD; line++) {
        const Thing *item = outline_item_around(outline, line->first);
        if (item != NULL && line->first != view_first_run(outline->view, item->from))
            continue;
        g_autofree char *text =
            item != NULL && each[1] != NULL ? thing_text(outline, item) : line_text(outline, line);
        choice->has_trace |=
            text_mentions(text, all) && !(thing_is(item, KIND_ROW) && item != place &&
                                          item->holder->label != NO_NODE && words != NULL);
    }
}

/* Whether a count that differs may be of the wrong things: the claimed number is that of another
 * list, or is shown in the place. */
gboolean may_count_others(const Grounding *grounding, const PbQuantity *quantity,
                          const Choice *counted)
{
    const Outline *outline = grounding->finder->outline;
    const Found *found = counted->found;
    if (quantity == NULL || quantity->number < 1 ||
        (guint)quantity->number == counted->matches->len || quantity->than != NULL)
        return FALSE;
    if (counted->matches->len == 0 && found->name != NULL && !found->name->is_name)
        return TRUE;
    g_autofree char *figure = g_strdup_printf("%d", quantity->number),
                    *text = found->within != NULL && found->within != outline->page
                                ? thing_text(outline, found->within)
                                : NULL;
    if (counted->matches->len == 0 && text != NULL && text_find_words(text, figure) != NULL)
        return TRUE;
    const Thing *main = outline_main_collection(outline, outline->page);
    gboolean is_sure =
        counted->collection != NULL
            ? counted->collection == main ||
                  (found->within != NULL &&
                   !thing_is(found->within, KINDS_COLLECTION | KIND_PAGE | KIND_PANEL)) ||
                  (found->within == counted->collection && main == NULL)
            : found->name != NULL ||
                  (found->sought & (KINDS_CONTROL | KIND_IMAGE | KIND_HEADING | KIND_COLUMN)) != 0;
    for (guint i = 0; !is_sure && i < outline->things->len; i++) {
        const Thing *list = outline->things->pdata[i];
        if (thing_is(list, KINDS_COLLECTION) && !list->furniture &&
            thing_part_count(list) == (guint)quantity->number &&
            (list == main || counted->collection == NULL))
            return TRUE;
    }
    return FALSE;
}

/* Rows say nothing of a total that runs over pages, nor of how many the page says are "left". */
gboolean is_counted_by_page(const Outline *outline, const char *topic)
{
    for (guint i = 0; g_str_equal(topic, "total") && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_PAGER) &&
            view_controls(outline->view, ((Thing *)outline->things->pdata[i])->node) > 1)
            return TRUE;
    return g_str_equal(topic, "left") && g_regex_match_simple("\\d+ (\\pL+ )?(left|remaining)\\b",
                                                              outline->view->text->str, 0, 0);
}

/* A column, a field or a row that has the very name is surely the subject. */
gboolean is_certain(const Outline *outline, const Match *match, Kinds sought)
{
    const Thing *thing = match->thing;
    if ((sought & KIND_HEADER) && !thing_is(thing, KIND_HEADER) && match->label == NULL)
        return FALSE;
    if (thing_is(thing, KIND_TEXTBOX))
        return FALSE;
    if (thing_is(thing, KINDS_FIELD | KIND_CELL | KIND_COLUMN | KINDS_OVERLAY | KINDS_PRESSED) &&
        !thing_is(thing, KIND_ITEM))
        return TRUE;
    if (match->misfit >= 4 && !match->by_name && match->noun == NULL)
        return FALSE;
    if (thing_is(thing, KIND_ITEM))
        return (match->label != NULL ||
                (match->noun == NULL && thing->holder != NULL && !thing->holder->inferred)) &&
               thing_state(outline, thing, STATE_EXPANDED) != TRUTH_TRUE;
    if (thing_is(thing, KIND_PAIR))
        return (match->tier <= TIER_NEAR && (match->depth == 0 || !thing->inferred) &&
                thing->value == NULL) ||
               (match->tier == TIER_EXACT && match->depth == 0) ||
               outline_item_around(outline, thing->node) != NULL;
    return match->label != NULL ||
           !thing_is(thing, KIND_BADGE | KIND_TEXT | KIND_HEADER | KIND_FOOTER | KIND_TOOLBAR) ||
           (!thing->inferred && !thing_is(thing, KIND_BADGE | KIND_TEXT));
}

/* Whether the page has the claimed words in a place that could as well be the subject. Another item
 * of the same list could not. */
gboolean has_words_elsewhere(const Grounding *grounding, const Thing *subject)
{
    const PbClaim *claim = grounding->claim;
    const Outline *outline = grounding->finder->outline;
    Want want = {KIND_TEXT, .sees = TRUE};
    const Found *words =
        claim->object != NULL ? ground_ref(grounding->finder, claim->object, want)
        : claim->predicate == PB_PREDICATE_VALUE
            ? ground_label(grounding->finder,
                           finder_words(grounding->finder, claim->value->text, TRUE))
            : NULL;
    const Thing *own = outline_item_around(outline, subject->node);
    for (guint i = 0; words != NULL && i < words->matches->len; i++) {
        const Thing *text = MATCH_AT(words->matches, i)->thing,
                    *item = outline_item_around(outline, text->node);
        gboolean is_of_peer =
            own != NULL && item != NULL && item != own && item->holder == own->holder;
        /* A field's chips may stand before it, in a frame that nothing marks. */
        gboolean is_apart =
            thing_is(subject, KIND_TEXTBOX) &&
            (subject->label == NO_NODE || text->from < view_end(outline->view, subject->label) ||
             text->from > subject->from ||
             !view_on_same_line(outline->view, text->node, subject->node));
        if (thing_is(text, KIND_TEXT) && !MATCH_AT(words->matches, i)->loose && !is_apart &&
            !is_of_peer && !thing_holds(outline, subject, text) &&
            (!thing_is(subject, KIND_HEADER | KIND_FOOTER | KIND_TOOLBAR) ||
             is_beside_bar(outline->view, text, subject)))
            return TRUE;
    }
    return FALSE;
}
