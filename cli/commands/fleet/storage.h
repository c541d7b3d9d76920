/* The options that name a fleet's database and bucket. */
#pragma once

#include "coordinator/coordinator.h"

extern struct GivenStorage {
    char *store, *password_file, *s3_url, *s3_region;
} given_storage;

#define DEFAULT_REGION "us-east-1"

#define STORE_OPTIONS \
    {"store", \
     0, \
     0, \
     G_OPTION_ARG_STRING, \
     &given_storage.store, \
     "The PostgreSQL database that keeps the runs", \
     "URL"}, \
    { \
        "store-password-file", 0, 0, G_OPTION_ARG_FILENAME, &given_storage.password_file, \
            "Read its password here, not from PGPASSWORD", "PATH" \
    }

#define S3_OPTIONS \
    {"s3-url", \
     0, \
     0, \
     G_OPTION_ARG_STRING, \
     &given_storage.s3_url, \
     "Keep evidence in this bucket, using AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY", \
     "URL"}, \
    { \
        "s3-region", 0, 0, G_OPTION_ARG_STRING, &given_storage.s3_region, \
            "The bucket's region (default: " DEFAULT_REGION ")", "NAME" \
    }

gboolean storage_read_store(StoreOptions *store, GError **error);
gboolean storage_read_s3(S3Options *s3, GError **error);

const char *or_default(const char *value, const char *fallback);
/* @url may be NULL. */
gboolean check_url(const char *option, const char *url, GError **error);
