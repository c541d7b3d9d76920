#include "agent/resolve/parse/slots.h"

#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/relative_dates.h"
#include "agent/resolve/text/text.h"
#include "common/clock.h"

/* Returns: (nullable): for a noun in the singular or the plural. */
static const char *kind_of(const char *noun)
{
    const char *kind = lexicon_value("kinds", noun);
    g_autofree char *singular = kind == NULL ? word_singular(noun) : NULL;
    return kind != NULL ? kind : lexicon_value("kinds", singular);
}

TokenFacts token_facts(Span rest, gboolean opens)
{
    const char *word = rest.from->word;
    return (TokenFacts){boundary_at(rest), lexicon_has("structure", word),
                        (opens || g_ascii_islower(*rest.from->text)) && kind_of(word) != NULL,
                        opens};
}

static gssize length_of(Span span)
{
    return span.to - span.from;
}

static gboolean is_name(Span span, const TokenFacts *facts)
{
    return span_is_name(span) &&
           !(facts->opens && (facts->is_structure || span_starts(span, "articles") ||
                              span_starts(span, "sentence-openers")));
}

void words_describe(PbWords *words, Span span, const TokenFacts *facts)
{
    words->quoted = span_is_literal(span);
    words->is_name = is_name(span, facts);
    for (gssize i = 0; !words->quoted && i < length_of(span); i++) {
        words->crosses |= i > 0 && facts[i].boundary != BOUNDARY_NONE;
        words->has_structure |=
            length_of(span) > 1 &&
            (facts[i].is_structure || (i > 0 && key_is(span.from[i].text, "the|a|an")));
    }
    /* "3 products" may be a count. */
    words->has_structure |= length_of(span) > 1 && !span_is_name((Span){span.from + 1, span.to}) &&
                            (g_ascii_isdigit(*span.from->word) || span_starts(span, "numbers"));
    words->leans = !words->is_name && facts->is_structure && length_of(span) > 1;
    words->describes = !words->quoted && (facts[length_of(span) - 1].is_kind ||
                                          (!words->is_name && span_starts(span, "articles")));
}

static gboolean is_edge(const Token *token)
{
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_STOP ||
           g_str_equal(token->word, ":") || g_str_equal(token->word, POSSESSIVE);
}

/* Quotes inside a longer stretch are the tester's own mark of where a label is. */
static gboolean has_quotation(Span span)
{
    for (const Token *token = span.from; length_of(span) > 1 && token < span.to; token++)
        if (token->kind == TOKEN_CODE ||
            (token->kind == TOKEN_LITERAL && strchr("\"“", *token->start) != NULL &&
             !g_str_has_prefix(token->start, VALUE_OPEN)))
            return TRUE;
    return FALSE;
}

static char *read_name(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    return is_edge(span.from) || is_edge(span.to - 1) || has_quotation(span) ? NULL
                                                                             : span_text(span);
}

/* A label may be in backticks too, but `#save` must never mean a button called Save. */
static gboolean is_selector(Span span)
{
    return span.from->kind == TOKEN_CODE &&
           (strchr("#.", *span.from->text) != NULL || strpbrk(span.from->text, "[>") != NULL);
}

/* "A" may be a value, but names nothing. */
static char *read_label(Span span, const TokenFacts *facts)
{
    gboolean is_small =
        length_of(span) == 1 && (g_str_equal(span.from->text, "I") ||
                                 (!is_name(span, facts) && span_starts(span, "articles")));
    gboolean is_predicate = key_is(span.from->text, "is|are|was|were|should");
    return is_small || is_predicate || is_selector(span) ? NULL : read_name(span, facts);
}

static char *read_proper_name(Span span, const TokenFacts *facts)
{
    return is_name(span, facts) && !is_selector(span) ? read_name(span, facts) : NULL;
}

