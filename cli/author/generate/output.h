/* Generated files, which never take the place of what a person wrote. */
#pragma once

#include "cli/author/authoring.h"

typedef enum {
    FILE_TEST,    /* An edited one stops everything. */
    FILE_SUPPORT, /* An edited one is kept. */
    FILE_ONCE,    /* The user's from the start. */
} FileKind;

typedef struct Output Output;

Output *output_new(const Authoring *authoring);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* Takes @content. */
void output_add(Output *output, const char *path, char *content, FileKind kind);
/* Removes the files below @folder that were generated before, are unedited and are not added now.
 */
void output_own_folder(Output *output, const char *folder);

/* Writes all or, without @force, nothing. Prints each test file, and each support file it keeps. */
gboolean output_commit(Output *output, gboolean force, GError **error);

/* Changes a file in place. If it was as generated, it still counts as that. */
gboolean output_amend(const Authoring *authoring, const char *path, const char *content,
                      GError **error);
