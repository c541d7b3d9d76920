#include "agent/runner/step/step_evidence.h"

#include "agent/runner/act/page.h"
#include "agent/runner/evidence/keeper.h"
#include "agent/runner/evidence/screenshots.h"
#include "common/clock.h"

#define SCROLL_TIMEOUT_MS 2000

static gboolean is_same_box(const PbBox *a, const PbBox *b)
{
    return a != NULL && a->x == b->x && a->y == b->y && a->width == b->width &&
           a->height == b->height;
}

static gboolean starts_within(const PbBox *box, const PbBox *window)
{
    return window == NULL || (box->y + MIN(box->height, 16) <= window->y + window->height &&
                              box->x + MIN(box->width, 16) <= window->x + window->width &&
                              box->y + box->height > window->y && box->x + box->width > window->x);
}

static gboolean is_in_view(const PbScreen *screen, const PbNode *node)
{
    for (int up = node->parent; up > 0; up = screen->nodes[up]->parent)
        if ((screen->nodes[up]->more_above || screen->nodes[up]->more_below) &&
            !starts_within(node->box, screen->nodes[up]->box))
            return FALSE;
    return starts_within(node->box, screen->viewport);
}

/* Returns: (nullable): the element that @clause is about, if a picture would miss it. */
static const PbNode *find_unseen(const PbScreen *screen, const PbClause *clause)
{
    for (gsize i = 0; clause->box != NULL && i < screen->n_nodes; i++)
        if (is_same_box(screen->nodes[i]->box, clause->box))
            return is_in_view(screen, screen->nodes[i]) ? NULL : screen->nodes[i];
    return NULL;
}

static void follow_node(PbClause *clause, const PbNode *before, const PbScreen *after)
{
    for (gsize i = 0; after != NULL && i < after->n_nodes; i++) {
        const PbNode *node = after->nodes[i];
        if (node->ref == before->ref && node->box != NULL &&
            g_str_equal(node->role, before->role) && g_str_equal(node->name, before->name)) {
            message_free(clause->box);
            clause->box = message_copy(node->box);
            return;
        }
    }
}

/* Scrolls to what a failure is about. Returns: (transfer full): NULL if the page stays as it is. */
static PbScreen *reveal_failure(RunningTest *test, const PbScreen *screen, PbStepResult *result)
{
    PbClause *clause = result->n_clauses > 0 ? result->clauses[result->n_clauses - 1] : NULL;
    const PbNode *node = clause != NULL && screen != NULL && *screen->platform == '\0'
                             ? find_unseen(screen, clause)
                             : NULL;
    if (node == NULL)
        return NULL;
    Driver *driver = test->session->driver;
    PbAction scroll = PB_ACTION__INIT;
    scroll.verb = PB_VERB_SCROLL_TO;
    scroll.ref = node->ref;
    g_autoptr(GError) ignored = NULL;
    PbScreen *after =
        driver->ops->command(driver, &scroll, NULL, deadline_in_ms(SCROLL_TIMEOUT_MS), &ignored)
            ? test_look(test, deadline_in_ms(0), &ignored)
            : NULL;
    follow_node(clause, node, after);
    return after;
}

/* Returns: (transfer full): NULL if @screen will do, or no other can be had. */
static PbScreen *look_for_picture(RunningTest *test, const PbScreen *screen, PbStepResult *result)
{
    gboolean failed = outcome_is_failure(result->outcome);
    PbScreen *revealed = failed ? reveal_failure(test, screen, result) : NULL;
    if (revealed != NULL ||
        (failed && screen != NULL && !sightings_are_stale(test->job->sightings)))
        return revealed;
    /* A passed step's last look came before its last action. */
    g_autoptr(GError) ignored = NULL;
    return test_look(test, deadline_in_ms(failed ? 0 : test->limits.expect_ms), &ignored);
}

static void save_picture(RunningTest *test, const PbScreen *screen, PbStepResult *result)
{
    g_autofree char *screenshot =
        !sightings_are_stale(test->job->sightings) ? session_save_screenshot(test->session) : NULL;
    g_autofree char *saved = screen != NULL ? job_save_screen(test->job, screen) : NULL;
    set_text(&result->screenshot, screenshot);
    set_text(&result->screen, saved);
}

void step_keep_evidence(RunningTest *test, const PbStep *spec, const PbScreen *screen,
                        PbStepResult *result)
{
    const PbEvidence *evidence = test->spec != NULL ? test->spec->evidence : NULL;
    gboolean is_pictured =
        test->session->driver != NULL &&
        (outcome_is_failure(result->outcome) || spec->screenshot || test->trace != NULL ||
         (evidence != NULL && evidence->screenshot_every_step));
    g_autoptr(PbScreen) after = is_pictured ? look_for_picture(test, screen, result) : NULL;
    screen = after != NULL ? after : screen;
    if (is_pictured)
        save_picture(test, screen, result);
    if (test->keeper != NULL) {
        keeper_end_step(test->keeper, result, is_pictured ? screen : test->passed.screen);
        return;
    }
    g_autoptr(PbLogs) logs = test_take_logs(test, FALSE);
    logs->step_index = (int)result->index;
    test_report_logs(test, logs);
}
