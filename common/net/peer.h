/* The kernel says whose socket is at the other end of a connection. */
#pragma once

#include <gio/gio.h>

/* Whether the TCP connection from @peer to @own, either of which may be NULL, was made on this
 * machine by the user that we run as. Sets @code to an errno if that cannot be told, else to 0. */
gboolean peer_is_this_user(GSocketAddress *peer, GSocketAddress *own, int *code);

/* Returns: (transfer full) (nullable): the @far or the near end of a connected @socket. */
GSocketAddress *peer_address(int socket, gboolean far);
