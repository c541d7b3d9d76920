/* The gRPC server: which role may call which method. */
#pragma once

#include "coordinator/state.h"

typedef struct Service Service;

Service *service_start(Coordinator *coordinator, GError **error);
int service_port(const Service *service);
void service_stop(Service *service);
