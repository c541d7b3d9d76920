/* Replaces private values, and the forms in which applications echo them. */
#pragma once

#include "common/secrets/secret_digest.h"
#include "proto/message.h"

#define MASKED_PART "[part of a secret]"

typedef struct Masker Masker;

typedef enum {
    /* Also under layers of percent-encoding and escapes, and when broken up by spaces. */
    MASK_ANYWHERE,
    /* Leaves a short value alone inside a word or a number, which would otherwise read as two. */
    MASK_FOR_READING,
} MaskMode;

Masker *masker_new(MaskMode mode);
void masker_free(Masker *masker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Masker, masker_free)

/* Only @value as it is written. */
void masker_add_exact(Masker *masker, const char *value, const char *placeholder);
/* Also percent-encoded, in base64, escaped for JSON or HTML, and (if long) in another case. */
void masker_add(Masker *masker, const char *value, const char *placeholder);

/* The value that has this digest, as it is written. */
void masker_add_digest(Masker *masker, const SecretDigest *digest, const char *placeholder);

/* Also any long part of @value, as MASKED_PART. For MASK_ANYWHERE. */
void masker_add_parts(Masker *masker, const char *value);
/* The parts added so far that @text holds are no secret. */
void masker_spare_parts(Masker *masker, const char *text);

/* Whether it would leave every text as it is. */
gboolean masker_is_empty(const Masker *masker);

/* Adds to @found, a set of owned strings, each piece of @text that would be masked. */
void masker_find(const Masker *masker, const char *text, GHashTable *found);

/* Placeholders already in @text stay whole. Returns: (transfer full) */
char *masker_apply(const Masker *masker, const char *text);

/* Masks the text of an owning message and of all in it, except our own IDs, digests and words. */
void masker_apply_to_message(const Masker *masker, gpointer message);
