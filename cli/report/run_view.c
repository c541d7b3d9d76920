#include "cli/report/reporter.h"
#include "cli/workspace/workspace.h"
#include "common/files.h"
#include "coordinator/results/har.h"
#include "proto/blob_client.h"

static const PbTestResult *result_at(const RunView *view, guint test_index)
{
    static const PbTestResult none = PB_TEST_RESULT__INIT;
    return test_index < view->report->n_tests ? view->report->tests[test_index]->result : &none;
}

static char *artifact_path(const RunView *view, guint test_index, const char *ending)
{
    g_autofree char *run = g_path_get_basename(view->report->run->id);
    return g_strdup_printf("%s/%s/test-%u%s", view->artifacts_dir, run, test_index + 1, ending);
}

static char *screenshot_path(const RunView *view, guint test_index)
{
    const PbStepResult *step = result_at(view, test_index)->failed_step;
    if (step == NULL || *step->screenshot == '\0')
        return NULL;
    g_autofree char *ending = g_strdup_printf("-step-%u.png", step->index + 1);
    return artifact_path(view, test_index, ending);
}

static char *video_path(const RunView *view, guint test_index)
{
    const PbVideo *video = result_at(view, test_index)->video;
    return video != NULL && *video->digest != '\0' ? artifact_path(view, test_index, ".webm")
                                                   : NULL;
}

/* Sets @digest. Returns: (transfer full) (nullable): for one of a comparison's three pictures. */
static char *comparison_path(const RunView *view, guint test_index, int which, const char **digest)
{
    static const char *const names[] = {"before", "after", "difference"};
    const PbStepResult *step = result_at(view, test_index)->failed_step;
    if (step == NULL || step->n_likenesses == 0)
        return NULL;
    const PbLikeness *last = step->likenesses[step->n_likenesses - 1];
    *digest =
        (const char *[]){last->before_digest, last->after_digest, last->difference_digest}[which];
    g_autofree char *ending = g_strdup_printf("-step-%u-%s.png", step->index + 1, names[which]);
    return **digest != '\0' ? artifact_path(view, test_index, ending) : NULL;
}

static void save(const RunView *view, Connection *connection, const char *digest, const char *path)
{
    g_autoptr(GError) error = NULL;
    /* A folder that the user chose is for handing on, like a report. */
    gboolean is_ours = g_str_has_suffix(view->artifacts_dir, "/" ARTIFACTS_DIR);
    if ((is_ours && !make_private_folder(view->artifacts_dir, &error)) ||
        (!g_file_test(path, G_FILE_TEST_EXISTS) &&
         !blob_get_file(connection->channel, connection->project, digest, path, &error)))
        g_printerr("Warning: %s was not saved: %s\n", path, error->message);
}

void run_view_save_evidence(const RunView *view, Connection *connection, guint test_index)
{
    const PbTestResult *result = result_at(view, test_index);
    g_autofree char *screenshot = screenshot_path(view, test_index);
    g_autofree char *video = video_path(view, test_index);
    if (screenshot != NULL)
        save(view, connection, result->failed_step->screenshot, screenshot);
    for (int i = 0; i < 3; i++) {
        const char *digest = NULL;
        g_autofree char *path = comparison_path(view, test_index, i, &digest);
        if (path != NULL)
            save(view, connection, digest, path);
    }
    if (video != NULL)
        save(view, connection, result->video->digest, video);
}

/* Takes @path, which may be NULL. */
static char *if_saved(char *path)
{
    g_autofree char *owned = path;
    return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&owned) : NULL;
}

char *run_view_screenshot_path(const RunView *view, guint test_index)
{
    return if_saved(screenshot_path(view, test_index));
}

GStrv run_view_comparison_paths(const RunView *view, guint test_index)
{
    GStrv paths = g_new0(char *, 4);
    const char *digest = NULL;
    for (int i = 0, count = 0; i < 3; i++) {
        paths[count] = if_saved(comparison_path(view, test_index, i, &digest));
        count += paths[count] != NULL;
    }
    return paths;
}

char *run_view_video_path(const RunView *view, guint test_index)
{
    return if_saved(video_path(view, test_index));
}

PbScreen *screen_download(Connection *connection, const char *digest, GError **error)
{
    g_autoptr(GBytes) packed =
        blob_get_bytes(connection->channel, connection->project, digest, error);
    return packed != NULL ? message_unpack(&pb_screen__descriptor, g_bytes_get_data(packed, NULL),
                                           g_bytes_get_size(packed), error)
                          : NULL;
}

json_t *har_download(Connection *connection, const PbTry *try, GError **error)
{
    if (*try->trace == '\0')
        return har_of_try(try, NULL);
    g_autoptr(GBytes) trace =
        blob_get_bytes(connection->channel, connection->project, try->trace, error);
    return trace != NULL ? har_of_try(try, trace) : NULL;
}
