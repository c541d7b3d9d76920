/* The parts of a file in Office Open XML. */
#pragma once

#include "common/formats/xml.h"

/* Returns: (transfer full): NULL, with @error set only if the part is @needed or unreadable. */
xmlDoc *office_read_part(GBytes *file, const char *name, gboolean needed, GError **error);

/* Returns: (transfer full): the sheet or slide that @reference points to. */
xmlDoc *office_read_related(GBytes *file, const char *folder, const char *main_part,
                            const xmlNode *reference, GError **error);

/* @node may be NULL. Returns: (transfer full) */
char *office_text_of(const xmlNode *node);
