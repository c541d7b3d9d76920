#include "agent/resolve/say/refusal.h"

#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

#define MOST_RIVALS_NAMED 5
/* A short clause may be the label of a control that is still to come. */
#define LONGEST_AWAITED_LABEL 6

static char *find_sign(Span words, const char *list, const char *reason)
{
    Span sign = {span_find(words, list), words.to};
    const Token *start = sign.from;
    if (start == NULL || (start > words.from &&
                          (span_is_name(sign) || key_is(start[-1].word, "top|bottom|the|far"))))
        return NULL;
    span_eat(&sign, list);
    g_autofree char *said = span_text((Span){start, sign.from});
    return g_strdup_printf("\"%s\" %s, which needs a model.", said, reason);
}

char *refuse_by_words(Span words, gboolean is_claim)
{
    char *reason = find_sign(words, is_claim ? "judgements" : "open-choices",
                             is_claim ? "calls for judgement" : "leaves a choice open");
    return reason != NULL || !is_claim
               ? reason
               : find_sign(words, "arithmetic", "calls for working something out");
}

static PbFailure *refuse_unread(const Sentence *sentence, Span words)
{
    gboolean is_claim = sentence_is_at_claim(sentence);
    g_autofree char *text = span_text(words), *reason = refuse_by_words(words, is_claim),
                    *quoted = text_quote(text);
    PbFailure *failure =
        words.to - words.from > LONGEST_CLAUSE || chart_is_spent(sentence->chart)
            ? failure_new(PB_CAUSE_NOT_UNDERSTOOD,
                          "%s is too long to be read. Split it, and put long values in quotes.",
                          quoted)
            : failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%s is not understood%s%s", quoted,
                          reason != NULL ? ": "
                          : is_claim     ? "."
                                         : ", and no control has that label.",
                          reason != NULL ? reason : "");
    set_text(
        &failure->hint,
        is_claim
            ? "Name what the page shows, as in: Verify \"Saved\" appears, or Verify Total is 5."
            : "Start with a verb such as click, type, select or open, and use the page's own words.");
    return failure;
}

static PbFailure *refuse_choice(const Outline *outline, const char *words, const GArray *rivals)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(rivals->len, MOST_RIVALS_NAMED); i++) {
        g_autofree char *rival = thing_describe_with_place(outline, MATCH_AT(rivals, i)->thing);
        g_string_append_printf(list, "%s%s", i > 0 ? "; " : "", rival);
    }
    PbFailure *failure =
        failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%s fits %u elements: %s%s.", words, rivals->len,
                    list->str, rivals->len > MOST_RIVALS_NAMED ? "; …" : "");
    set_text(&failure->hint,
             "Say which one: by its row or section, or as the first or the second.");
    return failure;
}

static char *quote_ref(const Sentence *sentence, const PbRef *ref, Span otherwise)
{
    g_autofree char *words = ref != NULL && ref->end > 0
                                 ? say_ref(&(Saying){chart_sentence(sentence->chart)}, ref)
                                 : span_text(otherwise);
    return strchr(words, '"') != NULL ? g_steal_pointer(&words) : text_quote(words);
}

static PbFailure *refuse_missing(Finder *finder, const Sentence *sentence, const Clause *clause)
{
    const Found *found = clause->miss.choice.found;
    gboolean is_claim = clause->nearest->instruction == NULL;
    g_autofree char *words = quote_ref(
        sentence, found->missed != NULL ? found->missed : clause->miss.ref, clause->words);
    g_autofree char *place =
        found->missed == NULL && found->within != NULL && found->within != finder->outline->page
            ? thing_describe(finder->outline, found->within)
            : NULL;
    PbCause cause = is_claim ? PB_CAUSE_NOT_UNDERSTOOD : PB_CAUSE_ACTION;
    const Choice *choice = &clause->miss.choice;
    g_autofree char *trace =
        choice->trace != NULL ? thing_describe(finder->outline, choice->trace) : NULL;
    if (is_claim && choice->has_trace && trace != NULL)
        return failure_new(
            cause, "The page has the %s, but it cannot be told whether that is what %s means.",
            trace, words);
    if (is_claim && choice->has_trace)
        return failure_new(
            cause, "The page has something like %s, but it cannot be told whether that is meant.",
            words);
    PbFailure *failure = place != NULL
                             ? failure_new(cause, "Nothing in the %s fits %s.", place, words)
                             : failure_new(cause, "Nothing on the page fits %s.", words);
    set_text(&failure->hint,
             is_claim
                 ? "Use the page's own words. To claim that a text is not there, put it in quotes."
                 : "Use the page's own words, or a CSS selector in backticks.");
    return failure;
}

Move refuse_clause(Finder *finder, const Sentence *sentence, const Clause *clause)
{
    const Miss *miss = &clause->miss;
    const PbDialog *dialog = finder->outline->view->screen->dialog;
    gboolean is_claim = sentence_is_at_claim(sentence);
    g_autofree char *sign = refuse_by_words(clause->words, is_claim);
    if (dialog != NULL)
        return (Move){
            MOVE_FAIL,
            .failure = failure_new(PB_CAUSE_ACTION,
                                   "A dialog that says \"%s\" is open. Accept or dismiss it first.",
                                   dialog->message)};
    if (miss->nearness == NEAR_CHOICE) {
        g_autofree char *words = quote_ref(sentence, miss->ref, clause->words);
        return (Move){MOVE_FAIL,
                      .failure = refuse_choice(finder->outline, words, miss->choice.matches)};
    }
    if (miss->nearness == NEAR_NOTHING || sign != NULL ||
        (miss->reason == NULL && miss->choice.found == NULL) ||
        (miss->nearness == NEAR_WORDS && clause->nearest->instruction != NULL &&
         clause->nearest->instruction->act == PB_ACT_LABEL)) {
        gboolean may_come = !is_claim && sign == NULL &&
                            clause->words.to - clause->words.from <= LONGEST_AWAITED_LABEL;
        return (Move){may_come ? MOVE_WAIT : MOVE_FAIL,
                      .failure = refuse_unread(sentence, clause->words)};
    }
    if (miss->reason == NULL)
        return (Move){MOVE_WAIT, .failure = refuse_missing(finder, sentence, clause)};
    g_autoptr(GString) message = g_string_new(miss->reason);
    g_autofree char *thing =
        miss->thing != NULL ? thing_describe(finder->outline, miss->thing) : g_strdup("");
    g_string_replace(message, "%s", thing, 1);
    PbCause cause = miss->is_final                         ? PB_CAUSE_TEST
                    : clause->nearest->instruction != NULL ? PB_CAUSE_ACTION
                                                           : PB_CAUSE_NOT_UNDERSTOOD;
    return (Move){miss->is_final ? MOVE_FAIL : MOVE_WAIT,
                  .failure = failure_new(cause, "%s", message->str)};
}
