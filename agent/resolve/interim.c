#include "agent/resolve/resolve.h"

/* Reads only `Click "X"`, `Type "V" into "X"`, `Verify "X" appears`, `Go to URL`, `Wait N seconds`.
 */
struct Memory {
    int unused;
};
struct Reading {
    char *text;
    gboolean finished;
};
void sentence_append_value(GString *sentence, const char *value)
{
    g_string_append(sentence, value);
}
char *sentence_plain(const char *sentence)
{
    return g_strdup(sentence);
}
PbStepResult *sentence_outline(G_GNUC_UNUSED const char *sentence,
                               G_GNUC_UNUSED PbPhrase *const *phrases,
                               G_GNUC_UNUSED gsize phrase_count)
{
    return pb_step_result_new();
}
Memory *memory_new(void)
{
    return g_new0(Memory, 1);
}
void memory_free(Memory *memory)
{
    g_free(memory);
}
void move_clear(Move *move)
{
    message_free(move->action);
    message_free(move->failure);
}
Reading *reading_new(const char *sentence, G_GNUC_UNUSED Memory *memory,
                     G_GNUC_UNUSED PbPhrase *const *phrases, G_GNUC_UNUSED gsize phrase_count,
                     G_GNUC_UNUSED PbStepResult *record)
{
    Reading *r = g_new0(Reading, 1);
    r->text = g_strdup(sentence);
    return r;
}
void reading_free(Reading *reading)
{
    g_free(reading->text);
    g_free(reading);
}
void reading_acted(Reading *reading, G_GNUC_UNUSED const PbAction *action,
                   G_GNUC_UNUSED const char *answer)
{
    reading->finished = TRUE;
}
gboolean reading_is_finished(const Reading *reading)
{
    return reading->finished;
}
static Move act(PbVerb verb, guint64 ref, const char *text, gint64 number)
{
    PbAction *a = pb_action_new();
    a->verb = verb;
    a->ref = ref;
    a->number = number;
    set_text(&a->text, text);
    return (Move){MOVE_ACT, a};
}
Move reading_next(Reading *reading, const PbScreen *screen)
{
    const char *text = reading->text;
    if (g_str_has_prefix(text, "Wait "))
        return act(PB_VERB_DELAY, 0, "", (gint64)(g_ascii_strtod(text + 5, NULL) * 1000));
    if (g_str_has_prefix(text, "Go to ")) {
        g_autofree char *url =
            g_uri_resolve_relative(screen->url, text + 6, G_URI_FLAGS_ENCODED, NULL);
        return act(PB_VERB_NAVIGATE, 0, url, 0);
    }
    g_auto(GStrv) parts = g_strsplit(text, "\"", -1);
    guint count = g_strv_length(parts);
    if (count != 3 && count != 5)
        return (Move){MOVE_FAIL, NULL, failure_new(PB_CAUSE_NOT_UNDERSTOOD, "Not understood.")};
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        if (*text == 'V' && strstr(node->name, parts[1]) != NULL) {
            reading->finished = TRUE;
            return (Move){MOVE_DONE};
        }
        if (*text == 'C' && g_str_equal(node->name, parts[1]))
            return act(PB_VERB_CLICK, node->ref, "", 0);
        if (*text == 'T' && node->editable && g_str_equal(node->name, parts[count - 2]))
            return act(PB_VERB_FILL, node->ref, parts[1], 0);
    }
    return (Move){
        MOVE_WAIT, NULL,
        failure_new(PB_CAUSE_CHECK, "Expected \"%s\", but found none.", parts[count - 2])};
}
