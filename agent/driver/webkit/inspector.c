/* WebKit's server drives the browser through an inspector, on a port of the server's choosing that
 * admits anyone. */
#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "agent/driver/webkit/browser.h"
#include "common/net/peer.h"

static gboolean is_listening(int fd)
{
    int listening = 0;
    getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listening, &(socklen_t){sizeof listening});
    return listening;
}

static guint16 port_of(int fd, gboolean far)
{
    g_autoptr(GSocketAddress) end = peer_address(fd, far);
    return G_IS_INET_SOCKET_ADDRESS(end)
               ? g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(end))
               : 0;
}

gboolean inspector_admit_no_others(void)
{
    const char *server = g_getenv("WEBKIT_INSPECTOR_SERVER");
    gint64 port = g_ascii_strtoll(strrchr(server, ':') + 1, NULL, 10);
    int clients = 0, silent = eventfd(0, EFD_CLOEXEC);
    g_autoptr(GDir) open = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; open != NULL && (name = g_dir_read_name(open)) != NULL;) {
        int fd = (int)g_ascii_strtoll(name, NULL, 10);
        /* The browser is a client of its own inspector. */
        clients -= port_of(fd, TRUE) == port;
        if (port_of(fd, FALSE) != port)
            continue;
        /* WebKit goes on waiting on that descriptor. */
        if (is_listening(fd))
            dup3(silent, fd, O_CLOEXEC);
        else
            clients++;
    }
    close(silent);
    return clients == 1;
}
