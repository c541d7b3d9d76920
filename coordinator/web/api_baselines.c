/* Makes a picture that differed from its baseline the baseline, in the project's own folder. */
#include "common/baselines.h"
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

static const PbLikeness *find_likeness(const PbTestReport *test, const char *path,
                                       const char *digest)
{
    for (gsize i = 0; i < test->n_tries; i++) {
        for (gsize j = 0; j < test->tries[i]->n_steps; j++) {
            const PbStepResult *step = test->tries[i]->steps[j];
            for (gsize k = 0; k < step->n_likenesses; k++)
                if (g_str_equal(step->likenesses[k]->path, path) &&
                    g_str_equal(step->likenesses[k]->after_digest, digest))
                    return step->likenesses[k];
        }
    }
    return NULL;
}

gboolean api_accept(PageRequest *request, GError **error)
{
    const CoordinatorOptions *options = &request->visit.coordinator->options;
    if (options->write_baseline == NULL)
        return fail(error, QA_ERROR_PRECONDITION,
                    "a fleet has no checkout. Run the test with --update-snapshots");
    gint64 key = 0;
    guint index = 0;
    if (!request_test(request, &key, &index, error))
        return FALSE;
    g_autoptr(PbTestReport) test = query_test(request->visit.database, key, index);
    g_autoptr(json_t) result = read_test_result(request->visit.database, key, index);
    const PbLikeness *likeness =
        find_likeness(test, request_text(request, "path"), request_text(request, "digest"));
    if (likeness == NULL || !baseline_is_of(likeness->path, json_text_at(result, "info.file")))
        return fail(error, QA_ERROR_NOT_FOUND, "the test took no such picture");
    g_autoptr(GBytes) png = request_blob(request, likeness->after_digest, error);
    return png != NULL && options->write_baseline(likeness->path, png, error) &&
           request_answer(request, json_pack("{ss}", "path", likeness->path));
}
