/* Prometheus metrics. For the coordinator thread only. */
#pragma once

#include "coordinator/coordinator.h"

/* A Task that appends the exposition format to a GString. */
void metrics_write(Coordinator *coordinator, gpointer text);
