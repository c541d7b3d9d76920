#include "agent/runner/evidence/film.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"
#include "common/process.h"

/* ffmpeg times pictures in 25ths of a second. */
#define TICK_MS 40
#define LEAST_HOLD_MS 400
#define LAST_HOLD_MS 1000
#define ENCODE_TIMEOUT_MS (5 * 60000)
#define LONGEST_SIDE 1920
#define PNG_SIZE_OFFSET 16

struct Film {
    char *folder;
    GString *playlist;
    GBytes *latest;
    guint file_count;
    gint64 latest_us, position_ms;
    guint32 width, height;
};

Film *film_new(const char *parent, GError **error)
{
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    g_autofree char *folder = g_build_filename(parent, "film-XXXXXX", NULL);
    if (ffmpeg == NULL) {
        fail(error, QA_ERROR_UNSUPPORTED,
             "ffmpeg is not on the PATH of the machine that ran the test. Install it, as with "
             "`apt-get install ffmpeg`");
        return NULL;
    }
    if (g_mkdtemp(folder) == NULL) {
        fail_with_errno(error, "create", folder);
        return NULL;
    }
    Film *film = g_new0(Film, 1);
    film->folder = g_steal_pointer(&folder);
    film->playlist = g_string_new("ffconcat version 1.0\n");
    return film;
}

void film_free(Film *film)
{
    remove_tree(film->folder);
    g_free(film->folder);
    g_string_free(film->playlist, TRUE);
    g_clear_pointer(&film->latest, g_bytes_unref);
    g_free(film);
}

static void hold_latest(Film *film, gint64 duration_ms)
{
    duration_ms -= duration_ms % TICK_MS;
    g_string_append_printf(film->playlist, "file %u.png\nduration %" G_GINT64_FORMAT "ms\n",
                           film->file_count, duration_ms);
    film->position_ms += duration_ms;
}

static void take_size(Film *film, GBytes *png)
{
    guint32 sides[2] = {0};
    const void *header = g_bytes_get_region(png, sizeof sides, PNG_SIZE_OFFSET, 1);
    if (header != NULL)
        memcpy(sides, header, sizeof sides);
    guint64 width = GUINT32_FROM_BE(sides[0]), height = GUINT32_FROM_BE(sides[1]);
    guint64 longest = MAX(MAX(width, height), LONGEST_SIDE);
    film->width = MAX(width * LONGEST_SIDE / longest / 2 * 2, 2);
    film->height = MAX(height * LONGEST_SIDE / longest / 2 * 2, 2);
}

gboolean film_add(Film *film, GBytes *png, GError **error)
{
    if (film->latest == NULL)
        take_size(film, png);
    else
        hold_latest(film, MAX(elapsed_ms(film->latest_us), LEAST_HOLD_MS));
    film->latest_us = g_get_monotonic_time();
    if (film->latest != NULL && g_bytes_equal(film->latest, png))
        return TRUE;
    g_clear_pointer(&film->latest, g_bytes_unref);
    film->latest = g_bytes_ref(png);
    g_autofree char *path = g_strdup_printf("%s/%u.png", film->folder, ++film->file_count);
    return g_file_set_contents_full(path, g_bytes_get_data(png, NULL),
                                    (gssize)g_bytes_get_size(png), G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

gint64 film_position_ms(const Film *film)
{
    return film->position_ms;
}

static gboolean run_ffmpeg(const Film *film, GError **error)
{
    /* A tab or a rotated phone may have another size. */
    g_autofree char *fit = g_strdup_printf(
        "scale=%u:%u:force_original_aspect_ratio=decrease,pad=%u:%u:-1:-1,format=yuv420p",
        film->width, film->height, film->width, film->height);
    /* clang-format off */
    const char *const argv[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-f", "concat", "-i", "playlist", "-vf", fit,
        "-c:v", "libvpx", "-deadline", "realtime", "-cpu-used", "8", "-b:v", "4M", "-qmax", "20",
        "-g", "10", "-threads", "1", "film.webm", NULL,
    };
    /* clang-format on */
    g_autofree char *log_path = g_build_filename(film->folder, "log", NULL);
    int log = open(log_path, O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
    if (log < 0)
        return fail_with_errno(error, "create", log_path);
    g_autoptr(Process) process = process_start(
        &(ProcessSpec){argv, .folder = film->folder, .fds = (int[]){-1, -1, log}, .fd_count = 3},
        error);
    close(log);
    int code = 0;
    if (process == NULL)
        return FALSE;
    if (!process_wait(process, deadline_in_ms(ENCODE_TIMEOUT_MS), &code))
        return fail(error, QA_ERROR_DEADLINE, "ffmpeg did not finish in 5 minutes");
    g_autofree char *said = NULL;
    return code == 0 || (g_file_get_contents(log_path, &said, NULL, error) &&
                         fail(error, QA_ERROR_INTERNAL, "ffmpeg exited with %d: %.300s", code,
                              g_strstrip(said)));
}

GBytes *film_encode(Film *film, GError **error)
{
    if (film->latest == NULL) {
        fail(error, QA_ERROR_UNAVAILABLE, "no picture of the screen could be taken");
        return NULL;
    }
    /* The playlist's last entry gets no duration of its own. */
    hold_latest(film, LAST_HOLD_MS);
    hold_latest(film, TICK_MS);
    g_autofree char *playlist = g_build_filename(film->folder, "playlist", NULL);
    g_autofree char *path = g_build_filename(film->folder, "film.webm", NULL);
    if (!write_file(playlist, film->playlist->str, -1, error) || !run_ffmpeg(film, error))
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}