static char *read_text(Span span, const TokenFacts *facts)
{
    for (gssize i = 1; i < length_of(span); i++)
        if (facts[i].boundary >= BOUNDARY_STRONG)
            return NULL;
    gboolean dangles = length_of(span) > 1 && facts[length_of(span) - 1].boundary != BOUNDARY_NONE;
    return dangles || (length_of(span) > 1 && key_is(span.from->text, "is|are|was|were")) ||
                   (!span_is_name(span) && span_starts(span, "not-values"))
               ? NULL
               : read_name(span, facts);
}

/* "A valid email" describes a value, and must not be typed. */
static char *read_value(Span span, const TokenFacts *facts)
{
    gboolean describes = !span_is_name(span) && span_starts(span, "describers") &&
                         (length_of(span) > 1 || strlen(span.from->word) > 3);
    return describes ? NULL : read_text(span, facts);
}

static char *read_plain_value(Span span, const TokenFacts *facts)
{
    for (gssize i = 0; length_of(span) > 1 && i < length_of(span); i++)
        if (facts[i].is_structure || facts[i].boundary != BOUNDARY_NONE)
            return NULL;
    return read_value(span, facts);
}

static char *read_step(Span span, const TokenFacts *facts)
{
    return span_find(span, "arrows") == NULL ? read_text(span, facts) : NULL;
}

static char *read_quoted(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    return span_is_literal(span) ? span_text(span) : NULL;
}

static char *read_code(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    return span.from->kind == TOKEN_CODE ? span_text(span) : NULL;
}

static char *read_word(Span span, const TokenFacts *facts)
{
    return facts->boundary == BOUNDARY_NONE && !facts->is_structure ? read_name(span, facts) : NULL;
}

static char *phrase_of(Span span)
{
    GString *phrase = g_string_new(span.from->word);
    for (const Token *token = span.from + 1; token < span.to; token++)
        g_string_append_printf(phrase, " %s", token->word);
    return g_string_free(phrase, FALSE);
}

static char *read_kind(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    g_autofree char *phrase = phrase_of(span);
    return g_strdup(kind_of(phrase));
}

/* In the middle of a sentence, "Select" is a label and "select" a kind. */
static char *read_common_kind(Span span, const TokenFacts *facts)
{
    return facts->opens || !span_is_name(span) ? read_kind(span, facts) : NULL;
}

static char *read_state(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    g_autofree char *phrase = phrase_of(span);
    return lexicon_has("states", phrase) ? span_text(span) : NULL;
}

/* The first words of a label that is used as a verb. */
static char *read_verb(Span span, const TokenFacts *facts)
{
    for (gssize i = 0; i < length_of(span); i++)
        if (!g_unichar_isalpha(g_utf8_get_char(span.from[i].word)) || facts[i].is_structure ||
            facts[i].boundary != BOUNDARY_NONE || lexicon_has("articles", span.from[i].word) ||
            (i > 0 && g_unichar_isupper(g_utf8_get_char(span.from[i].text))))
            return NULL;
    return span_text(span);
}

/* "To the basket", in "Add Tea to the basket". */
static char *read_tail(Span span, const TokenFacts *facts)
{
    return length_of(span) > 1 && span_starts(span, "tail-words") ? read_text(span, facts) : NULL;
}

static char *read_noun(Span span, const TokenFacts *facts)
{
    for (gssize i = 0; i < length_of(span); i++)
        if (!g_ascii_isalpha(*span.from[i].word) || text_is_identifier(span.from[i].word) ||
            facts[i].is_structure || facts[i].boundary != BOUNDARY_NONE ||
            lexicon_has("not-nouns", span.from[i].word) ||
            lexicon_has("numbers", span.from[i].word))
            return NULL;
    g_autofree char *text = span_text(span);
    return text_key(text, -1);
}

static char *matching(Span span, GRegex **regex, const char *pattern)
{
    if (g_once_init_enter(regex))
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
    g_autofree char *text = span_text(span);
    return g_regex_match(*regex, text, 0, NULL) ? g_steal_pointer(&text) : NULL;
}

