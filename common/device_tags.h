/* How a job asks for a device, and how a node offers one: "device:android/pixel-8/14/serial". */
#pragma once

#include <glib.h>

#define DEVICE_TAG_PREFIX "device:"

/* Whether both are tags that one device could answer to. An empty part fits any, and a version
 * fits those that refine it. */
gboolean device_tags_agree(const char *first, const char *second);
