/* Objects in an S3 bucket. QA_ERROR_UNAVAILABLE means that trying again may work. */
#pragma once

#include <stdio.h>

#include "coordinator/coordinator.h"

/* Takes the next part of a blob. */
typedef gboolean (*BlobSink)(gpointer data, gconstpointer bytes, gsize size, GError **error);

/* @digest is the SHA-256 of the @size bytes in @file, which the store verifies. */
gboolean s3_put(const S3Options *s3, const char *key, FILE *file, gint64 size, const char *digest,
                GError **error);
gboolean s3_get(const S3Options *s3, const char *key, BlobSink sink, gpointer data, GError **error);
gboolean s3_delete(const S3Options *s3, const char *key, GError **error);
