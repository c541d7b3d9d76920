/* The test IDs in the application's source, for when there is no page to look at. */
#pragma once

#include "cli/author/authoring.h"

/* Returns: (transfer full): each data-testid in the source and the hints, to the file it is in. */
GHashTable *source_ids_find(const Authoring *authoring);

/* Returns: (transfer none): the one ID that shares the most words with @words, at least half of
 * them; else NULL. */
const char *source_ids_match(GHashTable *ids, const char *words);

/* Gives the case's plainest sentences deeds, and sets its status. */
void source_ids_infer(GHashTable *ids, PbCase *test);
