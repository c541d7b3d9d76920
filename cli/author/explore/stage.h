/* One browser call: a fresh session, in which cases are performed and their deeds recorded. */
#pragma once

#include "cli/author/studio.h"
#include "cli/client/visit.h"

typedef struct {
    const Studio *studio;
    const PbModule *module;
    Visit *visit;
    GHashTable *data; /* What has been generated, by key. */
    gboolean moved;   /* It is no longer on the module's page as first loaded. */
    /* A sentence was reworded after part of it had run, so only a new session can try it. */
    gboolean wants_restart;
} Stage;

/* Opens @url. @cases, which may be NULL, are those that will be performed.
 * Returns: (transfer full) */
Stage *stage_open(const Studio *studio, Visitor *visitor, const PbModule *module, const char *url,
                  const GPtrArray *cases, GError **error);
/* The same, on the module's page, after signing in if it needs that. */
Stage *stage_enter(const Studio *studio, Visitor *visitor, PbModule *module, const GPtrArray *cases,
                   GError **error);
void stage_close(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_close)

/* Performs the case's sentences, from the one at @first, and sets its status. Deeds from an earlier
 * performance let it follow a renamed control, and stay where this one fails.
 * Returns: FALSE only if the browser could not be used. */
gboolean stage_perform(Stage *stage, PbCase *test, gsize first, GError **error);

/* Performs each case from the module's page. One that fails leaves the rest unexplored. */
gboolean stage_perform_chain(Stage *stage, const GPtrArray *cases, GError **error);

/* Returns: (transfer container): the cases that must run with @test, itself included, in order. */
GPtrArray *chain_of(const PbModule *module, PbCase *test);
