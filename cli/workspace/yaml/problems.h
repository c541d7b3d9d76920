/* What is wrong with a workspace, gathered so that a user sees it all at once. */
#pragma once

#include <glib.h>

typedef struct {
    /* Interned or static: a path relative to the workspace root, or the flag or variable that
     * gave a value. */
    const char *file;
    guint line, column; /* 0 when the whole file is meant. */
} Place;

/* Returns: (transfer full): "file:line:column", or just the file. */
char *place_describe(Place place);

/* Each line starts with its place. */
typedef struct {
    GPtrArray *errors;
    GPtrArray *notices; /* These stop nothing. */
    GHashTable *noticed;
} Problems;

Problems *problems_new(void);
void problems_free(Problems *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, problems_free)

void problems_add(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same words are kept only for the first place. */
void problems_notice(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Returns: (transfer full): " Did you mean…" or the list of @names, to follow an unknown @name. */
char *suggest_name(const char *name, const GPtrArray *names);

/* Returns: TRUE if there are no errors; otherwise @error has each once, on a line of its own. */
gboolean problems_check(Problems *problems, GError **error);
