#include "common/device_tags.h"

#define VERSION_PART 2

gboolean device_tags_agree(const char *first, const char *second)
{
    if (!g_str_has_prefix(first, DEVICE_TAG_PREFIX))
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
