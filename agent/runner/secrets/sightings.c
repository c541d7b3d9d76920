#include "agent/runner/secrets/sightings.h"

/* To mask a shorter value everywhere would shred other text. */
#define SHORTEST_MASKED 4
/* A shorter one that the job has not typed may be spelt by chance. */
#define SHORTEST_DISTINCTIVE 6
/* The masker finds a longer one. */
#define LONGEST_PIECE 7

struct Sightings {
    const PbJob *job;
    Masker *masker;
    GHashTable *fields;  /* A reference to the PbSecret that was typed there. */
    GHashTable *texts;   /* Seen in the last look. */
    GHashTable *entered; /* Each PbSecret that has been typed. */
    /* Typed since the last look. 0 is the focus. */
    const PbSecret *typed;
    guint64 typed_at;
    gboolean stale;
};

Sightings *sightings_new(const PbJob *job, Masker *masker)
{
    Sightings *sightings = g_new(Sightings, 1);
    *sightings = (Sightings){
        job, masker, g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_hash_table_new(NULL, NULL)};
    return sightings;
}

void sightings_free(Sightings *sightings)
{
    g_hash_table_unref(sightings->fields);
    g_hash_table_unref(sightings->texts);
    g_hash_table_unref(sightings->entered);
    g_free(sightings);
}

static void mark_field(Sightings *sightings, guint64 ref, const PbSecret *secret)
{
    g_hash_table_insert(sightings->fields, g_memdup2(&ref, sizeof ref), (gpointer)secret);
}

void sightings_note_action(Sightings *sightings, const PbAction *action)
{
    const PbJob *job = sightings->job;
    sightings->stale = job->n_secrets > 0;
    if (action->verb != PB_VERB_FILL && action->verb != PB_VERB_APPEND)
        return;
    if (action->verb == PB_VERB_FILL)
        g_hash_table_remove(sightings->fields, &action->ref);
    for (gsize i = 0; i < job->n_secrets; i++) {
        if (*job->secrets[i]->value == '\0' || strstr(action->text, job->secrets[i]->value) == NULL)
            continue;
        sightings->typed = job->secrets[i];
        g_hash_table_add(sightings->entered, job->secrets[i]);
        sightings->typed_at = action->ref;
        if (action->ref != 0)
            mark_field(sightings, action->ref, job->secrets[i]);
    }
}

/* Returns: (transfer full): without the case and punctuation that a field may change. */
static char *essence_of(const char *text)
{
    GString *essence = g_string_new(NULL);
    for (; *text != '\0'; text++)
        if (g_ascii_isalnum(*text) || (guchar)*text >= 0x80)
            g_string_append_c(essence, g_ascii_tolower(*text));
    return g_string_free(essence, FALSE);
}

/* A code or a card number may have run on through several boxes. */
static void mark_boxes(Sightings *sightings, const PbScreen *screen, gsize first)
{
    g_autofree char *whole = essence_of(sightings->typed->value);
    const char *rest = whole;
    gsize end = first;
    for (; end < screen->n_nodes && *rest != '\0'; end++) {
        g_autofree char *part =
            screen->nodes[end]->editable ? essence_of(screen->nodes[end]->value) : NULL;
        if (part != NULL && (*part == '\0' || !g_str_has_prefix(rest, part)))
            break;
        rest += part != NULL ? strlen(part) : 0;
    }
    for (gsize i = first; i < end && (*rest == '\0' || sightings->typed_at != 0); i++)
        if (screen->nodes[i]->editable)
            mark_field(sightings, screen->nodes[i]->ref, sightings->typed);
}

static void follow_typing(Sightings *sightings, const PbScreen *screen)
{
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        if (!node->editable)
            continue;
        if (sightings->typed_at == 0 && node->focused)
            mark_field(sightings, node->ref, sightings->typed);
        if (sightings->typed_at == 0 || node->ref == sightings->typed_at)
            mark_boxes(sightings, screen, i);
    }
    sightings->typed = NULL;
}

/* Markup may repeat a value. */
static void blank_piece(PbNode *node, char **piece)
{
    for (gsize i = 0; i < node->n_attributes; i++)
        if (g_str_equal(node->attributes[i]->value, *piece) &&
            strstr(node->attributes[i]->name, "value") != NULL)
            set_text(&node->attributes[i]->value, MASKED_PART);
    set_text(piece, MASKED_PART);
}

