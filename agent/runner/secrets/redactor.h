/* Takes out of a trace the job's secrets, and the credentials that the application itself hands
 * out: cookies, tokens, and whatever is named like one. */
#pragma once

#include "agent/runner/secrets/masker.h"

typedef struct Redactor Redactor;

/* Borrows @secrets and @target. It learns credentials from the headers of @requests. */
Redactor *redactor_new(const Masker *secrets, const PbTarget *target, json_t *requests);
void redactor_free(Redactor *redactor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Redactor, redactor_free)

/* Another credential, to be hidden wherever it occurs. Call it before the rest. */
void redactor_learn(Redactor *redactor, const char *value);

/* These change parts of a trace in place. */
void redact_request(Redactor *redactor, json_t *request);
void redact_snapshot(Redactor *redactor, json_t *snapshot);
/* Only the values that it knows, in every string of @value, at any depth. */
void redact_values(Redactor *redactor, json_t *value);

/* Returns: (transfer full): @resources with their URLs and text redacted. */
json_t *redact_resources(Redactor *redactor, json_t *resources);
