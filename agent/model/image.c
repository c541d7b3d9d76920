#include "agent/model/image.h"

#include "agent/driver/pixels.h"

#define CHANNELS 3
#define FEWEST_PIXELS 64
#define LARGEST_SIDE 16384

/* Each new pixel is the mean of those that it covers, which keeps small text legible. */
static guint8 *scale(const guint8 *pixels, const png_image *from, const png_image *to)
{
    guint8 *scaled = g_malloc_n((gsize)to->width * to->height, CHANNELS), *out = scaled;
    for (gsize y = 0; y < to->height; y++) {
        gsize top = y * from->height / to->height, bottom = (y + 1) * from->height / to->height;
        for (gsize x = 0; x < to->width; x++) {
            gsize left = x * from->width / to->width, right = (x + 1) * from->width / to->width;
            for (gsize channel = 0; channel < CHANNELS; channel++) {
                gsize sum = 0;
                for (gsize row = top; row < bottom; row++)
                    for (gsize column = left; column < right; column++)
                        sum += pixels[(row * from->width + column) * CHANNELS + channel];
                *out++ = sum / MAX((bottom - top) * (right - left), 1);
            }
        }
    }
    return scaled;
}

GBytes *image_shrink(GBytes *png, guint max_pixels, gsize max_bytes)
{
    png_image from;
    g_autofree guint8 *pixels = pixels_from_png(png, &from);
    guint longer = MAX(from.width, from.height);
    if (pixels == NULL || longer > LARGEST_SIDE)
        return NULL;
    for (guint side = MIN(longer, max_pixels); side >= FEWEST_PIXELS; side = side * 3 / 4) {
        png_image to = {.version = PNG_IMAGE_VERSION,
                        .width = MAX(from.width * side / longer, 1),
                        .height = MAX(from.height * side / longer, 1),
                        .format = PNG_FORMAT_RGB};
        g_autofree guint8 *scaled = scale(pixels, &from, &to);
        png_alloc_size_t size = MIN(max_bytes, PNG_IMAGE_PNG_SIZE_MAX(to));
        g_autofree guint8 *written = g_malloc(size);
        if (png_image_write_to_memory(&to, written, &size, FALSE, scaled, 0, NULL))
            return g_bytes_new(written, size);
    }
    return NULL;
}
