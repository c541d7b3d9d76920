#include "agent/resolve/ground/things/topics.h"

#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_LINES_OF_ITEM 8
#define MOST_ITEMS_READ 500
#define MOST_WORDS_OF_TITLE 4

/* Returns: (nullable): @line's text if it is a title of its item. */
static Thing *title_at(const Outline *outline, const Line *line)
{
    Thing *text = outline_line((Outline *)outline, line);
    return outline_around(outline, line->first, KIND_BUTTON | KINDS_FIELD) == NULL &&
                   (outline_around(outline, line->first, KIND_LINK | KIND_HEADING) != NULL ||
                    text_is_key_of_item(outline, text))
               ? text
               : NULL;
}

Thing *title_about(const Outline *outline, const Thing *item, const char *words, guint least_words)
{
    int seen = 0;
    for (const Line *line = outline_line_at(outline, item->from);
         line->first < item->to && seen++ < MOST_LINES_OF_ITEM; line++) {
        g_autofree char *text = line_text(outline, line);
        Thing *title = text_is_about(text, words, least_words) ? title_at(outline, line) : NULL;
        if (title != NULL)
            return title;
    }
    return NULL;
}

void add_by_topic(Finder *finder, const PbRef *ref, Found *found)
{
    Outline *outline = finder->outline;
    const Thing *list = outline_main_collection(outline, outline->page);
    /* Capitals are a name's, but for those of "VAT". */
    if (list == NULL || ref->name->quoted || ref->name->has_structure || ref->noun->is_name ||
        g_regex_match_simple("\\p{Lu}\\p{Ll}", ref->name->text, 0, 0) ||
        !(lexicon_has("sorts", ref->noun->text) ||
          surroundings_mention(finder, list, ref->noun->text)))
        return;
    for (guint i = 0; i < MIN(thing_part_count(list), MOST_ITEMS_READ); i++) {
        Thing *title = title_about(outline, thing_part(list, i), ref->name->text, 2);
        Match match = {.noun = ref->noun, .by_name = TRUE, .is_title = TRUE};
        found_add(found, match, title, TIER_PART, 0);
        found_add(found, match, title != NULL ? thing_part(list, i) : NULL, TIER_PART, 1);
    }
}

void add_by_head_noun(Finder *finder, const PbWords *name, Found *found)
{
    Outline *outline = finder->outline;
    PbWords bare = *name;
    bare.describes = FALSE;
    const GArray *named = names_find(finder->names, &bare);
    g_autofree char *said = canonical_key(name->text), *ending = g_strconcat(" ", said, NULL);
    for (guint i = 0; !lexicon_has("sorts", said) && !lexicon_has("kinds", said) &&
                      i < MIN(named->len, MOST_ITEMS_READ);
         i++) {
        const Match *match = MATCH_AT(named, i);
        Thing *item = thing_is(match->thing, KIND_TEXT) && match->tier == TIER_PROSE
                          ? outline_item_around(outline, match->thing->node)
                          : NULL;
        const Line *line = item != NULL ? outline_line_at(outline, match->thing->from) : NULL;
        g_autofree char *text = line != NULL ? line_text(outline, line) : NULL;
        g_autofree char *key = text != NULL ? canonical_key(text) : NULL;
        /* In "Lid for kettle" the last word is not the head. */
        if (key == NULL || !g_str_has_suffix(key, ending) || title_at(outline, line) == NULL ||
            !g_regex_match_simple("^(\\p{Lu}\\pL+( |$)){2," G_STRINGIFY(MOST_WORDS_OF_TITLE) "}$",
                                  text, 0, 0) ||
            lexicon_has_any("structure", key) || lexicon_has_any("verbs", key) ||
            lexicon_has_any("changers", key))
            continue;
        Match own = {.label = name, .by_name = TRUE, .is_title = TRUE};
        found_add(found, own, match->thing, TIER_PART, 0);
        found_add(found, own, item, TIER_PART, 1);
    }
}

gboolean only_qualifies(const Outline *outline, const Thing *text, const PbWords *name)
{
    if (name->is_name || !thing_is(text, KIND_TEXT) ||
        outline_item_around(outline, text->node) == NULL)
        return FALSE;
    g_autofree char *title = thing_text(outline, text),
                    *words = g_regex_escape_string(name->text, -1),
                    *pattern = g_strdup_printf("(?=\\p{Lu})(?i:%s) \\p{Lu}", words);
    return g_regex_match_simple(pattern, title, 0, 0);
}
