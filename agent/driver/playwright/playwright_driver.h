/* Any engine behind a Playwright server, over that server's own protocol. */
#pragma once

#include "agent/driver/driver.h"

extern const DriverOps playwright_driver_ops;
