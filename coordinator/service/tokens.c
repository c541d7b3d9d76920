/* The Tokens service. */
#include "common/log.h"
#include "coordinator/service/handlers.h"

typedef struct {
    const char *scope;
    PbToken *token;
} Revocation;

static gboolean create(Coordinator *coordinator, gpointer token, GError **error)
{
    return tokens_add(coordinator->database, token, error);
}

gboolean serve_create_token(Visit *visit, gpointer request, GError **error)
{
    PbToken *token = request;
    /* Otherwise anyone who reached an open coordinator could keep a way in once it is secured. */
    if (visit->coordinator->options.fleet && visit->grant.unchecked)
        return fail(
            error, QA_ERROR_PRECONDITION,
            "make the first token on the coordinator's machine, with --data-dir or --store");
    if (*token->project == '\0')
        set_text(&token->project, visit->grant.project);
    if (grant_project(&visit->grant, token->project, error) == NULL ||
        !visit_commit(visit, create, token, error))
        return FALSE;
    log_info("Token created", "name", token->name, NULL);
    return visit_reply(visit, token, error);
}

gboolean serve_list_tokens(Visit *visit, G_GNUC_UNUSED gpointer request, GError **error)
{
    g_autoptr(PbTokenList) list = tokens_read(visit->database, visit->grant.project);
    return visit_reply(visit, list, error);
}

static gboolean revoke_token(Coordinator *coordinator, gpointer data, GError **error)
{
    const Revocation *revocation = data;
    return tokens_mark_revoked(coordinator->database, revocation->scope, revocation->token, error);
}

gboolean serve_revoke_token(Visit *visit, gpointer request, GError **error)
{
    PbToken *token = request;
    if (!visit_commit(visit, revoke_token, &(Revocation){visit->grant.project, token}, error))
        return FALSE;
    log_info("Token revoked", "name", token->name, NULL);
    return visit_reply(visit, token, error);
}
