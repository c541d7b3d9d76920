/* A job's secrets, as one step sees them.
 *
 * The resolver reads [secret:NAME] in the sentence and on the Screen, and the value is put back
 * only into an action of a step that named it. Two kinds of value are read as ordinary text: one
 * that the step's own words spell out, since test accounts have passwords like "password", and a
 * web address, which links are resolved against. What leaves the session is masked in any case. */
#pragma once

#include "agent/runner/secrets/masker.h"

/* Returns: (transfer none): the value, unless it is unset or only for connecting. */
const char *secrets_find(const PbJob *job, const char *name, GError **error);

/* Returns: (transfer full): [secret:NAME] */
char *secret_placeholder(const PbSecret *secret);

void secret_add_to_masker(const PbSecret *secret, Masker *masker);
/* Returns: (transfer full): a masker of every secret of @job. */
Masker *secrets_masker(const PbJob *job);

typedef struct StepSecrets StepSecrets;

/* @words are the step's, without its templates. Borrows @job. */
StepSecrets *step_secrets_new(const PbJob *job, const char *words);
void step_secrets_free(StepSecrets *secrets);

/* Returns: (transfer full): @value with placeholders for its secrets. With @allow, they now count
 * as named by the step. */
char *step_secrets_conceal(StepSecrets *secrets, const char *value, gboolean allow);

/* Returns: (transfer none): for what the resolver is shown. */
const Masker *step_secrets_masker(const StepSecrets *secrets);
/* Whether the step's own words hold a secret, so that it masks less than other steps do. */
gboolean step_secrets_any_spelled(const StepSecrets *secrets);

/* Returns: (transfer full): @text with the values of those secrets that the step spells out. */
char *step_secrets_restore_spelled(const StepSecrets *secrets, const char *text);

/* Puts the values into an owning @action. Fails if it holds a secret that was not named. */
gboolean step_secrets_reveal(const StepSecrets *secrets, PbAction *action, GError **error);
