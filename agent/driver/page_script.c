#include "agent/driver/page_script.h"

#include "common/asset.h"
#include "common/error.h"

extern const Asset page_scripts[];

static gpointer join_scripts(G_GNUC_UNUSED gpointer data)
{
    /* The files share one scope, and main.js needs the others to have run. */
    GString *source = g_string_new("(() => {\n\"use strict\";\n");
    const Asset *main_script = asset_find(page_scripts, "main.js");
    for (const Asset *script = page_scripts; script->path != NULL; script++)
        if (script != main_script)
            g_string_append(source, script->start);
    g_string_append_printf(source, "%s})();", main_script->start);
    return g_string_free(source, FALSE);
}

const char *page_script_source(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, join_scripts, NULL);
}

char *page_script_expression(const char *method, json_t *arguments)
{
    g_autoptr(json_t) owned = arguments;
    g_autofree char *text = json_write(owned);
    return g_strdup_printf("__agentQa(\"%s\", %s)", method, text);
}

json_t *page_script_answer(const char *text, GError **error)
{
    g_autoptr(json_t) answer = json_parse(text, strlen(text), error);
    if (json_at(answer, "blocked") != NULL)
        fail(error, QA_ERROR_ABORTED, "%s", json_text_at(answer, "blocked"));
    else if (json_at(answer, "refused") != NULL)
        fail(error, QA_ERROR_INVALID, "%s", json_text_at(answer, "refused"));
    else
        return g_steal_pointer(&answer);
    return NULL;
}

/* The columns of a row, as screen.js writes them. */
enum {
    PARENT,
    REF,
    ROLE,
    NAME,
    X,
    Y,
    WIDTH,
    HEIGHT,
    FLAGS,
    VALUE,
    CONTROLS,
    ATTRIBUTES
};

static double number_in(const json_t *row, gsize column)
{
    return json_number_value(json_array_get(row, column));
}

static const char *text_in(const json_t *row, gsize column)
{
    const char *text = json_string_value(json_array_get(row, column));
    return text != NULL ? text : "";
}

/* A lower-case letter is off, its capital on, and the letter after "~" mixed. */
static PbToggle toggle_in(const char *flags, char letter)
{
    const char *at = strchr(flags, letter);
    if (at != NULL)
        return at > flags && at[-1] == '~' ? PB_TOGGLE_MIXED : PB_TOGGLE_OFF;
    return strchr(flags, g_ascii_toupper(letter)) != NULL ? PB_TOGGLE_ON : PB_TOGGLE_UNSPECIFIED;
}

static PbNode *node_from_row(const json_t *row, int index)
{
    PbNode *node = pb_node_new();
    node->parent = index == 0 ? -1 : (int)CLAMP(number_in(row, PARENT), 0, index - 1);
    node->ref = (guint64)CLAMP(number_in(row, REF), 0, G_MAXUINT32);
    node->controls = (guint64)CLAMP(number_in(row, CONTROLS), 0, G_MAXUINT32);
    set_text(&node->role, text_in(row, ROLE));
    set_text(&node->name, text_in(row, NAME));
    set_text(&node->value, text_in(row, VALUE));
    node->box = pb_box_new();
    node->box->x = (float)number_in(row, X);
    node->box->y = (float)number_in(row, Y);
    node->box->width = (float)number_in(row, WIDTH);
    node->box->height = (float)number_in(row, HEIGHT);

    const char *flags = text_in(row, FLAGS);
    node->block = strchr(flags, 'b') != NULL;
    node->clickable = strchr(flags, 'k') != NULL;
    node->editable = strchr(flags, 'w') != NULL;
    node->disabled = strchr(flags, 'd') != NULL;
    node->focused = strchr(flags, 'f') != NULL;
    node->invalid = strchr(flags, 'i') != NULL;
    node->required = strchr(flags, 'r') != NULL;
    node->modal = strchr(flags, 'm') != NULL;
    node->concealed = strchr(flags, 'p') != NULL;
    node->offered = strchr(flags, 'o') != NULL;
    node->transparent = strchr(flags, 't') != NULL;
    node->checked = toggle_in(flags, 'c');
    node->selected = toggle_in(flags, 's');
    node->expanded = toggle_in(flags, 'e');
    for (gsize i = ATTRIBUTES; i + 1 < json_array_size(row); i += 2)
        APPEND(node, attributes, pair_new(text_in(row, i), text_in(row, i + 1)));
    return node;
}

PbScreen *page_script_screen(const json_t *answer)
{
    PbScreen *screen = pb_screen_new();
    set_text(&screen->url, json_text_at(answer, "url"));
    set_text(&screen->title, json_text_at(answer, "title"));
    set_text(&screen->pending, json_text_at(answer, "pending"));
    set_text(&screen->incomplete, json_text_at(answer, "incomplete"));
    const json_t *rows = json_at(answer, "rows");
    for (gsize i = 0; i < MAX(json_array_size(rows), 1); i++)
        APPEND(screen, nodes, node_from_row(json_array_get(rows, i), (int)i));
    const json_t *vanished = json_at(answer, "vanished");
    for (gsize i = 0; i < json_array_size(vanished); i++)
        APPEND(screen, vanished, g_strdup(text_in(vanished, i)));
    return screen;
}
