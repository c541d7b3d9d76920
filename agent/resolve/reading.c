#include "agent/resolve/actions/forms.h"
#include "agent/resolve/checks/places.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/order.h"
#include "agent/resolve/phrases.h"
#include "agent/resolve/record.h"
#include "agent/resolve/sentence.h"

#define MAX_WAITING_SENTENCES 400
#define MAX_CLAUSES 2000

#define IF_SHOWN \
    "if_present|if_shown|if_visible|if_it_appears|if_it_is_shown|if_it_is_visible|if_it_is_present|" \
    "if_there_is_one|if_it_exists|if_displayed"

struct Reading {
    Memory *memory;
    PbPhrase *const *phrases;
    gsize phrase_count;
    PbStepResult *record;

    GPtrArray *sentences; /* A stack: the last stands for a clause of the one before. */
    Clause clause;        /* The latest reading of the current clause. */
    gboolean committed;   /* Something was done for it, so it is not read again. */
    gboolean recorded;    /* It is the last clause of the record. */
    gboolean is_empty;
    Progress progress;
    const PbOrder *order; /* Is read in place of the sentence. */
    gboolean declined;    /* The last look left the clause unread. */
    PbDeed *deed;         /* Of the action that was last asked for. */
};

static Sentence *current(const Reading *reading)
{
    return reading->sentences->pdata[reading->sentences->len - 1];
}

static void seek_clause(Reading *reading)
{
    while (reading->sentences->len > 0) {
        sentence_seek_clause(current(reading));
        if (!span_is_empty(current(reading)->rest))
            return;
        g_ptr_array_remove_index(reading->sentences, reading->sentences->len - 1);
    }
}

Reading *reading_new(const char *sentence, Memory *memory, PbPhrase *const *phrases,
                     gsize phrase_count, PbStepResult *record)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){memory, phrases, phrase_count, record,
                         g_ptr_array_new_with_free_func(sentence_free)};
    g_ptr_array_add(reading->sentences, sentence_new(sentence));
    seek_clause(reading);
    reading->is_empty = reading->sentences->len == 0 && strstr(sentence, SENTENCE_HOOK) == NULL;
    return reading;
}

Reading *reading_new_for_order(const PbOrder *order, Memory *memory, PbStepResult *record)
{
    Reading *reading = reading_new("order", memory, NULL, 0, record);
    reading->order = order;
    return reading;
}

void reading_free(Reading *reading)
{
    clause_clear(&reading->clause);
    g_ptr_array_unref(reading->sentences);
    g_free(reading->progress.answer);
    message_free(reading->deed);
    g_free(reading);
}

gboolean reading_is_finished(const Reading *reading)
{
    return reading->sentences->len == 0 && !reading->is_empty;
}

gboolean reading_is_at_instruction(const Reading *reading)
{
    if (reading->sentences->len == 0)
        return FALSE;
    const Sentence *sentence = current(reading);
    Span words = span_until_hard_boundary(sentence->rest);
    return forms_know_verb(words) && !clause_is_check(words, sentence->carry);
}

static PbClause *record_of(Reading *reading)
{
    if (!reading->recorded)
        APPEND(reading->record, clauses, pb_clause_new());
    reading->recorded = TRUE;
    return reading->record->clauses[reading->record->n_clauses - 1];
}

static Move decline(PbFailure *failure)
{
    return (Move){MOVE_FAIL, .failure = failure};
}

static Move finish_clause(Reading *reading)
{
    Clause *clause = &reading->clause;
    Sentence *sentence = current(reading);
    if (clause->name != NULL)
        memory_name(reading->memory, clause->noun, clause->name);
    sentence->rest.from = clause->words.to;
    sentence->carry = clause->carry;
    sentence->place_was_used = TRUE;
    g_auto(GStrv) steps = clause->intent != NULL && intent_is_rewrite(clause->intent)
                              ? g_steal_pointer(&clause->intent->parts)
                              : NULL;
    clause_clear(clause);
    g_free(reading->progress.answer);
    reading->progress = (Progress){0};
    reading->committed = reading->recorded = FALSE;

    if (steps != NULL && (reading->sentences->len >= MAX_WAITING_SENTENCES ||
                          reading->record->n_clauses > MAX_CLAUSES))
        return decline(failure_new(
            PB_CAUSE_TEST,
            "A phrase stands for itself, so it would never end. Reword one of its steps."));
    for (guint i = steps != NULL ? g_strv_length(steps) : 0; i-- > 0;)
        g_ptr_array_add(reading->sentences, sentence_new(steps[i]));
    seek_clause(reading);
    return MOVE_IS_DONE;
}

static Move next_settled(G_GNUC_UNUSED Intent *intent, Context *context)
{
    return move_wait(PB_CAUSE_TIMEOUT, "The page did not settle: %s.",
                     context->view->screen->pending);
}

/* What is missing from a page that is still loading may yet come. Takes @steps. */
static Intent *go_on_without(const Context *context, GStrv steps)
{
    if (*context->view->screen->pending == '\0')
        return intent_to_rewrite(steps);
    g_strfreev(steps);
    return intent_new(next_settled, NULL, NO_NODE, "a condition that cannot be told yet");
}

