/* When it cannot be said that something is not there. */
#include "agent/resolve/ground/claims/grounding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_WORDS_DESCRIBING 24

gboolean is_settled(const Grounding *grounding, const Choice *choice)
{
    return choice->matches->len > 0 || choice_is_absent(choice) ||
           (grounding->is_condition && !choice->has_trace && choice->found->closed == NULL);
}

const PbWords *ref_whole_words(const PbRef *ref)
{
    const PbWords *longest = ref->inner != NULL && ref->anchor == NULL ? ref_whole_words(ref->inner)
                             : *ref->kind == '\0'                      ? ref->name
                                                                       : NULL;
    for (gsize i = 0; i < ref->n_readings; i++) {
        const PbWords *own = ref_whole_words(ref->readings[i]);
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

gboolean is_said_unmarked(const Outline *outline, const Thing *place, const char *words,
                          guint least_words)
{
    g_autofree char *key = text_key(words, -1);
    g_auto(GStrv) each = g_strsplit(key, " ", MOST_WORDS_DESCRIBING);
    g_autoptr(GString) telling = g_string_new(NULL);
    const char *longest = "";
    for (char **word = each; *word != NULL; word++) {
        if (lexicon_has("structure", *word) || lexicon_has("kinds", *word) ||
            lexicon_has("having", *word))
            continue;
        g_string_append_printf(telling, " %s", *word);
        longest = strlen(*word) > strlen(longest) ? *word : longest;
    }
    g_autofree char *clue = g_strndup(longest, 4);
    int count = 0;
    for (const Line *line = outline_line_at(outline, place->from);
         line->first < place->to && count++ < MOST_LINES_RETOLD; line++) {
        g_autofree char *text = line_text(outline, line);
        if (strcasestr(text, clue) != NULL &&
            outline_around(outline, line->first, KIND_MESSAGE | KIND_BUTTON) == NULL &&
            text_has_words_of(text, telling->str, least_words))
            return TRUE;
    }
    return FALSE;
}

/* A description that fits nothing was misread if one line or item has each name and figure of it.
 */
void doubt_absence(const Grounding *grounding, const PbRef *ref, Choice *choice)
{
    const PbWords *words = ref_whole_words(ref);
    const Thing *within = choice->found->within;
    choice->has_trace |= within != NULL && !thing_is(within, KIND_TABLE) &&
                         outline_has_merged_cells(grounding->finder->outline, within);
    /* What a field holds is no text of the page. */
    g_autofree char *held = thing_is(within, KIND_TEXTBOX) && words != NULL
                                ? thing_value(grounding->finder->outline, within)
                                : NULL;
    choice->has_trace |= held != NULL && text_mentions(held, words->text);
    /* What is only described may be there under other words. */
    choice->has_trace |=
        choice->matches->len == 0 && words != NULL && !words->quoted && !words->is_name &&
        words->describes && !(choice->found->sought & KINDS_CONTROL) &&
        (choice->found->sought != KIND_MESSAGE || thing_is(within, KINDS_CONTAINER)) &&
        (choice->found->name == NULL || !choice->found->name->is_name) &&
        is_said_unmarked(grounding->finder->outline,
                         within != NULL ? within : grounding->finder->outline->page, words->text,
                         choice->found->sought & KIND_BADGE ? 1 : 2);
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

/* Rows say nothing of a total that runs over pages, nor of how many the page says are "left". */
gboolean is_counted_by_page(const Outline *outline, const char *topic)
{
    for (guint i = 0; g_str_equal(topic, "total") && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_PAGER) &&
            view_controls(outline->view, ((Thing *)outline->things->pdata[i])->node) > 1)
            return TRUE;
    if (g_str_equal(topic, "total"))
        return g_regex_match_simple("\\d of \\d|^(load|show) more", outline->view->text->str,
                                    G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
    return g_str_equal(topic, "left") && g_regex_match_simple("\\d+ (\\pL+ )?(left|remaining)\\b",
                                                              outline->view->text->str, 0, 0);
}
