/* A written test is kept only once it has been seen to be able to fail. */
#pragma once

#include "cli/author/authoring.h"

/* Proves the tests that @module would give, and marks the cases of the others as unproved.
 * Returns: (transfer full): the proofs of those that stay. */
PbProof *proofs_sift(const Authoring *authoring, PbModule *module, const char *target,
                     GError **error);

/* Files @proof under the tests as they have been written since, for `score` and the dashboard. */
gboolean proofs_file(const Authoring *authoring, const PbModule *module, PbProof *proof,
                     GError **error);
