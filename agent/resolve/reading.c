#include "agent/resolve/checking.h"
#include "agent/resolve/errand.h"
#include "agent/resolve/form/order.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/parse/phrases.h"
#include "agent/resolve/plan/plan.h"
#include "agent/resolve/record.h"
#include "agent/resolve/say/deeds.h"
#include "agent/resolve/say/refusal.h"
#include "agent/resolve/suggest/suggestions.h"

#define MAX_WAITING_SENTENCES 400
#define MAX_CLAUSES 2000
#define MAX_PLACES 8

/* How far the current clause has got. */
typedef struct {
    const PbForm *form;
    const Token *end;
    Intent *intent;     /* Kept once something was done for it. */
    gboolean committed; /* So it is not read again. */
    GQueue agenda;      /* Instructions that carry it on. */
    GPtrArray *sequels; /* Owns those that no sentence gave. */
    Inquiry inquiry;
    Detours detours;
    GHashTable *css_answers;
    gboolean is_detour;  /* The action that was last asked for only prepares. */
    gboolean recorded;   /* It is the last clause of the record. */
    gboolean declined;   /* The last look left it unread, or its truth unknown. */
    gboolean only_reads; /* What was left unread says where a text is, and would change nothing. */
    gboolean sought_errand;
} Progress;

struct Reading {
    Memory *memory;
    PbPhrase *const *phrases;
    gsize phrase_count;
    PbStepResult *record;

    GPtrArray *sentences; /* A stack: the last stands for a clause of the one before. */
    gboolean is_empty;
    const PbOrder *order; /* Is read in place of the sentence. */
    PbForm *order_form;
    Progress progress;
    PbDeed *deed; /* Of the action that was last asked for. */
};

static Sentence *current(const Reading *reading)
{
    return reading->sentences->pdata[reading->sentences->len - 1];
}

static void progress_clear(Progress *progress)
{
    g_clear_pointer(&progress->intent, intent_free);
    g_queue_clear(&progress->agenda);
    g_clear_pointer(&progress->sequels, g_ptr_array_unref);
    g_clear_pointer(&progress->inquiry.counted, g_hash_table_unref);
    g_clear_pointer(&progress->css_answers, g_hash_table_unref);
    g_free(progress->inquiry.answer);
}

