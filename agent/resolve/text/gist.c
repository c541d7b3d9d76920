#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define LONGEST_TEXT 2000
#define LONGEST_EMPTY_NOTE 100

/* A word that carries meaning. */
typedef struct {
    char *stem;
    char ending;      /* 'd' for "saved", 'g' for "saving", else 0. */
    gboolean is_name; /* A figure, in quotes, or with a capital inside a sentence. */
    gboolean follows_article;
    gboolean has_object;     /* "Paid you". */
    gboolean is_manner;      /* "In part" and "with errors" may take back what was said. */
    gboolean is_denied;      /* A "not" comes before it, or straight after it. */
    gboolean follows_small;  /* After "for", "and" or the like, it begins a circumstance. */
    const char *preposition; /* The "to", "from" or "by" before it, or NULL. */
} Word;

typedef struct {
    GArray *words;
    gboolean denies, hedges, asks, orders, is_passive;
    gboolean is_title;       /* Every word has a capital, so capitals mark no names. */
    gboolean is_conditional; /* It has an "if", or its sentence has. */
} Statement;

#define WORD_AT(statement, i) (&g_array_index((statement)->words, Word, i))
#define STATEMENT_AT(statements, i) (&g_array_index(statements, Statement, i))

static void word_clear(gpointer word)
{
    g_free(((Word *)word)->stem);
}

static void statement_clear(gpointer statement)
{
    g_array_unref(((Statement *)statement)->words);
}

static char *stem_of(const char *word)
{
    static const char *const endings[] = {"ing", "ion", "ed", "e"};
    char *stem = word_singular(word);
    gsize length = strlen(stem);
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (length > strlen(endings[i]) + 2 && g_str_has_suffix(stem, endings[i])) {
            stem[length - strlen(endings[i])] = '\0';
            break;
        }
    }
    return stem;
}

static char **words_of(const char *text)
{
    static const char *const fillers[] = {
        "(s)",     " in total",    "a total of ",  "I'm ",          "sure ",
        "I am ",   "Are you sure", "are you sure", "Do you really", "Do you ",
        "I want ", "you want ",    " want "};
    g_autofree char *tidy = text_tidy(text, (gssize)strnlen(text, LONGEST_TEXT));
    g_autoptr(GString) plain = g_string_new(tidy);
    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++)
        g_string_replace(plain, fillers[i], *fillers[i] == '(' ? "" : " ", 0);
    return g_strsplit(plain->str, " ", -1);
}

static Statement *begin_statement(GArray *statements)
{
    if (statements->len == 0 || STATEMENT_AT(statements, statements->len - 1)->words->len > 0) {
        Statement next = {g_array_new(FALSE, FALSE, sizeof(Word))};
        g_array_set_clear_func(next.words, word_clear);
        g_array_append_val(statements, next);
    }
    return STATEMENT_AT(statements, statements->len - 1);
}

static void add_word(Statement *statement, const char *written, const char *key,
                     const char *following, Word *next)
{
    /* "Failed to save" denies, but "failed payments" are only some payments. */
    gboolean denies = lexicon_has("denials", key) || g_str_equal(key, "0") ||
                      strstr(written, "n't") != NULL ||
                      (lexicon_has("failures", key) &&
                       (statement->words->len > 0 || g_strcmp0(following, "to") == 0));
    if (denies && statement->words->len > 0 && !next->follows_small)
        WORD_AT(statement, statement->words->len - 1)->is_denied = TRUE;
    gboolean orders = statement->words->len == 0 && lexicon_has("imperatives", key);
    statement->denies |= denies;
    statement->orders |= orders;
    statement->hedges |=
        lexicon_has("hedges", key) || (g_str_equal(key, "to") && g_strcmp0(following, "be") == 0);
    if (statement->words->len > 0 && key_is(key, "you|me|us|it") && !next->follows_small)
        WORD_AT(statement, statement->words->len - 1)->has_object = TRUE;
    next->is_manner = key_is(key, "in|with") || (next->is_manner && !key_is(key, "the|this|your"));
    statement->is_passive |= key_is(key, "is|are|was|were|be|been|isnt|arent|wasnt|werent");
    next->follows_article |= key_is(key, "the|this|these|your|any");
    if (key_is(key, "to|from|by"))
        next->preposition = g_intern_string(key);
    if (denies || !text_has_words(key) || lexicon_has("light-words", key) ||
        key_is(key, "from|by")) {
        next->follows_small |= lexicon_has("circumstances", key);
        return;
    }
    next->stem = stem_of(key);
    next->is_denied = statement->denies;
    next->ending = next->is_name                  ? '\0'
                   : g_str_has_suffix(key, "ed")  ? 'd'
                   : g_str_has_suffix(key, "ing") ? 'g'
                                                  : '\0';
    next->is_name |=
        !g_ascii_isalpha(*written) || strpbrk(written, "@_0123456789") != NULL ||
        text_is_identifier(written) ||
        (g_ascii_isupper(*written) && statement->words->len > 0 && !statement->is_title);
    next->follows_small |= lexicon_has("circumstances", key);
    g_array_append_vals(statement->words, next, 1);
    *next = (Word){0};
}

