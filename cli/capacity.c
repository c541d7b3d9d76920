#include "cli/capacity.h"

#define CGROUPS "/sys/fs/cgroup"
#define BYTES_PER_SLOT (1024.0 * 1024 * 1024)

/* Returns: the file's word at @index, or 0 if that is missing, "max" or -1: all mean no limit. */
static double read_number(const char *folder, const char *name, guint index)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    return index < g_strv_length(words) ? MAX(g_ascii_strtod(words[index], NULL), 0) : 0;
}

static double capped(double slots, double allowed, double per_slot)
{
    return allowed > 0 && per_slot > 0 ? MIN(slots, allowed / per_slot) : slots;
}

/* A cgroup has the files of version 2 or of version 1. */
static double within_cgroup(double slots, const char *folder)
{
    slots = capped(slots, read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
    slots = capped(slots, read_number(folder, "memory.max", 0), BYTES_PER_SLOT);
    slots = capped(slots, read_number(folder, "cpu.cfs_quota_us", 0),
                   read_number(folder, "cpu.cfs_period_us", 0));
    return capped(slots, read_number(folder, "memory.limit_in_bytes", 0), BYTES_PER_SLOT);
}

guint default_slots(void)
{
    double slots = g_get_num_processors();
    g_autofree char *memberships = NULL;
    g_file_get_contents("/proc/self/cgroup", &memberships, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(memberships != NULL ? memberships : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        /* ID:CONTROLLERS:PATH. Every ancestor's limit binds too, and a container may see its own
         * cgroup mounted at the top, whatever the path says. */
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) != 3)
            continue;
        g_autofree char *folder = g_build_filename(CGROUPS, fields[1], fields[2], NULL);
        for (; g_str_has_prefix(folder, CGROUPS); *strrchr(folder, '/') = '\0')
            slots = within_cgroup(slots, folder);
    }
    return MAX((guint)slots, 1);
}
