/* What to write tests for: the entries of instructions.js or instructions.yaml. */
#pragma once

#include "cli/author/authoring.h"

typedef struct {
    PbModule *module; /* With its names, address and instructions, and no cases. */
    GStrv files;
    char *ticket_url;      /* May be NULL. */
    const char *read_from; /* The instructions file; NULL for the command line. */
    gboolean shares_module;
    gboolean explore, run_explored, run_generated, auto_approve;
} Entry;

/* @fields are those of an entry in the file. @place starts an error. Returns: (transfer full) */
Entry *entry_new(const Authoring *authoring, const json_t *fields, const char *place,
                 GError **error);
void entry_free(gpointer data);
gboolean entry_has_source(const Entry *entry);

/* Returns: (transfer full): of Entry; empty if there is no such file. */
GPtrArray *entries_read(const Authoring *authoring, GError **error);

/* Returns: (transfer full): the module's name in lower case, for files and tags. */
char *module_slug(const PbModule *module);
/* Whether @name, with or without its "@" and in any case, is the module's. NULL fits all. */
gboolean module_is_called(const PbModule *module, const char *name);
/* A module that tests signing in must do that itself. */
gboolean module_starts_signed_out(const char *name);
