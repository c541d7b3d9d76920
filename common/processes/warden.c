#include "common/processes/warden.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each line is all that there is to do. The last whole one counts once we have gone. A dying
 * process may still write a file, so it is done twice. */
#define SCRIPT \
    "exec >&- 2>&-; nl='\n'; while IFS= read -r line; do duty=$line; done; " \
    "eval \"$duty\"; sleep 1; eval \"${duty#*;}\""

static GMutex lock;
static GPtrArray *groups, *folders; /* Of words for the shell. */
static pid_t warden;
static int channel = -1;

static void start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawn_file_actions_addchdir_np(&files, "/");
    /* So that what kills our own group spares it. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    if (posix_spawn(&warden, "/bin/sh", &files, &attributes,
                    (char *[]){"sh", "-c", SCRIPT, "warden", NULL},
                    (char *[]){"PATH=/usr/bin:/bin", NULL}) == 0)
        channel = ends[0];
    else
        close(ends[0]);
    close(ends[1]);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
}

static void stop(void)
{
    kill(warden, SIGKILL);
    while (waitpid(warden, NULL, 0) < 0 && errno == EINTR)
        ;
    close(channel);
    channel = -1;
}

/* Returns: FALSE if it has died, or has stopped reading. */
static gboolean tell(void)
{
    g_autofree char *group_words = g_strjoinv(" ", (char **)groups->pdata);
    g_autofree char *folder_words = g_strjoinv(" ", (char **)folders->pdata);
    g_autofree char *line =
        g_strdup_printf("kill -s KILL -- %s; rm -rf -- %s\n", group_words, folder_words);
    return send(channel, line, strlen(line), MSG_NOSIGNAL | MSG_DONTWAIT) == (gssize)strlen(line);
}

/* Takes @word. */
static void change(GPtrArray **words, char *word, gboolean add)
{
    g_autofree char *owned = word;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (groups == NULL) {
        groups = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        folders = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    }
    guint index = 0;
    if (add)
        g_ptr_array_add(*words, g_steal_pointer(&owned));
    else if (g_ptr_array_find_with_equal_func(*words, word, g_str_equal, &index))
        g_ptr_array_remove_index_fast(*words, index);

    gboolean needed = groups->len + folders->len > 0;
    if (channel >= 0 && !(needed && tell()))
        stop();
    if (channel < 0 && needed) {
        start();
        tell();
    }
}

void warden_watch_group(GPid leader)
{
    change(&groups, g_strdup_printf("-%d", leader), TRUE);
}

void warden_forget_group(GPid leader)
{
    change(&groups, g_strdup_printf("-%d", leader), FALSE);
}

static char *quote(const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    GString *word = g_string_new(quoted);
    g_string_replace(word, "\n", "'\"$nl\"'", 0);
    return g_string_free(word, FALSE);
}

void warden_watch_path(const char *path)
{
    change(&folders, quote(path), TRUE);
}

void warden_forget_path(const char *path)
{
    change(&folders, quote(path), FALSE);
}
