#include "common/secrets/secret_digest.h"

#include <string.h>

#define SHORTEST_DIGESTED 6

static guint8 sum_of(const char *text, gsize length)
{
    guint8 sum = 0;
    for (gsize i = 0; i < length; i++)
        sum += (guint8)text[i];
    return sum;
}

char *secret_digest_write(const char *value)
{
    gsize length = strlen(value);
    g_autofree char *sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, value, -1);
    return length >= SHORTEST_DIGESTED
               ? g_strdup_printf("%zu %u %s", length, sum_of(value, length), sha256)
               : NULL;
}

gboolean secret_digest_read(const char *text, SecretDigest *digest)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", 3);
    if (g_strv_length(parts) != 3)
        return FALSE;
    digest->length = g_ascii_strtoull(parts[0], NULL, 10);
    digest->sum = (guint8)g_ascii_strtoull(parts[1], NULL, 10);
    g_strlcpy(digest->sha256, parts[2], sizeof digest->sha256);
    return digest->length >= SHORTEST_DIGESTED;
}

const char *secret_digest_find(const SecretDigest *digest, const char *text)
{
    gsize length = digest->length;
    if (strnlen(text, length) < length)
        return NULL;
    for (guint8 sum = sum_of(text, length);; text++) {
        g_autofree char *sha256 =
            sum == digest->sum
                ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, (gssize)length)
                : NULL;
        if (g_strcmp0(sha256, digest->sha256) == 0)
            return text;
        if (text[length] == '\0')
            return NULL;
        sum += (guint8)text[length] - (guint8)*text;
    }
}
