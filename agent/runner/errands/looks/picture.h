/* A picture of the page, with what it shows. As a PNG it carries that in a text chunk, so a
 * baseline is one file. */
#pragma once

#include "common/json.h"

typedef struct {
    int x, y, width, height;
} Area;

typedef struct {
    int width, height;
    guint8 *pixels; /* Red, green and blue, row by row. */
    /* Arrays that start with an Area's four numbers. A thing goes on with its role and its name. */
    json_t *things, *ignored;
} Picture;

/* Return: (transfer full) */
Picture *picture_new(int width, int height);
/* NULL if it is not a PNG. */
Picture *picture_from_png(GBytes *png);
GBytes *picture_to_png(const Picture *picture);

void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline guint8 *picture_at(const Picture *picture, int x, int y)
{
    return picture->pixels + ((gsize)y * picture->width + x) * 3;
}

Area picture_area(const Picture *picture);
Area area_from_json(const json_t *entry);
/* Returns: (transfer full) */
json_t *area_to_json(Area area);
/* Its width is 0 if they share nothing. */
Area area_intersect(Area a, Area b);
