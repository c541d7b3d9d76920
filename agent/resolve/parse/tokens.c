#include "agent/resolve/parse/tokens.h"

#include "agent/resolve/resolve.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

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
    gboolean is_data = kind == TOKEN_LITERAL || kind == TOKEN_CODE || kind == TOKEN_BREAK;
    token.word = is_data ? g_strdup("") : text_fold(token.text, -1);
    for (gsize length = strlen(token.word); length > 1 && strchr("!?", token.word[length - 1]);)
        token.word[--length] = '\0';
    /* "Status is Not paid" has no denial in it. */
    if (g_str_equal(token.text, "Not") && tokens->len > 0 &&
        g_ascii_islower(*g_array_index(tokens, Token, tokens->len - 1).text))
        *token.word = 'N';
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
static const char *read_quoted(GArray *tokens, const char *start, guint *unclosed)
{
    for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++) {
        gsize open = strlen(quotes[i].open), close = strlen(quotes[i].close);
        if (strncmp(start, quotes[i].open, open) != 0 || (*unclosed & 1U << i))
            continue;
        for (const char *at = start + open; *at != '\0'; at = advance(at)) {
            if (strncmp(at, quotes[i].close, close) != 0)
                continue;
            const char *after = at + close + strspn(at + close, ".,;:!?)");
            gboolean owns = *quotes[i].close != '\'' &&
                            (g_str_has_prefix(after, "'s ") || g_str_has_prefix(after, "’s "));
            if (!ends_word(after) && *after != '>' && *after != '=' && !owns)
                continue;
            add_token(tokens, *start == '`' ? TOKEN_CODE : TOKEN_LITERAL, start + open, at);
            Token *token = &g_array_index(tokens, Token, tokens->len - 1);
            token->start = start;
            token->end = at + close;
            return token->end + strspn(token->end, "!?");
        }
        /* A later one would search the same text in vain. */
        *unclosed |= 1U << i;
    }
    return NULL;
}

static void add_word(GArray *tokens, const char *start, const char *end)
{
    static const char *const shortened[][2] = {{"n't", "not"}, {"n’t", "not"}, {"'re", "are"},
                                               {"’re", "are"}, {"'m", "am"},   {"’m", "am"}};
    const char *mark = find_possessive(start, end);
    if (end - start > 1 && end[-1] == ':') {
        const char *body_end = end - 1;
        while (body_end > start && body_end[-1] == ':')
            body_end--;
        if (body_end > start)
            add_word(tokens, start, body_end);
        add_token(tokens, TOKEN_WORD, end - 1, end);
        return;
    }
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
    /* "File>Open" is a path. */
    gboolean is_path = g_ascii_isupper(*start) && memchr(start, '<', end - start) == NULL;
    for (const char *arrow; is_path && (arrow = memchr(start, '>', end - start)) != NULL &&
                            arrow + 1 < end && g_ascii_isupper(arrow[1]);
         start = arrow + 1) {
        add_token(tokens, TOKEN_WORD, start, arrow);
        add_token(tokens, TOKEN_WORD, arrow, arrow + 1);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(shortened); i++) {
        gssize length = (gssize)strlen(shortened[i][0]);
        if (end - start > length &&
            g_ascii_strncasecmp(end - length, shortened[i][0], length) == 0) {
            add_token(tokens, TOKEN_WORD, start, end - length);
            add_token(tokens, TOKEN_WORD, end - length, end);
            Token *ending = &g_array_index(tokens, Token, tokens->len - 1);
            g_free(ending->word);
            ending->word = g_strdup(shortened[i][1]);
            return;
        }
    }
    add_token(tokens, TOKEN_WORD, start, end);
}

/* "Acme Inc. and …" goes on after its full stop. */
static gboolean is_abbreviation(const char *start, const char *stop)
{
    g_autofree char *word = g_ascii_strdown(start, MIN(stop - start, 8));
    return *stop == '.' && (stop[1] == ' ' || stop[1] == ',') && g_ascii_isupper(*start) &&
           lexicon_has("abbreviations", word);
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
    else if (is_abbreviation(start, body_end))
        body_end++;
    if (body_end > start)
        add_word(tokens, start, body_end);
    if (body_end < end)
        add_token(tokens, end[-1] == ',' ? TOKEN_COMMA : TOKEN_STOP, body_end, end);
    return end;
}

static const char *read_break(GArray *tokens, const char *start)
{
    const char *end = start + strspn(start, " \t\r\n");
    gsize digits = strspn(end, "0123456789");
    gsize bullet = g_str_has_prefix(end, "•")                     ? strlen("•")
                   : *end == '-' || *end == '*'                   ? 1
                   : digits > 0 && strspn(end + digits, ".)") > 0 ? digits + 1
                                                                  : 0;
    end += bullet > 0 && end[bullet] == ' ' ? bullet : 0;
    if (end > start)
        add_token(tokens, TOKEN_BREAK, start, end);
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
    guint unclosed = 0;
    for (const char *at = read_break(tokens, sentence), *next; *at != '\0'; at = next) {
        if (strncmp(at, SENTENCE_HOOK, MARK_LENGTH) == 0)
            add_token(tokens, TOKEN_HOOK, at, next = at + MARK_LENGTH);
        else if (*at == '\n')
            next = read_break(tokens, at);
        else if (ends_word(at))
            next = g_utf8_next_char(at);
        else if (g_str_has_prefix(at, "'s ") || (next = read_quoted(tokens, at, &unclosed)) == NULL)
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
    return span.to - span.from == 1 &&
           (span.from->kind == TOKEN_LITERAL || span.from->kind == TOKEN_CODE);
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

const char *span_eat(Span *span, const char *list)
{
    g_autoptr(GString) phrase = g_string_new(NULL);
    const char *longest = NULL;
    const Token *last = span->from + MIN(span->to - span->from, LONGEST_PHRASE);
    for (const Token *token = span->from; token < last && *token->word != '\0'; token++) {
        g_string_append(g_string_append(phrase, phrase->len > 0 ? " " : ""), token->word);
        const char *value = lexicon_value(list, phrase->str);
        if (value != NULL) {
            longest = value;
            span->from = token + 1;
        }
    }
    return longest;
}

gboolean span_starts(Span span, const char *list)
{
    return span_eat(&span, list) != NULL;
}

const Token *span_find(Span span, const char *list)
{
    for (; span.from < span.to; span.from++)
        if (span_starts(span, list))
            return span.from;
    return NULL;
}
