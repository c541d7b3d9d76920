#include "agent/resolve/errand.h"

#include "agent/resolve/parse/phrases.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define DEEPEST_PHRASE 8

static gboolean matches(const char *pattern, const PbWords *words)
{
    return g_regex_match_simple(pattern, words->text, 0, 0);
}

static gboolean names_variable(const PbErrand *errand)
{
    return !errand->tentative ||
           (!errand->key->quoted && matches("^[A-Z][A-Z0-9_]*$", errand->key));
}

/* "Set the position to 3" and "Set the locale to German" are about the page. */
static gboolean is_setting(const PbErrand *errand)
{
    if (!errand->tentative)
        return TRUE;
    if (g_str_equal(errand->aspect, "position"))
        return matches(errand->limit != NULL ? "^-?[\\d.]+$" : "^-?[\\d.]+, ?-?[\\d.]+$",
                       errand->value);
    return matches(g_str_equal(errand->aspect, "locale") ? "^[a-z]{2,3}(-[A-Z]\\w+)*$" : "/|^UTC$",
                   errand->value);
}

gboolean errand_implies_response(const PbErrand *errand)
{
    return errand->tentative && errand->key != NULL && g_str_equal(errand->source, "response");
}

/* "The status is Open" and "the field Due date is empty" are about the page. */
static gboolean may_be_implied(const PbErrand *errand)
{
    if (!g_str_equal(errand->aspect, "status"))
        return matches("^[a-z_$][\\w.$\\[\\]-]*$", errand->key);
    const PbWords *value = errand->n_values > 0 ? errand->values[0] : errand->value;
    return value != NULL && matches("^[1-5](\\d\\d|xx)$", value);
}

/* What the rules cannot say. */
static gboolean is_sound(const PbErrand *errand, Span words)
{
    const PbWords *value = errand->value;
    if ((errand->body != NULL && errand->body->crosses) ||
        (errand_implies_response(errand) && !may_be_implied(errand)))
        return FALSE;
    switch (errand->chore) {
    case PB_CHORE_SEND:
        /* "Delete /tmp/notes" is about the page, unless the method is spelled as one. */
        for (const Token *token = words.from; token < words.to; token++)
            if (g_str_equal(token->text, errand->method))
                return TRUE;
        return *errand->aspect == '\0' &&
               (*errand->method != '\0' || matches("^(/|https?:|\\{\\{)", errand->address));
    case PB_CHORE_CHECK:
        return (value == NULL || !(value->crosses || value->has_structure)) &&
               (!g_str_equal(errand->source, "variable") || names_variable(errand));
    case PB_CHORE_RECEIVE:
        return errand->address == NULL || matches("@|\\{\\{|\\[secret:", errand->address) ||
               (errand->address->quoted && !errand->tentative);
    case PB_CHORE_CLOCK:
        return value == NULL || value->quoted || !value->crosses || matches("\\d, \\d", value);
    case PB_CHORE_EMULATE:
        return is_setting(errand);
    case PB_CHORE_BECOME:
        return errand->key == NULL || (!lexicon_has("not-users", errand->key->text) &&
                                       !lexicon_has("articles", errand->key->text));
    default:
        return TRUE;
    }
}

static gboolean agree(const PbErrand *a, const PbErrand *b)
{
    g_autoptr(GBytes) first = message_pack(a), second = message_pack(b);
    return g_bytes_equal(first, second);
}

static gboolean read_until(Chart *chart, Span words, ErrandClause *clause)
{
    const GPtrArray *readings = chart_parse(chart, "Errand", words);
    *clause = (ErrandClause){.words = words};
    for (guint i = 0; i < readings->len; i++) {
        const PbErrand *errand = readings->pdata[i];
        if (!is_sound(errand, words))
            continue;
        if (clause->errand == NULL || errand->cost < clause->errand->cost)
            *clause = (ErrandClause){errand, words, chart_sentence(chart)};
        else if (errand->cost == clause->errand->cost)
            clause->is_ambiguous |= !agree(errand, clause->errand);
    }
    return clause->errand != NULL && !chart_is_spent(chart);
}

static gboolean begins_check(Chart *chart, Span words, const GPtrArray *ends)
{
    ErrandClause next;
    for (guint i = 0; i < ends->len; i++)
        if ((const Token *)ends->pdata[i] > words.from &&
            read_until(chart, (Span){words.from, ends->pdata[i]}, &next))
            return next.errand->chore == PB_CHORE_CHECK;
    return FALSE;
}

/* Half of a request must not be sent, nor half of a claim passed. */
static gboolean may_end(Chart *chart, const ErrandClause *clause, Span after, const GPtrArray *ends)
{
    if (clause->errand->chore == PB_CHORE_BECOME || boundary_at(after) != BOUNDARY_WEAK)
        return span_is_empty(after) || !key_is(after.from->word, "or|nor");
    if (key_is(after.from->word, "or|nor"))
        return FALSE;
    gboolean stops = after.from->kind == TOKEN_STOP;
    span_skip_connectors(&after);
    return stops || span_starts(after, "verbs") || span_starts(after, "remembering") ||
           key_is(after.from->word, "follow|take|mock|advance|freeze|as") ||
           (clause->errand->chore == PB_CHORE_CHECK &&
            (key_is(after.from->word, "the|that") || begins_check(chart, after, ends)));
}

