#include "agent/driver/pixels.h"

#define MAX_PIXELS (64 << 20)

guint8 *pixels_from_png(GBytes *png, png_image *image)
{
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(image, g_bytes_get_data(png, NULL),
                                          g_bytes_get_size(png)))
        return NULL;
    image->format = PNG_FORMAT_RGB;
    gsize count = (gsize)image->width * image->height;
    g_autofree guint8 *pixels = count <= MAX_PIXELS ? g_malloc0_n(count, 3) : NULL;
    if (pixels != NULL && png_image_finish_read(image, NULL, pixels, 0, NULL))
        return g_steal_pointer(&pixels);
    png_image_free(image);
    return NULL;
}
