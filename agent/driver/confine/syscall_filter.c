#include "agent/driver/confine/syscall_filter.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define OUR_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OUR_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
/* Every call is then refused, so no program starts. */
#define OUR_ARCHITECTURE 0
#endif
#define FIRST_X32_CALL 0x40000000
#define SOCKET_TYPE_BITS 0xF

static void add(GArray *filter, guint16 code, guint32 value, guint8 if_true, guint8 if_false)
{
    struct sock_filter instruction = {code, if_true, if_false, value};
    g_array_append_val(filter, instruction);
}

static void load(GArray *filter, guint32 offset)
{
    add(filter, BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
}

static void answer(GArray *filter, guint32 verdict)
{
    add(filter, BPF_RET | BPF_K, verdict, 0, 0);
}

static void answer_if(GArray *filter, guint32 value, guint32 verdict)
{
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1);
    answer(filter, verdict);
}

/* Refuses @call unless the bits @mask of its argument at @index are one of @allowed. */
static void allow_only(GArray *filter, guint32 call, guint index, guint32 mask, const int *allowed,
                       guint count)
{
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4 + count);
    load(filter, offsetof(struct seccomp_data, args) + index * sizeof(guint64));
    add(filter, BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
    for (guint i = 0; i < count; i++)
        add(filter, BPF_JMP | BPF_JEQ | BPF_K, allowed[i], count - i, 0);
    answer(filter, SECCOMP_RET_ERRNO | EACCES);
    load(filter, offsetof(struct seccomp_data, nr));
}

static void allow_only_plain_connections(GArray *filter)
{
    static const int families[] = {AF_UNIX, AF_INET, AF_INET6, AF_NETLINK};
    static const int protocols[] = {0, IPPROTO_TCP, IPPROTO_UDP, IPPROTO_ICMP, IPPROTO_ICMPV6};
    allow_only(filter, SYS_socket, 0, G_MAXUINT32, families, G_N_ELEMENTS(families));
    allow_only(filter, SYS_socket, 2, G_MAXUINT32, protocols, G_N_ELEMENTS(protocols));
    allow_only(filter, SYS_sendto, 3, MSG_FASTOPEN, (const int[]){0}, 1);
    allow_only(filter, SYS_sendmsg, 2, MSG_FASTOPEN, (const int[]){0}, 1);
    allow_only(filter, SYS_sendmmsg, 3, MSG_FASTOPEN, (const int[]){0}, 1);
}

GArray *syscall_filter_new(SyscallRules rules)
{
    GArray *filter = g_array_new(FALSE, FALSE, sizeof(struct sock_filter));
    load(filter, offsetof(struct seccomp_data, arch));
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, OUR_ARCHITECTURE, 1, 0);
    answer(filter, SECCOMP_RET_KILL_PROCESS);
    load(filter, offsetof(struct seccomp_data, nr));
    add(filter, BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 0, 1);
    answer(filter, SECCOMP_RET_ERRNO | ENOSYS);

    static const int absent[] = {SYS_io_uring_setup, SYS_clone3, SYS_keyctl, SYS_add_key,
                                 SYS_request_key};
    for (gsize i = 0; i < G_N_ELEMENTS(absent); i++)
        answer_if(filter, absent[i], SECCOMP_RET_ERRNO | ENOSYS);
    if (rules & NO_NEW_SESSION)
        answer_if(filter, SYS_setsid, SECCOMP_RET_ERRNO | EPERM);
    if (rules & NO_TRUNCATING_BY_NAME)
        answer_if(filter, SYS_truncate, SECCOMP_RET_ERRNO | EACCES);

    /* Firefox would make a user namespace, and then be unable to set it up. clone3() hides its
     * flags. */
    if (rules & NO_USER_NAMESPACES) {
        allow_only(filter, SYS_clone, 0, CLONE_NEWUSER, (const int[]){0}, 1);
        allow_only(filter, SYS_unshare, 0, CLONE_NEWUSER, (const int[]){0}, 1);
    }
    if (rules & NO_DRIVER_PORTS)
        allow_only_plain_connections(filter);

    static const int families[] = {AF_INET, AF_INET6, AF_NETLINK};
    /* One of a pair for datagrams could still send to any address. */
    static const int connected[] = {SOCK_STREAM, SOCK_SEQPACKET};
    if (rules & (NO_LOCAL_SOCKETS | NO_NETWORK)) {
        allow_only(filter, SYS_socket, 0, G_MAXUINT32, families,
                   rules & NO_NETWORK ? 0 : G_N_ELEMENTS(families));
        allow_only(filter, SYS_socketpair, 1, SOCKET_TYPE_BITS, connected, G_N_ELEMENTS(connected));
    }
    answer(filter, SECCOMP_RET_ALLOW);
    return filter;
}

gboolean syscall_filter_install(const GArray *filter)
{
    const struct sock_fprog program = {filter->len, (struct sock_filter *)filter->data};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}
