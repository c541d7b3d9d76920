#include "agent/resolve/parse/phrases.h"

#include "agent/resolve/parse/boundaries.h"
#include "agent/resolve/resolve.h"

#define LONGEST_USE 60

static gboolean is_parameter(const Token *token)
{
    return token->text[0] == '{' && g_str_has_suffix(token->text, "}");
}

/* @arguments alternates a parameter as written and its value. */
static gboolean bind(Span pattern, Span words, GPtrArray *arguments)
{
    if (span_is_empty(pattern) || span_is_empty(words))
        return span_is_empty(pattern) && span_is_empty(words);
    Span rest = {pattern.from + 1, pattern.to};
    if (!is_parameter(pattern.from)) {
        gboolean same = pattern.from->kind == words.from->kind &&
                        (pattern.from->kind == TOKEN_LITERAL
                             ? g_str_equal(pattern.from->text, words.from->text)
                             : g_str_equal(pattern.from->word, words.from->word));
        return same && bind(rest, (Span){words.from + 1, words.to}, arguments);
    }
    for (const Token *end = words.from + 1; end <= words.to; end++) {
        g_autofree char *value =
            span_until_boundary((Span){words.from, end}, BOUNDARY_STRONG).to == end
                ? span_text((Span){words.from, end})
                : NULL;
        if (value != NULL && bind(rest, (Span){end, words.to}, arguments)) {
            g_ptr_array_add(arguments, g_strdup(pattern.from->text));
            g_ptr_array_add(arguments, g_steal_pointer(&value));
            return TRUE;
        }
    }
    return FALSE;
}

static char *fill_step(const char *step, const GPtrArray *arguments)
{
    GString *filled = g_string_new(NULL);
    for (gboolean in_value = FALSE; *step != '\0';) {
        in_value = g_str_has_prefix(step, VALUE_OPEN) ||
                   (in_value && !g_str_has_prefix(step, VALUE_CLOSE));
        guint i = in_value ? arguments->len : 0;
        while (i < arguments->len && !g_str_has_prefix(step, arguments->pdata[i]))
            i += 2;
        if (i < arguments->len)
            sentence_append_value(filled, arguments->pdata[i + 1]);
        else
            g_string_append_c(filled, *step);
        step += i < arguments->len ? strlen(arguments->pdata[i]) : 1;
    }
    return g_string_free(filled, FALSE);
}

static GStrv expand(const PbPhrase *phrase, Span words)
{
    g_autoptr(GArray) tokens = tokens_of(phrase->sentence);
    Span pattern = span_of(tokens);
    pattern.to -= !span_is_empty(pattern) && pattern.to[-1].kind == TOKEN_STOP;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    if (span_is_empty(pattern) || !bind(pattern, words, arguments))
        return NULL;
    GStrv steps = g_new0(char *, phrase->n_steps + 1);
    for (gsize i = 0; i < phrase->n_steps; i++)
        steps[i] = fill_step(phrase->steps[i], arguments);
    return steps;
}

GStrv phrases_expand(PbPhrase *const *phrases, gsize count, Span words, const Token **end)
{
    for (*end = words.from + 1; count > 0 && *end <= MIN(words.to, words.from + LONGEST_USE);
         ++*end) {
        for (gsize i = 0; i < count && boundary_at((Span){*end, words.to}) >= BOUNDARY_STRONG;
             i++) {
            GStrv steps = expand(phrases[i], (Span){words.from, *end});
            if (steps != NULL)
                return steps;
        }
    }
    return NULL;
}

const PbPhrase *phrases_find(PbPhrase *const *phrases, gsize count, Span words)
{
    for (gsize i = 0; i < count; i++) {
        g_auto(GStrv) steps = expand(phrases[i], words);
        if (steps != NULL)
            return phrases[i];
    }
    return NULL;
}

char *phrases_describe(char *const *steps)
{
    g_autofree char *all = g_strjoinv("; ", (char **)steps), *plain = sentence_plain(all);
    return g_strconcat("stands for: ", plain, NULL);
}
