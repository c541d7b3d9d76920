#include "agent/resolve/english/pattern.h"

#include <string.h>

static Span *slot_named(Slots *slots, char name)
{
    return name == 't' ? &slots->target : name == 'v' ? &slots->value : &slots->other;
}

static gboolean match(const char *element, Span span, Slots slots, PatternVisitor visitor,
                      gpointer data)
{
    if (*element == '\0')
        return span_is_empty(span) && (visitor == NULL || visitor(&slots, data));
    const char *next = element + strcspn(element, " ");
    next += *next == ' ';

    if (*element == '{') {
        for (const Token *end = span.from; end++ < span.to;) {
            *slot_named(&slots, element[1]) = (Span){span.from, end};
            if (match(next, (Span){end, span.to}, slots, visitor, data))
                return TRUE;
        }
        return FALSE;
    }
    gboolean optional = *element == '[';
    Span rest = span;
    return (span_eat(&rest, element + optional) && match(next, rest, slots, visitor, data)) ||
           (optional && match(next, span, slots, visitor, data));
}

gboolean pattern_match(const char *pattern, Span span, PatternVisitor visitor, gpointer data)
{
    return match(pattern, span, (Slots){0}, visitor, data);
}

char *pattern_fill(const char *pattern, const Slots *slots)
{
    Slots copy = *slots;
    GString *filled = g_string_new(NULL);
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at == '{') {
            g_autofree char *source = span_source(*slot_named(&copy, at[1]));
            g_string_append(filled, source);
            at += 2;
        } else {
            g_string_append_c(filled, *at);
        }
    }
    return g_string_free(filled, FALSE);
}
