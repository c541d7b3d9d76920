#include "cli/workspace/yaml/list_edit.h"

#include "cli/workspace/yaml/spelling.h"

/* An item as written. Its three parts follow one another. */
typedef struct {
    Span gap;  /* What parts it from the item before. */
    Span note; /* The comment lines just above it. */
    Span body;
    gboolean stays;
} Entry;

typedef struct {
    const WrittenList *list;
    const Value *items;
    gboolean in_braces;
    int indent;
    GArray *entries;
    GString *out;
} Rewrite;

#define ENTRY(rewrite, i) (&g_array_index((rewrite)->entries, Entry, i))

const Value *list_item_sentence(const WrittenList *list, const Value *item)
{
    if (list->item_key == NULL)
        return NULL;
    const Value *sentence = item->kind == VALUE_MAP ? value_member(item, list->item_key) : item;
    return sentence != NULL && sentence->text != NULL ? sentence : NULL;
}

static void copy(Rewrite *rewrite, gsize start, gsize end)
{
    g_string_append_len(rewrite->out, rewrite->list->source->text + start, (gssize)(end - start));
}

static void end_line(Rewrite *rewrite)
{
    if (rewrite->out->len > 0 && strchr("\r\n", rewrite->out->str[rewrite->out->len - 1]) == NULL)
        g_string_append(rewrite->out, rewrite->list->source->newline);
}

/* Values do not tell where their dashes, comments and aliases stand, so this goes by lines. */
static void split_block(Rewrite *rewrite, guint key_line)
{
    const Source *source = rewrite->list->source;
    gsize end = source_line(source, key_line).end, note = end;
    for (guint number = key_line + 1; number <= source_line_count(source); number++) {
        Span line = source_line(source, number);
        int indent = (int)strspn(source->text + line.start, " ");
        const char *first = source->text + line.start + strspn(source->text + line.start, " \t");
        gboolean is_first = rewrite->entries->len == 0;
        if (strchr("\r\n", *first) != NULL) {
            note = line.end;
        } else if (!is_first && indent > rewrite->indent) {
            end = note = ENTRY(rewrite, rewrite->entries->len - 1)->body.end = line.end;
        } else if (*first == '-' && strchr(" \t\r\n", first[1]) != NULL &&
                   (is_first || indent == rewrite->indent)) {
            Entry entry = {{end, note}, {note, line.start}, line};
            g_array_append_val(rewrite->entries, entry);
            rewrite->indent = indent;
            end = note = line.end;
        } else if (*first != '#') {
            return;
        }
    }
}

static void split_braces(Rewrite *rewrite)
{
    const Source *source = rewrite->list->source;
    gsize end =
        strchr(source->text + source_span(source, rewrite->items).start, '[') + 1 - source->text;
    for (guint i = 0; i < value_count(rewrite->items); i++) {
        Span body = source_span(source, value_item(rewrite->items, i));
        if (body.start < end)
            return;
        Entry entry = {{end, body.start}, {body.start, body.start}, body};
        g_array_append_val(rewrite->entries, entry);
        end = body.end;
    }
}

static void write_new(Rewrite *rewrite, const char *text)
{
    const WrittenList *list = rewrite->list;
    if (list->item_key == NULL) {
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line != NULL; line++)
            g_string_append_printf(rewrite->out, "%*s%s %s%s", rewrite->indent, "",
                                   line == lines ? "-" : " ", *line, list->source->newline);
        return;
    }
    g_autofree char *spelling = yaml_spell(text, rewrite->in_braces ? QUOTES_SINGLE : QUOTES_NONE);
    if (!rewrite->in_braces)
        g_string_append_printf(rewrite->out, "%*s- ", rewrite->indent, "");
    if (list->adds_maps)
        g_string_append_printf(rewrite->out, rewrite->in_braces ? "{%s: %s}" : "%s: %s",
                               list->item_key, spelling);
    else
        g_string_append(rewrite->out, spelling);
}

static void write_item(Rewrite *rewrite, WantedItem wanted)
{
    if (wanted.from == NEW_ITEM) {
        write_new(rewrite, wanted.text);
        return;
    }
    const Source *source = rewrite->list->source;
    const Entry *entry = ENTRY(rewrite, wanted.from);
    const Value *item = value_item(rewrite->items, wanted.from);
    const Value *sentence = list_item_sentence(rewrite->list, item);
    Span span = sentence != NULL ? source_span(source, sentence) : (Span){0};
    if (wanted.text == NULL) {
        copy(rewrite, entry->note.start, entry->body.end);
    } else if (span.start < entry->body.start || span.end > entry->body.end) {
        copy(rewrite, entry->note.start, entry->note.end);
        write_new(rewrite, wanted.text);
    } else {
        g_autofree char *spelling =
            source_respell(source, sentence, wanted.text, rewrite->in_braces || item->in_braces);
        copy(rewrite, entry->note.start, span.start);
        g_string_append(rewrite->out, spelling);
        copy(rewrite, span.end, entry->body.end);
    }
}

