/* Lets a job recognise a secret that it is not given. The digest travels as a secret of its own,
 * and so is sealed and erased like one. */
#pragma once

#include <glib.h>

/* Before the secret's name. */
#define DIGEST_PREFIX "digest:"

typedef struct {
    gsize length;
    guint8 sum; /* Of the bytes, by which few places need to be hashed. */
    char sha256[65];
} SecretDigest;

/* Returns: (transfer full) (nullable): NULL for a value so short that it would be found anywhere,
 * or guessed at once. */
char *secret_digest_write(const char *value);
gboolean secret_digest_read(const char *text, SecretDigest *digest);

/* Returns: (nullable): where the secret first stands in @text. */
const char *secret_digest_find(const SecretDigest *digest, const char *text);
