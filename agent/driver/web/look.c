/* Waits until the current tab and its frames have settled, and joins them into one Screen. */
#include "agent/driver/page_script.h"
#include "agent/driver/web/web.h"
#include "common/clock.h"

/* How long a healthy page may take to answer, once its time to settle is up. */
#define ANSWER_TIMEOUT_MS 10000
/* A script or style sheet that takes longer no longer holds the page back. */
#define SLOW_RESOURCE_MS 5000

/* One pass over the frames. */
typedef struct {
    gint64 settle_by_us;
    Frame *frame; /* The one being read. */
    /* Something happened after part of the Screen was read, so another pass is needed. */
    gboolean outdated;
    GError *error;
} Pass;

/* Returns: (nullable): what only the browser can see is still under way. */
static const char *find_pending(const Web *web, const Frame *frame)
{
    if (frame_is_loading(frame))
        return frame == web->tab->top ? "the page is loading" : "a frame is loading";
    if (!deadline_passed(web->popup_expected_until))
        return "a tab is opening";
    if (g_hash_table_size(web->active_downloads) > 0 && !deadline_passed(web->downloading_until))
        return "a download has not finished";
    /* The requests of a page that has been left may never be reported as ended. */
    gint64 since_ms = MAX(wall_clock_ms() - SLOW_RESOURCE_MS, web->tab->top->committed_ms);
    GHashTableIter requests;
    g_hash_table_iter_init(&requests, web->requests);
    for (gpointer value; g_hash_table_iter_next(&requests, NULL, &value);) {
        const PbNetworkEntry *entry = value;
        if ((g_str_equal(entry->kind, "script") || g_str_equal(entry->kind, "stylesheet")) &&
            entry->time_ms >= since_ms && !g_hash_table_contains(web->shared_scripts, entry->url))
            return "a script or style sheet is loading";
    }
    return NULL;
}

static void note_wait(Web *web, const char *what, gint64 since_us)
{
    gsize total_us = GPOINTER_TO_SIZE(g_hash_table_lookup(web->waits, what));
    g_hash_table_insert(web->waits, g_strdup(what),
                        GSIZE_TO_POINTER(total_us + (gsize)(g_get_monotonic_time() - since_us)));
}

static void name_longest_wait(Web *web, PbScreen *screen)
{
    gsize longest_us = 0;
    GHashTableIter waits;
    g_hash_table_iter_init(&waits, web->waits);
    for (gpointer what, total_us; g_hash_table_iter_next(&waits, &what, &total_us);) {
        if (GPOINTER_TO_SIZE(total_us) > longest_us)
            set_text(&screen->awaited, what);
        longest_us = MAX(longest_us, GPOINTER_TO_SIZE(total_us));
    }
    g_hash_table_remove_all(web->waits);
}

static gboolean is_in_view(const Frame *frame)
{
    const Tab *tab = frame->tab;
    return tab == tab->web->tab && !tab->closed && !tab->crashed &&
           tab_with_dialog(tab->web) == NULL;
}

/* Returns: (transfer full) (nullable): the script's answer to @method, once the frame settles. */
static json_t *settle_frame(Pass *pass, const Frame *frame, const char *method)
{
    Web *web = frame->tab->web;
    gboolean waited = FALSE;
    for (const char *pending = NULL;
         pass->error == NULL && is_in_view(frame) && (pending = find_pending(web, frame)) != NULL;
         waited = TRUE) {
        gint64 since_us = g_get_monotonic_time();
        gboolean in_time = web_wait(web, pass->settle_by_us, &pass->error);
        note_wait(web, pending, since_us);
        if (!in_time)
            break;
    }
    if (pass->error != NULL)
        return NULL;
    guint loads = frame->loads;
    gint64 asked_us = g_get_monotonic_time();
    gint64 left_ms = MAX(-elapsed_ms(pass->settle_by_us), 0);
    json_t *arguments = json_pack("[I i i s]", (json_int_t)left_ms, frame->rows_look, ++web->looks,
                                  logs_refresh_header(web, frame->url));
    json_t *answer = frame_run(frame, method, arguments,
                               deadline_in_ms(left_ms + ANSWER_TIMEOUT_MS), &pass->error);
    forgive_interruption(&pass->error);
    if (*json_text_at(answer, "awaited") != '\0') {
        note_wait(web, json_text_at(answer, "awaited"), asked_us);
        waited = TRUE;
    }
    pass->outdated |= (waited && frame != frame->tab->top) || loads != frame->loads ||
                      find_pending(web, frame) != NULL;
    return answer;
}

