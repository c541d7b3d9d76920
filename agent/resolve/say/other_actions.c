#include "agent/resolve/ground/binding.h"
#include "agent/resolve/ground/labels.h"
#include "agent/resolve/say/offers.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_RUNS_OF_OWNER 60
#define MOST_CONTROLS 3000

/* Returns: (transfer full): what the row or card of @control says, or "". */
static char *owner_of(const Outline *outline, const Thing *control)
{
    const Thing *item = outline_item_around(outline, view_parent(outline->view, control->from));
    return item != NULL && view_runs(outline->view, item->node) <= MOST_RUNS_OF_OWNER
               ? thing_text(outline, item)
               : g_strdup("");
}

static gboolean is_part_of_a_name(const Gleaning *words, const char *text)
{
    for (guint i = 0; i < words->names->len; i++)
        if (strstr(words->names->pdata[i], text) != NULL &&
            strchr(words->names->pdata[i], '@') != NULL && strchr(text, '@') == NULL)
            return TRUE;
    return FALSE;
}

/* Returns: (transfer none) (nullable): the longest option of @field that the clause has whole. */
static const char *option_said(const Gleaning *words, const Thing *field)
{
    const char *longest = NULL;
    for (guint i = 0; i < MIN(thing_part_count(field), MOST_CONTROLS); i++) {
        const char *option = thing_name(thing_part(field, i));
        if (text_mentions(words->canonical, option) && !is_part_of_a_name(words, option) &&
            (longest == NULL || strlen(option) > strlen(longest)))
            longest = option;
    }
    return longest;
}

static int likeness_of(const Outline *outline, const Gleaning *words, const Thing *control,
                       gboolean types)
{
    int likeness = 0;
    for (guint i = 0; control->names != NULL && i < control->names->len; i++) {
        const Name *name = &g_array_index(control->names, Name, i);
        int own = gleaning_likeness(words, name->text);
        likeness = MAX(likeness, name->source == NAME_MARKUP ? own / 2 : own);
    }
    likeness += option_said(words, control) != NULL ? 10 : 0;
    likeness += words->quotations > 0 && types && thing_is(control, KIND_TEXTBOX)
                    ? 1 + thing_is(control, KIND_TEXT_AREA)
                    : 0;
    g_autofree char *owner = likeness > 0 ? owner_of(outline, control) : NULL;
    for (guint i = 0; owner != NULL && *owner != '\0' && i < words->names->len; i++)
        likeness += text_mentions(owner, words->names->pdata[i]) &&
                            !text_mentions(thing_name(control), words->names->pdata[i])
                        ? 10
                        : 0;
    /* A press has no use for a value. */
    g_autofree char *known = likeness > 0 ? g_strjoin(" ", thing_name(control), owner, NULL) : NULL;
    g_autoptr(GPtrArray) unused = known != NULL ? gleaning_names_apart_from(words, known) : NULL;
    if (unused != NULL && unused->len > 0)
        likeness = thing_is(control, KINDS_VALUED) ? likeness + 3 : MAX(likeness - 5, 1);
    return likeness +
           (likeness > 0 && outline_around(outline, control->node, KINDS_OVERLAY) != NULL ? 4 : 0);
}

/* Returns: (transfer none) (nullable) */
static const char *value_for(const Gleaning *words, const Thing *field, const GPtrArray *unused,
                             const PbInstruction *nearest)
{
    const char *option = option_said(words, field);
    gboolean is_given = nearest != NULL && nearest->act == PB_ACT_SET && nearest->value != NULL &&
                        (*nearest->needs == '\0' || nearest->value->quoted);
    return option != NULL    ? option
           : unused->len > 0 ? unused->pdata[unused->len - 1]
           : is_given        ? nearest->value->text
                             : NULL;
}

static void offer_for(const Offers *offers, const Gleaning *words, const Thing *control,
                      const PbInstruction *nearest)
{
    g_autofree char *name = say_thing(offers->finder, control),
                    *owner = owner_of(offers->finder->outline, control);
    if (name == NULL)
        return;
    g_autofree char *known = g_strjoin(" ", name, owner, NULL);
    g_autoptr(GPtrArray) unused = gleaning_names_apart_from(words, known);
    const char *value =
        thing_is(control, KINDS_VALUED) ? value_for(words, control, unused, nearest) : NULL;
    g_autofree char *quoted = value != NULL ? say_quoted(value) : NULL;
    gboolean types = words->quotations > 0 && unused->len > 0;
    if (quoted != NULL)
        offer_clause(offers, "Set %s to %s", name, quoted);
    else if (thing_is(control, KIND_CHECKBOX | KIND_SWITCH))
        offer_clause(offers, "%s %s",
                     words->denials > 0 || span_find(offers->clause, "undoing") != NULL ? "Uncheck"
                                                                                        : "Check",
                     name);
    else if (!types && words->denials == 0 && !thing_is(control, KIND_TEXTBOX))
        offer_clause(offers, "Click %s", name);
}

void offer_other_actions(const Offers *offers, const Gleaning *words, const PbInstruction *nearest)
{
    const Outline *outline = offers->finder->outline;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    gboolean sets = nearest != NULL && nearest->act == PB_ACT_SET;
    for (guint i = 0, seen = 0; i < outline->things->len && seen < MOST_CONTROLS; i++) {
        const Thing *control = outline->things->pdata[i];
        if (!thing_is(control, PRESSABLE) || thing_is_blocked(outline, control) ||
            view_node(outline->view, control->node)->offered ||
            thing_is(control->holder, KIND_SEGMENTS))
            continue;
        seen++;
        int likeness =
            likeness_of(outline, words, control, sets && g_str_equal(nearest->option, "type"));
        if (likeness > 0)
            g_array_append_vals(
                candidates,
                &(Candidate){control, likeness + (sets == thing_is(control, KINDS_VALUED) ? 3 : 0)},
                1);
    }
    candidates_narrow(candidates);
    for (guint i = 0; i < candidates->len && !offers_are_full(offers); i++)
        offer_for(offers, words, g_array_index(candidates, Candidate, i).thing, nearest);
}
