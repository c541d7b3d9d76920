#include "cli/lsp/context.h"

/* Returns: the length of the key that @text starts with, or 0. A phrase's key is a sentence. */
static gsize key_length(const char *text)
{
    const char *colon = text;
    while ((colon = strchr(colon, ':')) != NULL && colon[1] != ' ' && colon[1] != '\0')
        colon++;
    return colon != NULL ? colon - text : 0;
}

static gboolean is_dash(const char *text)
{
    return text[0] == '-' && (text[1] == ' ' || text[1] == '\0');
}

static const Key *as_map(const Key *key)
{
    return key == NULL || key->type == KEY_MAP                             ? key
           : key->alternative != NULL && key->alternative->type == KEY_MAP ? key->alternative
                                                                           : NULL;
}

static const Key *member_of(const Key *key, const char *text, gsize length)
{
    g_autofree char *name = g_strndup(text, length);
    return as_map(key) != NULL ? keys_find(as_map(key), name) : NULL;
}

/* Returns: (transfer container): where each key and dash that governs @line starts, outermost
 * first.
 */
static GPtrArray *find_path(const Document *document, guint line)
{
    GPtrArray *path = g_ptr_array_new();
    const char *own = document_line(document, line);
    gsize indent = strspn(own, " ");
    /* A list may be as far out as its key. */
    gsize limit = indent + is_dash(own + indent);
    for (guint at = MIN(line, document->line_count); limit > 0 && at-- > 0;) {
        const char *text = document->lines[at];
        indent = strspn(text, " ");
        if (indent >= limit || text[indent] == '\0' || text[indent] == '#' ||
            (is_dash(text + indent) && indent + 1 == limit && limit > strspn(own, " ")))
            continue;
        gsize key = is_dash(text + indent) ? indent + 1 + strspn(text + indent + 1, " ") : indent;
        if (key < limit)
            g_ptr_array_insert(path, 0, (char *)text + key);
        if (key > indent)
            g_ptr_array_insert(path, 0, (char *)text + indent);
        own = text;
        limit = indent + (key > indent);
    }
    return path;
}

static const Key *item_of(const Key *key, Context *context)
{
    context->list = key != NULL ? key->name : "";
    return key != NULL && key->type == KEY_LIST ? key->children : NULL;
}

Context context_at(const Document *document, guint line)
{
    Context context = {.list = ""};
    const Key *key = document->keys;
    g_autoptr(GPtrArray) path = find_path(document, line);
    for (guint i = 0; i < path->len; i++)
        key = is_dash(path->pdata[i]) ? item_of(key, &context)
                                      : member_of(key, path->pdata[i], key_length(path->pdata[i]));
    const char *text = document_line(document, line);
    context.start = strspn(text, " ");
    if (is_dash(text + context.start)) {
        context.value = key = item_of(key, &context);
        context.start += 1 + strspn(text + context.start + 1, " ");
    }
    gsize length = key_length(text + context.start);
    const Key *member = length > 0 ? member_of(key, text + context.start, length) : NULL;
    if (member == NULL) {
        context.map = as_map(key);
        return context;
    }
    context.value = member;
    context.start += length + 1 + strspn(text + context.start + length + 1, " ");
    return context;
}
