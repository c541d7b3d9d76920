/* One browser call: a fresh session, in which cases are performed and their deeds recorded. */
#pragma once

#include "cli/author/authoring.h"
#include "cli/client/visit.h"

typedef struct {
    const Authoring *authoring;
    const PbModule *module;
    Visit *visit;
    GHashTable *data; /* What has been generated, by key. */
    gboolean moved;   /* It is no longer on the module's page as first loaded. */
    /* A sentence was reworded after part of it had run, so only a new session can try it. */
    gboolean wants_restart;
} CaseRecorder;

/* Opens @url. @cases, which may be NULL, are those that will be performed.
 * Returns: (transfer full) */
CaseRecorder *case_recorder_open(const Authoring *authoring, Visitor *visitor,
                                 const PbModule *module, const char *url, const GPtrArray *cases,
                                 GError **error);
/* The same, on the module's page, after signing in if it needs that. */
CaseRecorder *case_recorder_enter(const Authoring *authoring, Visitor *visitor, PbModule *module,
                                  const GPtrArray *cases, GError **error);
void case_recorder_close(CaseRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseRecorder, case_recorder_close)

/* Performs the case's sentences, from the one at @first, and sets its status. Deeds from an earlier
 * performance let it follow a renamed control, and stay where this one fails.
 * Returns: FALSE only if the browser could not be used. */
gboolean case_recorder_perform(CaseRecorder *recorder, PbCase *test, gsize first, GError **error);

/* Performs one more sentence of @test, and adds it if it passes.
 * Returns: (transfer full): why it did not, or NULL. */
char *case_recorder_extend(CaseRecorder *recorder, PbCase *test, const char *keyword,
                           const char *sentence, GError **error);

/* Runs the teardown of @test, whatever comes of it. */
void case_recorder_tidy(CaseRecorder *recorder, const PbCase *test, GError **error);

/* Performs each case from the module's page. One that fails leaves the rest unexplored. */
gboolean case_recorder_perform_chain(CaseRecorder *recorder, const GPtrArray *cases,
                                     GError **error);

/* Returns: (transfer container): the cases that must run with @test, itself included, in order. */
GPtrArray *chain_of(const PbModule *module, PbCase *test);
