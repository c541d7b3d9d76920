#include "cli/studio/secrets.h"

#include <gio/gio.h>

#include "cli/studio/paths.h"
#include "cli/workspace/definitions.h"
#include "common/error.h"
#include "common/files.h"
#include "common/formats/dotenv.h"

/* Returns: (transfer full): the name of a secret with @value, or else a free one like @wanted. */
static char *choose_name(const Definitions *definitions, const char *wanted, const char *value)
{
    for (GTreeNode *node = g_tree_node_first(definitions->secrets); node != NULL;
         node = g_tree_node_next(node))
        if (g_str_equal(g_tree_node_value(node), value) &&
            !g_hash_table_contains(definitions->connection_secrets, g_tree_node_key(node)))
            return g_strdup(g_tree_node_key(node));
    char *name = g_strdup(wanted);
    for (int number = 2; g_tree_lookup(definitions->secrets, name) != NULL ||
                         g_hash_table_contains(definitions->connection_secrets, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", wanted, number);
    }
    return name;
}

static void keep_last(G_GNUC_UNUSED const char *name, const char *value, gpointer last)
{
    g_string_assign(last, value);
}

static gboolean append_secret(const char *path, const char *name, const char *value, GError **error)
{
    g_autofree char *before = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &before, NULL, error))
        return FALSE;
    const char *quote = strchr(value, '\'') == NULL ? "'" : "\"";
    gboolean is_open = before != NULL && *before != '\0' && !g_str_has_suffix(before, "\n");
    g_autofree char *text = g_strconcat(before != NULL ? before : "", is_open ? "\n" : "", name,
                                        "=", quote, value, quote, "\n", NULL);
    g_autoptr(GString) read = g_string_new(NULL);
    if (!dotenv_read(text, strlen(text), DOTENV_BY_PERSON, keep_last, read, error))
        return FALSE;
    if (!g_str_equal(read->str, value))
        return fail(error, QA_ERROR_INVALID, "the secrets file cannot hold its quotes");
    return before != NULL ? rewrite_file(path, text, -1, error)
                          : g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                                     0600, error);
}

gboolean studio_keep_secret(const Workspace *workspace, PbProposal *step, GError **error)
{
    if (!g_regex_match_simple("^[A-Z][A-Z_]*$", step->secret_name, G_REGEX_DOLLAR_ENDONLY, 0))
        return fail(error, QA_ERROR_INVALID, "the agent gave it no proper name");
    g_autofree char *path = studio_path(
        workspace, value_text_at(workspace->config, "workspace.secretsFile", SECRETS_FILE), error);
    g_autofree char *ignore_file =
        path != NULL ? studio_path(workspace, ".gitignore", error) : NULL;
    g_auto(FolderLock) lock = ignore_file != NULL ? lock_folder(workspace->root, error) : -1;
    if (lock < 0)
        return FALSE;
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    g_autofree char *value =
                        g_strndup((const char *)step->secret_value.data, step->secret_value.len),
                    *name = choose_name(definitions, step->secret_name, value != NULL ? value : "");
    gboolean changed = FALSE;
    if (g_tree_lookup(definitions->secrets, name) == NULL &&
        (!workspace_ignore_private_files(workspace->root, &changed, error) ||
         !append_secret(path, name, value != NULL ? value : "", error)))
        return FALSE;
    g_autofree char *proposed = g_strconcat("{{secret:", step->secret_name, "}}", NULL),
                    *kept = g_strconcat("{{secret:", name, "}}", NULL);
    g_autoptr(GString) text = g_string_new(step->step);
    g_string_replace(text, proposed, kept, 1);
    set_text(&step->step, text->str);
    set_text(&step->secret_name, name);
    return TRUE;
}
