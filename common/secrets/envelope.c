#include "common/secrets/envelope.h"

#include <sodium.h>

#include "common/error.h"

G_STATIC_ASSERT(ENVELOPE_KEY_SIZE == crypto_box_PUBLICKEYBYTES);
G_STATIC_ASSERT(ENVELOPE_KEY_SIZE == crypto_box_SECRETKEYBYTES);

static void start_sodium(void)
{
    if (sodium_init() < 0)
        g_error("libsodium could not start");
}

void envelope_make_keys(EnvelopeKeys *keys)
{
    start_sodium();
    crypto_box_keypair(keys->public_key, keys->private_key);
}

GBytes *envelope_seal(GBytes *contents, const guint8 *public_key, gsize key_size, GError **error)
{
    start_sodium();
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(contents, &size);
    g_autofree guint8 *sealed = g_malloc(size + crypto_box_SEALBYTES);
    if (key_size == ENVELOPE_KEY_SIZE && crypto_box_seal(sealed, data, size, public_key) == 0)
        return g_bytes_new_take(g_steal_pointer(&sealed), size + crypto_box_SEALBYTES);
    fail(error, QA_ERROR_INVALID, "the submitter's public key is not an X25519 key");
    return NULL;
}

GBytes *envelope_open(GBytes *sealed, const EnvelopeKeys *keys, GError **error)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(sealed, &size);
    g_autofree guint8 *contents = g_malloc(size);
    if (size > crypto_box_SEALBYTES &&
        crypto_box_seal_open(contents, data, size, keys->public_key, keys->private_key) == 0)
        return g_bytes_new_take(g_steal_pointer(&contents), size - crypto_box_SEALBYTES);
    fail(error, QA_ERROR_INVALID, "it is damaged, or was sealed for someone else");
    return NULL;
}
