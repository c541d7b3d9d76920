#include "agent/model/placeholders.h"

#include "agent/resolve/parse/tokens.h"
#include "agent/resolve/text/text.h"
#include "common/net/origin.h"
#include "proto/message.h"

struct Placeholders {
    GPtrArray *pairs; /* Of PbPair: a placeholder and its value. */
    GString *outline;
    guint own_count; /* How many are the clause's. */
};

void placeholders_add(Placeholders *placeholders, const char *placeholder, const char *value)
{
    g_ptr_array_add(placeholders->pairs, pair_new(placeholder, value));
}

Placeholders *placeholders_new(const char *clause)
{
    Placeholders *placeholders = g_new0(Placeholders, 1);
    placeholders->pairs = g_ptr_array_new_with_free_func(message_free);
    placeholders->outline = g_string_new(NULL);
    for (const char *open, *close;
         (open = strstr(clause, VALUE_OPEN)) != NULL && (close = strstr(open, VALUE_CLOSE)) != NULL;
         clause = close + strlen(VALUE_CLOSE)) {
        const char *start = open + strlen(VALUE_OPEN);
        g_autofree char *value = g_strndup(start, close - start);
        g_autofree char *placeholder = g_strdup_printf("{{%u}}", ++placeholders->own_count);
        placeholders_add(placeholders, placeholder, value);
        g_string_append_len(placeholders->outline, clause, open - clause);
        g_string_append(placeholders->outline, placeholder);
    }
    g_string_append(placeholders->outline, clause);
    return placeholders;
}

void placeholders_free(Placeholders *placeholders)
{
    g_ptr_array_unref(placeholders->pairs);
    g_string_free(placeholders->outline, TRUE);
    g_free(placeholders);
}

char *placeholders_outline(const Placeholders *placeholders)
{
    const char *origin =
        pairs_find((PbPair **)placeholders->pairs->pdata, placeholders->pairs->len, "{{origin}}");
    return origin_replace(placeholders->outline->str, origin != NULL ? origin : "", "{{origin}}");
}

/* The earliest in the text, and of those the longest. Words that the clause itself spells out are
 * no variable's. */
static const PbPair *find_next_value(const Placeholders *placeholders, const char *text,
                                     const char **at)
{
    const PbPair *next = NULL;
    for (guint i = 0; i < placeholders->pairs->len; i++) {
        const PbPair *pair = placeholders->pairs->pdata[i];
        const char *found = text_find_words(text, pair->value);
        gboolean spelled = g_str_has_prefix(pair->name, "{{env:") &&
                           text_find_words(placeholders->outline->str, pair->value) != NULL;
        if (found != NULL && !spelled &&
            (next == NULL || found < *at ||
             (found == *at && strlen(pair->value) > strlen(next->value)))) {
            next = pair;
            *at = found;
        }
    }
    return next;
}

char *placeholders_blank(const Placeholders *placeholders, const char *text)
{
    GString *blanked = g_string_new(NULL);
    const char *at = NULL;
    for (const PbPair *pair; (pair = find_next_value(placeholders, text, &at)) != NULL;
         text = at + strlen(pair->value))
        g_string_append(g_string_append_len(blanked, text, at - text), pair->name);
    return g_string_free(g_string_append(blanked, text), FALSE);
}

char *placeholders_fill(const Placeholders *placeholders, const char *text)
{
    GString *filled = g_string_new(NULL);
    while (*text != '\0') {
        const PbPair *pair = NULL;
        for (guint i = 0; *text == '{' && pair == NULL && i < placeholders->pairs->len; i++)
            if (g_str_has_prefix(text, ((PbPair *)placeholders->pairs->pdata[i])->name))
                pair = placeholders->pairs->pdata[i];
        g_string_append_len(filled, pair != NULL ? pair->value : text, pair != NULL ? -1 : 1);
        text += pair != NULL ? strlen(pair->name) : 1;
    }
    return g_string_free(filled, FALSE);
}
