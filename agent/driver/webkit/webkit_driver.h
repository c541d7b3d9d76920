/* WebKitGTK, through its WebDriver server. */
#pragma once

#include "agent/driver/driver.h"

extern const DriverOps webkit_driver_ops;
