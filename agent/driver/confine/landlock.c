#include "agent/driver/confine/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Clear of the descriptors that a child is given. */
#define LOWEST_DESCRIPTOR 32

long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

int landlock_ruleset_new(guint64 files, guint64 network, guint64 scopes)
{
    const guint64 handled[] = {files, network, scopes};
    int made = (int)syscall(SYS_landlock_create_ruleset, handled, sizeof handled, 0);
    if (made < 0)
        return -1;
    int ruleset = fcntl(made, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR);
    close(made);
    return ruleset;
}