/* Returns: (nullable): where a node keeps the words that it shows. A pager's are no code. */
static char **piece_of(const PbScreen *screen, gsize at)
{
    PbNode *node = screen->nodes[at];
    if (node->editable)
        return &node->value;
    for (int up = node->parent, left = 3; up >= 0 && left-- > 0; up = screen->nodes[up]->parent)
        if (g_str_equal(screen->nodes[up]->role, "link") ||
            g_str_equal(screen->nodes[up]->role, "button"))
            return NULL;
    return g_str_equal(node->role, "text") ? &node->name : NULL;
}

/* Returns: the node after those from @first on that spell @whole between them, or else 0. */
static gsize end_of_pieces(const PbScreen *screen, gsize first, const char *whole)
{
    const char *rest = whole;
    gsize at = first;
    for (; at < screen->n_nodes && *rest != '\0'; at++) {
        char **piece = piece_of(screen, at);
        g_autofree char *part = essence_of(piece != NULL ? *piece : "");
        if (!g_str_has_prefix(rest, part) ||
            (at == first && (*part == '\0' || g_str_equal(part, whole))))
            return 0;
        rest += strlen(part);
    }
    return *rest == '\0' ? at : 0;
}

/* A code may be drawn a character to a box, and no piece be long enough to mask. */
static void blank_pieces(Sightings *sightings, PbScreen *screen, const PbSecret *secret)
{
    g_autofree char *whole = essence_of(secret->value);
    if (secret->connection_only ||
        strlen(whole) < (g_hash_table_contains(sightings->entered, secret) ? SHORTEST_MASKED
                                                                           : SHORTEST_DISTINCTIVE))
        return;
    for (gsize first = 0; first < screen->n_nodes; first++) {
        const PbNode *node = screen->nodes[first];
        if (strnlen(node->editable ? node->value : node->name, LONGEST_PIECE + 1) > LONGEST_PIECE)
            continue;
        g_autoptr(GString) drawn = g_string_new(NULL);
        for (gsize at = first, end = end_of_pieces(screen, first, whole); at < end; at++) {
            char **piece = piece_of(screen, at);
            if (piece == NULL || **piece == '\0')
                continue;
            if (screen->nodes[at]->editable)
                g_hash_table_add(sightings->texts, g_strdup(*piece));
            else
                g_string_append_printf(drawn, "%s ", *piece);
            blank_piece(screen->nodes[at], piece);
        }
        if (drawn->len > 0)
            g_hash_table_add(sightings->texts, g_strdup(drawn->str));
    }
}

static void note_field(Sightings *sightings, PbNode *node)
{
    const PbSecret *secret = g_hash_table_lookup(sightings->fields, &node->ref);
    if (secret == NULL || node->value[strspn(node->value, " \t\r\n")] == '\0')
        return;
    g_hash_table_add(sightings->texts, g_strdup(node->value));
    if (strstr(node->value, secret->value) != NULL)
        return;
    /* Not as the secret itself, or a model would take it to be unchanged. */
    if (strlen(node->value) >= SHORTEST_MASKED)
        masker_add(sightings->masker, node->value, MASKED_PART);
    else
        blank_piece(node, &node->value);
}

void sightings_note_look(Sightings *sightings, PbScreen *screen)
{
    sightings->stale = FALSE;
    if (sightings->job->n_secrets == 0 || screen->dialog != NULL)
        return;
    g_hash_table_remove_all(sightings->texts);
    if (sightings->typed != NULL)
        follow_typing(sightings, screen);
    for (gsize i = 0; i < screen->n_nodes; i++)
        note_field(sightings, screen->nodes[i]);
    for (gsize i = 0; i < sightings->job->n_secrets; i++)
        blank_pieces(sightings, screen, sightings->job->secrets[i]);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        masker_find(sightings->masker, screen->nodes[i]->name, sightings->texts);
        masker_find(sightings->masker, screen->nodes[i]->value, sightings->texts);
    }
}

gboolean sightings_are_stale(const Sightings *sightings)
{
    return sightings->stale;
}

gboolean sightings_include_field(const Sightings *sightings, guint64 ref)
{
    return g_hash_table_contains(sightings->fields, &ref);
}

const char **sightings_list(const Sightings *sightings)
{
    GPtrArray *texts = g_ptr_array_new();
    for (gsize i = 0; i < sightings->job->n_secrets; i++)
        if (*sightings->job->secrets[i]->value != '\0')
            g_ptr_array_add(texts, sightings->job->secrets[i]->value);
    GHashTableIter seen;
    g_hash_table_iter_init(&seen, sightings->texts);
    for (gpointer text; g_hash_table_iter_next(&seen, &text, NULL);)
        g_ptr_array_add(texts, text);
    g_ptr_array_add(texts, NULL);
    return (const char **)g_ptr_array_free(texts, FALSE);
}
