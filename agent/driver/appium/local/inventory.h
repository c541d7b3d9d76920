/* The phones, emulators and simulators of this machine. */
#pragma once

#include <gio/gio.h>

#include "common/error.h"
#include "proto/message.h"

typedef struct {
    PbDevice *device; /* Its name is set only for an Android virtual device. */
    gboolean running;
} LocalDevice;

void local_device_free(LocalDevice *local);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LocalDevice, local_device_free)

/* NOT_FOUND if the platform's tools are not installed.
 * Returns: (transfer full): of LocalDevice. */
GPtrArray *inventory_list(const char *platform, GError **error);

/* Returns: (transfer full) (nullable): the device that is connected with this serial number. */
LocalDevice *inventory_find_android(const char *serial);
