/* How a job asks for a device, and how a node offers one: "device:android/pixel-8/14/serial". */
#pragma once

#include "proto/message.h"

/* Ends with NULL. */
extern const char *const device_platforms[];

/* Returns: (transfer full) */
char *device_tag(const char *platform, const PbDevice *device);

/* Whether both are tags that one device could answer to. An empty part fits any, and a version
 * fits those that refine it. */
gboolean device_tags_agree(const char *first, const char *second);

/* Returns: (transfer full): such as `Pixel 8, Android 14, emulator-5554`. */
char *device_describe(const char *platform, const PbDevice *device);

/* Returns: (transfer full): the job's target and device, such as "shop on pixel". */
char *device_pairing(const PbJob *job);
