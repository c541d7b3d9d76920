#include "agent/resolve/memory.h"

#include "agent/resolve/text/text.h"

#define MOST_SEEN_BYTES (4 << 20)

static void known_term_clear(gpointer data)
{
    message_free(((KnownTerm *)data)->term);
}

Memory *memory_new(void)
{
    Memory *memory = g_new0(Memory, 1);
    memory->terms = g_array_new(FALSE, FALSE, sizeof(KnownTerm));
    g_array_set_clear_func(memory->terms, known_term_clear);
    memory->names_by_noun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    memory->fields_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    memory->seen = g_string_new(NULL);
    memory->seen_lines = g_hash_table_new(NULL, NULL);
    memory->before = g_hash_table_new(NULL, NULL);
    return memory;
}

Memory *memory_copy(const Memory *memory)
{
    Memory *copy = memory_new();
    copy->name = g_strdup(memory->name);
    copy->element = memory->element;
    copy->element_is_newer = memory->element_is_newer;
    copy->name_is_unsent = memory->name_is_unsent;
    copy->last_field = memory->last_field;
    copy->last_pressed = memory->last_pressed;
    copy->last_label = g_strdup(memory->last_label);
    g_string_assign(copy->seen, memory->seen->str);
    for (guint i = 0; i < memory->terms->len; i++) {
        KnownTerm known = {message_copy(g_array_index(memory->terms, KnownTerm, i).term)};
        g_array_append_val(copy->terms, known);
    }
    GHashTableIter entries;
    gpointer key = NULL, value = NULL;
    for (g_hash_table_iter_init(&entries, memory->names_by_noun);
         g_hash_table_iter_next(&entries, &key, &value);)
        g_hash_table_insert(copy->names_by_noun, g_strdup(key), g_strdup(value));
    for (g_hash_table_iter_init(&entries, memory->fields_by_name);
         g_hash_table_iter_next(&entries, &key, &value);)
        g_hash_table_insert(copy->fields_by_name, g_strdup(key), value);
    for (g_hash_table_iter_init(&entries, memory->seen_lines);
         g_hash_table_iter_next(&entries, &key, NULL);)
        g_hash_table_add(copy->seen_lines, key);
    for (g_hash_table_iter_init(&entries, memory->before);
         g_hash_table_iter_next(&entries, &key, NULL);)
        g_hash_table_add(copy->before, key);
    return copy;
}

void memory_free(Memory *memory)
{
    g_hash_table_unref(memory->names_by_noun);
    g_hash_table_unref(memory->fields_by_name);
    g_hash_table_unref(memory->seen_lines);
    g_hash_table_unref(memory->before);
    g_string_free(memory->seen, TRUE);
    g_free(memory->name);
    g_free(memory->last_label);
    g_array_unref(memory->terms);
    g_free(memory);
}

void memory_know_terms(Memory *memory, PbTerm *const *terms, gsize count)
{
    g_array_set_size(memory->terms, 0);
    for (gsize i = 0; i < count; i++)
        g_array_append_vals(memory->terms, &(KnownTerm){message_copy(terms[i])}, 1);
}

void memory_report_terms(Memory *memory, PbStepResult *result)
{
    for (guint i = 0; i < memory->terms->len; i++) {
        KnownTerm *known = &g_array_index(memory->terms, KnownTerm, i);
        PbTermUse use = PB_TERM_USE__INIT;
        use.term = known->term;
        use.fit = known->fit;
        known->fit = PB_TERM_FIT_UNSPECIFIED;
        if (result != NULL && use.fit != PB_TERM_FIT_UNSPECIFIED)
            APPEND(result, terms, message_copy(&use));
    }
}

void memory_record(Memory *memory, GPtrArray *deeds, const char *step)
{
    memory->deeds = deeds;
    memory->step = step;
}

void memory_name(Memory *memory, const char *noun, const char *name)
{
    char *copy = g_strdup(name);
    if (noun != NULL)
        g_hash_table_insert(memory->names_by_noun, word_singular(noun), g_strdup(name));
    g_free(memory->name);
    memory->name = copy;
    memory->element_is_newer = FALSE;
}

void memory_point(Memory *memory, guint64 element)
{
    memory->element = element;
    memory->element_is_newer = TRUE;
}

const char *memory_name_for(const Memory *memory, const char *noun)
{
    return g_hash_table_lookup(memory->names_by_noun, noun);
}

static char *singular_key(const char *name)
{
    g_autofree char *key = text_key(name, -1);
    return word_singular(key);
}

void memory_name_field(Memory *memory, const char *name, guint64 field)
{
    g_hash_table_insert(memory->fields_by_name, singular_key(name), GSIZE_TO_POINTER(field));
}

guint64 memory_field_called(const Memory *memory, const char *name)
{
    g_autofree char *key = singular_key(name);
    return GPOINTER_TO_SIZE(g_hash_table_lookup(memory->fields_by_name, key));
}

/* Returns: (nullable): the start of the line after the one at @line. */
static const char *hash_line(const char *line, gsize *length, gpointer *hash)
{
    guint64 sum = G_GUINT64_CONSTANT(0xcbf29ce484222325);
    for (*length = 0; line[*length] != '\0' && line[*length] != '\n'; ++*length)
        if (line[*length] != ' ')
            sum = (sum ^ (guchar)line[*length]) * G_GUINT64_CONSTANT(0x100000001b3);
    *hash = GSIZE_TO_POINTER(sum);
    return line[*length] != '\0' ? line + *length + 1 : NULL;
}

void memory_see(Memory *memory, const char *text)
{
    gsize length = 0;
    gpointer hash = NULL;
    for (const char *next; text != NULL && memory->seen->len < MOST_SEEN_BYTES; text = next) {
        next = hash_line(text, &length, &hash);
        if (!g_hash_table_add(memory->seen_lines, hash))
            continue;
        g_autofree char *folded = text_fold(text, (gssize)length);
        g_string_append_c(g_string_append(memory->seen, folded), '\n');
    }
}

gboolean memory_has_seen(const Memory *memory, const char *words)
{
    g_autofree char *folded = text_fold(words, -1);
    return text_find_words(memory->seen->str, folded) != NULL;
}

gboolean memory_had_before(const Memory *memory, const char *text)
{
    gsize length = 0;
    for (gpointer hash = NULL; text != NULL;) {
        text = hash_line(text, &length, &hash);
        if (!g_hash_table_contains(memory->before, hash))
            return FALSE;
    }
    return TRUE;
}

void memory_note_action(Memory *memory, const View *view, const PbAction *action)
{
    if (action->verb == PB_VERB_INSPECT)
        return;
    memory->last_pressed = action->verb == PB_VERB_CLICK || action->verb == PB_VERB_RIGHT_CLICK
                               ? action->ref
                               : memory->last_pressed;
    g_hash_table_remove_all(memory->before);
    gsize length = 0;
    gpointer hash = NULL;
    for (const char *line = view->text->str; line != NULL; g_hash_table_add(memory->before, hash))
        line = hash_line(line, &length, &hash);
    if (action->verb == PB_VERB_FILL || action->verb == PB_VERB_APPEND)
        memory_see(memory, action->text);
}
