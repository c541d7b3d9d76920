/* Chromium, over the Chrome DevTools Protocol. */
#pragma once

#include "agent/driver/driver.h"

extern const DriverOps cdp_driver_ops;
