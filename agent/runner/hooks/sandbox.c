#include "agent/runner/hooks/sandbox.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"
#include "common/processes/warden.h"

#define EXPORT_FILE "/tmp/agent-qa.env"
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"
#define APPARMOR_SETTING "kernel.apparmor_restrict_unprivileged_userns"
#define PROBE_TIMEOUT_MS 20000
#define TURN_TIMEOUT_MS (10 * 60 * 1000)

/* Not all of /usr or /etc: a checkout may be in one, and credentials in the other. */
static const char *const system_paths[] = {
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/share",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/passwd",
    "/etc/group",
    "/etc/hosts",
    "/etc/resolv.conf",
    "/etc/nsswitch.conf",
    "/etc/ssl/certs",
    "/etc/ssl/openssl.cnf",
    "/etc/ca-certificates",
    "/etc/pki/tls/certs",
    "/etc/pki/ca-trust",
};

static gboolean none_allowed;

void sandbox_allow_none(void)
{
    none_allowed = TRUE;
}

/* Options reach bubblewrap through a descriptor, so that no value shows in a command line. */
static void G_GNUC_NULL_TERMINATED add_option(GString *options, ...)
{
    va_list words;
    va_start(words, options);
    for (const char *word; (word = va_arg(words, const char *)) != NULL;)
        g_string_append_len(options, word, (gssize)strlen(word) + 1);
    va_end(words);
}

static GString *new_options(void)
{
    GString *options = g_string_new(NULL);
    add_option(options, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
               "--proc", "/proc", "--dev", "/dev", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(system_paths); i++)
        add_option(options, "--ro-bind-try", system_paths[i], system_paths[i], NULL);
    return options;
}

static gboolean run_bubblewrap(const GString *options, const char *program, const char *argument,
                               Supervised limits, Ending *ending, GError **error)
{
    g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
    if (bubblewrap == NULL)
        return fail(error, QA_ERROR_UNAVAILABLE, "bubblewrap is not installed");
    limits.argv = (const char *const[]){bubblewrap, "--args", "3", "--", program, argument, NULL};
    limits.environment = (const char *const[]){NULL};
    int fd = limits.extra_fd = memfd_create("options", MFD_CLOEXEC);
    gboolean started = pwrite(fd, options->str, options->len, 0) == (ssize_t)options->len
                           ? supervise(&limits, ending, error)
                           : fail_with_errno(error, "write", "the sandbox's options");
    close(fd);
    return started;
}

/* Returns: why it cannot start, or NULL. */
static gpointer try_bubblewrap(G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GString) options = new_options();
    g_autoptr(GError) error = NULL;
    g_auto(Ending) ending = {0};
    if (!run_bubblewrap(options, "/bin/true", NULL,
                        (Supervised){.deadline_us = deadline_in_ms(PROBE_TIMEOUT_MS)}, &ending,
                        &error))
        return g_strdup(error->message);
    return ending.exit_code != 0 ? g_utf8_make_valid(g_strstrip(ending.errors->str), -1) : NULL;
}

static Confinement *new_confinement(gboolean offline, GError **error)
{
    Confinement *confinement = confinement_new(
        NO_LOCAL_SOCKETS | NO_NEW_SESSION | (offline ? NO_NETWORK : NO_DRIVER_PORTS), error);
    for (gsize i = 0; confinement != NULL && i < G_N_ELEMENTS(system_paths); i++)
        confinement_allow(confinement, system_paths[i], MAY_READ);
    return confinement;
}

static gpointer try_landlock(G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Confinement) confinement = new_confinement(TRUE, &error);
    const Supervised program = {(const char *const[]){"/bin/true", NULL}, .extra_fd = -1,
                                .deadline_us = deadline_in_ms(PROBE_TIMEOUT_MS),
                                .confinement = confinement};
    g_auto(Ending) ending = {0};
    if (confinement == NULL || !supervise(&program, &ending, &error))
        return g_strdup(error->message);
    return ending.exit_code != 0 ? g_strdup("Landlock or seccomp was refused") : NULL;
}

static gboolean apparmor_denies_namespaces(void)
{
    g_autofree char *setting = NULL;
    return g_file_get_contents("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", &setting,
                               NULL, NULL) &&
           *setting == '1';
}

