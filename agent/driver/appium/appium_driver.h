/* Android and iOS, through the Appium server in Browser.endpoint, or else through one here.
 * In the job that it is given, App.file is a path on this machine. */
#pragma once

#include "agent/driver/driver.h"

extern const DriverOps appium_driver_ops;