static void seek_clause(Reading *reading)
{
    progress_clear(&reading->progress);
    reading->progress =
        (Progress){.sequels = g_ptr_array_new_with_free_func(message_free),
                   .inquiry.counted = g_hash_table_new(NULL, NULL),
                   .css_answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    while (reading->sentences->len > 0) {
        sentence_seek_clause(current(reading));
        if (span_starts(current(reading)->rest, "otherwise"))
            sentence_skip_branch(current(reading));
        else if (!span_is_empty(current(reading)->rest))
            return;
        else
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
    reading->order_form = order_to_form(order);
    return reading;
}

void reading_free(Reading *reading)
{
    progress_clear(&reading->progress);
    g_ptr_array_unref(reading->sentences);
    message_free(reading->order_form);
    message_free(reading->deed);
    g_free(reading);
}

gboolean reading_is_finished(const Reading *reading)
{
    return reading->sentences->len == 0 && !reading->is_empty;
}

gboolean reading_is_at_instruction(const Reading *reading)
{
    return reading->sentences->len > 0 && span_starts(current(reading)->rest, "verbs") &&
           !sentence_is_at_claim(current(reading));
}

static PbClause *record_of(Reading *reading)
{
    if (!reading->progress.recorded)
        APPEND(reading->record, clauses, pb_clause_new());
    reading->progress.recorded = TRUE;
    return reading->record->clauses[reading->record->n_clauses - 1];
}

static Move finish_clause(Reading *reading, const PbForm *form, const Token *end)
{
    sentence_pass(current(reading), form, reading->order != NULL ? current(reading)->rest.to : end);
    seek_clause(reading);
    return MOVE_IS_DONE;
}

static Move skip_clause(Reading *reading, const Token *end)
{
    record_of(reading)->skipped = TRUE;
    set_text(&record_of(reading)->reading, "skipped, since its condition does not hold");
    return finish_clause(reading, NULL, end);
}

/* Takes @steps. */
static Move expand_phrase(Reading *reading, GStrv steps, const Token *end)
{
    g_auto(GStrv) owned = steps;
    g_autofree char *described = phrases_describe(steps);
    record_unread(record_of(reading), (Span){current(reading)->rest.from, end});
    set_text(&record_of(reading)->reading, described);
    if (reading->sentences->len >= MAX_WAITING_SENTENCES ||
        reading->record->n_clauses > MAX_CLAUSES)
        return move_fail(
            PB_CAUSE_TEST,
            "A phrase stands for itself, so it would never end. Reword one of its steps.");
    const Sentence *outer = current(reading);
    const PbPhrase *phrase =
        phrases_find(reading->phrases, reading->phrase_count, (Span){outer->rest.from, end});
    sentence_pass(current(reading), NULL, end);
    for (guint i = g_strv_length(owned); i-- > 0;) {
        Sentence *inner = sentence_new(owned[i]);
        inner->outer = outer;
        inner->written_at = i < phrase->n_places ? phrase->places[i] : "";
        g_ptr_array_add(reading->sentences, inner);
    }
    seek_clause(reading);
    return MOVE_IS_DONE;
}

/* Takes @action. */
static Move detour(Reading *reading, PbAction *action)
{
    reading->progress.is_detour = TRUE;
    return (Move){MOVE_ACT, action};
}

static Move ask_for_css(Reading *reading, const char *selector)
{
    PbAction *action = action_new(PB_VERB_INSPECT, NULL, NULL, "css");
    APPEND(action, arguments, g_strdup(selector));
    return detour(reading, action);
}

static Move check(Reading *reading, Finder *finder, const Clause *clause)
{
    Progress *progress = &reading->progress;
    const Meaning *meaning = MEANING_AT(clause, 0);
    Sentence *sentence = current(reading);
    gboolean patient = meaning->form->patient || (meaning->form->bare && sentence->patient);
    Checking checking = {finder, chart_sentence(sentence->chart), &progress->inquiry,
                         &progress->detours, patient};
    g_auto(Verdict) verdict = checking_judge(&checking, clause);
    Move move = checking_move(&checking, meaning, &verdict);
    move.patient = patient;
    progress->is_detour = TRUE;
    progress->declined = move.failure != NULL && move.failure->cause == PB_CAUSE_NOT_UNDERSTOOD;
    if (move.kind != MOVE_ACT)
        record_claim(record_of(reading), finder, checking.sentence, meaning, &verdict);
    if (move.kind != MOVE_DONE)
        return move;
    remember_case(reading->memory, finder->outline, &meaning->grounded);
    if (meaning->form->claim != NULL)
        deed_add_claim(finder, &meaning->grounded, verdict.witness, record_of(reading)->text);
    if (verdict.truth == TRUTH_TRUE)
        return finish_clause(reading, meaning->form, clause->words.to);
    sentence->rest.from = clause->words.to;
    sentence_skip_branch(sentence);
    return skip_clause(reading, sentence->rest.from);
}

static Move carry_on(Reading *reading, Finder *finder);

static Move pursue(Reading *reading, Finder *finder)
{
    Progress *progress = &reading->progress;
    Intent *intent = progress->intent;
    Move move = intent->next(intent, finder);
    progress->is_detour = FALSE;
    if (move.kind != MOVE_DONE) {
        /* Until something is delivered, the next look plans afresh. */
        progress->declined = move.failure != NULL &&
                             move.failure->cause == PB_CAUSE_NOT_UNDERSTOOD && !progress->committed;
        return move;
    }
    reading->memory->left_open = intent->leaves_open ? intent->ref : reading->memory->left_open;
    for (guint i = intent->sequel->len; i-- > 0;) {
        g_ptr_array_add(progress->sequels, g_ptr_array_steal_index(intent->sequel, i));
        g_queue_push_head(&progress->agenda, progress->sequels->pdata[progress->sequels->len - 1]);
    }
    const PbInstruction *whole =
        intent->instruction != NULL && intent->instruction->act == PB_ACT_FILL_FORM
            ? intent->instruction
            : NULL;
    for (gsize i = whole != NULL ? whole->n_steps : 0; i-- > 0;)
        g_queue_push_head(&progress->agenda, whole->steps[i]);
    g_clear_pointer(&progress->intent, intent_free);
    progress->committed = TRUE;
    return carry_on(reading, finder);
}

static Move begin_task(Reading *reading, Finder *finder, const Task *task)
{
    Progress *progress = &reading->progress;
    PbAction *tidying = detour_to_tidy(finder, reading->memory->left_open, task);
    if (tidying != NULL) {
        reading->memory->left_open = 0;
        return detour(reading, tidying);
    }
    progress->intent = plan(finder, task);
    progress->intent->instruction = task->instruction;
    remember_task(reading->memory, finder->outline, task);
    return pursue(reading, finder);
}

static Move go_round(Reading *reading, Finder *finder, const Clause *clause)
{
    /* Words that start with no known verb may be a statement, and so only look. */
    gboolean is_check =
        clause->nearest != NULL && (clause->nearest->instruction == NULL ||
                                    (clause->nearest->instruction->act == PB_ACT_LABEL &&
                                     span_find(clause->words, "verbs") == NULL &&
                                     span_find(clause->words, "menu-verbs") == NULL));
    PbAction *action = clause->nearest != NULL
                           ? detour_for(&reading->progress.detours, finder, &clause->miss, is_check)
                           : NULL;
    return action != NULL ? detour(reading, action)
                          : refuse_clause(finder, current(reading), clause);
}

static Move carry_on(Reading *reading, Finder *finder)
{
    Progress *progress = &reading->progress;
    if (g_queue_is_empty(&progress->agenda))
        return finish_clause(reading, progress->form, progress->end);
    PbForm form = PB_FORM__INIT;
    form.instruction = g_queue_peek_head(&progress->agenda);
    const PbInstruction *whole = progress->form != NULL ? progress->form->instruction : NULL;
    form.place = whole != NULL && whole->act == PB_ACT_FILL_FORM ? whole->place : NULL;
    g_auto(Clause) clause = clause_of_form(finder, &form);
    clause.words = (Span){current(reading)->rest.from,
                          progress->end != NULL ? progress->end : current(reading)->rest.to};
    if (clause.meanings->len == 0)
        return go_round(reading, finder, &clause);
    PbInstruction *next = g_queue_pop_head(&progress->agenda);
    Move move = begin_task(reading, finder, &MEANING_AT(&clause, 0)->task);
    if (move.kind == MOVE_ACT && progress->is_detour)
        g_queue_push_head(&progress->agenda, next);
    return move;
}

static Move act(Reading *reading, Finder *finder, const Clause *clause)
{
    const Meaning *meaning = MEANING_AT(clause, 0);
    for (guint i = 1; i < clause->meanings->len; i++) {
        if (MEANING_AT(clause, i)->form->instruction != NULL &&
            tasks_agree(&meaning->task, &MEANING_AT(clause, i)->task))
            continue;
        reading->progress.declined = TRUE;
        return move_fail(PB_CAUSE_NOT_UNDERSTOOD,
                         "\"%s\" can be read in two ways. Put its labels and values in quotes.",
                         record_of(reading)->text);
    }
    if (meaning->task.act == PB_ACT_INTRODUCE && clause->words.to + 1 >= current(reading)->rest.to)
        return move_fail(PB_CAUSE_NOT_UNDERSTOOD, "Nothing follows \"%s\".",
                         record_of(reading)->text);
    reading->progress.form = meaning->form;
    reading->progress.end = clause->words.to;
    record_task(record_of(reading), finder, chart_sentence(current(reading)->chart),
                &meaning->task);
    return begin_task(reading, finder, &meaning->task);
}

static Move read_order(Reading *reading, Finder *finder)
{
    const PbLocator *missing = order_find_missing(reading->order, finder->outline);
    g_autofree char *words =
        missing != NULL ? locator_describe(missing) : order_describe(reading->order);
    if (missing != NULL)
        return move_wait(PB_CAUSE_ACTION, "The page has no %s.", words);
    g_auto(Clause) clause =
        reading->order_form != NULL ? clause_of_form(finder, reading->order_form) : (Clause){0};
    if (clause.meanings == NULL || clause.meanings->len == 0)
        return move_fail(PB_CAUSE_NOT_UNDERSTOOD, "This cannot be done here: %s.", words);
    return reading->order_form->claim != NULL ? check(reading, finder, &clause)
                                              : act(reading, finder, &clause);
}

static gboolean has_blank_value(Span words)
{
    for (const Token *token = words.from; token < words.to; token++)
        if (token->kind == TOKEN_LITERAL && token->text[strspn(token->text, " \t\n")] == '\0')
            return TRUE;
    return FALSE;
}

static Move read_clause(Reading *reading, Finder *finder)
{
    Sentence *sentence = current(reading);
    const PbScreen *screen = finder->outline->view->screen;
    const Token *end = NULL;
    GStrv steps = phrases_expand(reading->phrases, reading->phrase_count, sentence->rest, &end);
    if (steps != NULL)
        return expand_phrase(reading, steps, end);
    g_auto(Clause) clause = clause_read(finder, sentence);
    record_unread(record_of(reading), clause.words);
    if (finder->css_wanted != NULL)
        return ask_for_css(reading, finder->css_wanted);
    const PbForm *form = clause.meanings->len > 0 ? MEANING_AT(&clause, 0)->form : NULL;
    gboolean is_claim = form != NULL ? form->instruction == NULL : sentence_is_at_claim(sentence);
    if (is_claim && has_blank_value(clause.words) &&
        (form == NULL || form->claim == NULL || form->claim->value == NULL))
        return move_fail(PB_CAUSE_TEST,
                         "The expected text is empty, so the check would prove nothing.");
    if (form != NULL)
        return is_claim ? check(reading, finder, &clause) : act(reading, finder, &clause);
    if (clause.nearest != NULL && clause.nearest->if_present && clause.miss.nearness <= NEAR_WORDS)
        return *screen->pending == '\0' && *screen->expecting == '\0'
                   ? skip_clause(reading, clause.words.to)
                   : move_wait(PB_CAUSE_TIMEOUT, "The page did not settle: %s%s.", screen->pending,
                               *screen->pending == '\0' ? screen->expecting : "");
    const PbInstruction *nearest = clause.nearest != NULL ? clause.nearest->instruction : NULL;
    reading->progress.only_reads = nearest != NULL && nearest->act == PB_ACT_READ &&
                                   nearest->verb == PB_VERB_COPY &&
                                   clause.words.to + 1 >= sentence->rest.to &&
                                   span_find(clause.words, "reading-places") != NULL;
    Move move = go_round(reading, finder, &clause);
    move.patient = g_str_equal(clause.words.from->word, "wait") || (is_claim && sentence->patient);
    /* A dialog that blocks a plain instruction is final. */
    reading->progress.declined =
        move.kind != MOVE_ACT && (screen->dialog == NULL || !span_starts(clause.words, "verbs"));
    return move;
}

Move reading_next(Reading *reading, const PbScreen *screen)
{
    g_autoptr(Outline) outline = outline_new(screen);
    return reading_next_in(reading, outline);
}

Move reading_next_in(Reading *reading, Outline *outline)
{
    if (reading->is_empty)
        return move_fail(PB_CAUSE_TEST, "The step is empty. Write what to do or to check.");
    Progress *progress = &reading->progress;
    g_auto(Finder) finder = finder_new(outline, reading->memory, progress->css_answers);
    memory_see(reading->memory, outline->view->text->str);
    progress->declined = progress->only_reads = FALSE;
    if (!progress->committed)
        g_clear_pointer(&progress->intent, intent_free);
    Move move = progress->intent != NULL ? pursue(reading, &finder)
                : progress->committed    ? carry_on(reading, &finder)
                : reading->order != NULL ? read_order(reading, &finder)
                                         : read_clause(reading, &finder);
    /* An answer is as old as the look before it. */
    if (move.kind == MOVE_WAIT) {
        progress->inquiry.answered = FALSE;
        g_hash_table_remove_all(progress->css_answers);
    }
    if (move.kind == MOVE_ACT) {
        memory_note_action(reading->memory, outline->view, move.action);
        message_free(reading->deed);
        reading->deed = deed_of_action(&finder, move.action);
    }
    return move;
}

void reading_acted(Reading *reading, const PbAction *action, const char *answer)
{
    Progress *progress = &reading->progress;
    if (action->verb == PB_VERB_INSPECT && g_str_equal(action->text, "css")) {
        g_hash_table_insert(progress->css_answers, g_strdup(action->arguments[0]),
                            g_strdup(answer != NULL ? answer : ""));
    } else if (action->verb == PB_VERB_INSPECT) {
        g_free(progress->inquiry.answer);
        progress->inquiry.answer = g_strdup(answer);
        progress->inquiry.answered = TRUE;
    } else {
        PbClause *record = record_of(reading);
        APPEND(record, actions, message_copy(action));
        if (reading->deed != NULL)
            g_ptr_array_add(reading->memory->deeds, g_steal_pointer(&reading->deed));
        g_hash_table_remove_all(progress->css_answers);
    }
    if (!progress->is_detour) {
        progress->committed = TRUE;
        progress->intent->stage = progress->intent->stage_if_delivered;
    }
}

gboolean reading_at_errand(Reading *reading, ErrandClause *clause)
{
    while (reading->sentences->len > 0 && reading->order == NULL &&
           !reading->progress.sought_errand) {
        reading->progress.sought_errand = TRUE;
        const Token *end = NULL;
        GStrv steps =
            phrases_expand(reading->phrases, reading->phrase_count, current(reading)->rest, &end);
        if (steps == NULL)
            return errand_read(current(reading), clause);
        /* If it fails, it does so again on the page. */
        g_auto(Move) move = expand_phrase(reading, steps, end);
    }
    return FALSE;
}

PbClause *reading_take_errand(Reading *reading, const ErrandClause *clause)
{
    PbClause *record = record_of(reading);
    g_autofree char *said = errand_describe(clause->errand);
    record_unread(record, clause->words);
    record->tier = PB_TIER_BUILT_IN;
    set_text(&record->reading, said);
    deed_add_errand(reading->memory, record->text);
    reading->progress.end = clause->words.to;
    reading->progress.committed = TRUE;
    return record;
}

static void add_places(PbFailure *failure, const Sentence *sentence)
{
    if (sentence->outer == NULL)
        return;
    add_places(failure, sentence->outer);
    g_autofree char *text = sentence_plain(chart_sentence(sentence->chart));
    if (failure->n_within < MAX_PLACES)
        APPEND(failure, within, pair_new(sentence->written_at, text));
}

void reading_place_failure(const Reading *reading, PbFailure *failure)
{
    if (reading->sentences->len > 0)
        add_places(failure, current(reading));
}

void reading_suggest(Reading *reading, const PbScreen *screen, PbFailure *failure)
{
    if (reading->sentences->len == 0 || reading->progress.committed || reading->order != NULL ||
        (failure->cause != PB_CAUSE_NOT_UNDERSTOOD && failure->cause != PB_CAUSE_ACTION &&
         failure->cause != PB_CAUSE_TIMEOUT))
        return;
    g_autoptr(Outline) outline = outline_new(screen);
    g_auto(Finder) finder = finder_new(outline, reading->memory, NULL);
    g_auto(Clause) clause = clause_read(&finder, current(reading));
    /* A claim may be read, and still not be told. */
    if (clause.meanings->len == 0 ||
        (failure->cause == PB_CAUSE_NOT_UNDERSTOOD && MEANING_AT(&clause, 0)->form->claim != NULL))
        suggest_rewordings(&finder, current(reading), &clause, failure);
}

/* Another tier gets the clause up to the next verb, or with an "if" the whole sentence. */
static Span declined_words(const Sentence *sentence)
{
    if (!span_starts(sentence->rest, "condition-openers"))
        return span_until_boundary(sentence->rest, BOUNDARY_STRONG);
    Sentence after = *sentence;
    sentence_skip_branch(&after);
    if (after.rest.from > sentence->rest.from &&
        span_starts((Span){after.rest.from - 1, after.rest.to}, "otherwise")) {
        after.rest.from--;
        sentence_skip_branch(&after);
    }
    return (Span){sentence->rest.from, after.rest.from};
}

gboolean reading_declined(Reading *reading, Declined *declined)
{
    if (!reading->progress.declined || reading->progress.committed || reading->order != NULL)
        return FALSE;
    const Sentence *sentence = current(reading);
    Span words = declined_words(sentence);
    /* "In the dialog, do this" is one clause. */
    if (span_starts(words, "opening-places") && words.to + 1 < sentence->rest.to &&
        words.to->kind == TOKEN_COMMA)
        words.to = span_until_boundary((Span){words.to + 1, sentence->rest.to}, BOUNDARY_STRONG).to;
    reading->progress.end = words.to;
    g_autofree char *own = span_source(words), *text = span_text(words);
    const PbRef *place = sentence->place;
    set_text(&record_of(reading)->text, text);
    *declined = (Declined){
        .words = place == NULL
                     ? g_steal_pointer(&own)
                     : g_strdup_printf("In %.*s, %s", (int)(place->end - place->start),
                                       chart_sentence(sentence->chart) + place->start, own),
        .is_check = sentence_is_at_claim(sentence),
        .only_reads = reading->progress.only_reads,
        .record = record_of(reading),
    };
    return TRUE;
}

void reading_skip_clause(Reading *reading)
{
    finish_clause(reading, NULL, reading->progress.end);
}

gboolean reading_skip_instruction(Reading *reading)
{
    g_auto(Declined) declined = {0};
    if (reading->progress.end == NULL && !reading_declined(reading, &declined))
        return FALSE;
    finish_clause(reading, reading->progress.form, reading->progress.end);
    return TRUE;
}

void declined_clear(Declined *declined)
{
    g_clear_pointer(&declined->words, g_free);
}
