/* Guesses at an instruction: the controls that account for the most of its words. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/labels.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/suggest/offers.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_CONTROLS 3000

typedef struct {
    const Offers *offers;
    const Gleaning *words;
    Kinds worked;      /* What its verb is done to, or 0. */
    const char *given; /* A value that its grammar marks as one, or NULL. */
} Guess;

static Kinds worked_by_verb(Span words)
{
    span_eat(&words, "actors");
    span_eat(&words, "softeners");
    g_autofree char *stem = span_is_empty(words) ? g_strdup("") : word_singular(words.from->word);
    return lexicon_has("type", stem) || key_is(stem, "replace|rename") ? KIND_TEXTBOX
           : lexicon_has("set", stem)                                  ? KINDS_VALUED
           : lexicon_has("choose", stem) ? KIND_SELECT | KIND_GROUP | KIND_OPTION | KINDS_TICKED
           : lexicon_has("switch-on", stem) || lexicon_has("switch-off", stem) ||
                   g_str_equal(stem, "mark")
               ? KINDS_TICKED
           : lexicon_has("click", stem) || lexicon_has("open", stem) || lexicon_has("go", stem)
               ? BUTTONS
               : 0;
}

/* Returns: (transfer none) (nullable): the longest option of @field that the clause has whole. */
static const char *option_said(const Gleaning *words, const Thing *field)
{
    const char *longest = NULL;
    for (guint i = 0; i < MIN(thing_part_count(field), MOST_CONTROLS); i++) {
        const char *option = thing_name(thing_part(field, i));
        gboolean is_said =
            gleaning_shared(words, option) > 0 && gleaning_unsaid(words, option) == 0;
        /* An address is not its domain. */
        for (guint j = 0; is_said && j < words->mentions->len; j++)
            is_said = strstr(MENTION_AT(words, j)->text, option) == NULL ||
                      strchr(MENTION_AT(words, j)->text, '@') == NULL ||
                      strchr(option, '@') != NULL;
        if (is_said && (longest == NULL || strlen(option) > strlen(longest)))
            longest = option;
    }
    return longest;
}

/* Returns: (transfer none) (nullable) */
static const char *value_for(const Guess *guess, const Thing *field, const GPtrArray *unused)
{
    if (!thing_is(field, KINDS_VALUED))
        return NULL;
    if (thing_part_count(field) > 0 && !thing_is(field, KIND_TEXTBOX | KIND_SEGMENTS))
        return option_said(guess->words, field);
    return guess->given != NULL ? guess->given
           : unused->len > 0    ? unused->pdata[unused->len - 1]
                                : NULL;
}

/* Returns: 0 if nothing in the clause points at @control. */
static int worth_of_names(const Guess *guess, const Thing *control, GString *known)
{
    int best = 0;
    for (guint i = 0; control->names != NULL && i < control->names->len; i++) {
        const Name *name = &g_array_index(control->names, Name, i);
        /* What is to be typed does not say where. */
        int shared = guess->given != NULL && text_mentions(guess->given, name->text)
                         ? 0
                         : gleaning_shared(guess->words, name->text);
        int worth =
            shared > 0
                ? MAX(WORTH_OF_WORD * shared - 3 * gleaning_unsaid(guess->words, name->text), 2)
                : 0;
        best = MAX(best, name->source == NAME_MARKUP ? worth * 2 / 3 : worth);
        g_string_append_printf(known, " %s", name->text);
    }
    return best;
}

