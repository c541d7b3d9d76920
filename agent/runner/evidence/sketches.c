#include "agent/runner/evidence/sketches.h"

#include "common/formats/gzip.h"
#include "proto/limits.h"

#define MAX_NODES 3000

/* Packed messages that follow one another read as one, so each step's is only added to the end. */
struct SketchBook {
    GByteArray *packed;
    GBytes *latest;
    guint screen_count, step_count;
};

SketchBook *sketch_book_new(void)
{
    return g_memdup2(&(SketchBook){g_byte_array_new()}, sizeof(SketchBook));
}

void sketch_book_free(SketchBook *book)
{
    g_byte_array_unref(book->packed);
    g_clear_pointer(&book->latest, g_bytes_unref);
    g_free(book);
}

static gboolean is_drawn(const PbNode *node)
{
    static const char *const shapes[] = {"button", "checkbox", "radio",  "switch",
                                         "img",    "combobox", "slider", NULL};
    if (node->box == NULL || node->offered || node->transparent)
        return FALSE;
    if (g_str_equal(node->role, "text"))
        return node->name[strspn(node->name, " ")] != '\0';
    return node->fill != 0 || node->outlined || node->editable || *node->value != '\0' ||
           g_strv_contains(shapes, node->role);
}

/* Returns: a node that borrows from @screen. A run's looks are those of the element around it. */
static PbNode sketch_node(const PbScreen *screen, const PbNode *node)
{
    PbNode sketch = *node;
    sketch.parent = -1;
    sketch.ref = sketch.controls = sketch.n_attributes = 0;
    sketch.focused = FALSE;
    if (g_str_equal(node->role, "text") && node->parent >= 0) {
        const PbNode *around = screen->nodes[node->parent];
        sketch.ink = around->ink;
        sketch.font_size = around->font_size;
        sketch.bold = around->bold;
    }
    return sketch;
}

/* Returns: (transfer full): packed Sketches of this one Screen. */
static GBytes *pack_sketch(const RunningJob *job, const PbScreen *screen)
{
    gsize room = MIN(screen->n_nodes, MAX_NODES);
    g_autofree PbNode *nodes = g_new(PbNode, room);
    g_autofree PbNode **listed = g_new(PbNode *, room);
    PbScreen sketch = PB_SCREEN__INIT;
    sketch.url = screen->url;
    sketch.title = screen->title;
    sketch.viewport = screen->viewport;
    sketch.dialog = screen->dialog;
    sketch.incomplete = screen->incomplete;
    sketch.nodes = listed;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        if (i > 0 && !is_drawn(screen->nodes[i]) &&
            (*screen->platform == '\0' || *screen->nodes[i]->name == '\0'))
            continue;
        if (sketch.n_nodes == room) {
            sketch.incomplete = "a pass keeps only its first 3,000 texts and shapes";
            break;
        }
        nodes[sketch.n_nodes] = sketch_node(screen, screen->nodes[i]);
        listed[sketch.n_nodes] = &nodes[sketch.n_nodes];
        sketch.n_nodes++;
    }
    g_autoptr(PbScreen) masked =
        !masker_is_empty(job->masker) ? job_masked_copy(job, &sketch) : NULL;
    PbSketches one = PB_SKETCHES__INIT;
    one.screens = (PbScreen *[]){masked != NULL ? masked : &sketch};
    one.n_screens = 1;
    return message_pack(&one);
}

static void append(SketchBook *book, GBytes *bytes)
{
    g_byte_array_append(book->packed, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void append_step(SketchBook *book, gint32 screen_index)
{
    PbSketches one = PB_SKETCHES__INIT;
    one.of_steps = &screen_index;
    one.n_of_steps = 1;
    g_autoptr(GBytes) packed = message_pack(&one);
    append(book, packed);
    book->step_count++;
}

void sketch_book_add(SketchBook *book, const RunningJob *job, guint step_index,
                     const PbScreen *screen)
{
    g_autoptr(GBytes) sketch = pack_sketch(job, screen);
    /* Half is left for the list of steps, and to spare. */
    if (step_index < book->step_count ||
        book->packed->len + g_bytes_get_size(sketch) > MAX_SKETCHES_BYTES / 2)
        return;
    while (book->step_count < step_index)
        append_step(book, -1);
    if (book->latest == NULL || !g_bytes_equal(book->latest, sketch)) {
        append(book, sketch);
        book->screen_count++;
        g_clear_pointer(&book->latest, g_bytes_unref);
        book->latest = g_steal_pointer(&sketch);
    }
    append_step(book, (gint32)book->screen_count - 1);
}

GBytes *sketch_book_finish(SketchBook *book)
{
    return book->screen_count > 0 ? gzip_pack(book->packed->data, book->packed->len) : NULL;
}
