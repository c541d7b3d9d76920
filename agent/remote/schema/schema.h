/* The JSON Schemas (2020-12) in which a plugin describes its options and settings.
 *
 * Two keywords are ours. A string under "credential": true must be exactly one {{secret:NAME}}.
 * A value under "machinePath": true names a file, so a fleet's agent takes none from a job. */
#pragma once

#include "proto/message.h"

#define MAX_SCHEMA_BYTES (256 << 10)
#define MAX_SCHEMA_DEPTH 64

/* Returns: (transfer full): a schema that the functions below can rely on. */
json_t *schema_parse(const char *text, gsize length, GError **error);

/* Adds to @problems a PbPair of a dotted path, which starts with @name, and what is wrong there.
 * No value is repeated, since it may be a credential. */
void schema_validate(const json_t *schema, const json_t *value, const char *name,
                     gboolean allow_machine_paths, GPtrArray *problems);

/* Returns: (transfer full): {path, type, required, default?, description?, credential} for each
 * property, nested ones included. */
json_t *schema_fields(const json_t *schema);

/* For the three files that implement this. */
/* Returns: (transfer none) (nullable): what a "$ref" within @root names. */
const json_t *schema_resolve(const json_t *root, const char *reference);
/* Returns: (transfer full) (nullable) */
GRegex *schema_pattern(const char *pattern);
