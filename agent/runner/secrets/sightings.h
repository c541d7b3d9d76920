/* Where a job's secrets are on the page: in the fields that they were typed into, however those
 * have changed them, and in whatever text the masker would not let through. */
#pragma once

#include "agent/runner/secrets/masker.h"

typedef struct Sightings Sightings;

/* Borrows both. @masker is taught what those fields hold. */
Sightings *sightings_new(const PbJob *job, Masker *masker);
void sightings_free(Sightings *sightings);

/* @action has the real values. */
void sightings_note_action(Sightings *sightings, const PbAction *action);
/* Call it before @screen is masked. It blanks values that are too short to mask. */
void sightings_note_look(Sightings *sightings, PbScreen *screen);
/* Whether there has been an action since the last look. */
gboolean sightings_are_stale(const Sightings *sightings);

/* Whether a secret, or part of one, was typed into the field with that Node.ref. */
gboolean sightings_include_field(const Sightings *sightings, guint64 ref);

/* Returns: (transfer container): what a screenshot must cover, ending with NULL. */
const char **sightings_list(const Sightings *sightings);
