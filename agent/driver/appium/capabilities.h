/* What a session asks of Appium. */
#pragma once

#include "agent/driver/appium/local/inventory.h"

/* Those that follow from the job, then a plugin's, then the config's. One that contradicts the
 * job is INVALID. @local is NULL on a remote. Returns: (transfer full) */
json_t *capabilities_for(const PbJob *job, const LocalDevice *local, GError **error);
