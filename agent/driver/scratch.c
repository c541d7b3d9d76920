#include "agent/driver/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agent/driver/confine/browsers.h"
#include "agent/driver/programs.h"
#include "common/error.h"
#include "common/files.h"

#define BROWSER_PREFIX "agent-qa-browser-"
#define JOB_PREFIX "agent-qa-job-"
/* A socket's path is limited to about 100 bytes, and Chromium adds half of that. */
#define LONGEST_SOCKET_FOLDER 50
#define QUOTED_LOG_BYTES 400

/* An agent killed along with its warden leaves its folders, unlocked. A new one may not be locked
 * yet. */
static void remove_stale_folders(const char *parent)
{
    g_autoptr(GDir) temporary = g_dir_open(parent, 0, NULL);
    for (const char *name; temporary != NULL && (name = g_dir_read_name(temporary)) != NULL;) {
        if (!g_str_has_prefix(name, BROWSER_PREFIX) && !g_str_has_prefix(name, JOB_PREFIX))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat status;
        if (folder < 0)
            continue;
        if (fstat(folder, &status) == 0 && status.st_uid == getuid() && status.st_nlink != 2 &&
            flock(folder, LOCK_EX | LOCK_NB) == 0)
            remove_tree(path);
        close(folder);
    }
}

static Scratch *scratch_new(const char *parent, const char *name_template, GError **error)
{
    remove_stale_folders(parent);
    char *path = make_temporary_folder_in(parent, name_template, error);
    if (path == NULL)
        return NULL;
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){path, open(path, O_RDONLY | O_CLOEXEC)};
    if (flock(scratch->lock, LOCK_EX) != 0) {
        fail_with_errno(error, "lock", path);
        g_clear_pointer(&scratch, scratch_free);
    }
    return scratch;
}

Scratch *scratch_new_for_job(GError **error)
{
    return scratch_new(g_get_tmp_dir(), JOB_PREFIX "XXXXXX", error);
}

/* A snap has a /tmp of its own, and confines itself. */
static Scratch *new_for_snap(const char *snap, GError **error)
{
    g_autofree char *shared = g_build_filename(g_get_home_dir(), "snap", snap, "common", NULL);
    return make_folder(shared, 0700, error) ? scratch_new(shared, BROWSER_PREFIX "XXXXXX", error)
                                            : NULL;
}

Scratch *scratch_new_for_browser(const char *program, gboolean headed, GError **error)
{
    g_autofree char *snap = program != NULL ? program_snap(program) : NULL;
    if (snap != NULL)
        return new_for_snap(snap, error);
    Scratch *scratch = scratch_new(g_get_tmp_dir(), BROWSER_PREFIX "XXXXXX", error);
    if (scratch != NULL && program != NULL) {
        scratch->confinement = browser_confinement_new(program, scratch->path, headed);
        scratch->headed = headed;
    }
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    remove_temporary_folder(scratch->path);
    close(scratch->lock);
    g_clear_pointer(&scratch->confinement, confinement_free);
    g_free(scratch->path);
    g_free(scratch);
}

GStrv scratch_environment(const Scratch *scratch)
{
    const char *temporary =
        strlen(scratch->path) <= LONGEST_SOCKET_FOLDER || scratch->confinement != NULL
            ? scratch->path
            : "/tmp";
    return g_environ_setenv(scratch->confinement != NULL
                                ? browser_confined_environment(scratch->path, scratch->headed)
                                : g_get_environ(),
                            "TMPDIR", temporary, TRUE);
}

int scratch_open_log(const Scratch *scratch)
{
    return openat(scratch->lock, "log", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

char *scratch_read_log(const Scratch *scratch)
{
    g_autofree char *path = g_build_filename(scratch->path, "log", NULL);
    char *log = NULL;
    return g_file_get_contents(path, &log, NULL, NULL) ? log : g_strdup("");
}

void scratch_explain_failed_start(const Scratch *scratch, const char *program, const char *variable,
                                  GError **error)
{
    g_autofree char *log = scratch_read_log(scratch);
    gsize length = strlen(g_strstrip(log));
    fail(error, QA_ERROR_UNAVAILABLE,
         "%s did not start. Check that it runs by hand, or set %s to another%s%s%s", program,
         variable,
         scratch->confinement != NULL
             ? ". If it needs more than the system's folders, set AGENT_QA_CONFINE_BROWSERS=false"
             : "",
         length > 0 ? ". It said: " : "", log + length - MIN(length, QUOTED_LOG_BYTES));
}
