#include "agent/resolve/memory.h"

#include "agent/resolve/english/text.h"

#define MAX_SEEN_LINES 20000

Memory *memory_new(void)
{
    Memory *memory = g_new0(Memory, 1);
    memory->names_by_noun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    memory->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return memory;
}

void memory_free(Memory *memory)
{
    g_hash_table_unref(memory->seen);
    g_hash_table_unref(memory->names_by_noun);
    g_free(memory->last_label);
    g_free(memory->name);
    g_free(memory);
}

void memory_name(Memory *memory, const char *noun, const char *name)
{
    char *copy = g_strdup(name);
    if (noun != NULL)
        g_hash_table_insert(memory->names_by_noun, g_strdup(noun), g_strdup(copy));
    g_free(memory->name);
    memory->name = copy;
    memory->element_is_newer = FALSE;
}

const char *memory_name_for(const Memory *memory, const char *noun)
{
    return g_hash_table_lookup(memory->names_by_noun, noun);
}

/* Lines are stored as they are, and their keys worked out only if a check asks. */
static void memory_see_text(Memory *memory, const char *text)
{
    for (gsize length; *text != '\0' && g_hash_table_size(memory->seen) < MAX_SEEN_LINES;
         text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length);
        if (!g_hash_table_contains(memory->seen, line))
            g_hash_table_insert(memory->seen, g_steal_pointer(&line), NULL);
    }
}

void memory_note_action(Memory *memory, const View *view, const PbAction *action)
{
    int node = view_find_ref(view, action->ref);
    if (action->verb == PB_VERB_FILL)
        memory_see_text(memory, action->text);
    if (node != NO_NODE && view_is_field(view, node)) {
        memory->last_field = memory->element = action->ref;
        memory->element_is_newer = TRUE;
    } else if (node != NO_NODE && action->verb == PB_VERB_CLICK) {
        if (memory->element == memory->last_field) {
            memory->element = 0;
            memory->element_is_newer = FALSE;
        }
        g_free(memory->last_label);
        memory->last_label = text_key(view_node(view, node)->name, -1);
    }
}

void memory_see_view(Memory *memory, const View *view)
{
    memory_see_text(memory, view->text->str);
    for (int node = 0; node < view->count; node++) {
        if (view_is_control(view, node) || view_is_field(view, node))
            memory_see_text(memory, view_node(view, node)->name);
        if (view_is_field(view, node))
            memory_see_text(memory, view_attribute(view, node, "placeholder"));
    }
}

gboolean memory_has_seen(const Memory *memory, const char *key, gboolean whole)
{
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, memory->seen);
    for (gpointer line, seen; g_hash_table_iter_next(&lines, &line, &seen);) {
        if (seen == NULL)
            g_hash_table_iter_replace(&lines, seen = text_key(line, -1));
        if (whole ? g_str_equal(seen, key) : text_find_words(seen, key) != NULL)
            return TRUE;
    }
    return FALSE;
}

void memory_record(Memory *memory, GPtrArray *deeds, const char *step)
{
    memory->deeds = deeds;
    memory->step = step;
}
