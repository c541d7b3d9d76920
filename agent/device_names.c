#include "agent/device_names.h"

const char *const device_platforms[] = {"android", "ios", NULL};

char *device_tag(const char *platform, const PbDevice *device)
{
    const char *const parts[] = {device->model, device->os, device->id};
    GString *tag = g_string_new(DEVICE_TAG_PREFIX);
    g_string_append(tag, platform);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_utf8_strdown(parts[i], -1);
        g_string_append_printf(tag, "/%s", g_strdelimit(g_strstrip(part), " _/", '-'));
    }
    return g_string_free(tag, FALSE);
}

char *device_describe(const char *platform, const PbDevice *device)
{
    return g_strconcat(device->model, *device->model != '\0' ? ", " : "",
                       g_str_equal(platform, "ios") ? "iOS" : "Android",
                       *device->os != '\0' ? " " : "", device->os, *device->id != '\0' ? ", " : "",
                       device->id, NULL);
}

char *device_pairing(const PbJob *job)
{
    const char *name = job->device->name;
    return g_strconcat(job->target->name, " on ", *name != '\0' ? name : job->target->platform,
                       NULL);
}