static char *read_number(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    const char *text = span.from->text, *known = lexicon_value("numbers", span.from->word);
    gsize digits = strspn(text, "0123456789");
    return g_strdup(known != NULL ? known
                    : digits > 0 && digits < 9 && !text[digits] && (*text != '0' || digits == 1)
                        ? text
                        : NULL);
}

/* With a capital in the middle of a sentence, "New" and "First" are part of a label. */
static char *read_common(Span span, const TokenFacts *facts, const char *list)
{
    if (!facts->opens && span_is_name(span))
        return NULL;
    const char *known = span_eat(&span, list);
    return span_is_empty(span) ? g_strdup(known) : NULL;
}

static char *read_attributive(Span span, const TokenFacts *facts)
{
    return read_common(span, facts, "attributive-states");
}

static char *read_filler(Span span, const TokenFacts *facts)
{
    return facts->opens ? NULL : read_common(span, facts, "fillers");
}

static char *read_side(Span span, const TokenFacts *facts)
{
    return read_common(span, facts, "sides");
}

static char *read_ordinal(Span span, const TokenFacts *facts)
{
    const char *word = span.from->word;
    gsize digits = strspn(word, "0123456789");
    if (length_of(span) == 1 && digits > 0 && digits < 9 && *word != '0' &&
        key_is(word + digits, "st|nd|rd|th"))
        return g_strndup(word, digits);
    return read_common(span, facts, "ordinals");
}

static char *read_day(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    const char *word = span.from->word;
    gsize digits = strspn(word, "0123456789");
    return digits > 0 && digits < 3 && key_is(word + digits, "st|nd|rd|th")
               ? g_strndup(word, digits)
               : NULL;
}

/* With a capital, "Tomorrow" is the page's own word. */
static char *read_relative_day(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    g_autofree char *text =
        span_is_name(span) && !g_ascii_isdigit(*span.from->word) ? NULL : span_text(span);
    g_autofree char *day = text != NULL ? date_from_relative(text, "2000-01-01") : NULL;
    return day != NULL ? g_steal_pointer(&text) : NULL;
}

static char *read_plain_words(Span span, const TokenFacts *facts)
{
    for (gssize i = 0; i < length_of(span); i++)
        if (facts[i].boundary != BOUNDARY_NONE)
            return NULL;
    return span_text(span);
}

static char *read_goal(Span span, const TokenFacts *facts)
{
    return span_starts(span, "verbs") || span_starts(span, "purposes")
               ? read_plain_words(span, facts)
               : NULL;
}

/* What a press is for changes nothing of it. */
static char *read_purpose(Span span, const TokenFacts *facts)
{
    return !span_is_name(span) ? read_goal(span, facts) : NULL;
}

/* What is not done changes nothing either. */
static char *read_forgone(Span span, const TokenFacts *facts)
{
    return span_starts(span, "forgone") ? read_plain_words(span, facts) : NULL;
}

/* "Reported by" and "assigned to" are labels, though they read as verbs. */
static char *read_agency(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    return length_of(span) > 1 && key_is(span.to[-1].word, "by|to|on|at|in|from") &&
                   span.to[-2].kind == TOKEN_WORD &&
                   (g_str_has_suffix(span.to[-2].word, "ed") ||
                    key_is(span.to[-2].word, "written|sent|due|made|paid"))
               ? span_text(span)
               : NULL;
}

static char *read_figure(Span span, const TokenFacts *facts)
{
    char *number = length_of(span) == 1 ? read_number(span, facts) : NULL;
    const char *text = span.from->text;
    if (number != NULL || strpbrk(text, "0123456789") == NULL || g_ascii_isalpha(*text))
        return number;
    return read_plain_value(span, facts);
}

