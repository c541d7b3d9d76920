#include "agent/runner/errands/looks/difference.h"

#include <string.h>

/* In levels of one colour, of 255: what rounding gives, and what another way of smoothing does. */
#define NOISE 3
#define SMOOTHING 96

enum {
    SAME,
    DIFFERS,
    IGNORED
};

static gboolean is_inside(const Picture *picture, int x, int y)
{
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height;
}

/* Whether @colour could be a blend of what @picture has around that place. */
static gboolean is_blend(const guint8 *colour, const Picture *picture, int x, int y)
{
    for (int channel = 0; channel < 3; channel++) {
        int least = 255, most = 0;
        for (int i = 0; i < 9; i++) {
            if (!is_inside(picture, x + i % 3 - 1, y + i / 3 - 1))
                continue;
            int level = picture_at(picture, x + i % 3 - 1, y + i / 3 - 1)[channel];
            least = MIN(least, level);
            most = MAX(most, level);
        }
        /* Smoothing moves an edge's pixel only part of the way across it. */
        int moved = ABS(colour[channel] - picture_at(picture, x, y)[channel]);
        int slack = NOISE + (most - least) / 8;
        if (colour[channel] < least - slack || colour[channel] > most + slack ||
            moved > NOISE + (most - least) * SMOOTHING / 255)
            return FALSE;
    }
    return TRUE;
}

static gboolean differs(const Picture *before, const Picture *after, int x, int y)
{
    if (!is_inside(before, x, y) || !is_inside(after, x, y))
        return TRUE;
    const guint8 *was = picture_at(before, x, y), *is = picture_at(after, x, y);
    return memcmp(was, is, 3) != 0 && !(is_blend(is, before, x, y) && is_blend(was, after, x, y));
}

static void ignore(Difference *difference, Area area)
{
    area = area_intersect(area, (Area){0, 0, difference->width, difference->height});
    for (int y = area.y; y < area.y + area.height; y++)
        memset(difference->marks + (gsize)y * difference->width + area.x, IGNORED, area.width);
}

Difference difference_find(const Picture *before, const Picture *after)
{
    Difference difference = {before, after, MAX(before->width, after->width),
                             MAX(before->height, after->height)};
    difference.marks = g_malloc0_n(difference.width, difference.height);
    for (gsize i = 0; i < json_array_size(after->ignored); i++) {
        Area area = area_from_json(json_array_get(after->ignored, i));
        ignore(&difference, area);
        for (gsize j = 0; j < json_array_size(before->ignored); j++) {
            Area former = area_from_json(json_array_get(before->ignored, j));
            if (area_intersect(area, former).width > 0)
                ignore(&difference, former);
        }
    }
    guint8 *mark = difference.marks;
    for (int y = 0; y < difference.height; y++) {
        for (int x = 0; x < difference.width; x++, mark++) {
            if (*mark == IGNORED)
                continue;
            *mark = differs(before, after, x, y) ? DIFFERS : SAME;
            difference.count += *mark == DIFFERS;
            difference.compared++;
        }
    }
    return difference;
}

void difference_clear(Difference *difference)
{
    g_clear_pointer(&difference->marks, g_free);
}

Area difference_within(const Difference *difference, Area area)
{
    area = area_intersect(area, (Area){0, 0, difference->width, difference->height});
    int left = G_MAXINT, right = -1, top = -1, bottom = -1;
    for (int y = area.y; y < area.y + area.height; y++) {
        const guint8 *row = difference->marks + (gsize)y * difference->width;
        const guint8 *first = memchr(row + area.x, DIFFERS, area.width);
        if (first == NULL)
            continue;
        left = MIN(left, (int)(first - row));
        right = MAX(right, (int)((const guint8 *)memrchr(row + area.x, DIFFERS, area.width) - row));
        top = top < 0 ? y : top;
        bottom = y;
    }
    return top < 0 ? (Area){0} : (Area){left, top, right - left + 1, bottom - top + 1};
}

Picture *difference_draw(const Difference *difference)
{
    static const guint8 colours[][3] = {[DIFFERS] = {230, 0, 40}, [IGNORED] = {205, 220, 245}};
    Picture *drawn = picture_new(difference->width, difference->height);
    const guint8 *mark = difference->marks;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++, mark++) {
            if (*mark == SAME)
                memset(picture_at(drawn, x, y), 190 + picture_at(difference->after, x, y)[1] / 4,
                       3);
            else
                memcpy(picture_at(drawn, x, y), colours[*mark], 3);
        }
    }
    return drawn;
}
