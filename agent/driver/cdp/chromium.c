#include "agent/driver/cdp/chromium.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/error.h"
#include "common/files.h"

#define FOLDER_PREFIX "agent-qa-chromium-"
/* A socket's path is limited to about 100 bytes, and Chromium adds half of that. */
#define LONGEST_SOCKET_FOLDER 50

static const char *const programs[] = {
    "chromium-headless-shell", "chrome-headless-shell", "chromium",
    "chromium-browser",        "google-chrome",         "google-chrome-stable",
};

static const char *const flags[] = {
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-startup-window",
    "--no-default-browser-check",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-component-update",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-smooth-scrolling",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,Translate",
    "--password-store=basic",
    "--mute-audio",
    NULL,
};

char *chromium_find(gboolean headed, GError **error)
{
    const char *chosen = g_getenv("AGENT_QA_BROWSER_PATH");
    char *path = NULL;
    if (chosen != NULL && *chosen != '\0') {
        if ((path = g_find_program_in_path(chosen)) == NULL)
            fail(error, QA_ERROR_UNAVAILABLE,
                 "AGENT_QA_BROWSER_PATH names %s, which is not a program. Correct it or unset it",
                 chosen);
        return path;
    }
    for (gsize i = 0; path == NULL && i < G_N_ELEMENTS(programs); i++)
        if (!headed || strstr(programs[i], "headless") == NULL)
            path = g_find_program_in_path(programs[i]);
    if (path == NULL)
        fail(error, QA_ERROR_UNAVAILABLE,
             "no %sChromium or Chrome was found on PATH. Install one (apt install %s), or set "
             "AGENT_QA_BROWSER_PATH",
             headed ? "windowed " : "", headed ? "chromium" : "chromium-headless-shell");
    return path;
}

/* A killed agent leaves its folders behind, unlocked. A new one may not be locked yet. */
static void remove_stale_folders(void)
{
    g_autoptr(GDir) temporary = g_dir_open(g_get_tmp_dir(), 0, NULL);
    for (const char *name; temporary != NULL && (name = g_dir_read_name(temporary)) != NULL;) {
        if (!g_str_has_prefix(name, FOLDER_PREFIX))
            continue;
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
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

static gboolean make_locked_folder(Chromium *chromium, GError **error)
{
    remove_stale_folders();
    chromium->folder = g_dir_make_tmp(FOLDER_PREFIX "XXXXXX", error);
    if (chromium->folder == NULL)
        return FALSE;
    chromium->folder_lock = open(chromium->folder, O_RDONLY | O_CLOEXEC);
    return flock(chromium->folder_lock, LOCK_EX) == 0 ||
           fail_with_errno(error, "lock", chromium->folder);
}

static GStrv command_line(const char *program, gboolean headed, const char *folder)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *profile = g_strdup_printf("--user-data-dir=%s/profile", folder);
    g_strv_builder_add_many(builder, program, profile, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    if (!headed)
        g_strv_builder_add_many(builder, "--headless", "--hide-scrollbars", NULL);
    if (geteuid() == 0)
        g_strv_builder_add(builder, "--no-sandbox");
    return g_strv_builder_end(builder);
}

static void explain_failed_start(const char *program, const char *log_path, GError **error)
{
    g_autofree char *log = NULL;
    g_file_get_contents(log_path, &log, NULL, NULL);
    const char *text = log != NULL ? g_strstrip(log) : "";
    gsize length = strlen(text);
    fail(error, QA_ERROR_UNAVAILABLE,
         "%s did not start. Check that it runs by hand, or set AGENT_QA_BROWSER_PATH to another "
         "Chromium%s%s",
         program, length > 0 ? ". It said: " : "", text + length - MIN(length, 400));
}

static gboolean answers(CdpConnection *connection, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = cdp_lock(connection);
    int id = cdp_send(connection, NULL, "Browser.getVersion", NULL);
    g_autoptr(json_t) version = cdp_await(connection, id, NULL, NULL, deadline_us, NULL);
    return version != NULL;
}

Chromium *chromium_launch(gboolean headed, CdpHandler handler, gpointer data, gint64 deadline_us,
                          GError **error)
{
    g_autofree char *program = chromium_find(headed, error);
    g_autoptr(Chromium) chromium = g_new0(Chromium, 1);
    chromium->folder_lock = -1;
    if (program == NULL || !make_locked_folder(chromium, error))
        return NULL;

    /* Chromium exits when its command socket closes, so it cannot outlive us. */
    int commands[2] = {-1, -1}, events[2] = {-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, commands) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, events) != 0) {
        fail_with_errno(error, "open a socket for", program);
        close(commands[0]);
        close(commands[1]);
        return NULL;
    }
    g_autofree char *log_path = g_build_filename(chromium->folder, "log", NULL);
    const int fds[] = {-1, -1, open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), commands[1],
                       events[1]};
    g_auto(GStrv) argv = command_line(program, headed, chromium->folder);
    /* Its own temporary files should go with the folder, but one is a socket. */
    const char *temporary =
        strlen(chromium->folder) <= LONGEST_SOCKET_FOLDER ? chromium->folder : "/tmp";
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", temporary, TRUE);
    ProcessSpec spec = {.argv = (const char *const *)argv,
                        .environment = (const char *const *)environment,
                        .fds = fds,
                        .fd_count = 5};
    chromium->process = process_start(&spec, error);
    for (gsize i = 2; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    chromium->connection = cdp_connection_new(events[0], commands[0], handler, data);
    if (chromium->process == NULL)
        return NULL;

    if (answers(chromium->connection, deadline_us))
        return g_steal_pointer(&chromium);
    explain_failed_start(program, log_path, error);
    return NULL;
}

void chromium_quit(Chromium *chromium)
{
    g_clear_pointer(&chromium->process, process_free);
    g_clear_pointer(&chromium->connection, cdp_connection_free);
    if (chromium->folder != NULL)
        remove_tree(chromium->folder);
    close(chromium->folder_lock);
    g_free(chromium->folder);
    g_free(chromium);
}
