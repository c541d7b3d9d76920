/* Words for an element, in place of those of a step that name nothing. */
#include "agent/resolve/clause.h"
#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/pointing.h"

#define MOST_CONTAINERS 3

/* What is read is never judged here: a check that is false is still about the element. */
static gboolean is_about(Wording *page, const char *sentence, Element element, const Thing *thing)
{
    g_auto(Rehearsal) rehearsal = rehearsal_begin(page, sentence, element);
    rehearsal_next(&rehearsal, page);
    const PbFailure *failure = rehearsal.move.failure;
    return (failure == NULL || failure->cause == PB_CAUSE_CHECK) &&
           boxes_nest(rehearsal_box(&rehearsal),
                      view_box(wording_outline(page)->view, thing->node));
}

static PbProposal *word_between(Wording *page, const char *before, const char *after,
                                Element element)
{
    const Outline *outline = wording_outline(page);
    const Thing *thing = pointed_thing(page, element.ref);
    for (int i = 0; thing != NULL && thing != outline->page && i <= MOST_CONTAINERS; i++) {
        g_autoptr(GPtrArray) names = names_of(page, thing, i == 0 ? element.selector : NULL);
        for (guint j = 0; j < names->len; j++) {
            g_autofree char *sentence = g_strconcat(before, names->pdata[j], after, NULL);
            if (is_about(page, sentence, element, thing))
                return proposal_new(names->pdata[j], names_kind(names->pdata[j]),
                                    view_box(outline->view, thing->node));
        }
        int above = view_parent(outline->view, thing->node);
        thing = above != NO_NODE ? outline_around(outline, above, KINDS_CONTAINER) : NULL;
    }
    return NULL;
}

PbProposal *word_instead(Wording *page, const char *sentence, Element element, char **missed)
{
    const Finder *shared = wording_finder(page);
    g_auto(Finder) finder = finder_new(shared->outline, shared->memory, NULL);
    g_autoptr(Sentence) read = sentence_new(sentence);
    sentence_seek_clause(read);
    if (span_is_empty(read->rest))
        return NULL;
    g_auto(Clause) clause = clause_read(&finder, read);
    const PbInstruction *nearest = clause.nearest != NULL ? clause.nearest->instruction : NULL;
    /* In "Edit in the file list", it may be only the place that is not found. */
    const Found *found = clause.miss.choice.found;
    const PbRef *place = found != NULL ? found->missed : NULL;
    const PbRef *ref =
        place != NULL && g_str_has_prefix(place->written, "the ") ? place : clause.miss.ref;
    if (clause.meanings->len > 0)
        return NULL;
    if (ref != NULL && ref->end > 0 && (nearest == NULL || nearest->act != PB_ACT_LABEL)) {
        const char *text = chart_sentence(read->chart);
        g_autofree char *before = g_strndup(text, ref->start);
        *missed = g_strndup(text + ref->start, ref->end - ref->start);
        return word_between(page, before, text + ref->end, element);
    }
    /* Words such as "Sign out" stand for a press. A check must never become one. */
    if (sentence_is_at_claim(read) || nearest == NULL || nearest->act != PB_ACT_LABEL)
        return NULL;
    *missed = span_source(clause.words);
    return word_press(page, element, PB_VERB_CLICK);
}
