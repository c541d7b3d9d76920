/* jansson, made safe for what browsers send. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Lone surrogates and NULs become U+FFFD, and every number is a real.
 * Returns: (transfer full) */
json_t *json_parse(const char *text, gsize length, GError **error);

/* The same, but integers stay integers if they fit, for JSON that is passed on. */
json_t *json_parse_exactly(const char *text, gsize length, GError **error);

/* Returns: (transfer full): compact JSON. */
char *json_write(const json_t *value);

/* Members at a dotted path such as "frame.url". A missing one is NULL, "", 0 or FALSE. */
json_t *json_at(const json_t *object, const char *path);
const char *json_text_at(const json_t *object, const char *path);
double json_number_at(const json_t *object, const char *path);
gboolean json_flag_at(const json_t *object, const char *path);

/* Returns: (transfer full): the strings of the array at @path, which may be anything. */
GStrv json_texts_at(const json_t *object, const char *path);

/* Whether @array, which may be anything, has this string. */
gboolean json_lists(const json_t *array, const char *text);

/* Removes members that are false, 0 or empty, at any depth. */
void json_drop_defaults(json_t *value);

/* Takes @properties. Returns: (transfer full): the schema of an object with all of them and no
 * other, as models' strict modes want it. */
json_t *json_closed_object(json_t *properties);
