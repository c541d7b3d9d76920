/* A thread that runs one job after another, keeping its browser warm between them. */
#pragma once

#include "agent/node/link.h"
#include "agent/remote/host.h"

/* The thread ends once the link has stopped. */
GThread *slot_start(Link *link, RemoteHost *remotes);