gboolean look_await_settled(const Frame *frame, gint64 settle_by_us, GError **error)
{
    Pass pass = {.settle_by_us = settle_by_us, .outdated = TRUE};
    while (pass.outdated && pass.error == NULL && is_in_view(frame) &&
           !deadline_passed(settle_by_us)) {
        pass.outdated = FALSE;
        if (web_refresh(frame->tab->web, deadline_in_ms(ANSWER_TIMEOUT_MS), &pass.error) &&
            !succeeded(settle_frame(&pass, frame, "awaitSettled")))
            break;
    }
    if (pass.error != NULL)
        g_propagate_error(error, pass.error);
    return pass.error == NULL;
}

static json_t *look_at_frame(Pass *pass, Frame *frame)
{
    json_t *answer = settle_frame(pass, frame, "look");
    if (answer == NULL)
        return NULL;
    g_autoptr(json_t) held = frame->rows;
    frame->rows = page_script_restore_rows(answer, held);
    frame->rows_look = frame->tab->web->looks;
    return answer;
}

static void read_inner_frame(gpointer data, PbScreen *screen, guint32 owner, FramePlace place)
{
    Pass *pass = data;
    if (pass->error != NULL)
        return;
    Frame *parent = pass->frame;
    Frame *frame = frame_inside(parent, owner, deadline_in_ms(ANSWER_TIMEOUT_MS), &pass->error);
    if (frame == NULL) {
        pass->outdated |= forgive_interruption(&pass->error);
        set_text(&screen->incomplete, "a frame could not be read");
        return;
    }
    g_autoptr(json_t) answer = look_at_frame(pass, frame);
    /* What a script does to an inner frame, its author chose; it does not end the test. */
    if (error_is(pass->error, QA_ERROR_INTERNAL))
        g_clear_error(&pass->error);
    if (frame_is_loading(frame))
        set_text(&screen->pending, "a frame is loading");
    if (answer == NULL) {
        set_text(&screen->incomplete, frame->navigation != NULL ? "a frame has not loaded"
                                                                : "a frame could not be read");
        return;
    }
    place.frame = frame->number;
    pass->frame = frame;
    page_script_add_document(screen, answer, place, read_inner_frame, pass);
    pass->frame = parent;
}

static PbScreen *read_tab(Pass *pass, Tab *tab)
{
    Web *web = tab->web;
    /* An action inside a frame may end with a message to the page around it. */
    for (guint i = web->frames->len; i-- > 0;) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab == tab && frame->parent != NULL && frame->context != NULL)
            json_decref(settle_frame(pass, frame, "awaitSettled"));
    }
    pass->outdated = FALSE;
    pass->frame = tab->top;
    g_autoptr(json_t) answer = look_at_frame(pass, tab->top);
    guint loads = tab->top->loads;

    PbScreen *screen = pb_screen_new();
    gboolean shown = answer != NULL && !tab->top->unreachable;
    set_text(&screen->url, shown ? json_text_at(answer, "url") : tab->top->url);
    set_text(&screen->title, json_text_at(answer, "title"));
    set_text(&screen->locale, json_text_at(answer, "locale"));
    screen->status =
        logs_document_status(web, shown ? json_text_at(answer, "loadedUrl") : tab->top->url);
    screen->viewport = pb_box_new();
    screen->viewport->width = (float)json_number_at(answer, "width");
    screen->viewport->height = (float)json_number_at(answer, "height");
    if (tab->top->unreachable)
        set_text(&screen->incomplete, "the page could not be loaded");
    FramePlace place = {
        .frame = tab->top->number, .parent = -1, .scale = 1, .spares = &web->salvage.spares};
    page_script_add_document(screen, answer, place, read_inner_frame, pass);

    const char *pending = answer != NULL ? find_pending(web, tab->top) : "the page is loading";
    pass->outdated |= pending != NULL || loads != tab->top->loads || !is_in_view(tab->top);
    if (*screen->pending == '\0' && pass->outdated)
        set_text(&screen->pending, pending != NULL ? pending : "the page keeps changing");
    return screen;
}

