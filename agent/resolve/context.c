#include "agent/resolve/context.h"

#include "agent/resolve/page/names.h"

#define FURNITURE "navigation|banner|contentinfo|complementary|tablist|status"

Context context_new(View *view, Memory *memory, Progress *progress)
{
    return (Context){
        .view = view,
        .memory = memory,
        .progress = progress,
        .scope = {0, view->count, NO_NODE},
        .scope_node = NO_NODE,
        .checks = g_ptr_array_new_with_free_func(message_free),
        .gathered =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
    };
}

void context_clear(Context *context)
{
    g_hash_table_unref(context->gathered);
    message_free(context->failure);
    g_free(context->noun);
    g_free(context->name);
    g_ptr_array_unref(context->checks);
}

PbFailure *context_miss(Context *context, Nearness nearness, PbCause cause, const char *format, ...)
{
    if (context->failure != NULL && nearness <= context->nearness)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    message_free(context->failure);
    context->failure = failure_new(cause, "%s", message);
    context->nearness = nearness;
    return context->failure;
}

gboolean context_knows_sort(Context *context, const Token *word)
{
    return word->kind == TOKEN_WORD && !key_is(word->word, MEANINGFUL_WORDS) &&
           !g_str_has_suffix(word->word, "ed") &&
           (key_is(word->word, COMMON_SORTS) || view_mentions(context->view, word->word) ||
            memory_has_seen(context->memory, word->word, FALSE) ||
            memory_name_for(context->memory, word->word) != NULL);
}

void context_matched(Context *context, Span span)
{
    if (span.to - span.from > context->matched.to - context->matched.from)
        context->matched = span;
}

void context_name(Context *context, const char *noun, const char *name)
{
    char *new_noun = g_strdup(noun), *new_name = g_strdup(name);
    g_free(context->noun);
    g_free(context->name);
    context->noun = new_noun;
    context->name = new_name;
}

Region region_of(const View *view, int node)
{
    return (Region){node, view_end(view, node), NO_NODE};
}

gboolean region_has(const View *view, Region region, int node)
{
    return node >= region.from && node < region.to &&
           (region.column == NO_NODE || column_header_of(view, node) == region.column) &&
           (!region.content_only || view_closest(view, node, FURNITURE) <= region.from);
}

gboolean region_is_page(const View *view, Region region)
{
    return region.from == 0 && region.to == view->count && !region.content_only;
}

char *region_text(const View *view, Region region)
{
    if (region.column == NO_NODE && !region.content_only)
        return view_text_between(view, region.from, region.to);
    GString *text = g_string_new(NULL);
    int start = region.from;
    for (int at = region.from; at <= region.to; at++) {
        gboolean left_out =
            at < region.to && view_has_role(view, at, "text") && !region_has(view, region, at);
        if (at < region.to && !left_out)
            continue;
        g_autofree char *part = view_text_between(view, start, at);
        if (*part != '\0')
            g_string_append_printf(text, "%s\n", part);
        start = at + 1;
    }
    return g_strchomp(g_string_free(text, FALSE));
}
