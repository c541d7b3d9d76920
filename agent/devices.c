/* The part of agent.h that is about phones and tablets. */
#include "agent/agent.h"
#include "agent/device_names.h"
#include "agent/driver/appium/capabilities.h"
#include "agent/driver/appium/local/local.h"

static char *describe(const char *platform, const LocalDevice *local)
{
    g_autofree char *text = device_describe(platform, local->device);
    return g_strconcat(text, local->running ? "" : " (stopped)", NULL);
}

char *agent_find_device(const char *platform, const PbDevice *profile, GError **error)
{
    g_autoptr(LocalDevice) local = local_device_find(platform, profile, error);
    return local != NULL ? describe(platform, local) : NULL;
}

GStrv agent_list_devices(void)
{
    g_autoptr(GStrvBuilder) descriptions = g_strv_builder_new();
    for (const char *const *platform = device_platforms; *platform != NULL; platform++) {
        g_autoptr(GPtrArray) devices = inventory_list(*platform, NULL);
        for (guint i = 0; devices != NULL && i < devices->len; i++) {
            g_autofree char *text = describe(*platform, devices->pdata[i]);
            g_strv_builder_add(descriptions, text);
        }
    }
    return g_strv_builder_end(descriptions);
}

gboolean agent_check_device(const PbJob *job, GError **error)
{
    const char *platform = job->target->platform;
    gboolean is_local = *job->device->remote == '\0';
    g_autoptr(LocalDevice) local = is_local && local_server_probe(platform, error)
                                       ? local_device_find(platform, job->device, error)
                                       : NULL;
    g_autoptr(json_t) capabilities =
        is_local && local == NULL ? NULL : capabilities_for(job, local, error);
    return capabilities != NULL;
}
