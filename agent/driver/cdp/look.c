#include "agent/driver/cdp/page.h"
#include "agent/driver/page_script.h"
#include "common/clock.h"

/* A script or style sheet that takes longer no longer holds the page back. */
#define SLOW_RESOURCE_MS 5000

/* Returns: (nullable): what only the browser can see is still under way. */
static const char *find_pending(const Page *page)
{
    if (!deadline_passed(page->loading_until))
        return "the page is loading";
    GHashTableIter requests;
    g_hash_table_iter_init(&requests, page->requests);
    for (gpointer value; g_hash_table_iter_next(&requests, NULL, &value);) {
        const PbNetworkEntry *entry = value;
        if ((g_str_equal(entry->kind, "script") || g_str_equal(entry->kind, "stylesheet")) &&
            wall_clock_ms() - entry->time_ms < SLOW_RESOURCE_MS)
            return "a script or style sheet is loading";
    }
    return NULL;
}

static gboolean wait_for_loads(CdpDriver *cdp, gint64 deadline_us, GError **error)
{
    const Page *page = cdp->page;
    while (find_pending(page) != NULL && page->dialog == NULL && !page->crashed &&
           !deadline_passed(deadline_us) && *error == NULL)
        cdp_pump(cdp->chromium->connection, deadline_in_ms(20), error);
    return *error == NULL;
}

PbScreen *cdp_look(Driver *driver, gint64 settle_by_us, GError **error)
{
    CdpDriver *cdp = (CdpDriver *)driver;
    const Page *page = cdp->page;
    g_autoptr(json_t) answer = NULL;
    while (wait_for_loads(cdp, settle_by_us, error) && page->dialog == NULL) {
        /* Scripts wait for a navigation to commit, and this one has had its time. */
        if (page->loading_until == G_MAXINT64 && !page->crashed)
            break;
        guint navigations = page->navigations;
        gint64 left_ms = MAX(-elapsed_ms(settle_by_us), 0);
        answer = page_run_script(cdp, "look", json_pack("[I]", (json_int_t)left_ms),
                                 deadline_in_ms(left_ms + ANSWER_TIMEOUT_MS), error);
        if (answer == NULL && !error_is(*error, QA_ERROR_ABORTED))
            return NULL;
        g_clear_error(error);
        if (deadline_passed(settle_by_us) ||
            (answer != NULL && navigations == page->navigations && find_pending(page) == NULL))
            break;
        g_clear_pointer(&answer, json_decref);
    }
    if (*error != NULL)
        return NULL;

    PbScreen *screen = page_script_screen(answer);
    screen->dialog = message_copy(page->dialog);
    if (page->dialog == NULL && (answer == NULL || find_pending(page) != NULL))
        set_text(&screen->pending, answer != NULL ? find_pending(page) : "the page is loading");
    return screen;
}
