#include "agent/driver/page_script.h"

#include <math.h>

#include "common/asset.h"
#include "common/error.h"

#define MAX_NODES 200000
/* A page may give these names to things of its own. */
#define KEPT_GLOBALS "Element, Text, Range, Map, Set, Event, Request, Response, getComputedStyle"

extern const Asset page_scripts[];

/* Returns: the first code at or after @at, which begins a line. */
static const char *skip_to_code(const char *at)
{
    for (;;) {
        while (g_ascii_isspace(*at))
            at++;
        if (at[0] == '/' && at[1] == '/')
            at = strchr(at, '\n');
        else if (at[0] == '/' && at[1] == '*')
            at = strstr(at, "*/") + 2;
        else
            return at;
    }
}

/* Every new tab is sent the script, and parses it. So it goes without the spaces and comments that
 * begin its lines, and in ASCII, since one other character doubles its size in Chromium. */
static void append_compactly(GString *source, const char *script)
{
    for (const char *at = skip_to_code(script); *at != '\0';
         at = *at == '\n' ? skip_to_code(at) : g_utf8_next_char(at)) {
        if ((guchar)*at < 0x80)
            g_string_append_c(source, *at);
        else
            g_string_append_printf(source, g_utf8_get_char(at) > 0xffff ? "\\u{%x}" : "\\u%04x",
                                   g_utf8_get_char(at));
    }
}

static gpointer join_scripts(G_GNUC_UNUSED gpointer data)
{
    /* The files share one scope, and main.js needs the others to have run. */
    GString *source = g_string_new("((" KEPT_GLOBALS ") => {\n\"use strict\";\n");
    const Asset *main_script = asset_find(page_scripts, "main.js");
    for (const Asset *script = page_scripts; script->path != NULL; script++)
        if (script != main_script)
            append_compactly(source, script->start);
    append_compactly(source, main_script->start);
    g_string_append(source, "})(" KEPT_GLOBALS ");");
    return g_string_free(source, FALSE);
}

const char *page_script_source(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, join_scripts, NULL);
}

char *page_script_announcing_source(void)
{
    return g_strconcat(page_script_source(), "__agentQa(\"watchDepartures\", []);", NULL);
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
    DEPTH,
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
    INK,
    FILL,
    FONT_SIZE,
    GLYPH,
    ATTRIBUTES
};

static double number_in(const json_t *row, gsize column)
{
    return json_number_value(json_array_get(row, column));
}

