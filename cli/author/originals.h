/* What healing has changed, as it was before, so that it can be put back. */
#pragma once

#include "cli/author/authoring.h"

typedef struct Originals Originals;

/* Notes the recordings of the module called @name, or of all. Returns: (transfer full) */
Originals *originals_new(const Authoring *authoring, const char *name);
void originals_free(Originals *originals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Originals, originals_free)

/* As output_amend(). */
gboolean originals_amend(Originals *originals, const char *path, const char *content,
                         GError **error);

gboolean originals_restore_files(Originals *originals, GError **error);
gboolean originals_restore_recordings(const Originals *originals, GError **error);