/* Returns: (transfer full): of Statement, one for each clause. */
static GArray *statements_of(const char *text)
{
    GArray *statements = g_array_new(FALSE, FALSE, sizeof(Statement));
    g_array_set_clear_func(statements, statement_clear);
    g_autofree char *cut = g_utf8_make_valid(text, (gssize)strnlen(text, LONGEST_TEXT));
    g_auto(GStrv) lines = g_strsplit(cut, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) written = words_of(*line);
        Statement *statement = begin_statement(statements);
        guint sentence = statements->len - 1;
        gboolean is_quoted = FALSE, is_conditional = FALSE,
                 is_title = !g_regex_match_simple("(^| )\\p{Ll}{4}", *line, 0, 0);
        Word next = {0};
        for (char **each = written; *each != NULL; each++) {
            g_autofree char *key = text_key(*each, -1);
            char last = **each != '\0' ? (*each)[strlen(*each) - 1] : ' ';
            is_quoted |= **each == '"' || **each == '\'';
            is_conditional |= !is_quoted && lexicon_has("conditionals", key);
            next.is_name = is_quoted;
            statement->is_title = is_title;
            if (!is_quoted && lexicon_has("clause-joiners", key)) {
                statement = begin_statement(statements);
                statement->is_conditional = lexicon_has("prospects", key);
            } else {
                add_word(statement, *each, key, each[1], &next);
            }
            is_quoted &= strpbrk(*each + (**each != '\0'), "\"'") == NULL;
            statement->asks |= last == '?';
            for (guint i = sentence; is_conditional && i < statements->len; i++)
                STATEMENT_AT(statements, i)->is_conditional = TRUE;
            /* The comma of a date ends nothing, nor does the colon of "Refunded: no". */
            if (!is_quoted && (strchr(".?!;|", last) != NULL ||
                               (last == ':' && each[1] != NULL && each[2] != NULL) ||
                               (last == ',' && !g_ascii_isdigit(**each)))) {
                statement = begin_statement(statements);
                is_conditional &= last == ',';
                sentence = last == ',' ? sentence : statements->len - 1;
            }
        }
    }
    if (statements->len > 0 && STATEMENT_AT(statements, statements->len - 1)->words->len == 0)
        g_array_set_size(statements, statements->len - 1);
    return statements;
}

static gboolean is_same_word(const Word *had, const Word *wanted, gboolean may_inflect)
{
    return g_str_equal(had->stem, wanted->stem) && (had->ending == wanted->ending || may_inflect) &&
           (had->preposition == wanted->preposition || wanted->preposition == NULL ||
            (had->preposition == NULL && *wanted->preposition == 't'));
}

/* Whether the words of @wanted, from @first and round to it again, open @had. */
static gboolean opens(const Statement *had, const Statement *wanted, guint first)
{
    guint at = had->orders && !wanted->orders, count = wanted->words->len;
    gboolean is_denied = FALSE;
    /* "The user Ann was added" says that Ann was. */
    if (at + 1 < had->words->len && lexicon_has("sorts", WORD_AT(had, at)->stem) &&
        g_str_equal(WORD_AT(had, at + 1)->stem, WORD_AT(wanted, first)->stem) &&
        WORD_AT(had, at + 1)->is_name)
        at++;
    for (guint i = 0; i < count; i++, at++) {
        const Word *word = WORD_AT(wanted, (first + i) % count);
        /* "Issue #15 created" says that the issue was. */
        while (i > 0 && at < had->words->len && WORD_AT(had, at)->is_name && !word->is_name &&
               WORD_AT(had, at)->preposition == NULL && !WORD_AT(had, at - 1)->ending &&
               !g_str_equal(WORD_AT(had, at)->stem, word->stem))
            at++;
        if (at >= had->words->len ||
            !is_same_word(WORD_AT(had, at), word,
                          had->denies || (had->asks && word->ending == 'g')))
            return FALSE;
        is_denied |= WORD_AT(had, at)->is_denied;
    }
    if (is_denied != wanted->denies)
        return FALSE;
    if (wanted->is_passive && !had->is_passive && WORD_AT(had, at - 1)->has_object)
        return FALSE;
    return at == had->words->len ||
           (WORD_AT(had, at)->follows_small &&
            (!WORD_AT(had, at)->is_manner || WORD_AT(had, at)->is_name ||
             at + 1 < had->words->len)) ||
           (WORD_AT(had, at)->follows_article && !wanted->is_passive);
}

