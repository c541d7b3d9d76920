#include "agent/driver/confine/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "agent/driver/confine/driver_ports.h"
#include "agent/driver/confine/landlock.h"
#include "common/error.h"

#define FIRST_ACCESSES (LANDLOCK_ACCESS_FS_REFER - 1)
#define READING \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define OF_FILES \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | \
     ACCESS_TRUNCATE)
#define MAKING_DEVICES (LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK)
#define EXIT_UNCONFINED 126

struct Confinement {
    int ruleset;
    guint64 handled;
    SyscallRules rules;
    GArray *filter;
};

Confinement *confinement_new(SyscallRules rules, GError **error)
{
    long version = landlock_version();
    guint64 handled = FIRST_ACCESSES |
                      (version >= VERSION_WITH_REFER ? LANDLOCK_ACCESS_FS_REFER : 0) |
                      (version >= VERSION_WITH_TRUNCATE ? ACCESS_TRUNCATE : 0);
    int ruleset =
        landlock_ruleset_new(handled, 0, version >= VERSION_WITH_SCOPES ? SCOPE_SIGNAL : 0);
    if (ruleset < 0) {
        fail(error, QA_ERROR_UNAVAILABLE, "Landlock is not available: %s", g_strerror(errno));
        return NULL;
    }
    if (rules & NO_DRIVER_PORTS)
        driver_ports_prepare();
    Confinement *confinement = g_new(Confinement, 1);
    *confinement = (Confinement){
        ruleset, handled, rules,
        syscall_filter_new(rules | NO_USER_NAMESPACES |
                           (version < VERSION_WITH_TRUNCATE ? NO_TRUNCATING_BY_NAME : 0))};
    static const char *const readable[] = {"/proc", "/dev/zero", "/dev/random", "/dev/urandom"};
    for (gsize i = 0; i < G_N_ELEMENTS(readable); i++)
        confinement_allow(confinement, readable[i], MAY_READ);
    confinement_allow(confinement, "/dev/null", MAY_WRITE);
    return confinement;
}

void confinement_free(Confinement *confinement)
{
    close(confinement->ruleset);
    g_array_unref(confinement->filter);
    g_free(confinement);
}

void confinement_allow(Confinement *confinement, const char *path, Permission permission)
{
    static const guint64 accesses[] = {
        [MAY_READ] = READING,
        [MAY_WRITE] = ~MAKING_DEVICES,
        [MAY_SHARE] = ~(MAKING_DEVICES | LANDLOCK_ACCESS_FS_READ_DIR),
    };
    struct landlock_path_beneath_attr rule = {accesses[permission] & confinement->handled,
                                              open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    struct stat status;
    if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.allowed_access &= OF_FILES;
    syscall(SYS_landlock_add_rule, confinement->ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

/* Between fork and exec. */
static void enter(gconstpointer data)
{
    const Confinement *confinement = data;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct no_capabilities[_LINUX_CAPABILITY_U32S_3] = {0};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_capset, &header, no_capabilities) != 0 ||
        syscall(SYS_landlock_restrict_self, confinement->ruleset, 0) != 0 ||
        ((confinement->rules & NO_DRIVER_PORTS) && !driver_ports_close()) ||
        !syscall_filter_install(confinement->filter))
        _exit(EXIT_UNCONFINED);
}

void confinement_apply_to(const Confinement *confinement, ProcessSpec *spec)
{
    spec->before_exec = confinement != NULL ? enter : NULL;
    spec->before_exec_data = confinement;
}

static void leave_driver_ports(gconstpointer filter)
{
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !driver_ports_close() ||
        !syscall_filter_install(filter))
        _exit(EXIT_UNCONFINED);
}

static gpointer make_port_filter(G_GNUC_UNUSED gpointer data)
{
    return syscall_filter_new(NO_DRIVER_PORTS);
}

void confinement_close_driver_ports(ProcessSpec *spec)
{
    static GOnce filter = G_ONCE_INIT;
    if (landlock_version() < VERSION_WITH_PORTS)
        return;
    driver_ports_prepare();
    spec->before_exec = leave_driver_ports;
    spec->before_exec_data = g_once(&filter, make_port_filter, NULL);
}
