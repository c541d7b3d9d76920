/* Who may do what. Only a token's SHA-256 is stored. */
#pragma once

#include "coordinator/store/database.h"

#define MAX_PROJECT_NAME 64

/* What a caller may do. */
typedef struct {
    gboolean unchecked;                 /* Tokens are off, so anything. */
    char project[MAX_PROJECT_NAME + 1]; /* Empty for every project. */
    PbTokenRole role;
} Grant;

/* Returns: (transfer full): what the store keeps of a token. */
char *token_hash(const char *value);

/* From the first token on, even if all are revoked. */
gboolean tokens_are_on(Database *database);
/* Returns: a number that changes whenever a token is made or revoked. */
gint64 tokens_count_changes(Database *database);

/* Whether @value, which may be NULL, has one of @roles: a union of ROLE() bits. */
gboolean tokens_check(Database *database, const char *value, guint roles, Grant *grant,
                      GError **error);
#define ROLE(name) (1U << PB_TOKEN_ROLE_##name)
#define SUBMITTERS (ROLE(SUBMIT) | ROLE(ADMIN))
#define READERS (ROLE(READ) | SUBMITTERS)

/* Returns: (transfer none): the project that the caller means by @named, or NULL if it is not
 * the caller's. */
const char *grant_project(const Grant *grant, const char *named, GError **error);

/* Both complete @token. @scope limits them to a project's tokens unless it is empty. */
gboolean tokens_add(Database *database, PbToken *token, GError **error);
gboolean tokens_mark_revoked(Database *database, const char *scope, PbToken *token, GError **error);
/* Returns: (transfer full) */
PbTokenList *tokens_read(Database *database, const char *scope);
