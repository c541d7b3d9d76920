/* Interactive jobs on pages that are no part of a test. Their store is a throwaway, so that the
 * project's history holds only its tests. */
#pragma once

#include "cli/client/connection.h"
#include "cli/workspace/workspace.h"

typedef struct Visitor Visitor;

/* Borrows @workspace, which may be NULL. Returns: (transfer full) */
Visitor *visitor_open(const Workspace *workspace, GError **error);
/* Borrows @workspace in place of the one before. */
void visitor_lend(Visitor *visitor, const Workspace *workspace);
/* Returns: (transfer none) */
Connection *visitor_connection(const Visitor *visitor);
void visitor_close(Visitor *visitor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Visitor, visitor_close)

typedef struct {
    const char *url;          /* With a target, it may be a path, or NULL for the target's own. */
    const char *const *steps; /* Their secrets and files travel with the job. May be NULL. */
    /* The workspace's target that the URL belongs to. Without one the URL may be anyone's, so no
     * headers, credentials or auth state go with it. */
    const char *target;
    gboolean with_model;
    GHashTable *secrets;    /* More of them, by name. May be NULL. */
    const char *auth_state; /* A saved sign-in, of the target or the only one. May be NULL. */
} VisitSpec;

typedef struct {
    Connection *connection;
    char *run_id;
    RpcCall *call; /* For interaction.h. */
} Visit;

/* Opens the URL in a fresh browser session. Returns: (transfer full) */
Visit *visit_begin(Visitor *visitor, const VisitSpec *spec, GError **error);
/* The same for a @job that is planned already, and whose files are uploaded. Takes @job. */
Visit *visit_begin_job(Visitor *visitor, PbJob *job, GError **error);
void visit_end(Visit *visit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Visit, visit_end)

/* Sets @reply (transfer full), unless it is NULL. Returns: (transfer full) */
PbScreen *visit_look(Visit *visit, PbSelector **selectors, gsize selector_count,
                     PbCommandReply **reply, GError **error);
