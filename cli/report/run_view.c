#include "cli/report/reporter.h"
#include "proto/blob_client.h"

static char *screenshot_path(const RunView *view, guint test_index)
{
    const PbStepResult *step = test_index < view->report->n_tests
                                   ? view->report->tests[test_index]->result->failed_step
                                   : NULL;
    if (step == NULL || *step->screenshot == '\0')
        return NULL;
    g_autofree char *run = g_path_get_basename(view->report->run->id);
    return g_strdup_printf("%s/%s/test-%u-step-%u.png", view->artifacts_dir, run, test_index + 1,
                           step->index + 1);
}

void run_view_save_screenshot(const RunView *view, Connection *connection, guint test_index)
{
    g_autofree char *path = screenshot_path(view, test_index);
    g_autoptr(GError) error = NULL;
    if (path != NULL && !g_file_test(path, G_FILE_TEST_EXISTS) &&
        !blob_get_file(connection->channel, connection->project,
                       view->report->tests[test_index]->result->failed_step->screenshot, path,
                       &error))
        g_printerr("Warning: a screenshot was not saved: %s\n", error->message);
}

char *run_view_screenshot_path(const RunView *view, guint test_index)
{
    g_autofree char *path = screenshot_path(view, test_index);
    return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}