static char *read_duration(Span span, const TokenFacts *facts)
{
    g_autofree char *count =
        key_is(span.from->word, "a|an") ? g_strdup("1") : read_number(span, facts);
    g_autofree char *unit = span_text((Span){span.from + (count != NULL), span.to});
    g_autofree char *text = count != NULL ? g_strconcat(count, " ", unit, NULL) : g_strdup(unit);
    gint64 duration_ms = 0;
    return *unit != '\0' && g_ascii_isalpha(unit[strlen(unit) - 1]) &&
                   duration_parse(text, &duration_ms, NULL)
               ? g_strdup_printf("%" G_GINT64_FORMAT, duration_ms)
               : NULL;
}

static char *read_address(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    static GRegex *regex;
    return matching(span, &regex,
                    "^(([a-z][a-z0-9+.-]*://|(about|data|tel|sms|mailto|geo):|\\[secret:).*|"
                    "(\\.{0,2}/|\\?|#/|www\\.|localhost[:/])\\S*)$");
}

static char *read_app_id(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    static GRegex *regex;
    return matching(span, &regex, "^[a-z][\\w-]*(\\.[\\w-]+)+$");
}

static char *read_file(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    static GRegex *regex;
    return span_is_literal(span) ? span_text(span) : matching(span, &regex, "^\\S+\\.\\w+$");
}

static char *read_attribute(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    static GRegex *regex;
    return matching(span, &regex, "^[a-z][\\w-]*=(\\S*|[\"'].*[\"'])$");
}

static char *read_point(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    static GRegex *regex;
    return matching(span, &regex, "^\\(?(x ?=? ?)?\\d+(, ?| and | )(y ?=? ?)?\\d+\\)?$");
}

char *key_chord_of(const char *text)
{
    g_autofree char *folded = text_fold(text, -1);
    g_auto(GStrv) names = g_strsplit(folded, "+", -1);
    g_autoptr(GString) chord = g_string_new(NULL);
    for (char **name = names; *name != NULL; name++) {
        const char *key = lexicon_value("keys", g_strstrip(*name));
        if (key == NULL && g_utf8_strlen(*name, -1) != 1)
            return NULL;
        g_string_append_printf(chord, "%s%s", name > names ? "+" : "", key != NULL ? key : *name);
    }
    return chord->len > 0 ? g_strdup(chord->str) : NULL;
}

static char *read_key(Span span, G_GNUC_UNUSED const TokenFacts *facts)
{
    g_autofree char *text = span_text(span);
    return key_chord_of(text);
}

const OpenSlot *open_slot_named(const char *name)
{
    static const OpenSlot slots[] = {
        {"Name", 40, read_label},
        {"Proper", 20, read_proper_name},
        {"Text", 120, read_text},
        {"Value", 120, read_value},
        {"Plain", 12, read_plain_value},
        {"Waypoint", 8, read_step},
        {"Quoted", 1, read_quoted},
        {"Code", 1, read_code},
        {"Word", 1, read_word},
        {"Noun", 2, read_noun},
        {"Number", 1, read_number},
        {"Ordinal", 3, read_ordinal},
        {"Figure", 2, read_figure},
        {"Duration", 2, read_duration},
        {"Address", 1, read_address},
        {"AppId", 1, read_app_id},
        {"File", 1, read_file},
        {"Attribute", 2, read_attribute},
        {"Point", 7, read_point},
        {"Key", 5, read_key},
        {"Verb", 2, read_verb},
        {"Tail", 5, read_tail},
        {"Kind", 3, read_kind},
        {"CommonKind", 3, read_common_kind},
        {"State", 3, read_state},
        {"Attributive", 2, read_attributive},
        {"Side", 2, read_side},
        {"Filler", 1, read_filler},
        {"Day", 1, read_day},
        {"RelativeDay", 7, read_relative_day},
        {"Purpose", 10, read_purpose},
        {"Forgone", 8, read_forgone},
        {"Goal", 8, read_goal},
        {"Agency", 3, read_agency},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
        if (g_str_equal(slots[i].name, name))
            return &slots[i];
    return NULL;
}
