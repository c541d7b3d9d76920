#include "cli/commands/fleet/fleet.h"
#include "cli/commands/results/named_run.h"
#include "cli/report/reporter.h"
#include "cli/report/terminal.h"
#include "common/files.h"
#include "proto/blob_client.h"

static char *output;

typedef struct {
    Connection *connection;
    const char *folder;
    json_t *files;
} Download;

/* Takes @value, which is NULL if @error says why there is none. */
static gboolean write_json(const char *path, json_t *value, GError **error)
{
    g_autoptr(json_t) json = value;
    g_autofree char *text = json != NULL ? json_dumps(json, JSON_INDENT(2)) : NULL;
    return text != NULL && write_file(path, text, -1, error);
}

/* Returns: (transfer none): the file's path. */
static const char *list_file(const Download *download, const char *stem, const char *suffix)
{
    json_t *path = json_sprintf("%s/%s%s", download->folder, stem, suffix);
    json_array_append_new(download->files, path);
    return json_string_value(path);
}

static gboolean save_step(const Download *download, const char *stem, const PbStepResult *step,
                          GError **error)
{
    RpcChannel *channel = download->connection->channel;
    const char *project = download->connection->project;
    if (*step->screenshot != '\0' && !blob_get_file(channel, project, step->screenshot,
                                                    list_file(download, stem, ".png"), error))
        return FALSE;
    const PbLikeness *last =
        step->n_likenesses > 0 ? step->likenesses[step->n_likenesses - 1] : NULL;
    for (int i = 0; last != NULL && i < 3; i++) {
        static const char *const endings[] = {"-before.png", "-after.png", "-difference.png"};
        const char *digest =
            (const char *[]){last->before_digest, last->after_digest, last->difference_digest}[i];
        if (*digest != '\0' &&
            !blob_get_file(channel, project, digest, list_file(download, stem, endings[i]), error))
            return FALSE;
    }
    if (*step->screen == '\0')
        return TRUE;
    g_autoptr(PbScreen) screen = screen_download(download->connection, step->screen, error);
    return screen != NULL &&
           write_json(list_file(download, stem, ".screen.json"), message_to_json(screen), error);
}

static gboolean save_try(const Download *download, const char *folder, const PbTry *try,
                         GError **error)
{
    const Connection *connection = download->connection;
    for (gsize i = 0; i < try->n_steps; i++) {
        g_autofree char *stem = g_strdup_printf("%sstep-%u", folder, try->steps[i]->index + 1);
        if (!save_step(download, stem, try->steps[i], error))
            return FALSE;
    }
    const PbVideo *video = try->result != NULL ? try->result->video : NULL;
    return (video == NULL || *video->digest == '\0' ||
            blob_get_file(connection->channel, connection->project, video->digest,
                          list_file(download, folder, "video.webm"), error)) &&
           (*try->trace == '\0' ||
            blob_get_file(connection->channel, connection->project, try->trace,
                          list_file(download, folder, "trace.json.gz"), error)) &&
           (try->n_logs == 0 || write_json(list_file(download, folder, "requests.har"),
                                           har_download(download->connection, try, error), error));
}

static gboolean save_test(const Download *download, gsize index, const PbTestReport *test,
                          GError **error)
{
    for (gsize i = 0; i < test->n_tries; i++) {
        g_autofree char *folder = g_strdup_printf("test-%zu/try-%zu/", index + 1, i + 1);
        if (!save_try(download, folder, test->tries[i], error))
            return FALSE;
    }
    return TRUE;
}

static int run(char **arguments, GError **error)
{
    g_autoptr(Connection) connection = NULL;
    g_autoptr(PbRunReport) report = read_named_run(arguments, &connection, error);
    if (report == NULL)
        return EXIT_SETUP;
    const char *folder = output != NULL ? output : arguments[0];
    if (!g_utf8_validate(folder, -1, NULL)) {
        fail(error, QA_ERROR_INVALID, "--output must be a UTF-8 path");
        return EXIT_SETUP;
    }

    g_autoptr(json_t) files = json_array();
    const Download download = {connection, folder, files};
    gboolean saved =
        write_json(list_file(&download, "report", ".json"), message_to_json(report), error);
    for (gsize i = 0; saved && i < report->n_tests; i++)
        saved = save_test(&download, i, report->tests[i], error);
    if (!saved)
        return EXIT_SETUP;
    g_autoptr(json_t) answer = json_pack("{sssO}", "folder", folder, "files", files);
    g_autofree char *line = json_write(answer);
    if (fleet_json)
        say(STYLE_PLAIN, "%s\n", line);
    else
        say(STYLE_PLAIN, "Saved %zu file(s) in %s\n", json_array_size(files), folder);
    return EXIT_PASSED;
}

const Command runs_download_command = {
    .name = "runs download",
    .arguments = "RUN_ID",
    .summary = "Save a run's report and evidence",
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Where (default: ./RUN_ID)", "DIR"},
            FLEET_JSON_OPTION,
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = run,
};
