#include "agent/runner/errands/looks/capture.h"

#include <math.h>

#include "agent/resolve/ground/errand_parts.h"
#include "agent/runner/evidence/screenshots.h"
#include "common/clock.h"

#define MOST_PIXELS (40 << 20)
#define LOOK_AGAIN_MS 1000

/* A page is taken a window at a time, as it would be scrolled through. */
typedef struct {
    RunningErrand *run;
    guint64 part;    /* A Node.ref; 0 for the page. */
    GArray *ignored; /* Of those. */
    Area area;       /* From the top of the document. */
    Picture *picture;
    PbScreen *screen;
    int scrolled, page_height;
} Capture;

static void capture_clear(Capture *capture)
{
    g_array_unref(capture->ignored);
    g_clear_pointer(&capture->picture, picture_free);
    message_free(capture->screen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Capture, capture_clear)

static PbFailure *locate(RunningErrand *run, const PbRef *ref, gboolean several, GArray *found)
{
    g_autoptr(GHashTable) answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *words = errand_ref_text(run->clause, ref);
    for (guint before = found->len;;) {
        char *selector =
            errand_part_find(run->execution->screen, run->test->memory, ref, answers, found);
        if (selector == NULL && found->len - before > 1 && !several)
            return failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%u things fit \"%s\". Say which is meant.",
                               found->len - before, words);
        if (selector == NULL)
            return found->len > before ? NULL
                                       : failure_expecting(words, "no such part of the page");
        g_autoptr(PbAction) action = pb_action_new();
        action->verb = PB_VERB_INSPECT;
        set_text(&action->text, "css");
        APPEND(action, arguments, selector);
        g_autoptr(GError) error = NULL;
        char *answer = NULL;
        if (!errand_command(run, action, &answer, &error))
            return failure_from_error(error);
        g_hash_table_insert(answers, g_strdup(selector), answer);
    }
}

/* @top is where to scroll to; "" stays. */
static gboolean hold_still(Capture *capture, const char *top, GError **error)
{
    g_autoptr(json_t) page = errand_inspect(capture->run, "still", top, "", error);
    g_clear_pointer(&capture->screen, message_free);
    capture->scrolled = (int)json_number_at(page, "top");
    capture->page_height = (int)json_number_at(page, "height");
    capture->screen =
        page != NULL ? test_look(capture->run->test, deadline_in_ms(LOOK_AGAIN_MS), error) : NULL;
    return capture->screen != NULL;
}

/* From the picture's own corner. */
static Area area_of(const Capture *capture, const PbBox *box)
{
    int x = (int)floorf(box->x), y = (int)floorf(box->y);
    return (Area){x - capture->area.x, y + capture->scrolled - capture->area.y,
                  (int)ceilf(box->x + box->width) - x, (int)ceilf(box->y + box->height) - y};
}

static gboolean is_ignored(const Capture *capture, guint64 ref)
{
    for (guint i = 0; i < capture->ignored->len; i++)
        if (g_array_index(capture->ignored, guint64, i) == ref)
            return TRUE;
    return FALSE;
}

static void note_things(Capture *capture)
{
    const PbScreen *screen = capture->screen;
    g_autofree gboolean *left_out = g_new0(gboolean, screen->n_nodes);
    for (gsize i = 1; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i], *parent = screen->nodes[node->parent];
        left_out[i] = left_out[node->parent] || is_ignored(capture, node->ref);
        gboolean is_leaf = i + 1 == screen->n_nodes || screen->nodes[i + 1]->parent != (int)i;
        if (left_out[i] || !is_leaf || node->box == NULL || node->offered)
            continue;
        /* The words of a button are the button. */
        gboolean is_sole =
            node->parent == (int)i - 1 && node->parent > 0 && parent->box != NULL &&
            (i + 1 == screen->n_nodes || screen->nodes[i + 1]->parent != node->parent);
        const PbNode *whole =
            is_sole && g_strv_contains((const char *const[]){"button", "link", "tab", NULL},
                                       parent->role)
                ? parent
                : node;
        Area area = area_of(capture, whole->box);
        if (*node->name == '\0' || area_intersect(area, picture_area(capture->picture)).width == 0)
            continue;
        json_t *entry = area_to_json(area);
        json_array_append_new(entry, json_string(is_sole && g_str_equal(parent->role, "heading")
                                                     ? parent->role
                                                     : whole->role));
        json_array_append_new(entry, json_string(node->name));
        json_array_append_new(capture->picture->things, entry);
    }
}

