#include "agent/runner/errands/looks/pictures.h"

#include "agent/runner/errands/looks/capture.h"
#include "agent/runner/errands/looks/changes.h"
#include "agent/runner/evidence/screenshots.h"
#include "common/baselines.h"
#include "common/clock.h"

/* A page that is still changing is tried again for this long, at most. */
#define PATIENCE_MS 3000

static gboolean keep(const RunningErrand *run, const Picture *picture, char **digest,
                     GError **error)
{
    g_autoptr(GBytes) png = picture_to_png(picture);
    g_autofree char *stored = run->job->port->put_blob(run->job->port->data, png, error);
    set_text(digest, stored);
    return stored != NULL;
}

static PbFailure *keep_part(RunningErrand *run)
{
    g_autoptr(Picture) picture = NULL;
    g_autoptr(GError) error = NULL;
    PbFailure *failure = capture_picture(run, &picture);
    if (failure != NULL)
        return failure;
    const PbWords *key = run->errand->key;
    PbAttachment *attachment =
        errand_attach(run, "screenshot", key != NULL ? key->text : run->record->text, "");
    if (!keep(run, picture, &attachment->digest, &error))
        return failure_from_error(error);
    set_text(&run->step->result->screenshot, attachment->digest);
    return NULL;
}

PbFailure *pictures_keep(RunningErrand *run)
{
    if (g_str_equal(run->job->spec->target->platform, "web") && run->errand->part != NULL)
        return errand_await(run, keep_part);
    run->execution->stale = TRUE;
    PbFailure *failure = execution_look(run->execution);
    g_autofree char *digest = failure == NULL ? session_save_screenshot(run->test->session) : NULL;
    if (digest == NULL)
        return failure != NULL ? failure
                               : failure_new(PB_CAUSE_ENVIRONMENT, "No screenshot could be taken.");
    const PbWords *key = run->errand->key;
    set_text(
        &errand_attach(run, "screenshot", key != NULL ? key->text : run->record->text, "")->digest,
        digest);
    set_text(&run->step->result->screenshot, digest);
    return NULL;
}

static gboolean are_alike(const Picture *before, const Picture *after)
{
    g_auto(Difference) difference = difference_find(before, after);
    g_autoptr(GPtrArray) changes = changes_describe(&difference);
    return changes->len == 0;
}

static PbFailure *capture_into_step(RunningErrand *run)
{
    Picture *picture = NULL;
    PbFailure *failure = capture_picture(run, &picture);
    if (picture != NULL)
        g_datalist_set_data_full(&run->test->kept, "picture", picture,
                                 (GDestroyNotify)picture_free);
    return failure;
}

/* Sets @picture to one that is like @baseline, which may be NULL, or else like the one before. */
static PbFailure *capture_steady(RunningErrand *run, const Picture *baseline, Picture **picture)
{
    for (gint64 until_us = 0;; until_us = until_us != 0 ? until_us : deadline_in_ms(PATIENCE_MS)) {
        PbFailure *failure = errand_await(run, capture_into_step);
        if (failure != NULL)
            return failure;
        g_autoptr(Picture) last = *picture;
        *picture = g_datalist_remove_no_notify(&run->test->kept, "picture");
        if ((baseline != NULL && are_alike(baseline, *picture)) ||
            (last != NULL && (are_alike(last, *picture) || deadline_passed(until_us))))
            return NULL;
    }
}

static PbFailure *explain(const RunningErrand *run, const PbLikeness *likeness)
{
    g_autofree char *expected =
        g_strdup_printf("it to match the screenshot \"%s\"", run->errand->key->text);
    g_autoptr(GString) found = g_string_new("that ");
    for (gsize i = 0; i < likeness->n_changes; i++)
        g_string_append_printf(found, "%s%s", i > 0 ? "; " : "", likeness->changes[i]);
    PbFailure *failure =
        likeness->n_changes > 0
            ? failure_expecting(expected, found->str)
            : failure_new(PB_CAUSE_TEST, "There is no baseline %s.", likeness->path);
    set_text(&failure->hint,
             "If the page is right, run with --update-snapshots or accept it in the "
             "dashboard, and commit the file.");
    return failure;
}

static PbFailure *judge(RunningErrand *run, const Picture *baseline, const Picture *picture,
                        PbLikeness *likeness)
{
    g_auto(Difference) difference = difference_find(baseline != NULL ? baseline : picture, picture);
    g_autoptr(GPtrArray) changes = changes_describe(&difference);
    if (difference.compared == 0)
        return failure_new(PB_CAUSE_TEST,
                           "All of it is ignored, so the check would prove nothing.");
    set_textf(&run->record->witness, "%d×%d px, against %s", picture->width, picture->height,
              likeness->path);
    if (baseline != NULL && changes->len == 0)
        return NULL;
    for (guint i = 0; i < changes->len; i++)
        APPEND(likeness, changes, g_strdup(changes->pdata[i]));
    g_autoptr(Picture) drawn = baseline != NULL ? difference_draw(&difference) : NULL;
    g_autoptr(GError) error = NULL;
    if (!keep(run, picture, &likeness->after_digest, &error) ||
        (baseline != NULL && !(keep(run, baseline, &likeness->before_digest, &error) &&
                               keep(run, drawn, &likeness->difference_digest, &error))))
        return failure_from_error(error);
    likeness->updated = run->test->spec->update_baselines;
    return likeness->updated ? NULL : explain(run, likeness);
}

PbFailure *pictures_compare(RunningErrand *run)
{
    if (run->test->spec == NULL || !g_str_equal(run->job->spec->target->platform, "web"))
        return failure_new(PB_CAUSE_TEST, "Only a saved test of a web target has baselines.");
    PbFailure *failure = execution_look(run->execution);
    if (failure != NULL)
        return failure;
    const PbBox *viewport = run->execution->screen->viewport;
    if (viewport == NULL)
        return failure_new(PB_CAUSE_ACTION, "A dialog is open, so the page cannot be pictured.");
    g_autoptr(GError) error = NULL;
    g_autofree char *path = baseline_path(run->test->spec->info->file, run->errand->key->text,
                                          run->job->spec->browser->name, (int)viewport->width,
                                          (int)viewport->height, &error);
    if (path == NULL)
        return failure_from_error(error);
    g_autoptr(GBytes) png = errand_read_file(run, path, &error);
    if (png == NULL && !error_is(error, QA_ERROR_NOT_FOUND))
        return failure_from_error(error);
    g_autoptr(Picture) baseline = png != NULL ? picture_from_png(png) : NULL, picture = NULL;
    if (png != NULL && baseline == NULL && !run->test->spec->update_baselines)
        return failure_new(
            PB_CAUSE_TEST,
            "The baseline %s is not a PNG. Restore it, or run with --update-snapshots.", path);
    if ((failure = capture_steady(run, baseline, &picture)) != NULL)
        return failure;
    PbLikeness *likeness = pb_likeness_new();
    set_text(&likeness->path, path);
    APPEND(run->step->result, likenesses, likeness);
    return judge(run, baseline, picture, likeness);
}
