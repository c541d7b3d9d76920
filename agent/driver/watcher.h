/* Keeps a driver looking for messages while the slot's thread is busy with something else, such as
 * a hook or a model. */
#pragma once

#include "agent/driver/driver.h"

typedef struct Watcher Watcher;

/* Nothing else may use @driver until the watcher is stopped.
 * Returns: (transfer full) (nullable): NULL for a driver that hears of messages by itself. */
Watcher *watcher_start(Driver *driver);
void watcher_stop(Watcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watcher, watcher_stop)
