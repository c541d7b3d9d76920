#include "cli/report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"

#define READER_WAIT_MS 60000
#define READER_POLL_US 20000

/* Returns: (nullable): our own standard output or error, if @path leads there. */
static FILE *own_stream(const char *path)
{
    FILE *const streams[] = {stdout, stderr};
    struct stat named, own;
    for (gsize i = 0; i < G_N_ELEMENTS(streams); i++)
        if (stat(path, &named) == 0 && fstat(fileno(streams[i]), &own) == 0 &&
            named.st_dev == own.st_dev && named.st_ino == own.st_ino)
            return streams[i];
    return NULL;
}

static int open_when_read(const char *path)
{
    gint64 deadline = deadline_in_ms(READER_WAIT_MS);
    int file = -1;
    while ((file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_CLOEXEC, 0666)) < 0 &&
           errno == ENXIO && !deadline_passed(deadline))
        g_usleep(READER_POLL_US);
    return file;
}

static gboolean write_all(int file, const char *data, gsize size)
{
    for (gsize done = 0; done < size;) {
        gssize written = write(file, data + done, size - done);
        if (written < 0 &&
            (errno != EAGAIN || poll(&(struct pollfd){file, POLLOUT}, 1, READER_WAIT_MS) == 0))
            return FALSE;
        done += MAX(written, 0);
    }
    return TRUE;
}

gboolean output_write(const char *path, const char *data, gssize length, GError **error)
{
    gsize size = length >= 0 ? (gsize)length : strlen(data);
    struct stat status;
    if (lstat(path, &status) != 0)
        return write_file(path, data, length, error);
    FILE *stream = own_stream(path);
    if (stream != NULL)
        return (fwrite(data, 1, size, stream) == size && fflush(stream) == 0) ||
               fail_with_errno(error, "write", path);
    int file = open_when_read(path);
    gboolean written = file >= 0 && write_all(file, data, size);
    if (file >= 0 && close(file) != 0)
        written = FALSE;
    if (!written && (errno == ENXIO || errno == EAGAIN))
        return fail(error, QA_ERROR_DEADLINE,
                    "cannot write %s: nothing has read from it for a minute", path);
    return written || fail_with_errno(error, "write", path);
}

static void remove_report(const char *path)
{
    if (path == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || own_stream(path) != NULL)
        return;
    /* A link, or a file that is mounted there, can only be emptied. */
    if ((g_file_test(path, G_FILE_TEST_IS_SYMLINK) || unlink(path) != 0) && truncate(path, 0) != 0)
        g_printerr("Warning: cannot remove the earlier report %s: %s\n", path, g_strerror(errno));
}

/* --reporter takes lists, and more words after them. */
static gboolean asks_for_html(char **words)
{
    g_autofree char *line = g_strjoinv(" ", words);
    return g_regex_match_simple("(^| )--reporter[= ]([a-z][a-z-]*[, ])*html($|[, ])", line,
                                G_REGEX_RAW, 0);
}

void output_remove_stale(char **words)
{
    g_autofree char *junit = NULL, *json = NULL, *html = NULL, *markdown = NULL;
    gboolean runs_nothing = FALSE;
    const GOptionEntry entries[] = {
        {"junit-output", 0, 0, G_OPTION_ARG_FILENAME, (void *)&junit},
        {"json-output", 0, 0, G_OPTION_ARG_FILENAME, (void *)&json},
        {"html-output", 0, 0, G_OPTION_ARG_FILENAME, (void *)&html},
        {"markdown-output", 0, 0, G_OPTION_ARG_FILENAME, (void *)&markdown},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &runs_nothing},
        {"list-tests", 0, 0, G_OPTION_ARG_NONE, &runs_nothing},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &runs_nothing},
        {"config-debug", 0, 0, G_OPTION_ARG_NONE, &runs_nothing},
        {NULL},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) arguments = g_strdupv(words);
    if (!g_option_context_parse_strv(context, &arguments, NULL) || runs_nothing)
        return;
    remove_report(junit);
    remove_report(json);
    remove_report(markdown);
    remove_report(html == NULL && asks_for_html(words) ? DEFAULT_HTML_REPORT : html);
}