SandboxKind sandbox_probe(GError **error)
{
    static GOnce bubblewrap = G_ONCE_INIT, landlock = G_ONCE_INIT;
    if (g_once(&bubblewrap, try_bubblewrap, NULL) == NULL)
        return SANDBOX_BUBBLEWRAP;
    if (g_once(&landlock, try_landlock, NULL) == NULL)
        return SANDBOX_LANDLOCK;
    fail(
        error, QA_ERROR_UNAVAILABLE,
        "hooks run in a sandbox, and none can start on this machine (%s; %s). %s, or, if you trust every hook, start `run` or "
        "`agent` here with --allow-unsandboxed-hooks",
        (char *)bubblewrap.retval, (char *)landlock.retval,
        apparmor_denies_namespaces()
            ? "AppArmor denies bubblewrap its user namespace: give /usr/bin/bwrap a profile with "
              "\"userns\", or run `sudo sysctl " APPARMOR_SETTING "=0`"
            : "Install bubblewrap and allow user namespaces");
    return SANDBOX_NONE;
}

SandboxKind sandbox_in_use(void)
{
    SandboxKind best = sandbox_probe(NULL);
    return none_allowed && best != SANDBOX_BUBBLEWRAP ? SANDBOX_NONE : best;
}

gboolean sandbox_is_usable(GError **error)
{
    return none_allowed || sandbox_probe(error) != SANDBOX_NONE;
}

char *sandbox_path(const char *folder, const char *name)
{
    return g_build_filename(sandbox_in_use() == SANDBOX_BUBBLEWRAP ? "/" : folder, "workspace",
                            name, NULL);
}

/* The script may have made it a link to a file of ours, or a pipe. */
static gboolean read_exported(const char *path, GBytes **exported, GError **error)
{
    int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT)
        return TRUE;
    g_autoptr(GInputStream) stream = fd >= 0 ? g_unix_input_stream_new(fd, TRUE) : NULL;
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > MAX_HOOK_OUTPUT)
        return fail(error, QA_ERROR_INVALID, EXPORT_FILE " must be a plain file of at most 4 MiB");
    if (status.st_size == 0)
        return TRUE;
    *exported = g_input_stream_read_bytes(stream, status.st_size, NULL, error);
    return *exported != NULL;
}

/* Returns: (transfer full): NAME=VALUE. The hook's own variables replace ours. */
static GStrv make_environment(const SandboxSpec *spec)
{
    g_autofree char *programs = g_path_get_dirname(spec->interpreter);
    g_autofree char *path = g_strconcat(programs, ":" SYSTEM_PATH, NULL);
    g_autofree char *home = sandbox_path(spec->folder, NULL);
    GStrv environment = g_environ_setenv(NULL, "PATH", path, TRUE);
    environment = g_environ_setenv(environment, "HOME", home, TRUE);
    environment = g_environ_setenv(environment, "LANG", "C.UTF-8", TRUE);
    g_autofree char *tmp = g_build_filename(spec->folder, "tmp", NULL);
    if (sandbox_in_use() != SANDBOX_BUBBLEWRAP)
        environment = g_environ_setenv(environment, "TMPDIR", tmp, TRUE);
    GHashTableIter variables;
    g_hash_table_iter_init(&variables, spec->environment);
    for (gpointer name, value; g_hash_table_iter_next(&variables, &name, &value);)
        if (*(char *)name != '\0' && strchr(name, '=') == NULL)
            environment = g_environ_setenv(environment, name, value, TRUE);
    return environment;
}

