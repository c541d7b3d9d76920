/* Browsers and their drivers listen only on a band of ports, which is closed to hooks. So a hook
 * reaches the application on loopback, but no job's browser, even one that starts after it. */
#pragma once

#include <gio/gio.h>

/* Returns: (transfer full): a claim on @port, which is free on loopback. No other agent takes that
 * port until the claim is dropped. */
GSocket *driver_port_claim(guint16 *port, GError **error);

/* Makes ready for driver_ports_close(). It does nothing before Linux 6.7. */
void driver_ports_prepare(void);
/* For a child, between fork and exec. Abstract Unix sockets are closed too, from Linux 6.12. */
gboolean driver_ports_close(void);
