#include "agent/resolve/english/words.h"

#include "agent/resolve/english/text.h"
#include "agent/resolve/resolve.h"

#define MARK_LENGTH 3

static const struct {
    const char *open, *close;
} quotes[] = {{"\"", "\""}, {"“", "”"}, {"“", "\""}, {"\"", "”"}, {"„", "“"},
              {"«", "»"},   {"'", "'"}, {"‘", "’"},  {"`", "`"}};

static gboolean is_mark(const char *at)
{
    return g_str_has_prefix(at, VALUE_OPEN) || g_str_has_prefix(at, VALUE_CLOSE) ||
           g_str_has_prefix(at, SENTENCE_HOOK);
}

static char *without_marks(const char *start, const char *end)
{
    GString *text = g_string_new(NULL);
    while (start < end) {
        if ((guchar)*start == 0xEF && is_mark(start))
            start += MARK_LENGTH;
        else
            g_string_append_c(text, *start++);
    }
    return g_string_free(text, FALSE);
}

void sentence_append_value(GString *sentence, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *text = without_marks(valid, valid + strlen(valid));
    g_string_append_printf(sentence, VALUE_OPEN "%s" VALUE_CLOSE, text);
}

char *sentence_plain(const char *sentence)
{
    return without_marks(sentence, sentence + strlen(sentence));
}

/* One character, or one whole value. */
static const char *advance(const char *at)
{
    const char *close = strncmp(at, VALUE_OPEN, MARK_LENGTH) == 0 ? strstr(at, VALUE_CLOSE) : NULL;
    return close != NULL ? close + MARK_LENGTH : g_utf8_next_char(at);
}

static gboolean ends_word(const char *at)
{
    return *at == '\0' || g_unichar_isspace(g_utf8_get_char(at)) ||
           strncmp(at, SENTENCE_HOOK, MARK_LENGTH) == 0;
}

static void add_token(GArray *tokens, TokenKind kind, const char *start, const char *end)
{
    Token token = {kind, start, end, NULL, without_marks(start, end)};
    token.word = kind == TOKEN_LITERAL ? g_strdup("") : text_fold(token.text, -1);
    for (gsize length = strlen(token.word); length > 1 && strchr(":!?", token.word[length - 1]);)
        token.word[--length] = '\0';
    g_array_append_val(tokens, token);
}

/* Returns: (nullable): the "'s" that ends a word. */
static const char *find_possessive(const char *start, const char *end)
{
    static const char *const marks[] = {"'s", "’s"};
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        gssize length = (gssize)strlen(marks[i]);
        if (end - start >= length && strncmp(end - length, marks[i], length) == 0)
            return end - length;
    }
    return NULL;
}

/* A quote closes only at the end of a word, so that "it's" and {"a":1} stay inside. */
static const char *read_quoted(GArray *tokens, const char *start)
{
    for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++) {
        gsize open = strlen(quotes[i].open), close = strlen(quotes[i].close);
        if (strncmp(start, quotes[i].open, open) != 0)
            continue;
        for (const char *at = start + open; *at != '\0'; at = advance(at)) {
            if (strncmp(at, quotes[i].close, close) != 0)
                continue;
            const char *after = at + close + strspn(at + close, ".,;:!?)");
            gboolean owns = *quotes[i].close == '"' && g_str_has_prefix(after, "'s ");
            if (!ends_word(after) && *after != '>' && *after != '=' && !owns)
                continue;
            add_token(tokens, TOKEN_LITERAL, start + open, at);
            Token *token = &g_array_index(tokens, Token, tokens->len - 1);
            token->start = start;
            token->end = at + close;
            return token->end + strspn(token->end, ":!?)");
        }
    }
    return NULL;
}

static void add_word(GArray *tokens, const char *start, const char *end)
{
    static const char *const negations[] = {"n't", "n’t"};
    const char *mark = find_possessive(start, end);
    if (mark != NULL) {
        if (mark > start)
            add_token(tokens,
                      g_strstr_len(start, mark - start, VALUE_OPEN) != NULL ? TOKEN_LITERAL
                                                                            : TOKEN_WORD,
                      start, mark);
        add_token(tokens, TOKEN_WORD, mark, end);
        return;
    }
    if (g_strstr_len(start, end - start, VALUE_OPEN) != NULL) {
        add_token(tokens, TOKEN_LITERAL, start, end);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(negations); i++) {
        gssize length = (gssize)strlen(negations[i]);
        if (end - start > length && g_ascii_strncasecmp(end - length, negations[i], length) == 0) {
            add_token(tokens, TOKEN_WORD, start, end - length);
            add_token(tokens, TOKEN_WORD, end - length, end);
            Token *negation = &g_array_index(tokens, Token, tokens->len - 1);
            g_free(negation->word);
            negation->word = g_strdup("not");
            return;
        }
    }
    add_token(tokens, TOKEN_WORD, start, end);
}