/* Writes the blank lines before the next old place that is still filled, and the notes of the
 * items that have gone. Returns: the place after it. */
static guint pass_to_place(Rewrite *rewrite, guint place)
{
    for (; place < rewrite->entries->len; place++) {
        const Entry *entry = ENTRY(rewrite, place);
        copy(rewrite, entry->gap.start, entry->stays ? entry->gap.end : entry->note.end);
        if (entry->stays)
            return place + 1;
    }
    return place;
}

static void write_block(Rewrite *rewrite, const WantedItem *wanted, guint count)
{
    for (guint i = 0; i < count; i++)
        if (wanted[i].from != NEW_ITEM)
            ENTRY(rewrite, wanted[i].from)->stays = TRUE;
    guint place = 0;
    end_line(rewrite);
    for (guint i = 0; i < count; i++) {
        place = wanted[i].from != NEW_ITEM ? pass_to_place(rewrite, place) : place;
        write_item(rewrite, wanted[i]);
        end_line(rewrite);
    }
    pass_to_place(rewrite, place);
}

/* Returns: FALSE if a comment would be lost. */
static gboolean write_braces(Rewrite *rewrite, const WantedItem *wanted, guint count)
{
    for (guint i = 0; i < MAX(count, rewrite->entries->len); i++) {
        Span gap = i < rewrite->entries->len ? ENTRY(rewrite, i)->gap : (Span){0};
        if (i >= count) {
            if (memchr(rewrite->list->source->text + gap.start, '#', gap.end - gap.start) != NULL)
                return FALSE;
            continue;
        }
        copy(rewrite, gap.start, gap.end);
        g_string_append(rewrite->out, i > 0 && i >= rewrite->entries->len ? ", " : "");
        write_item(rewrite, wanted[i]);
    }
    return TRUE;
}

/* An empty list becomes a block, unless it stands in braces. Returns: where the text goes on. */
static gsize open_empty(Rewrite *rewrite, const Value *key)
{
    const Source *source = rewrite->list->source;
    Span span = source_span(source, rewrite->items);
    if (rewrite->list->map->in_braces) {
        copy(rewrite, 0, span.end - 1);
        return span.end - 1;
    }
    rewrite->in_braces = FALSE;
    rewrite->indent = (int)key->place.column + 1;
    gsize end = source_line(source, rewrite->items->end_line).end;
    copy(rewrite, 0, span.start);
    g_string_set_size(rewrite->out, strlen(g_strchomp(rewrite->out->str)));
    copy(rewrite, span.end, end);
    return end;
}

char *list_rewrite(const WrittenList *list, const WantedItem *wanted, guint count)
{
    guint at = 0;
    while (at < value_count(list->map) && !g_str_equal(value_key(list->map, at), list->key))
        at++;
    if (at == value_count(list->map))
        return NULL;
    const Value *key = list->map->keys->pdata[at], *items = list->map->items->pdata[at];
    if ((items->kind != VALUE_LIST && (items->kind != VALUE_NULL || list->map->in_braces)) ||
        source_span(list->source, items).start < source_span(list->source, key).start)
        return NULL;

    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GString) out = g_string_new(NULL);
    Rewrite rewrite = {list, items, items->in_braces, .entries = entries, .out = out};
    gsize rest = 0;
    if (value_count(items) == 0) {
        rest = open_empty(&rewrite, key);
    } else {
        if (items->in_braces)
            split_braces(&rewrite);
        else
            split_block(&rewrite, key->place.line);
        if (entries->len != value_count(items))
            return NULL;
        copy(&rewrite, 0, ENTRY(&rewrite, 0)->gap.start);
        rest = ENTRY(&rewrite, entries->len - 1)->body.end;
    }
    if (!rewrite.in_braces)
        write_block(&rewrite, wanted, count);
    else if (list->item_key == NULL || !write_braces(&rewrite, wanted, count))
        return NULL;
    return g_strconcat(out->str, list->source->text + rest, NULL);
}
