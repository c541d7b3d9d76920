/* What a device is called, for the scheduler and for people. */
#pragma once

#include "common/device_tags.h"
#include "proto/message.h"

/* Ends with NULL. */
extern const char *const device_platforms[];

/* Returns: (transfer full) */
char *device_tag(const char *platform, const PbDevice *device);

/* Returns: (transfer full): such as `Pixel 8, Android 14, emulator-5554`. */
char *device_describe(const char *platform, const PbDevice *device);

/* Returns: (transfer full): the job's target and device, such as "shop on pixel". */
char *device_pairing(const PbJob *job);