static const char *read_word(GArray *tokens, const char *start)
{
    const char *end = start;
    while (!ends_word(end) && !(end > start && end[-1] == '=' && (*end == '"' || *end == '\'')))
        end = advance(end);
    const char *body_end = end;
    while (body_end > start && strchr(".,;", body_end[-1]) != NULL)
        body_end--;
    if (end - body_end >= 3 && *body_end == '.')
        body_end += 3;
    if (body_end > start)
        add_word(tokens, start, body_end);
    if (body_end < end)
        add_token(tokens, end[-1] == ',' ? TOKEN_COMMA : TOKEN_STOP, body_end, end);
    return end;
}

static void token_clear(gpointer data)
{
    Token *token = data;
    g_free(token->word);
    g_free(token->text);
}

GArray *tokens_of(const char *sentence)
{
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(Token), 16);
    g_array_set_clear_func(tokens, token_clear);
    for (const char *at = sentence, *next; *at != '\0'; at = next) {
        if (strncmp(at, SENTENCE_HOOK, MARK_LENGTH) == 0)
            add_token(tokens, TOKEN_HOOK, at, next = at + MARK_LENGTH);
        else if (ends_word(at))
            next = g_utf8_next_char(at);
        else if (g_str_has_prefix(at, "'s ") || (next = read_quoted(tokens, at)) == NULL)
            next = read_word(tokens, at);
    }
    return tokens;
}

Span span_of(const GArray *tokens)
{
    const Token *first = (const Token *)tokens->data;
    return (Span){first, first + tokens->len};
}

gboolean span_is_empty(Span span)
{
    return span.from == span.to;
}

gboolean span_is_literal(Span span)
{
    return span.to - span.from == 1 && span.from->kind == TOKEN_LITERAL;
}

gboolean span_has_literal(Span span)
{
    for (; span.from < span.to; span.from++)
        if (span.from->kind == TOKEN_LITERAL)
            return TRUE;
    return FALSE;
}

gboolean span_is_name(Span span)
{
    return !span_is_empty(span) &&
           (span.from->kind == TOKEN_LITERAL || !g_ascii_islower(*span.from->text));
}

char *span_text(Span span)
{
    if (span_is_literal(span))
        return g_strdup(span.from->text);
    return span_is_empty(span) ? g_strdup("") : without_marks(span.from->start, span.to[-1].end);
}

char *span_source(Span span)
{
    return span_is_empty(span) ? g_strdup("")
                               : g_strndup(span.from->start, span.to[-1].end - span.from->start);
}

/* Returns: how many tokens at the start of @span the choice at @choice takes; 0 if it differs. */
static gssize match_choice(Span span, const char *choice, gboolean inflected)
{
    for (const Token *token = span.from; token < span.to; token++) {
        gsize length = strcspn(choice, "_| ]");
        gboolean same = strncmp(token->word, choice, length) == 0 && token->word[length] == '\0';
        if (length == 0 || !(same || (inflected && token == span.from &&
                                      word_is_form_of(token->word, choice, length))))
            break;
        if (choice[length] != '_')
            return token + 1 - span.from;
        choice += length + 1;
    }
    return 0;
}

/* A space or "]" also ends the list, so that a pattern can point into itself. */
static gssize longest_choice(Span span, const char *choices, gboolean inflected)
{
    if (span_is_empty(span))
        return 0;
    /* Most of the resolver's time is spent here, on choices that differ in their first letter. */
    const char *word = span.from->word;
    char initial = *word;
    if (inflected)
        initial = word_verb_initial(word);
    gssize longest = 0;
    for (const char *choice = choices;; choice++) {
        gssize length =
            *choice == *word || *choice == initial ? match_choice(span, choice, inflected) : 0;
        longest = MAX(longest, length);
        while (*choice != '|' && *choice != ' ' && *choice != ']' && *choice != '\0')
            choice++;
        if (*choice != '|')
            return longest;
    }
}

static gboolean eat(Span *span, const char *choices, gboolean inflected)
{
    gssize length = longest_choice(*span, choices, inflected);
    if (length > 0)
        span->from += length;
    return length > 0;
}

gboolean span_eat(Span *span, const char *choices)
{
    return eat(span, choices, FALSE);
}

gboolean span_eat_verb(Span *span, const char *choices)
{
    return eat(span, choices, TRUE);
}

gboolean span_starts(Span span, const char *choices)
{
    return span_eat(&span, choices);
}

gboolean span_is(Span span, const char *choices)
{
    return span_eat(&span, choices) && span_is_empty(span);
}

gboolean span_eat_last(Span *span, const char *choices)
{
    for (gssize length = MIN(span->to - span->from, 6); length > 0; length--) {
        if (span_is((Span){span->to - length, span->to}, choices)) {
            span->to -= length;
            return TRUE;
        }
    }
    return FALSE;
}

const Token *span_find(Span span, const char *choices)
{
    for (; span.from < span.to; span.from++)
        if (span_starts(span, choices))
            return span.from;
    return NULL;
}

gboolean key_is(const char *key, const char *choices)
{
    for (const char *choice = choices; *key != '\0' && *choice != '\0';) {
        const char *at = key;
        while (*at != '\0' && *choice != '|' && (*at == *choice || (*at == ' ' && *choice == '_')))
            at++, choice++;
        if (*at == '\0' && (*choice == '|' || *choice == '\0'))
            return TRUE;
        choice += strcspn(choice, "|");
        choice += *choice == '|';
    }
    return FALSE;
}
