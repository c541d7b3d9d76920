#include "agent/driver/confine/driver_ports.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "agent/driver/confine/landlock.h"
#include "common/error.h"

/* Above those that Linux gives out by itself. */
#define FIRST_PORT 61100
#define PORT_COUNT 800

static int ruleset = -1;

static GSocket *bind_to(GSocketType type, guint16 port)
{
    g_autoptr(GSocket) socket = g_socket_new(G_SOCKET_FAMILY_IPV4, type, 0, NULL);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", port);
    return socket != NULL && g_socket_bind(socket, address, type == G_SOCKET_TYPE_STREAM, NULL)
               ? g_steal_pointer(&socket)
               : NULL;
}

/* The claim is the UDP port of the same number, which leaves the TCP one for the server. */
GSocket *driver_port_claim(guint16 *port, GError **error)
{
    for (int i = 0, start = g_random_int_range(0, PORT_COUNT); i < PORT_COUNT; i++) {
        *port = FIRST_PORT + (start + i) % PORT_COUNT;
        g_autoptr(GSocket) claim = bind_to(G_SOCKET_TYPE_DATAGRAM, *port);
        g_autoptr(GSocket) trial = claim != NULL ? bind_to(G_SOCKET_TYPE_STREAM, *port) : NULL;
        if (trial != NULL)
            return g_steal_pointer(&claim);
    }
    fail(error, QA_ERROR_EXHAUSTED, "no port of 127.0.0.1 from %d to %d is free for a driver",
         FIRST_PORT, FIRST_PORT + PORT_COUNT - 1);
    return NULL;
}

/* Landlock has only rules that allow, each for one port. */
static gpointer make_ruleset(G_GNUC_UNUSED gpointer data)
{
    long version = landlock_version();
    if (version < VERSION_WITH_PORTS)
        return NULL;
    ruleset = landlock_ruleset_new(0, ACCESS_BIND_TCP | ACCESS_CONNECT_TCP,
                                   version >= VERSION_WITH_SCOPES ? SCOPE_ABSTRACT_SOCKET : 0);
    for (guint64 port = 0; ruleset >= 0 && port <= G_MAXUINT16; port++)
        if (port < FIRST_PORT || port >= FIRST_PORT + PORT_COUNT)
            syscall(SYS_landlock_add_rule, ruleset, RULE_FOR_PORT,
                    (const guint64[]){ACCESS_BIND_TCP | ACCESS_CONNECT_TCP, port}, 0);
    return NULL;
}

void driver_ports_prepare(void)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, make_ruleset, NULL);
}

gboolean driver_ports_close(void)
{
    return ruleset < 0 || syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
