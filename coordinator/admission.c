#include "coordinator/admission.h"

#include "common/net/peer.h"

gboolean admit_connection(const Coordinator *coordinator, GSocketAddress *peer, GSocketAddress *own,
                          GError **error)
{
    int code = 0;
    if (coordinator->options.admits_anyone || peer_is_this_user(peer, own, &code))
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