static Clause read_condition(Context *context, Span words)
{
    Span claim, then, otherwise;
    const Token *end = sentence_split_condition(words, &claim, &then, &otherwise);
    Clause clause = {.words = {words.from, end != NULL ? end : words.to}};
    g_autoptr(Intent) test =
        end != NULL ? claim_judge(context, claim, CLAIM_PLAIN, (Span){0}) : NULL;
    if (test == NULL || (!verdict_holds(test) && !verdict_is_false(test))) {
        clause.intent = g_steal_pointer(&test);
        return clause;
    }
    /* "If a banner appears, accept it." */
    if (verdict_holds(test) && test->ref != 0) {
        context->memory->element = test->ref;
        context->memory->element_is_newer = TRUE;
    }
    Span chosen = verdict_holds(test) ? then : otherwise;
    GStrv steps = g_new0(char *, 2);
    steps[0] = span_is_empty(chosen) ? NULL : span_source(chosen);
    clause.intent = verdict_holds(test) ? intent_to_rewrite(steps) : go_on_without(context, steps);
    return clause;
}

/* "Close the banner if it is shown": nothing to act on means nothing to do. */
static Clause read_optional(Context *context, Span words, Carry carry)
{
    Span whole = span_until_hard_boundary(words), instruction = whole;
    if (!span_eat_last(&instruction, IF_SHOWN))
        return clause_read(context, words, carry);
    span_eat_last(&instruction, ",");
    Clause clause = clause_read(context, instruction, carry);
    if (clause.intent == NULL && context->nearness == NEAR_WORDS)
        clause.intent = go_on_without(context, g_new0(char *, 1));
    else if (clause.words.to != instruction.to)
        clause_clear(&clause);
    clause.words = whole;
    return clause;
}

/* A clause with its "if", whether that comes before it or after. */
static Clause read_guarded(Context *context, Span words, Carry carry)
{
    return span_starts(words, "if") ? read_condition(context, words)
                                    : read_optional(context, words, carry);
}

static Intent *enter_place(Context *context, const Sentence *sentence)
{
    if (!sentence->place_is_near) {
        Region region;
        Intent *detour = place_find(context, sentence->place, &region, &context->scope_node);
        context->scope = detour == NULL ? region : context->scope;
        return detour;
    }
    Match match;
    g_autoptr(GArray) fields = find_all(context, sentence->place, WANT_FIELD);
    if (!find_one(context, sentence->place, fields->len > 0 ? WANT_FIELD : WANT_ANYTHING, &match))
        return verdict_refused("%s", context->failure->message);
    int item = fields->len > 0 ? match.node : item_around(context->view, match.node, NULL);
    context->scope_node = item != NO_NODE ? item : MAX(view_parent(context->view, match.node), 0);
    context->scope = region_of(context->view, context->scope_node);
    return NULL;
}

static Clause read_clause(Reading *reading, Context *context)
{
    Sentence *sentence = current(reading);
    Span words = sentence->rest;
    if (reading->order != NULL)
        return (Clause){order_read(context, reading->order), words};
    const Token *end = NULL;
    GStrv steps = phrases_expand(reading->phrases, reading->phrase_count, words, &end);
    if (steps != NULL)
        return (Clause){intent_to_rewrite(steps), {words.from, end}};

    /* The place governs the first clause, and checks that go on from a check. A later
     * instruction stays in it only if it can. */
    gboolean is_check = clause_is_check(span_until_hard_boundary(words), sentence->carry);
    gboolean binding = !sentence->place_was_used || (is_check && sentence->carry.is_check);
    if (!span_is_empty(sentence->place) && (binding || !is_check)) {
        Region page = context->scope;
        g_auto(Clause) clause = {enter_place(context, sentence), span_until_hard_boundary(words)};
        gboolean entered = clause.intent == NULL;
        if (entered)
            clause = read_guarded(context, words, sentence->carry);
        if (binding || (entered && clause.intent != NULL)) {
            Clause taken = clause;
            clause = (Clause){0};
            return taken;
        }
        context->scope = page;
        context->scope_node = NO_NODE;
        context->nearness = NEAR_NOTHING;
    }
    return read_guarded(context, words, sentence->carry);
}

static Move explain_miss(const Reading *reading, Context *context)
{
    Span words = reading->clause.words;
    const PbDialog *dialog = context->view->screen->dialog;
    if (dialog != NULL)
        return decline(failure_new(PB_CAUSE_ACTION,
                                   "A dialog that says \"%s\" is open. Accept or dismiss it first.",
                                   dialog->message));
    if (context->nearness == NEAR_CHOICE)
        return decline(g_steal_pointer(&context->failure));
    gboolean is_check = clause_is_check(words, current(reading)->carry);
    gboolean judgement = is_check && span_find(words, JUDGEMENT_WORDS) != NULL;
    if (context->failure != NULL && !judgement)
        return (Move){MOVE_WAIT, .failure = g_steal_pointer(&context->failure)};

    g_autofree char *text = span_text(words);
    PbFailure *failure = failure_new(PB_CAUSE_NOT_UNDERSTOOD, "\"%s\" is not understood%s.", text,
                                     judgement  ? ": judging it needs a model"
                                     : is_check ? ""
                                                : ", and no control has that label");
    set_text(
        &failure->hint,
        is_check
            ? "Name what the page shows, as in: Verify \"Saved\" appears, or Verify Total is 5."
            : "Start with a verb such as click, type, select or open, and use the page's own words.");
    /* A short clause may be the label of a control that is still to come. */
    return !is_check && words.to - words.from <= 6 ? (Move){MOVE_WAIT, .failure = failure}
                                                   : decline(failure);
}