static gboolean run_in_bubblewrap(const SandboxSpec *spec, const char *script, Ending *ending,
                                  GBytes **exported, GError **error)
{
    g_autofree char *workspace = g_build_filename(spec->folder, "workspace", NULL);
    g_autofree char *tmp = g_build_filename(spec->folder, "tmp", NULL);
    g_autofree char *libraries = g_canonicalize_filename("../../lib", spec->interpreter);
    g_autoptr(GString) options = new_options();
    add_option(options, "--bind", workspace, "/workspace", "--bind", tmp, "/tmp", "--ro-bind",
               spec->interpreter, spec->interpreter, "--ro-bind-try", libraries, libraries,
               "--remount-ro", "/", "--chdir", "/workspace", spec->offline ? NULL : "--share-net",
               NULL);
    g_auto(GStrv) environment = make_environment(spec);
    for (char **entry = environment; *entry != NULL; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
        add_option(options, "--setenv", parts[0], parts[1], NULL);
    }
    Supervised limits = {.deadline_us = deadline_in_ms(spec->timeout_ms),
                         .cancellable = spec->cancellable,
                         .closes_driver_ports = !spec->offline};
    g_autofree char *export_file = g_build_filename(spec->folder, EXPORT_FILE, NULL);
    return run_bubblewrap(options, spec->interpreter, script, limits, ending, error) &&
           read_exported(export_file, exported, error);
}

static gboolean take_turn(int lock, GCancellable *cancellable, GError **error)
{
    for (gint64 deadline = deadline_in_ms(TURN_TIMEOUT_MS); flock(lock, LOCK_EX | LOCK_NB) != 0;) {
        if (g_cancellable_is_cancelled(cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        if (errno != EWOULDBLOCK || deadline_passed(deadline))
            return fail_with_errno(error, "lock", EXPORT_FILE);
        g_usleep(10000);
    }
    return unlink(EXPORT_FILE) == 0 || errno == ENOENT ||
           fail_with_errno(error, "remove", EXPORT_FILE);
}

/* Landlock can allow only a file that exists. */
static Confinement *confine(const SandboxSpec *spec, GError **error)
{
    int export_file = open(EXPORT_FILE, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (export_file < 0) {
        fail_with_errno(error, "create", EXPORT_FILE);
        return NULL;
    }
    close(export_file);
    Confinement *confinement = new_confinement(spec->offline, error);
    if (confinement == NULL)
        return NULL;
    g_autofree char *libraries = g_canonicalize_filename("../../lib", spec->interpreter);
    confinement_allow(confinement, spec->interpreter, MAY_READ);
    confinement_allow(confinement, libraries, MAY_READ);
    confinement_allow(confinement, spec->folder, MAY_WRITE);
    confinement_allow(confinement, EXPORT_FILE, MAY_WRITE);
    return confinement;
}

static gboolean run_in_turn(const SandboxSpec *spec, const char *script, Ending *ending,
                            GBytes **exported, GError **error)
{
    g_autoptr(Confinement) confinement = NULL;
    if (sandbox_in_use() == SANDBOX_LANDLOCK && (confinement = confine(spec, error)) == NULL)
        return FALSE;
    g_auto(GStrv) environment = make_environment(spec);
    g_autofree char *workspace = sandbox_path(spec->folder, NULL);
    const Supervised program = {(const char *const[]){spec->interpreter, script, NULL},
                                (const char *const *)environment,
                                workspace,
                                -1,
                                deadline_in_ms(spec->timeout_ms),
                                spec->cancellable,
                                confinement};
    return supervise(&program, ending, error) && read_exported(EXPORT_FILE, exported, error);
}

/* Scripts hard-code where they write, so the machine's hooks take turns. */
static gboolean run_at_real_paths(const SandboxSpec *spec, const char *script, Ending *ending,
                                  GBytes **exported, GError **error)
{
    /* The folder, since a file in it would belong to whichever user came first. */
    int lock = open("/tmp", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    gboolean ran = take_turn(lock, spec->cancellable, error);
    if (ran) {
        warden_watch_path(EXPORT_FILE);
        ran = run_in_turn(spec, script, ending, exported, error);
        unlink(EXPORT_FILE);
        warden_forget_path(EXPORT_FILE);
    }
    close(lock);
    return ran;
}

gboolean sandbox_run(const SandboxSpec *spec, Ending *ending, GBytes **exported, GError **error)
{
    /* A name that starts with "-" must not read as an option. */
    g_autofree char *script = g_strconcat("./", spec->script, NULL);
    if (sandbox_in_use() == SANDBOX_BUBBLEWRAP)
        return run_in_bubblewrap(spec, script, ending, exported, error);
    return sandbox_is_usable(error) && run_at_real_paths(spec, script, ending, exported, error);
}
