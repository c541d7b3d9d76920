#include "common/net/listen.h"

GSocket *listen_at(GSocketConnectable *place, GError **error)
{
    g_autoptr(GSocketAddressEnumerator) found = g_socket_connectable_enumerate(place);
    g_autoptr(GSocketAddress) address = g_socket_address_enumerator_next(found, NULL, error);
    if (address == NULL)
        return NULL;
    g_autoptr(GSocket) socket =
        g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM, 0, error);
    if (socket == NULL || !g_socket_bind(socket, address, TRUE, error) ||
        !g_socket_listen(socket, error))
        return NULL;
    return g_steal_pointer(&socket);
}
