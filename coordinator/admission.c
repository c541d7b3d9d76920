#include "coordinator/admission.h"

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

gboolean admit_connection(const Coordinator *coordinator, GSocketAddress *peer, GSocketAddress *own,
                          GError **error)
{
    if (coordinator->options.admits_anyone)
        return TRUE;
    struct inet_diag_msg found = {0};
    int code = G_IS_INET_SOCKET_ADDRESS(peer) && G_IS_INET_SOCKET_ADDRESS(own)
                   ? find_socket(peer, own, &found)
                   : ENOTCONN;
    /* A closed socket reads as root's, and for one that has gone a listener may be found. */
    if (code == 0 && found.idiag_inode != 0 && found.idiag_state != TCP_LISTEN &&
        found.idiag_uid == geteuid())
        return TRUE;
    g_autofree char *reason =
        code != 0
            ? g_strdup_printf(", and cannot tell whose this connection is (%s)", g_strerror(code))
            : g_strdup("");
    return fail(error, QA_ERROR_DENIED,
                "with no tokens, agent-qa admits only the user who started it%s. That user can let "
                "others in with `agent-qa tokens create --data-dir DIR`",
                reason);
}

/* gRPC does not say which of our addresses was called. A name can only be localhost. */
static GSocketAddress *called_address(const char *listen, GSocketAddress *peer, guint16 port)
{
    g_autoptr(GSocketConnectable) place = g_network_address_parse(listen, 0, NULL);
    if (place == NULL || peer == NULL)
        return NULL;
    const char *host = g_network_address_get_hostname(G_NETWORK_ADDRESS(place));
    g_autoptr(GInetAddress) ip =
        g_hostname_is_ip_address(host)
            ? g_inet_address_new_from_string(host)
            : g_inet_address_new_loopback(g_socket_address_get_family(peer));
    return g_inet_socket_address_new(ip, port);
}

gboolean admit_call(const Coordinator *coordinator, Database *database, const RpcCall *call,
                    guint roles, Grant *grant, GError **error)
{
    return tokens_check(database, rpc_call_token(call), roles, grant, error) &&
           admit_granted(coordinator, call, grant, error);
}

gboolean admit_granted(const Coordinator *coordinator, const RpcCall *call, const Grant *grant,
                       GError **error)
{
    if (!grant->unchecked)
        return TRUE;
    g_autoptr(GSocketAddress) peer = rpc_call_peer(call);
    g_autoptr(GSocketAddress) own =
        called_address(coordinator->options.listen, peer, rpc_call_port(call));
    return admit_connection(coordinator, peer, own, error);
}
