/* The RunReport, as `runs overview --json` prints it. */
#include "cli/report/output.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"

typedef struct {
    Reporter reporter;
    const char *path;
} JsonReporter;

static gboolean json_finish(Reporter *reporter, const RunView *view, GError **error)
{
    const char *path = ((JsonReporter *)reporter)->path;
    g_autoptr(json_t) json = message_to_json(view->report);
    if (path == NULL) {
        print_json(json);
        return TRUE;
    }
    g_autofree char *text = json_dumps(json, JSON_INDENT(2));
    return output_write(path, text, -1, error);
}

Reporter *json_reporter_new(const char *path)
{
    static const ReporterOps ops = {.finish = json_finish};
    return g_memdup2(&(JsonReporter){{&ops}, path}, sizeof(JsonReporter));
}
