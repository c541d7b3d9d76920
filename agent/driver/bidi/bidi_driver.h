/* A local Firefox, over WebDriver BiDi. */
#pragma once

#include "agent/driver/driver.h"

extern const DriverOps bidi_driver_ops;
