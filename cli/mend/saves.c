#include "cli/mend/saves.h"

#include <errno.h>
#include <poll.h>
#include <sys/inotify.h>

#include "cli/report/terminal.h"
#include "common/clock.h"
#include "common/files.h"

#define QUIET_MS 30
#define LONGEST_BURST_MS 150
#define CHANGES (IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE | IN_ONLYDIR)

struct Saves {
    int events;
    GHashTable *folders; /* By their watch's number. */
    gboolean warned;
};

Saves *saves_new(GError **error)
{
    int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (events < 0) {
        fail_with_errno(error, "watch", "files");
        return NULL;
    }
    return g_memdup2(&(Saves){events, g_hash_table_new_full(NULL, NULL, NULL, g_free)},
                     sizeof(Saves));
}

void saves_free(Saves *saves)
{
    close(saves->events);
    g_hash_table_unref(saves->folders);
    g_free(saves);
}

static void watch_folder(Saves *saves, const char *folder)
{
    int watch = inotify_add_watch(saves->events, folder, CHANGES);
    if (watch >= 0) {
        g_hash_table_insert(saves->folders, GINT_TO_POINTER(watch), g_strdup(folder));
    } else if (errno == ENOSPC && !saves->warned) {
        warn("saves in %s and other folders will be missed. Raise fs.inotify.max_user_watches",
             folder);
        saves->warned = TRUE;
    }
}

void saves_watch_file(Saves *saves, const char *root, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    watch_folder(saves, folder);
    if (g_str_has_prefix(folder, root) && strlen(folder) > strlen(root))
        saves_watch_file(saves, root, folder);
}

void saves_watch_tree(Saves *saves, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (entries == NULL)
        return;
    watch_folder(saves, folder);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && !g_str_equal(name, "node_modules") &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            saves_watch_tree(saves, path);
    }
}

static void read_events(const Saves *saves, GHashTable *paths)
{
    _Alignas(struct inotify_event) char buffer[1 << 14];
    gssize size = read(saves->events, buffer, sizeof buffer);
    for (const char *at = buffer; at < buffer + MAX(size, 0);) {
        const struct inotify_event *event = (const struct inotify_event *)at;
        const char *folder = g_hash_table_lookup(saves->folders, GINT_TO_POINTER(event->wd));
        /* A new file is still empty. Too many events to keep are a change with no name. */
        if (event->mask != IN_CREATE)
            g_hash_table_add(paths, folder != NULL && event->len > 0
                                        ? g_build_filename(folder, event->name, NULL)
                                        : g_strdup(""));
        at += sizeof *event + event->len;
    }
}

GHashTable *saves_wait(Saves *saves, int duration_ms)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct pollfd events = {saves->events, POLLIN};
    if (poll(&events, 1, duration_ms) <= 0)
        return paths;
    gint64 deadline = deadline_in_ms(LONGEST_BURST_MS);
    do
        read_events(saves, paths);
    while (!deadline_passed(deadline) && poll(&events, 1, QUIET_MS) > 0);
    return paths;
}
