#include "agent/runner/errands/looks/picture.h"

#include <string.h>
#include <zlib.h>

#include "agent/driver/pixels.h"

#define SIGNATURE_BYTES 8
/* Its length, its type and its checksum. */
#define CHUNK_FRAME_BYTES 12
#define NOTES_HEAD "tEXtagent-qa"
#define FARTHEST 1000000

static Picture *picture_of(int width, int height, guint8 *pixels)
{
    return g_memdup2(&(Picture){width, height, pixels, json_array(), json_array()},
                     sizeof(Picture));
}

Picture *picture_new(int width, int height)
{
    return picture_of(width, height, g_malloc0_n((gsize)width * height, 3));
}

void picture_free(Picture *picture)
{
    g_free(picture->pixels);
    json_decref(picture->things);
    json_decref(picture->ignored);
    g_free(picture);
}

/* libpng's simple interface, which needs no setjmp(), passes text chunks over. */
static json_t *read_notes(GBytes *png)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(png, &size);
    for (gsize at = SIGNATURE_BYTES, length = 0; at + CHUNK_FRAME_BYTES <= size;
         at += length + CHUNK_FRAME_BYTES) {
        length = png_get_uint_32(data + at);
        if (length <= size - at - CHUNK_FRAME_BYTES && length + 4 > sizeof NOTES_HEAD &&
            memcmp(data + at + 4, NOTES_HEAD, sizeof NOTES_HEAD) == 0)
            return json_loadb((const char *)data + at + 4 + sizeof NOTES_HEAD,
                              length + 4 - sizeof NOTES_HEAD, 0, NULL);
    }
    return NULL;
}

Picture *picture_from_png(GBytes *png)
{
    png_image image;
    guint8 *pixels = g_bytes_get_size(png) > 0 ? pixels_from_png(png, &image) : NULL;
    if (pixels == NULL)
        return NULL;
    Picture *picture = picture_of((int)image.width, (int)image.height, pixels);
    g_autoptr(json_t) notes = read_notes(png);
    json_array_extend(picture->things, json_at(notes, "things"));
    json_array_extend(picture->ignored, json_at(notes, "ignored"));
    return picture;
}

static void append_number(GByteArray *bytes, guint32 number)
{
    guint32 big = GUINT32_TO_BE(number);
    g_byte_array_append(bytes, (const guint8 *)&big, sizeof big);
}

GBytes *picture_to_png(const Picture *picture)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree guint8 *plain = g_malloc(size);
    if (!png_image_write_to_memory(&image, plain, &size, 0, picture->pixels, 0, NULL))
        g_error("a picture could not be encoded: %s", image.message);
    g_autoptr(json_t) notes =
        json_pack("{sO sO}", "things", picture->things, "ignored", picture->ignored);
    g_autofree char *text = json_dumps(notes, JSON_COMPACT | JSON_ENSURE_ASCII);
    /* The last chunk is empty, and must stay last. */
    gsize end = size - CHUNK_FRAME_BYTES, length = sizeof NOTES_HEAD + strlen(text);
    GByteArray *png = g_byte_array_append(g_byte_array_new(), plain, end);
    append_number(png, length - 4);
    g_byte_array_append(png, (const guint8 *)NOTES_HEAD, sizeof NOTES_HEAD);
    g_byte_array_append(png, (const guint8 *)text, strlen(text));
    append_number(png, crc32(0, png->data + end + 4, length));
    return g_byte_array_free_to_bytes(g_byte_array_append(png, plain + end, CHUNK_FRAME_BYTES));
}

Area picture_area(const Picture *picture)
{
    return (Area){0, 0, picture->width, picture->height};
}

static int number_at(const json_t *entry, gsize index)
{
    return (int)CLAMP(json_integer_value(json_array_get(entry, index)), -FARTHEST, FARTHEST);
}

Area area_from_json(const json_t *entry)
{
    return (Area){number_at(entry, 0), number_at(entry, 1), number_at(entry, 2),
                  number_at(entry, 3)};
}

json_t *area_to_json(Area area)
{
    return json_pack("[iiii]", area.x, area.y, area.width, area.height);
}

Area area_intersect(Area a, Area b)
{
    Area both = {MAX(a.x, b.x), MAX(a.y, b.y)};
    both.width = MIN(a.x + a.width, b.x + b.width) - both.x;
    both.height = MIN(a.y + a.height, b.y + b.height) - both.y;
    return both.width > 0 && both.height > 0 ? both : (Area){0};
}