gboolean errand_read(const Sentence *sentence, ErrandClause *clause)
{
    g_autoptr(GPtrArray) ends = sentence_ends(sentence);
    for (guint i = ends->len; i-- > 0;)
        if (read_until(sentence->chart, (Span){sentence->rest.from, ends->pdata[i]}, clause) &&
            may_end(sentence->chart, clause, (Span){ends->pdata[i], sentence->rest.to}, ends))
            return TRUE;
    return FALSE;
}

char *errand_marked_text(const ErrandClause *clause, const PbWords *words)
{
    for (const Token *token = clause->words.from; token < clause->words.to; token++) {
        if (token->kind != TOKEN_LITERAL || !g_str_equal(token->text, words->text))
            continue;
        g_autofree char *source = span_source((Span){token, token + 1});
        g_autofree char *plain = sentence_plain(source);
        return g_str_equal(plain, token->text)
                   ? g_steal_pointer(&source)
                   : g_utf8_substring(source, 1, g_utf8_strlen(source, -1) - 1);
    }
    return g_strdup(words->text);
}

char *errand_ref_text(const ErrandClause *clause, const PbRef *ref)
{
    g_autofree char *source = g_strndup(clause->sentence + ref->start, ref->end - ref->start);
    return sentence_plain(source);
}

char *errand_describe(const PbErrand *errand)
{
    static const char *const chores[] = {
        [PB_CHORE_SEND] = "send a request",
        [PB_CHORE_CHECK] = "verify the",
        [PB_CHORE_REMEMBER] = "remember the",
        [PB_CHORE_TRAFFIC] = "look among the page's requests",
        [PB_CHORE_MOCK] = "mock requests",
        [PB_CHORE_RECEIVE] = "look in the inbox",
        [PB_CHORE_FOLLOW] = "follow a link of the",
        [PB_CHORE_EMULATE] = "change the browser's",
        [PB_CHORE_CLOCK] = "change the page's clock",
        [PB_CHORE_COMPARE] = "compare with the screenshot",
        [PB_CHORE_PHOTOGRAPH] = "take a screenshot",
        [PB_CHORE_BECOME] = "go on as another user",
    };
    GString *said = g_string_new(chores[errand->chore]);
    if (*errand->source != '\0')
        g_string_append_printf(said, " %s%s", errand->source, *errand->aspect != '\0' ? "'s" : "");
    if ((*errand->source != '\0' && *errand->aspect != '\0') || errand->chore == PB_CHORE_EMULATE)
        g_string_append_printf(said, " %s", errand->aspect);
    if (errand->key != NULL && errand->chore != PB_CHORE_EMULATE &&
        !key_is(errand->aspect, "status|body"))
        g_string_append_printf(said, " \"%s\"", errand->key->text);
    if (errand->address != NULL)
        g_string_append_printf(said, ": %s%s%s", errand->method, *errand->method != '\0' ? " " : "",
                               errand->address->text);
    return g_string_free(said, FALSE);
}

static void note_errand(PbStepNeeds *needs, const PbErrand *errand)
{
    PbChore chore = errand->chore;
    gboolean is_service =
        chore == PB_CHORE_SEND || (chore == PB_CHORE_RECEIVE && errand->address != NULL);
    gboolean only_reads = (chore == PB_CHORE_CHECK || chore == PB_CHORE_REMEMBER) &&
                          errand->address == NULL && !g_str_equal(errand->source, "download");
    gboolean prepares = chore == PB_CHORE_MOCK || chore == PB_CHORE_CLOCK ||
                        (chore == PB_CHORE_EMULATE && !errand->tentative);
    needs->service |= (is_service && !errand->tentative) || chore == PB_CHORE_MOCK;
    needs->inbox |= chore == PB_CHORE_RECEIVE;
    needs->browser |= prepares;
    needs->page |= !is_service && !only_reads && !prepares;
    if (errand->file != NULL)
        APPEND(needs, files, g_strdup(errand->file->text));
    if (chore == PB_CHORE_BECOME && errand->key != NULL)
        APPEND(needs, users, g_strdup(errand->key->text));
    if (chore == PB_CHORE_COMPARE)
        APPEND(needs, baselines, g_strdup(errand->key->text));
}

static void add_needs(PbStepNeeds *needs, const char *text, PbPhrase *const *phrases, gsize count,
                      int depth)
{
    g_autoptr(Sentence) sentence = sentence_new(text);
    for (sentence_seek_clause(sentence); !span_is_empty(sentence->rest);
         sentence_seek_clause(sentence)) {
        ErrandClause clause = {0};
        const Token *end = NULL;
        g_auto(GStrv) steps = phrases_expand(phrases, count, sentence->rest, &end);
        for (char **step = steps; step != NULL && *step != NULL && depth < DEEPEST_PHRASE; step++)
            add_needs(needs, *step, phrases, count, depth + 1);
        /* A phrase that stands for itself is refused when it runs. */
        if (depth == DEEPEST_PHRASE) {
            needs->page = TRUE;
            return;
        }
        if (steps == NULL && errand_read(sentence, &clause)) {
            note_errand(needs, clause.errand);
            end = clause.words.to;
        } else if (steps == NULL) {
            needs->page = TRUE;
            end = span_until_boundary(sentence->rest, BOUNDARY_WEAK).to;
        }
        sentence_pass(sentence, NULL, end);
    }
}

PbStepNeeds *sentence_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count)
{
    PbStepNeeds *needs = pb_step_needs_new();
    add_needs(needs, text, phrases, phrase_count, 0);
    return needs;
}
