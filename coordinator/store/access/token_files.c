#include "coordinator/store/access/token_files.h"

#include "common/clock.h"
#include "common/error.h"
#include "coordinator/store/access/tokens.h"
#include "coordinator/store/blobs/blobs.h"

#define SUFFIX ".token"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean read_name(const char *file, PbToken *token, GError **error)
{
    g_autofree char *stem = g_strndup(file, strlen(file) - strlen(SUFFIX));
    g_auto(GStrv) parts = g_strsplit(stem, ".", 2);
    g_autofree char *word = g_strndup(stem, strcspn(stem, "-."));
    for (PbTokenRole role = PB_TOKEN_ROLE_READ; role <= PB_TOKEN_ROLE_ADMIN; role++)
        if (g_str_equal(word, enum_word(&pb_token_role__descriptor, role)))
            token->role = role;
    if (token->role == PB_TOKEN_ROLE_UNSPECIFIED || !g_str_is_ascii(stem))
        return fail(error, QA_ERROR_INVALID,
                    "name it ROLE[-LABEL][.PROJECT]" SUFFIX
                    ", where ROLE is read, submit, agent or admin");
    set_textf(&token->name, "file:%s", stem);
    set_text(&token->project, parts[1]);
    return parts[1] == NULL || project_name_check(parts[1], error);
}

static gboolean read_value(const char *path, PbToken *token, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return FALSE;
    const char *value =
        g_strstrip(text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    if (!g_regex_match_simple("^[!-~]{32,1024}\\z", value, G_REGEX_RAW, 0))
        return fail(error, QA_ERROR_INVALID,
                    "a token is one word of 32 to 1024 random characters. Write one with "
                    "`openssl rand -hex 32`");
    set_text(&token->value, value);
    return TRUE;
}

/* Adds the file's PbToken to @tokens, by its hash. */
static gboolean read_token(const char *folder, const char *file, GHashTable *tokens, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(PbToken) token = pb_token_new();
    if (read_name(file, token, error) && read_value(path, token, error)) {
        char *hash = token_hash(token->value);
        if (g_hash_table_insert(tokens, hash, g_steal_pointer(&token)))
            return TRUE;
        fail(error, QA_ERROR_INVALID, "another file holds the same token. Give each its own");
    }
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

static gboolean read_folder(const char *folder, GHashTable *tokens, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (listing == NULL)
        return FALSE;
    for (const char *file; (file = g_dir_read_name(listing)) != NULL;)
        if (*file != '.' && g_str_has_suffix(file, SUFFIX) &&
            !read_token(folder, file, tokens, error))
            return FALSE;
    /* Else the last token could be removed, which would turn all checking off. */
    return g_hash_table_size(tokens) > 0 ||
           fail(error, QA_ERROR_INVALID, "%s has no file such as agent" SUFFIX, folder);
}

static void forget_others(Database *database, GHashTable *tokens)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT hash FROM tokens WHERE substr(name, 1, 5) = 'file:'", "");
    while (database_next_row(database, rows))
        if (!g_hash_table_contains(tokens, database_column_text(rows, 0)))
            database_execute(database, "DELETE FROM tokens WHERE hash = ?", "s",
                             database_column_text(rows, 0));
}

gboolean token_files_adopt(Database *database, const char *folder, GError **error)
{
    g_autoptr(GHashTable) tokens =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, message_free);
    if (!read_folder(folder, tokens, error)) {
        g_prefix_error(error, "--tokens-dir: ");
        return FALSE;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, tokens);
    database_begin(database);
    for (gpointer hash, value; g_hash_table_iter_next(&each, &hash, &value);) {
        const PbToken *token = value;
        database_execute(
            database,
            "INSERT INTO tokens (hash, name, role, project, created_ms) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (hash) DO UPDATE SET (name, role, project) = (?2, ?3, ?4)",
            "ssisl", hash, token->name, token->role, token->project, wall_clock_ms());
    }
    forget_others(database, tokens);
    return database_commit(database, error);
}