static guint32 whole_in(const json_t *row, gsize column)
{
    return (guint32)CLAMP(number_in(row, column), 0, G_MAXUINT32);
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

/* A node whose descendants are being read. Its place is in its own document. */
typedef struct {
    int index;
    double x, y;
} Ancestor;

static double whole_pixels(double length)
{
    return floor(length + 0.5);
}

void spares_clear(Spares *spares)
{
    for (gsize i = 0; i < json_array_size(spares->rows); i++)
        message_free(spares->nodes[i]);
    g_free(spares->nodes);
    json_decref(spares->rows);
    *spares = (Spares){0};
}

/* A row that has not changed is the same value, and mostly as far from the start or from the end.
 * Returns: (transfer full) (nullable): the node for row @index, still at its old place. */
static PbNode *take_spare(Spares *spares, const json_t *rows, gsize index)
{
    if (spares == NULL || spares->rows == NULL)
        return NULL;
    const json_t *row = json_array_get(rows, index);
    if (json_array_get(spares->rows, index) != row)
        index += json_array_size(spares->rows) - json_array_size(rows);
    if (row == NULL || json_array_get(spares->rows, index) != row)
        return NULL;
    const PbNode *node = spares->nodes[index];
    return node != NULL && LOCAL_REF(node->ref) == whole_in(row, REF)
               ? g_steal_pointer(&spares->nodes[index])
               : NULL;
}

static PbNode *node_from_row(const json_t *row, FramePlace place)
{
    PbNode *node = pb_node_new();
    node->ref = REF_IN_FRAME(place.frame, whole_in(row, REF));
    node->controls = REF_IN_FRAME(place.frame, whole_in(row, CONTROLS));
    set_text(&node->role, text_in(row, ROLE));
    set_text(&node->name, text_in(row, NAME));
    set_text(&node->value, text_in(row, VALUE));
    set_text(&node->glyph, text_in(row, GLYPH));
    node->ink = whole_in(row, INK);
    node->fill = whole_in(row, FILL);
    node->font_size = (float)(place.scale * number_in(row, FONT_SIZE));
    node->box = pb_box_new();
    node->box->width = (float)(place.scale * whole_pixels(number_in(row, WIDTH)));
    node->box->height = (float)(place.scale * whole_pixels(number_in(row, HEIGHT)));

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
    node->bold = strchr(flags, 'h') != NULL;
    node->struck = strchr(flags, 'x') != NULL;
    node->outlined = strchr(flags, 'l') != NULL;
    node->floating = strchr(flags, 'a') != NULL;
    node->more_above = strchr(flags, 'u') != NULL;
    node->more_below = strchr(flags, 'v') != NULL;
    node->pointer = strchr(flags, 'n') != NULL;
    node->inert = strchr(flags, 'g') != NULL;
    node->checked = toggle_in(flags, 'c');
    node->selected = toggle_in(flags, 's');
    node->expanded = toggle_in(flags, 'e');
    for (gsize i = ATTRIBUTES; i + 1 < json_array_size(row); i += 2)
        APPEND(node, attributes, pair_new(text_in(row, i), text_in(row, i + 1)));
    return node;
}

/* A frame's script cannot see the page around it. */
static void confine_to_frame(PbNode *node, const PbNode *frame)
{
    node->transparent |= frame->transparent;
    node->focused &= frame->focused;
    node->modal = FALSE;
}

static void keep_first(char **field, const char *text)
{
    if (**field == '\0')
        set_text(field, text);
}

json_t *page_script_restore_rows(json_t *answer, const json_t *held)
{
    json_t *rows = json_array(), *pieces = json_at(answer, "rows");
    /* One row past the limit shows that it was passed. */
    for (gsize i = 0; i < json_array_size(pieces) && json_array_size(rows) <= MAX_NODES; i++) {
        json_t *piece = json_array_get(pieces, i);
        if (json_is_array(piece)) {
            json_array_append(rows, piece);
            continue;
        }
        double size = (double)json_array_size(held);
        double from = CLAMP(json_number_at(piece, "from"), 0, size);
        double end = CLAMP(from + json_number_at(piece, "count"), from, size);
        for (gsize at = (gsize)from; at < (gsize)end; at++)
            json_array_append(rows, json_array_get(held, at));
    }
    json_object_set(answer, "rows", rows);
    return rows;
}

void page_script_add_document(PbScreen *screen, const json_t *answer, FramePlace place,
                              FrameReader read_frame, gpointer data)
{
    keep_first(&screen->pending, json_text_at(answer, "pending"));
    keep_first(&screen->incomplete, json_text_at(answer, "incomplete"));
    keep_first(&screen->expecting, json_text_at(answer, "expecting"));
    const json_t *departed = json_at(answer, "departed");
    for (gsize i = 0; i < json_array_size(departed); i++) {
        PbNode *message = node_from_row(json_array_get(departed, i), place);
        message->parent = -1;
        message->box->x = (float)place.x;
        message->box->y = (float)place.y;
        APPEND(screen, departed, message);
    }

    const json_t *rows = json_at(answer, "rows"), *frames = json_at(answer, "frames");
    gsize count = MAX(json_array_size(rows), 1), frames_read = 0;
    g_autofree Ancestor *ancestors = g_new(Ancestor, count + 1);
    ancestors[0] = (Ancestor){place.parent};
    gsize depth = 0;
    for (gsize i = 0; i < count; i++) {
        if (screen->n_nodes >= MAX_NODES) {
            keep_first(&screen->incomplete, "the page has more than 200,000 nodes");
            return;
        }
        const json_t *row = json_array_get(rows, i);
        depth = i == 0 ? 0 : CLAMP(whole_in(row, DEPTH), 1, depth + 1);
        Ancestor parent = ancestors[depth];
        Ancestor self = {(int)screen->n_nodes, parent.x + number_in(row, X),
                         parent.y + number_in(row, Y)};
        ancestors[depth + 1] = self;
        PbNode *node = take_spare(place.spares, rows, i);
        node = node != NULL ? node : node_from_row(row, place);
        node->box->x = (float)(place.x + place.scale * whole_pixels(self.x));
        node->box->y = (float)(place.y + place.scale * whole_pixels(self.y));
        node->parent = parent.index;
        if (place.parent >= 0)
            confine_to_frame(node, screen->nodes[place.parent]);
        APPEND(screen, nodes, node);

        const json_t *frame = json_array_get(frames, frames_read);
        if (frame == NULL || (gsize)json_number_at(frame, "row") != i)
            continue;
        frames_read++;
        FramePlace inner = {
            .parent = self.index,
            .x = place.x + place.scale * json_number_at(frame, "x"),
            .y = place.y + place.scale * json_number_at(frame, "y"),
            .scale = place.scale * json_number_at(frame, "scale"),
        };
        read_frame(data, screen, whole_in(row, REF), inner);
    }
}
