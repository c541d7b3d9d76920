#include "agent/runner/evidence/video.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"
#include "common/processes/process.h"

/* ffmpeg times pictures in 25ths of a second. */
#define TICK_MS 40
#define LEAST_HOLD_MS 400
#define LAST_HOLD_MS 1000
#define ENCODE_TIMEOUT_MS (5 * 60000)
#define LONGEST_SIDE 1920
#define PNG_SIZE_OFFSET 16

struct Video {
    char *folder;
    GString *playlist;
    GBytes *latest;
    guint file_count;
    gint64 latest_us, position_ms;
    guint32 width, height;
};

Video *video_new(const char *parent, GError **error)
{
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    g_autofree char *folder = g_build_filename(parent, "video-XXXXXX", NULL);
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
    Video *video = g_new0(Video, 1);
    video->folder = g_steal_pointer(&folder);
    video->playlist = g_string_new("ffconcat version 1.0\n");
    return video;
}

void video_free(Video *video)
{
    remove_tree(video->folder);
    g_free(video->folder);
    g_string_free(video->playlist, TRUE);
    g_clear_pointer(&video->latest, g_bytes_unref);
    g_free(video);
}

static void hold_latest(Video *video, gint64 duration_ms)
{
    duration_ms -= duration_ms % TICK_MS;
    g_string_append_printf(video->playlist, "file %u.png\nduration %" G_GINT64_FORMAT "ms\n",
                           video->file_count, duration_ms);
    video->position_ms += duration_ms;
}

static void take_size(Video *video, GBytes *png)
{
    guint32 sides[2] = {0};
    const void *header = g_bytes_get_region(png, sizeof sides, PNG_SIZE_OFFSET, 1);
    if (header != NULL)
        memcpy(sides, header, sizeof sides);
    guint64 width = GUINT32_FROM_BE(sides[0]), height = GUINT32_FROM_BE(sides[1]);
    guint64 longest = MAX(MAX(width, height), LONGEST_SIDE);
    video->width = MAX(width * LONGEST_SIDE / longest / 2 * 2, 2);
    video->height = MAX(height * LONGEST_SIDE / longest / 2 * 2, 2);
}

gboolean video_add(Video *video, GBytes *png, GError **error)
{
    if (video->latest == NULL)
        take_size(video, png);
    else
        hold_latest(video, MAX(elapsed_ms(video->latest_us), LEAST_HOLD_MS));
    video->latest_us = g_get_monotonic_time();
    if (video->latest != NULL && g_bytes_equal(video->latest, png))
        return TRUE;
    g_clear_pointer(&video->latest, g_bytes_unref);
    video->latest = g_bytes_ref(png);
    g_autofree char *path = g_strdup_printf("%s/%u.png", video->folder, ++video->file_count);
    return g_file_set_contents_full(path, g_bytes_get_data(png, NULL),
                                    (gssize)g_bytes_get_size(png), G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

gint64 video_position_ms(const Video *video)
{
    return video->position_ms;
}

static gboolean run_ffmpeg(const Video *video, GError **error)
{
    /* A tab or a rotated phone may have another size. */
    g_autofree char *fit = g_strdup_printf(
        "scale=%u:%u:force_original_aspect_ratio=decrease,pad=%u:%u:-1:-1,format=yuv420p",
        video->width, video->height, video->width, video->height);
    /* clang-format off */
    const char *const argv[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-f", "concat", "-i", "playlist", "-vf", fit,
        "-c:v", "libvpx", "-deadline", "realtime", "-cpu-used", "8", "-b:v", "4M", "-qmax", "20",
        "-g", "10", "-threads", "1", "video.webm", NULL,
    };
    /* clang-format on */
    g_autofree char *log_path = g_build_filename(video->folder, "log", NULL);
    int log = open(log_path, O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
    if (log < 0)
        return fail_with_errno(error, "create", log_path);
    g_autoptr(Process) process = process_start(
        &(ProcessSpec){argv, .folder = video->folder, .fds = (int[]){-1, -1, log}, .fd_count = 3},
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

GBytes *video_encode(Video *video, GError **error)
{
    if (video->latest == NULL) {
        fail(error, QA_ERROR_UNAVAILABLE, "no picture of the screen could be taken");
        return NULL;
    }
    /* The playlist's last entry gets no duration of its own. */
    hold_latest(video, LAST_HOLD_MS);
    hold_latest(video, TICK_MS);
    g_autofree char *playlist = g_build_filename(video->folder, "playlist", NULL);
    g_autofree char *path = g_build_filename(video->folder, "video.webm", NULL);
    if (!write_file(playlist, video->playlist->str, -1, error) || !run_ffmpeg(video, error))
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file != NULL ? g_mapped_file_get_bytes(file) : NULL;
}