/* Sets @value, which stays the Gleaning's or the page's. */
static int worth_of(const Guess *guess, const Thing *control, const char **value)
{
    Outline *outline = guess->offers->finder->outline;
    const Gleaning *words = guess->words;
    g_autoptr(GString) known = g_string_new(NULL);
    int worth = worth_of_names(guess, control, known), by_name = gleaning_shared(words, known->str);
    const char *option = thing_is(control, KINDS_VALUED) ? option_said(words, control) : NULL;
    gboolean is_kind = thing_is(control, words->kinds & PRESSABLE & ~KIND_LINK),
             is_worked = thing_is(control, guess->worked);
    if (worth == 0 && option == NULL && !is_kind && !(is_worked && guess->worked != BUTTONS))
        return 0;
    g_autofree char *context = context_of_thing(outline, control);
    g_string_append_printf(known, " %s", context);
    g_autoptr(GPtrArray) unused = gleaning_data_apart_from(words, known->str);
    *value = value_for(guess, control, unused);
    if (thing_is(control, KINDS_VALUED) ? *value == NULL && thing_is(control, KIND_TEXTBOX)
                                        : guess->given != NULL && guess->worked == KIND_TEXTBOX)
        return 0;
    int by_context = gleaning_shared(words, known->str) - by_name;
    if (worth + by_context == 0 && option == NULL &&
        !(is_kind && thing_is(control, KINDS_VALUED)) &&
        !(is_worked && thing_is(control, KIND_TEXT_AREA)))
        return 0;
    /* What stands around a control is shared with its neighbours, so its own name comes first. */
    worth += worth > 0 ? 4 : 0;
    g_string_append_printf(known, " %s", *value != NULL ? *value : "");
    g_autoptr(GPtrArray) lost = gleaning_data_apart_from(words, known->str);
    worth += (WORTH_OF_WORD - 2) * by_context - WORTH_OF_WORD * (int)lost->len + 5 * is_kind +
             (guess->worked == 0 ? 2
              : is_worked        ? 5
                                 : -3) +
             WORTH_OF_WORD * (option != NULL) + (*value != NULL) +
             4 * (outline_around(outline, control->node, KINDS_OVERLAY) != NULL) -
             (outline_around(outline, control->node, KINDS_FURNITURE | KIND_SIDEBAR) != NULL);
    return MAX(worth, 0);
}

static void offer_for(const Guess *guess, const Thing *control)
{
    const Offers *offers = guess->offers;
    const char *value = NULL;
    int worth = worth_of(guess, control, &value);
    g_autofree char *name = say_thing(offers->finder, control),
                    *quoted = value != NULL ? say_quoted(value) : NULL;
    gboolean undoes = guess->words->denials > 0 || span_find(guess->words->span, "undoing") != NULL;
    if (name != NULL && quoted != NULL)
        offer_clause(offers, worth, "Set %s to %s", name, quoted);
    else if (name != NULL && thing_is(control, KIND_CHECKBOX | KIND_SWITCH))
        offer_clause(offers, worth, "%s %s", undoes ? "Uncheck" : "Check", name);
    else if (name != NULL && guess->words->denials == 0)
        offer_clause(offers, worth, "Click %s", name);
}

/* Returns: (transfer full) (nullable): what follows a colon, or is quoted after a verb of typing.
 */
static char *find_given(const Gleaning *words, Kinds worked, const PbInstruction *nearest)
{
    const Token *quoted = NULL;
    for (const Token *token = words->span.from; token < words->span.to; token++) {
        if (key_is(token->word, ":|=") && token + 1 < words->span.to)
            return span_text((Span){token + 1, words->span.to});
        quoted = token->kind == TOKEN_LITERAL ? token : quoted;
    }
    if (nearest != NULL && nearest->act == PB_ACT_SET && nearest->value != NULL &&
        (nearest->value->quoted ||
         (*nearest->needs == '\0' && nearest->cost < 3 && !nearest->value->has_structure &&
          strchr(nearest->value->text, ' ') == NULL)))
        return g_strdup(nearest->value->text);
    return quoted != NULL && worked == KIND_TEXTBOX ? g_strdup(quoted->text) : NULL;
}

void offer_other_actions(const Offers *offers, const PbInstruction *nearest)
{
    const Outline *outline = offers->finder->outline;
    Kinds worked = worked_by_verb(offers->words->span);
    g_autofree char *given = find_given(offers->words, worked, nearest);
    Guess guess = {offers, offers->words, worked == 0 && given != NULL ? KINDS_VALUED : worked,
                   given};
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0, seen = 0; i < outline->things->len && seen < MOST_CONTROLS; i++) {
        const Thing *control = outline->things->pdata[i];
        if (!thing_is(control, PRESSABLE) || thing_is_blocked(outline, control) ||
            view_node(outline->view, control->node)->offered ||
            thing_is(control->holder, KIND_SEGMENTS) ||
            (!thing_is(control, KINDS_CONTROL) &&
             outline_around(outline, control->node, KINDS_PRESSED) != NULL))
            continue;
        seen++;
        int worth = worth_of(&guess, control, &(const char *){NULL});
        if (worth > 0)
            g_array_append_vals(candidates, &(Candidate){control, worth}, 1);
    }
    candidates_narrow(candidates);
    for (guint i = 0; i < candidates->len; i++)
        offer_for(&guess, CANDIDATE_AT(candidates, i)->thing);
}
