#pragma once

#include <gio/gio.h>

/* Returns: (transfer full): a TCP socket that listens at the first address of @place. */
GSocket *listen_at(GSocketConnectable *place, GError **error);
