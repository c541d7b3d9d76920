/* Limits a child with Landlock and seccomp, which need neither privilege nor user namespaces. It
 * opens only the paths that are allowed, and cannot read the memory or environment of any process
 * but its own descendants. */
#pragma once

#include "agent/driver/confine/syscall_filter.h"
#include "common/processes/process.h"

typedef struct Confinement Confinement;

typedef enum {
    MAY_READ,  /* And run. */
    MAY_WRITE, /* And read, create and remove. */
    /* The same without listing the folder, in which others keep files under random names. */
    MAY_SHARE,
} Permission;

/* It starts with /proc and the harmless devices. Returns: (transfer full) */
Confinement *confinement_new(SyscallRules rules, GError **error);
void confinement_free(Confinement *confinement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Confinement, confinement_free)

/* For a file, or all in a folder. One that is not there is passed over. */
void confinement_allow(Confinement *confinement, const char *path, Permission permission);

/* Makes @spec start its child inside, or exit with 126. Borrows @confinement, which may be NULL. */
void confinement_apply_to(const Confinement *confinement, ProcessSpec *spec);
/* Instead, for a child that makes a sandbox of its own: only NO_DRIVER_PORTS. */
void confinement_close_driver_ports(ProcessSpec *spec);
