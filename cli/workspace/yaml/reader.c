#include "cli/workspace/yaml/reader.h"

#include <yaml.h>

#define MAX_DEPTH 64
#define MAX_NODES 1000000

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file;
    GHashTable *anchors;
    Problems *problems;
    /* libyaml drops comments, so they are read from the text, at the character with this index. */
    const char *cursor;
    gsize cursor_index;
} Reader;

static Place place_of(const Reader *reader, yaml_mark_t mark)
{
    return (Place){reader->file, mark.line + 1, mark.column + 1};
}

static gboolean next_event(Reader *reader)
{
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event))
        return TRUE;
    if (parser->error == YAML_READER_ERROR)
        problems_add(reader->problems, (Place){reader->file},
                     "%s at byte %zu. Save the file as UTF-8", parser->problem,
                     parser->problem_offset);
    else
        problems_add(reader->problems, place_of(reader, parser->problem_mark),
                     "broken YAML: %s%s%s. Indent with spaces, and put single quotes around a "
                     "step that starts with a quote or holds \": \"",
                     parser->problem, parser->context != NULL ? " " : "",
                     parser->context != NULL ? parser->context : "");
    return FALSE;
}

ValueKind yaml_kind_of_scalar(const char *text)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    static const char *const bools[] = {"true", "True", "TRUE", "false", "False", "FALSE", NULL};
    if (g_strv_contains(nulls, text))
        return VALUE_NULL;
    if (g_strv_contains(bools, text))
        return VALUE_BOOL;
    char *end = NULL;
    g_ascii_strtod(text, &end);
    return *end == '\0' && strpbrk(text, "0123456789") != NULL ? VALUE_NUMBER : VALUE_TEXT;
}

/* Returns: (transfer full) (nullable) */
static char *comment_after(Reader *reader, yaml_mark_t end)
{
    for (; reader->cursor_index < end.index && *reader->cursor != '\0'; reader->cursor_index++)
        reader->cursor = g_utf8_next_char(reader->cursor);
    const char *rest = reader->cursor;
    return rest[strspn(rest, " \t")] == '#' ? g_strchomp(g_strndup(rest, strcspn(rest, "\r\n")))
                                            : NULL;
}

static void merge_into(Value *map, GHashTable *names, const Value *source)
{
    for (guint i = 0; i < value_count(source); i++) {
        if (source->kind == VALUE_LIST) {
            merge_into(map, names, value_item(source, i));
        } else if (g_hash_table_add(names, (char *)value_key(source, i))) {
            value_add_member(map, source->keys->pdata[i], value_ref(value_item(source, i)));
        }
    }
}

/* @pairs alternates keys and values. */
static gboolean fill_map(Reader *reader, Value *map, const GPtrArray *pairs)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const Value *merged = NULL;
    for (guint i = 0; i < pairs->len; i += 2) {
        const Value *key = pairs->pdata[i];
        if (key->text == NULL) {
            problems_add(reader->problems, key->place,
                         "YAML reads this as a map. Put quotes around text that starts with {{");
            return FALSE;
        }
        if (g_str_equal(key->text, "<<")) {
            merged = pairs->pdata[i + 1];
        } else if (g_hash_table_add(names, key->text)) {
            value_add_member(map, key, value_ref(pairs->pdata[i + 1]));
        } else {
            problems_add(reader->problems, key->place, "\"%s\" is given twice. Keep one",
                         key->text);
            return FALSE;
        }
    }
    merge_into(map, names, merged);
    return TRUE;
}

static Value *read_value(Reader *reader, guint depth);

static gboolean read_children(Reader *reader, Value *parent, guint depth)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(value_unref);
    while (next_event(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return TRUE;
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return fill_map(reader, parent, pairs);
        Value *child = read_value(reader, depth + 1);
        if (child == NULL)
            return FALSE;
        g_ptr_array_add(parent->kind == VALUE_MAP ? pairs : parent->items, child);
        parent->expanded_depth = MAX(parent->expanded_depth, child->expanded_depth + 1);
        parent->expanded_size += child->expanded_size;
        if (parent->expanded_size > MAX_NODES) {
            problems_add(reader->problems, parent->place,
                         "more than 1,000,000 nodes once aliases are expanded. Split the file");
            return FALSE;
        }
    }
    return FALSE;
}

static Value *read_alias(Reader *reader, Place place)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Value *value = g_hash_table_lookup(reader->anchors, name);
    if (value == NULL)
        problems_add(reader->problems, place,
                     "no &%s comes before *%s. Quote text that starts with *", name, name);
    return value != NULL ? value_ref(value) : NULL;
}

static Value *read_value(Reader *reader, guint depth)
{
    const yaml_event_t *event = &reader->event;
    Place place = place_of(reader, event->start_mark);
    g_autoptr(Value) value = NULL;
    g_autofree char *anchor = NULL;
    if (event->type == YAML_ALIAS_EVENT) {
        if ((value = read_alias(reader, place)) == NULL)
            return NULL;
    } else if (event->type == YAML_SCALAR_EVENT) {
        const char *text = (const char *)event->data.scalar.value;
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        value = value_new(
            event->data.scalar.plain_implicit ? yaml_kind_of_scalar(text) : VALUE_TEXT, place);
        value->text = g_utf8_make_valid(text, (gssize)event->data.scalar.length);
        if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
            value->comment = comment_after(reader, event->end_mark);
    } else {
        gboolean is_map = event->type == YAML_MAPPING_START_EVENT;
        anchor = g_strdup((const char *)(is_map ? event->data.mapping_start.anchor
                                                : event->data.sequence_start.anchor));
        value = value_new(is_map ? VALUE_MAP : VALUE_LIST, place);
        value->in_braces = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                  : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        if (depth <= MAX_DEPTH && !read_children(reader, value, depth))
            return NULL;
    }
    if (event->type != YAML_ALIAS_EVENT) {
        value->end_line = event->end_mark.line + 1;
        value->end_column = event->end_mark.column + 1;
    }
    if (depth + value->expanded_depth > MAX_DEPTH) {
        problems_add(reader->problems, place, "nested more than 64 levels deep. Flatten it");
        return NULL;
    }
    if (anchor != NULL)
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), value_ref(value));
    return g_steal_pointer(&value);
}

static gboolean read_documents(Reader *reader, GPtrArray *documents)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return TRUE;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        g_autoptr(Value) document = next_event(reader) ? read_value(reader, 0) : NULL;
        if (document == NULL)
            return FALSE;
        if (document->kind != VALUE_NULL)
            g_ptr_array_add(documents, g_steal_pointer(&document));
    }
    return FALSE;
}

/* Returns: (transfer full): the characters that libyaml counts, which takes UTF-16 by its mark. */
static char *decode(const char *data, gsize size)
{
    if (size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0)) {
        char *text = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
        return text != NULL ? text : g_strdup("");
    }
    gsize mark = size >= 3 && memcmp(data, "\uFEFF", 3) == 0 ? 3 : 0;
    return g_utf8_make_valid(data + mark, (gssize)(size - mark));
}

GPtrArray *yaml_read(const char *file, GBytes *text, Problems *problems)
{
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, value_unref);
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func(value_unref);
    Reader reader = {.file = g_intern_string(file), .anchors = anchors, .problems = problems};
    gsize size = 0;
    const char *data = g_bytes_get_size(text) > 0 ? g_bytes_get_data(text, &size) : "";
    g_autofree char *decoded = decode(data, size);
    reader.cursor = decoded;
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const guchar *)data, size);
    gboolean read = read_documents(&reader, documents);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&documents) : NULL;
}