/* A check that was read and found false is final. So is a dialog that blocks a plain instruction.
 */
static gboolean is_declined(const Reading *reading, const PbScreen *screen)
{
    const Intent *intent = reading->clause.intent;
    Span words = reading->clause.words;
    if (reading->order != NULL || span_is_empty(words) ||
        (screen->dialog != NULL && forms_know_verb(words)))
        return FALSE;
    for (const Token *token = words.from; intent != NULL && token < words.to; token++)
        if (token->kind == TOKEN_LITERAL && token->text[strspn(token->text, " \t\n")] == '\0')
            return FALSE;
    return intent == NULL || (intent->failure != NULL && !verdict_is_false(intent));
}

Move reading_next(Reading *reading, const PbScreen *screen)
{
    if (reading->is_empty)
        return decline(
            failure_new(PB_CAUSE_TEST, "The step is empty. Write what to do or to check."));
    g_autoptr(View) view = view_new(screen);
    g_auto(Context) context = context_new(view, reading->memory, &reading->progress);
    memory_see_view(reading->memory, view);
    if (!reading->committed) {
        clause_clear(&reading->clause);
        reading->clause = read_clause(reading, &context);
        record_reading(record_of(reading), &context, &reading->clause);
    }
    Intent *intent = reading->clause.intent;
    Move move = intent == NULL              ? explain_miss(reading, &context)
                : intent_is_rewrite(intent) ? MOVE_IS_DONE
                                            : intent->next(intent, &context);
    reading->declined = is_declined(reading, screen);
    /* An answer is as old as the look before it. */
    if (move.kind == MOVE_WAIT)
        reading->progress.answered = FALSE;
    move.patient = reading->clause.carry.patient || span_starts(reading->clause.words, "wait");
    if (move.kind == MOVE_ACT) {
        memory_note_action(reading->memory, view, move.action);
        message_free(reading->deed);
        reading->deed = deed_of_action(&context, move.action);
    }
    for (guint i = 0;
         move.kind == MOVE_DONE && intent != NULL && intent->is_check && i < context.checks->len;
         i++)
        g_ptr_array_add(reading->memory->deeds, message_copy(context.checks->pdata[i]));
    return move.kind == MOVE_DONE ? finish_clause(reading) : move;
}

void reading_acted(Reading *reading, const PbAction *action, const char *answer)
{
    Intent *intent = reading->clause.intent;
    PbClause *record = record_of(reading);
    if (action->verb == PB_VERB_INSPECT) {
        g_free(reading->progress.answer);
        reading->progress.answer = g_strdup(answer);
        reading->progress.answered = TRUE;
        return;
    }
    APPEND(record, actions, message_copy(action));
    if (reading->deed != NULL)
        g_ptr_array_add(reading->memory->deeds, g_steal_pointer(&reading->deed));
    if (intent->is_check) {
        reading->progress.opened_view = action->ref;
        return;
    }
    reading->committed = TRUE;
    intent->stage = intent->stage_if_delivered;
}

gboolean reading_declined(Reading *reading, Declined *declined)
{
    if (!reading->declined)
        return FALSE;
    const Sentence *sentence = current(reading);
    Span words = reading->clause.words;
    g_autofree char *own = span_source(words), *place = span_source(sentence->place);
    /* "The sums add up" has no verb that we know, and must not become a licence to act. */
    gboolean states = span_starts(words, SUBJECT_OPENERS) ||
                      span_find(words, "should|must") != NULL ||
                      (words.from->kind == TOKEN_LITERAL && sentence->carry.verb_from == NULL);
    gboolean is_check =
        !span_starts(words, "if") &&
        (clause_is_check(words, sentence->carry) || (states && !forms_know_verb(words)) ||
         (span_starts(words, "check") && span_find(words, JUDGEMENT_WORDS) != NULL));
    *declined = (Declined){
        .words =
            *place == '\0'
                ? g_steal_pointer(&own)
                : g_strdup_printf("%s %s, %s", sentence->place_is_near ? "For" : "In", place, own),
        .is_check = is_check,
        .record = record_of(reading),
    };
    return TRUE;
}

void reading_skip_clause(Reading *reading)
{
    Clause *clause = &reading->clause;
    clause->carry = (Carry){.is_check = clause_is_check(clause->words, current(reading)->carry)};
    reading->declined = FALSE;
    finish_clause(reading);
}

void declined_clear(Declined *declined)
{
    g_clear_pointer(&declined->words, g_free);
}
