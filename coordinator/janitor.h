/* A thread that checkpoints the store, and removes old runs and the blobs that no run uses. It
 * spares unfinished runs. */
#pragma once

#include "coordinator/state.h"

typedef struct Janitor Janitor;

Janitor *janitor_start(Coordinator *coordinator, GError **error);
void janitor_stop(Janitor *janitor);
