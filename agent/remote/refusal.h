/* Why a remote cannot serve a test. Passed like a GError. */
#pragma once

#include "agent/remotes.h"

typedef struct {
    PbRefusal kind; /* UNSPECIFIED when the job was cancelled. */
    char *reason;
    char *path; /* Of the option or setting to look at; may be NULL. */
    char *fix;  /* May be NULL. */
} Refusal;

/* Sets @refusal. Returns: FALSE. */
gboolean refuse(Refusal **refusal, PbRefusal kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean refuse_as_cancelled(Refusal **refusal);

Refusal *refusal_copy(const Refusal *refusal);
void refusal_free(Refusal *refusal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Refusal, refusal_free)

/* Returns: (transfer full) */
PbFailure *refusal_to_failure(const Refusal *refusal, const PbRemote *remote);
