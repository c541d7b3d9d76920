#include "agent/driver/appium/source/messages.h"

#define MOST_MESSAGES 50
#define PROGRESS \
    "(\\.\\.\\.|…|\\d%)$|^(please wait|(load|sav|send|submitt|process|upload|download|search|" \
    "updat|delet|connect|sync|refresh|sign|logg)ing)\\b"
#define OUTCOME "fail|error|cannot|could ?n|unable|succe|complete|done|finished"

typedef enum {
    PASSING,  /* A toast, a snackbar or an alert. */
    REGIONAL, /* In a live region, which may as well hold a count or a state. */
    PRESUMED, /* Only its place makes it a message. */
} Kind;

typedef struct {
    PbNode *node;
    Kind kind;
} Message;

struct Messages {
    GHashTable *known; /* Each text that was shown before the last action, or is noted already. */
    GArray *noted;     /* Of Message. */
    char *title;       /* Of the last screen. */
};

static gboolean is_run(const PbNode *node)
{
    return g_str_equal(node->role, "text");
}

static const char *attribute_of(const PbNode *node, const char *name)
{
    const char *value = pairs_find(node->attributes, node->n_attributes, name);
    return value != NULL ? value : "";
}

static gboolean is_within(const PbScreen *screen, int inner, int outer)
{
    while (inner > outer)
        inner = screen->nodes[inner]->parent;
    return inner == outer;
}

static gboolean has_middle_of(const PbNode *outer, const PbNode *inner)
{
    Rect box = rect_of(inner);
    return rect_has(rect_of(outer), box.x + box.width / 2, box.y + box.height / 2);
}

/* iOS has no toast of its own. An app's is known by lying over other content. */
static gboolean lies_over_content(const PbScreen *screen, int run)
{
    for (int other = 1; other < run; other++) {
        if (!is_run(screen->nodes[other]))
            continue;
        for (int up = other; !is_within(screen, run, up); up = screen->nodes[up]->parent)
            if (has_middle_of(screen->nodes[up], screen->nodes[run]))
                return TRUE;
    }
    return FALSE;
}

static gboolean tells_of_progress(const char *text)
{
    return g_regex_match_simple(PROGRESS, text, G_REGEX_CASELESS, 0) &&
           !g_regex_match_simple(OUTCOME, text, G_REGEX_CASELESS, 0);
}

/* Returns: (transfer none) (nullable): the element that makes the text at @run a message. */
static const PbNode *find_holder(const PbScreen *screen, int run, Kind *kind)
{
    static const char *const lasting[] = {"list", "listitem", "banner", "tablist", "button", NULL};
    gboolean floats = FALSE;
    for (int up = run; up > 0; up = screen->nodes[up]->parent) {
        const PbNode *node = screen->nodes[up];
        gboolean passes = g_str_has_prefix(node->role, "alert") ||
                          g_str_equal(attribute_of(node, "tag"), "Toast") ||
                          g_str_equal(attribute_of(node, "id"), "snackbar_text");
        if (passes || g_str_equal(node->role, "status")) {
            *kind = passes ? PASSING : REGIONAL;
            return node;
        }
        if (g_strv_contains(lasting, node->role))
            return NULL;
        floats |= node->floating;
    }
    *kind = PRESUMED;
    return floats || lies_over_content(screen, run) ? screen->nodes[screen->nodes[run]->parent]
                                                    : NULL;
}

static void clear_message(gpointer data)
{
    message_free(((Message *)data)->node);
}

Messages *messages_new(const PbScreen *before)
{
    Messages *messages = g_new(Messages, 1);
    messages->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    messages->noted = g_array_new(FALSE, FALSE, sizeof(Message));
    g_array_set_clear_func(messages->noted, clear_message);
    messages->title = g_strdup(before != NULL ? before->title : "");
    for (gsize i = 0; before != NULL && i < before->n_nodes; i++)
        if (is_run(before->nodes[i]))
            g_hash_table_add(messages->known, g_strdup(before->nodes[i]->name));
    return messages;
}

void messages_free(Messages *messages)
{
    g_hash_table_unref(messages->known);
    g_array_unref(messages->noted);
    g_free(messages->title);
    g_free(messages);
}

static gboolean has_moved_on(const PbNode *region, const PbScreen *screen)
{
    for (int run = 1; run < (int)screen->n_nodes; run++) {
        if (!is_run(screen->nodes[run]))
            continue;
        for (int up = run; up > 0; up = screen->nodes[up]->parent) {
            const PbNode *node = screen->nodes[up];
            if (g_str_equal(node->role, "status") && has_middle_of(region, node) &&
                g_str_equal(attribute_of(node, "id"), attribute_of(region, "id")))
                return TRUE;
        }
    }
    return FALSE;
}

/* A screen that is passed through lies over the last one too, while it slides in; and a live region
 * that says something else now held no message. What is still shown is noted again. */
static void forget_mistakes(Messages *messages, const PbScreen *screen)
{
    gboolean navigated = !g_str_equal(messages->title, screen->title);
    for (guint i = messages->noted->len; i-- > 0;) {
        const Message *message = &g_array_index(messages->noted, Message, i);
        if ((message->kind == PRESUMED && navigated) ||
            (message->kind == REGIONAL && has_moved_on(message->node, screen))) {
            g_hash_table_remove(messages->known, message->node->name);
            g_array_remove_index(messages->noted, i);
        }
    }
}

void messages_note(Messages *messages, const PbScreen *screen)
{
    forget_mistakes(messages, screen);
    g_free(messages->title);
    messages->title = g_strdup(screen->title);
    for (int i = 1; i < (int)screen->n_nodes && messages->noted->len < MOST_MESSAGES; i++) {
        const char *text = screen->nodes[i]->name;
        if (!is_run(screen->nodes[i]) || g_hash_table_contains(messages->known, text))
            continue;
        Message message = {0};
        const PbNode *holder = find_holder(screen, i, &message.kind);
        if (holder == NULL || tells_of_progress(text))
            continue;
        message.node = message_copy(holder);
        set_text(&message.node->name, text);
        g_array_append_val(messages->noted, message);
        g_hash_table_add(messages->known, g_strdup(text));
    }
}

static gboolean shows(const PbScreen *screen, const char *text)
{
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (is_run(screen->nodes[i]) && g_str_equal(screen->nodes[i]->name, text))
            return TRUE;
    return FALSE;
}

void messages_add_departed(const Messages *messages, PbScreen *screen)
{
    for (guint i = 0; i < messages->noted->len; i++) {
        const PbNode *node = g_array_index(messages->noted, Message, i).node;
        if (shows(screen, node->name))
            continue;
        APPEND(screen, departed, message_copy(node));
    }
}