static gboolean says_the_same(const Statement *had, const Statement *wanted)
{
    guint last = wanted->words->len - 1;
    /* "You were paid" is not "I paid". */
    gboolean swaps_parties = had->is_passive && !wanted->is_passive &&
                             (WORD_AT(wanted, 0)->ending == 'd' ||
                              lexicon_has("irregular-pasts", WORD_AT(wanted, 0)->stem));
    if (swaps_parties || had->is_conditional != wanted->is_conditional ||
        (had->hedges && !wanted->hedges && !had->denies) ||
        ((had->asks || had->orders) && wanted->is_passive && !wanted->hedges))
        return FALSE;
    /* "The code is not recognised" for "We do not recognise the code". */
    return opens(had, wanted, 0) ||
           (wanted->is_passive && !had->is_passive && last > 0 && !WORD_AT(wanted, last)->is_name &&
            WORD_AT(wanted, last)->preposition == NULL && opens(had, wanted, last));
}

gboolean text_gives_gist(const char *text, const char *report)
{
    g_autofree char *key = text_key(text, (gssize)strnlen(text, LONGEST_TEXT));
    if (strcasestr(report, "successful") != NULL && lexicon_has_any("error-words", key))
        return FALSE;
    g_autoptr(GArray) had = statements_of(text), wanted = statements_of(report);
    guint at = 0;
    for (guint i = 0; i < wanted->len; i++, at++) {
        while (at < had->len && !says_the_same(STATEMENT_AT(had, at), STATEMENT_AT(wanted, i)))
            at++;
        if (at >= had->len)
            return FALSE;
    }
    return wanted->len > 0;
}

gboolean text_is_retold(const char *text, const char *report, guint least_words)
{
    if (!text_gives_gist(text, report))
        return FALSE;
    g_autoptr(GArray) wanted = statements_of(report);
    return STATEMENT_AT(wanted, 0)->words->len + g_str_has_suffix(text, "?") >= least_words;
}

static gboolean has_stem(const GArray *statements, const char *stem)
{
    for (guint i = 0; i < statements->len; i++)
        for (guint j = 0; j < STATEMENT_AT(statements, i)->words->len; j++)
            if (g_str_equal(WORD_AT(STATEMENT_AT(statements, i), j)->stem, stem))
                return TRUE;
    return FALSE;
}

gboolean text_has_topic(const char *text, const char *report)
{
    g_autoptr(GArray) wanted = statements_of(report);
    const Statement *topic = wanted->len == 1 ? STATEMENT_AT(wanted, 0) : NULL;
    if (topic == NULL || topic->is_passive || topic->denies || topic->hedges ||
        topic->words->len > 2)
        return FALSE;
    g_autofree char *key = text_key(text, -1), *words = text_key(report, -1);
    const char *from = words + (g_str_has_prefix(words, "for ") ? strlen("for ") : 0);
    from += lexicon_has_any("articles", from) ? strcspn(from, " ") + 1 : 0;
    return WORD_AT(topic, topic->words->len - 1)->ending == '\0' && from < words + strlen(words) &&
           (text_find_words(key, from) != NULL || key_has_noun(key, from));
}

gboolean texts_share_a_word(const char *a, const char *b)
{
    g_autoptr(GArray) one = statements_of(a), other = statements_of(b);
    for (guint i = 0; i < one->len; i++)
        for (guint j = 0; j < STATEMENT_AT(one, i)->words->len; j++)
            if (has_stem(other, WORD_AT(STATEMENT_AT(one, i), j)->stem))
                return TRUE;
    return FALSE;
}

gboolean text_says_empty(const char *text)
{
    g_autofree char *key = text_key(text, -1);
    return strlen(key) < LONGEST_EMPTY_NOTE &&
           (g_str_has_prefix(key, "no ") || lexicon_has_any("emptiness", key)) &&
           !lexicon_has_any("fullness", key);
}

gboolean text_has_words_of(const char *text, const char *report, guint least_words)
{
    g_autoptr(GArray) had = statements_of(text), wanted = statements_of(report);
    guint count = 0;
    for (guint i = 0; i < wanted->len; i++)
        for (guint j = 0; j < STATEMENT_AT(wanted, i)->words->len; j++, count++)
            if (!has_stem(had, WORD_AT(STATEMENT_AT(wanted, i), j)->stem))
                return FALSE;
    return count >= least_words;
}

gboolean text_is_about(const char *text, const char *report, guint least_words)
{
    g_autofree char *said = text_key(report, -1);
    return !lexicon_has_any("denials", said) && text_has_words_of(text, report, least_words);
}
