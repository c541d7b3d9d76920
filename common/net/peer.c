#include "common/net/peer.h"

#include <errno.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

static void describe_end(GSocketAddress *end, __be32 *address, __be16 *port)
{
    GInetAddress *ip = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(end));
    memcpy(address, g_inet_address_to_bytes(ip), g_inet_address_get_native_size(ip));
    *port = htons(g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(end)));
}

/* See sock_diag(7). Returns: 0, or an errno. */
static int find_socket(GSocketAddress *from, GSocketAddress *to, struct inet_diag_msg *found)
{
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } question = {
        {sizeof question, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST},
        {g_socket_address_get_family(from), IPPROTO_TCP, .idiag_states = ~0U,
         .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}},
    };
    describe_end(from, question.body.id.idiag_src, &question.body.id.idiag_sport);
    describe_end(to, question.body.id.idiag_dst, &question.body.id.idiag_dport);
    struct {
        struct nlmsghdr header;
        union {
            struct inet_diag_msg socket;
            struct nlmsgerr refusal;
        };
    } answer = {0};
    /* The kernel has answered by the time that send() returns. */
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return errno;
    int code = send(kernel, &question, sizeof question, 0) < 0 ||
                       recv(kernel, &answer, sizeof answer, 0) < 0
                   ? errno
               : answer.header.nlmsg_type == NLMSG_ERROR ? -answer.refusal.error
                                                         : 0;
    close(kernel);
    *found = answer.socket;
    return code;
}

gboolean peer_is_this_user(GSocketAddress *peer, GSocketAddress *own, int *code)
{
    struct inet_diag_msg found = {0};
    *code = G_IS_INET_SOCKET_ADDRESS(peer) && G_IS_INET_SOCKET_ADDRESS(own)
                ? find_socket(peer, own, &found)
                : ENOTCONN;
    /* A closed socket reads as root's, and for one that has gone a listener may be found. */
    return *code == 0 && found.idiag_inode != 0 && found.idiag_state != TCP_LISTEN &&
           found.idiag_uid == geteuid();
}

GSocketAddress *peer_address(int socket, gboolean far)
{
    struct sockaddr_storage end = {0};
    socklen_t size = sizeof end;
    if (far)
        getpeername(socket, (struct sockaddr *)&end, &size);
    else
        getsockname(socket, (struct sockaddr *)&end, &size);
    return g_socket_address_new_from_native(&end, sizeof end);
}
