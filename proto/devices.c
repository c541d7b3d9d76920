#include "proto/devices.h"

#define PREFIX "device:"
#define VERSION_PART 2

const char *const device_platforms[] = {"android", "ios", NULL};

char *device_tag(const char *platform, const PbDevice *device)
{
    const char *const parts[] = {device->model, device->os, device->id};
    GString *tag = g_string_new(PREFIX);
    g_string_append(tag, platform);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_utf8_strdown(parts[i], -1);
        g_string_append_printf(tag, "/%s", g_strdelimit(g_strstrip(part), " _/", '-'));
    }
    return g_string_free(tag, FALSE);
}

gboolean device_tags_agree(const char *first, const char *second)
{
    if (!g_str_has_prefix(first, PREFIX))
        return FALSE;
    for (int part = 0; *first != '\0' || *second != '\0'; part++) {
        gsize one = strcspn(first, "/"), other = strcspn(second, "/"), shared = MIN(one, other);
        const char *longer = one > other ? first : second;
        gboolean may_differ =
            (part > 0 && shared == 0) || (part == VERSION_PART && longer[shared] == '.');
        if (strncmp(first, second, shared) != 0 || (one != other && !may_differ))
            return FALSE;
        first += one + (first[one] == '/');
        second += other + (second[other] == '/');
    }
    return TRUE;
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
