/* A seccomp filter for the ways out that Landlock leaves open. */
#pragma once

#include <glib.h>

typedef enum {
    /* A service behind one, such as D-Bus, would act for it. Connected pairs are allowed. */
    NO_LOCAL_SOCKETS = 1 << 0,
    NO_NETWORK = 1 << 1,
    /* So that its session holds all that it starts. */
    NO_NEW_SESSION = 1 << 2,
    NO_TRUNCATING_BY_NAME = 1 << 3,
    NO_USER_NAMESPACES = 1 << 4,
    /* See driver_ports.h. The filter refuses the ways to connect that Landlock does not judge. */
    NO_DRIVER_PORTS = 1 << 5,
} SyscallRules;

/* Keyrings, io_uring and other architectures' calls are always refused. Returns:
 * (transfer full) */
GArray *syscall_filter_new(SyscallRules rules);

/* Safe between fork and exec. */
gboolean syscall_filter_install(const GArray *filter);
