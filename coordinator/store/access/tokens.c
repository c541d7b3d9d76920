#include "coordinator/store/access/tokens.h"

#include <sodium.h>

#include "common/clock.h"
#include "common/error.h"
#include "coordinator/store/blobs/blobs.h"

#define TOKEN_RANDOM_BYTES 32

gboolean tokens_are_on(Database *database)
{
    return database_execute(database, "SELECT 1 FROM tokens LIMIT 1", "") != 0;
}

gint64 tokens_count_changes(Database *database)
{
    return database_execute(database, "SELECT count(*) + count(nullif(revoked_ms, 0)) FROM tokens",
                            "");
}

/* A value is 256 random bits, so a slow or salted hash would add nothing. */
char *token_hash(const char *value)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, value, -1);
}

static gboolean refuse_role(PbTokenRole held, guint roles, GError **error)
{
    int needed = g_bit_nth_lsf(roles, -1);
    return fail(error, QA_ERROR_DENIED, "the token has the %s role, and this needs the %s role",
                enum_word(&pb_token_role__descriptor, held),
                enum_word(&pb_token_role__descriptor, needed));
}

gboolean tokens_check(Database *database, const char *value, guint roles, Grant *grant,
                      GError **error)
{
    *grant = (Grant){.unchecked = !tokens_are_on(database)};
    if (!database_is_sound(database))
        return fail(error, QA_ERROR_UNAVAILABLE, "the coordinator cannot read its store");
    if (grant->unchecked)
        return TRUE;
    if (value == NULL)
        return fail(error, QA_ERROR_UNAUTHENTICATED,
                    "the coordinator needs a token. Set AGENT_QA_TOKEN to one made by "
                    "`agent-qa tokens create`");
    g_autofree char *hash = token_hash(value);
    g_autoptr(Rows) rows = database_query(
        database, "SELECT role, project FROM tokens WHERE hash = ? AND revoked_ms = 0", "s", hash);
    gboolean known = database_next_row(database, rows);
    /* An agent that is told that its token is bad does not come back. */
    if (!database_is_sound(database))
        return fail(error, QA_ERROR_UNAVAILABLE, "the coordinator cannot read its store");
    if (!known)
        return fail(error, QA_ERROR_UNAUTHENTICATED,
                    "the token is unknown to this coordinator, or has been revoked");
    grant->role = database_column_int(rows, 0);
    g_strlcpy(grant->project, database_column_text(rows, 1), sizeof grant->project);
    return (roles & (1U << grant->role)) != 0 || refuse_role(grant->role, roles, error);
}

static gboolean grant_covers(const Grant *grant, const char *project)
{
    return *grant->project == '\0' || g_str_equal(grant->project, project);
}

const char *grant_project(const Grant *grant, const char *named, GError **error)
{
    if (*named == '\0')
        return *grant->project != '\0' ? grant->project : DEFAULT_PROJECT;
    if (!project_name_check(named, error))
        return NULL;
    if (grant_covers(grant, named))
        return named;
    fail(error, QA_ERROR_DENIED, "the token is limited to the project %s", grant->project);
    return NULL;
}

gboolean tokens_add(Database *database, PbToken *token, GError **error)
{
    if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9._@-]{0,99}\\z", token->name, 0, 0))
        return fail(error, QA_ERROR_INVALID,
                    "a token's name is up to 100 letters, digits, \".\", \"_\", \"@\" and \"-\"");
    if (*enum_word(&pb_token_role__descriptor, token->role) == '\0')
        return fail(error, QA_ERROR_INVALID, "a token's role is read, submit, agent or admin");
    if (database_execute(database, "SELECT 1 FROM tokens WHERE name = ? AND revoked_ms = 0", "s",
                         token->name))
        return fail(error, QA_ERROR_EXISTS,
                    "there is a token named %s already. Revoke it, or choose another name",
                    token->name);

    unsigned char random[TOKEN_RANDOM_BYTES];
    char hex[2 * TOKEN_RANDOM_BYTES + 1];
    randombytes_buf(random, sizeof random);
    set_textf(&token->value, "aqa_%s", sodium_bin2hex(hex, sizeof hex, random, sizeof random));
    token->created_ms = wall_clock_ms();
    token->revoked_ms = 0;
    g_autofree char *hash = token_hash(token->value);
    database_execute(
        database,
        "INSERT INTO tokens (hash, name, role, project, created_ms) VALUES (?, ?, ?, ?, ?)",
        "ssisl", hash, token->name, token->role, token->project, token->created_ms);
    return TRUE;
}

static void read_token(Rows *rows, PbToken *token)
{
    set_text(&token->name, database_column_text(rows, 0));
    token->role = database_column_int(rows, 1);
    set_text(&token->project, database_column_text(rows, 2));
    token->created_ms = database_column_int64(rows, 3);
    token->revoked_ms = database_column_int64(rows, 4);
}

gboolean tokens_mark_revoked(Database *database, const char *scope, PbToken *token, GError **error)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "UPDATE tokens SET revoked_ms = ? WHERE name = ? AND revoked_ms = 0 AND ? IN ('', project) "
        "RETURNING name, role, project, created_ms, revoked_ms",
        "lss", wall_clock_ms(), token->name, scope);
    if (!database_next_row(database, rows))
        return fail(error, QA_ERROR_NOT_FOUND,
                    "no token in use has that name. `agent-qa tokens list` shows them");
    read_token(rows, token);
    return TRUE;
}

PbTokenList *tokens_read(Database *database, const char *scope)
{
    PbTokenList *list = pb_token_list_new();
    g_autoptr(Rows) rows = database_query(database,
                                          "SELECT name, role, project, created_ms, revoked_ms "
                                          "FROM tokens WHERE ? IN ('', project) "
                                          "ORDER BY created_ms, name",
                                          "s", scope);
    while (database_next_row(database, rows)) {
        APPEND(list, tokens, pb_token_new());
        read_token(rows, list->tokens[list->n_tokens - 1]);
    }
    return list;
}