/* Copies the window's rows from @done on. Returns: how many rows of the picture there now are. */
static int add_window(Capture *capture, int done, GError **error)
{
    g_autoptr(GBytes) png = session_take_screenshot(capture->run->test->session, error);
    g_autoptr(Picture) window = png != NULL ? picture_from_png(png) : NULL;
    if (window == NULL)
        return done;
    Area seen = {-capture->area.x, capture->scrolled - capture->area.y, window->width,
                 window->height};
    Area wanted = {0, done, capture->area.width, capture->area.height - done};
    Area both = area_intersect(seen, wanted);
    if (both.width < wanted.width || both.y != done)
        return done;
    for (int y = both.y; y < both.y + both.height; y++)
        memcpy(picture_at(capture->picture, 0, y), picture_at(window, -seen.x, y - seen.y),
               (gsize)both.width * 3);
    /* What is fixed to the window is in each one. */
    for (gsize i = 0; i < capture->screen->n_nodes; i++) {
        const PbNode *node = capture->screen->nodes[i];
        Area area = node->box != NULL && is_ignored(capture, node->ref)
                        ? area_intersect(area_of(capture, node->box), both)
                        : (Area){0};
        if (area.width > 0)
            json_array_append_new(capture->picture->ignored, area_to_json(area));
    }
    return done + both.height;
}

static Area find_area(const Capture *capture)
{
    const PbScreen *screen = capture->screen;
    Area page = {0, 0, (int)screen->viewport->width,
                 MAX(capture->page_height, (int)screen->viewport->height)};
    for (gsize i = 0; capture->part != 0 && i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == capture->part && screen->nodes[i]->box != NULL)
            return area_of(capture, screen->nodes[i]->box);
    return capture->part == 0 ? page : (Area){0};
}

static gboolean take(Capture *capture, GError **error)
{
    PbAction reveal = PB_ACTION__INIT;
    reveal.verb = PB_VERB_INSPECT;
    reveal.text = "reveal";
    reveal.ref = capture->part;
    g_autofree char *answer = NULL;
    if (!hold_still(capture, "0", error) ||
        (capture->part != 0 && !(errand_command(capture->run, &reveal, &answer, error) &&
                                 hold_still(capture, "", error))))
        return FALSE;
    Area area = capture->area = find_area(capture);
    if (area.width <= 0 || area.height <= 0 || (gint64)area.width * area.height > MOST_PIXELS)
        return fail(
            error, QA_ERROR_NOT_FOUND,
            "a picture has from 1 to 40 million pixels, and this would be %d×%d. Name a part",
            area.width, area.height);
    capture->picture = picture_new(area.width, area.height);
    note_things(capture);
    for (int done = add_window(capture, 0, error), before = -1; done < area.height;) {
        g_autofree char *top = g_strdup_printf("%d", area.y + done);
        if (*error == NULL && done == before)
            fail(error, QA_ERROR_NOT_FOUND,
                 "that part cannot be brought into view whole. Set a larger viewport");
        if (*error != NULL || !hold_still(capture, top, error))
            return FALSE;
        done = add_window(capture, before = done, error);
    }
    return TRUE;
}

PbFailure *capture_picture(RunningErrand *run, Picture **picture)
{
    const PbErrand *errand = run->errand;
    g_auto(Capture) capture = {run, .ignored = g_array_new(FALSE, FALSE, sizeof(guint64))};
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(guint64));
    PbFailure *failure = errand->part != NULL ? locate(run, errand->part, FALSE, parts) : NULL;
    for (gsize i = 0; failure == NULL && i < errand->n_ignored; i++)
        failure = locate(run, errand->ignored[i], TRUE, capture.ignored);
    if (failure != NULL)
        return failure;
    capture.part = parts->len > 0 ? g_array_index(parts, guint64, 0) : 0;
    g_autoptr(GError) error = NULL, ignored = NULL;
    gboolean taken = take(&capture, &error);
    json_decref(errand_inspect(run, "release", "", "", &ignored));
    *picture = taken ? g_steal_pointer(&capture.picture) : NULL;
    return taken ? NULL : failure_from_error(error);
}
