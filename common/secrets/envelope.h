/* Bytes that anyone may seal, and only the holder of a key that was never stored can open. */
#pragma once

#include <glib.h>

#define ENVELOPE_KEY_SIZE 32

typedef struct {
    guint8 public_key[ENVELOPE_KEY_SIZE];
    guint8 private_key[ENVELOPE_KEY_SIZE];
} EnvelopeKeys;

void envelope_make_keys(EnvelopeKeys *keys);

/* Both return: (transfer full) */
GBytes *envelope_seal(GBytes *contents, const guint8 *public_key, gsize key_size, GError **error);
GBytes *envelope_open(GBytes *sealed, const EnvelopeKeys *keys, GError **error);
