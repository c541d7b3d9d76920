/* Where no token is asked for, the kernel says whose socket is at the other end. */
#pragma once

#include <gio/gio.h>

#include "coordinator/state.h"
#include "coordinator/store/access/tokens.h"

/* Whether the TCP connection from @peer to @own was made on this machine by the user that we run
 * as, or the coordinator admits anyone. Either may be NULL, which is refused. */
gboolean admit_connection(const Coordinator *coordinator, GSocketAddress *peer, GSocketAddress *own,
                          GError **error);

/* tokens_check() for a fleet's caller; or admit_connection() while there are no tokens. */
gboolean admit_call(const Coordinator *coordinator, Database *database, const RpcCall *call,
                    guint roles, Grant *grant, GError **error);
/* Its second half, for a token that is known to give @grant. */
gboolean admit_granted(const Coordinator *coordinator, const RpcCall *call, const Grant *grant,
                       GError **error);
