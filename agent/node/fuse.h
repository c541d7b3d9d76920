/* Stops a job that has a lock before the coordinator could give that lock to another. */
#pragma once

#include <gio/gio.h>

typedef struct Fuse Fuse;

/* For NodeMessage.sent_ms. It goes on while the machine sleeps, as the coordinator's does. */
gint64 fuse_clock_ms(void);

/* Unless renewed in time it cancels @work, and a little later @teardown. Borrows both. */
Fuse *fuse_light(gint64 heard_ms, GCancellable *work, GCancellable *teardown);
/* Does nothing once it has blown. */
void fuse_renew(Fuse *fuse, gint64 heard_ms);
/* Looks at the clock too, since a process that was frozen may wake any thread first. */
gboolean fuse_has_blown(Fuse *fuse);
void fuse_free(Fuse *fuse);