static PbScreen *read_dialog(const Tab *tab)
{
    PbScreen *screen = pb_screen_new();
    set_text(&screen->url, tab->web->tab->top->url);
    screen->dialog = message_copy(tab->dialog);
    page_script_add_document(screen, NULL, (FramePlace){.parent = -1}, NULL, NULL);
    return screen;
}

static PbScreen *read_until_settled(Web *web, gint64 settle_by_us, GError **error)
{
    for (;;) {
        if (!web_refresh(web, deadline_in_ms(ANSWER_TIMEOUT_MS), error))
            return NULL;
        if (web->tab->closed) {
            fail(error, QA_ERROR_INVALID, "the last tab has closed");
            return NULL;
        }
        Pass pass = {.settle_by_us = settle_by_us};
        g_autoptr(PbScreen) screen = read_tab(&pass, web->tab);
        if (pass.error != NULL) {
            web->unresponsive = error_is(pass.error, QA_ERROR_DEADLINE);
            g_propagate_error(error, pass.error);
            return NULL;
        }
        if (tab_with_dialog(web) != NULL)
            return read_dialog(tab_with_dialog(web));
        if (!pass.outdated || deadline_passed(settle_by_us))
            return g_steal_pointer(&screen);
        if (!web_wait(web, deadline_in_ms(2), error) && *error != NULL)
            return NULL;
    }
}

PbScreen *look_when_settled(Web *web, gint64 settle_by_us, GError **error)
{
    g_autoptr(PbScreen) screen = read_until_settled(web, settle_by_us, error);
    if (screen == NULL || !tabs_describe(web, screen, deadline_in_ms(ANSWER_TIMEOUT_MS), error))
        return NULL;
    salvage_note_built(&web->salvage, screen, web->tab->top->rows);
    name_longest_wait(web, screen);
    const PbNetworkEntry *load = logs_find_unanswered(web);
    if (load != NULL && *screen->expecting == '\0' && screen->dialog == NULL)
        set_textf(&screen->expecting, "the request %s %s has not finished", load->method,
                  load->url);
    for (guint i = 0; i < web->downloads->len; i++)
        APPEND(screen, downloads, g_strdup(web->downloads->pdata[i]));
    return g_steal_pointer(&screen);
}

static gboolean has_open_request(const Web *web)
{
    GHashTableIter requests;
    g_hash_table_iter_init(&requests, web->requests);
    for (gpointer entry; g_hash_table_iter_next(&requests, NULL, &entry);)
        if (((PbNetworkEntry *)entry)->time_ms >= web->tab->top->committed_ms)
            return TRUE;
    return g_hash_table_size(web->active_downloads) > 0;
}

gboolean look_finds_dormant(Web *web, gint64 quiet_ms, gint64 ahead_ms)
{
    /* Without events not every request is known, and a person can act in a window. */
    if (web->connection == NULL || web->browser->headed || has_open_request(web))
        return FALSE;
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if (frame->tab->closed ||
            (frame->context == NULL && frame != frame->tab->top && !frame_is_loading(frame)))
            continue;
        if (frame->tab != web->tab || find_pending(web, frame) != NULL)
            return FALSE;
        json_t *arguments = json_pack("[I I]", (json_int_t)quiet_ms, (json_int_t)ahead_ms);
        g_autoptr(json_t) answer =
            frame_run(frame, "isDormant", arguments, deadline_in_ms(ANSWER_TIMEOUT_MS), NULL);
        if (!json_flag_at(answer, "dormant"))
            return FALSE;
    }
    return wall_clock_ms() - web->last_answered_ms > quiet_ms;
}
