#include "cli/workspace/files/auth_files.h"

#include "common/error.h"
#include "common/files.h"

/* A state travels inside its job, and one message holds at most 4 MiB. */
#define MAX_STATE_SIZE (3 << 20)

char *auth_files_path(const Workspace *workspace, const char *target, const char *name)
{
    g_autofree char *folder = workspace_path_at(workspace, "services.authState.dir");
    return g_strdup_printf("%s/%s/%s.json", folder, target, name);
}

static char *metadata_path(const Workspace *workspace, const char *target, const char *name)
{
    g_autofree char *stem = g_strconcat(name, ".meta", NULL);
    return auth_files_path(workspace, target, stem);
}

static const char *skip_bom(const char *text)
{
    return g_str_has_prefix(text, "\uFEFF") ? text + strlen("\uFEFF") : text;
}

static gboolean is_cookie_text(const json_t *value)
{
    return json_is_string(value) &&
           !g_regex_match_simple("[\\x00-\\x1f\\x7f;]|^ | $", json_string_value(value), 0, 0);
}

/* Returns: (nullable): a member for which a browser would refuse all the cookies, naming none. */
static const char *find_bad_member(const json_t *cookie)
{
    static const char *const flags[] = {"httpOnly", "secure"};
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        if (json_at(cookie, flags[i]) != NULL && !json_is_boolean(json_at(cookie, flags[i])))
            return flags[i];
    return !is_cookie_text(json_at(cookie, "name"))    ? "name"
           : !is_cookie_text(json_at(cookie, "value")) ? "value"
           : json_at(cookie, "expires") != NULL && !json_is_number(json_at(cookie, "expires"))
               ? "expires"
           : !is_cookie_text(json_at(cookie, json_at(cookie, "url") != NULL ? "url" : "domain"))
               ? "domain"
               : NULL;
}

static gboolean check_cookies(const json_t *cookies, const char *path, GError **error)
{
    for (gsize i = 0; i < json_array_size(cookies); i++) {
        const char *member = find_bad_member(json_array_get(cookies, i));
        if (member != NULL)
            return fail(
                error, QA_ERROR_INVALID,
                "in %s, cookie %zu has no valid \"%s\". Correct it, or capture the state again",
                path, i + 1, member);
    }
    return TRUE;
}

gboolean auth_files_read(const Workspace *workspace, const char *target, PbAuthState *state,
                         GError **error)
{
    g_autofree char *path = auth_files_path(workspace, target, state->name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, QA_ERROR_NOT_FOUND,
                    "the auth state \"%s\" has not been saved. Run the test that captures it, or "
                    "`agent-qa auth-state capture --target %s --name %s`",
                    state->name, target, state->name);
    g_autofree char *contents = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &contents, &length, error))
        return FALSE;
    if (length > MAX_STATE_SIZE)
        return fail(error, QA_ERROR_INVALID, "%s is larger than the limit of 3 MiB", path);
    const char *text = skip_bom(contents);
    g_autoptr(json_t) json = json_parse(text, strlen(text), NULL);
    if (!json_is_array(json_at(json, "cookies")) && !json_is_array(json_at(json, "origins")))
        return fail(error, QA_ERROR_INVALID,
                    "%s is not a storage state: UTF-8 JSON with \"cookies\" and \"origins\". "
                    "Capture it again",
                    path);
    if (!check_cookies(json_at(json, "cookies"), path, error))
        return FALSE;
    state->storage_state = (ProtobufCBinaryData){strlen(text), (guint8 *)g_strdup(text)};

    /* A file that Playwright saved has none. */
    g_autofree char *beside = metadata_path(workspace, target, state->name);
    g_autoptr(json_t) metadata = json_load_file(beside, 0, NULL);
    set_text(&state->captured_at, json_text_at(metadata, "capturedAt"));
    return TRUE;
}

static gboolean write_privately(const char *path, const char *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, 0700, error) &&
           g_file_set_contents_full(path, data, length, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

gboolean auth_files_write(const Workspace *workspace, const char *target, const PbAuthState *state,
                          GError **error)
{
    g_autofree char *path = auth_files_path(workspace, target, state->name);
    g_autofree char *beside = metadata_path(workspace, target, state->name);
    g_autoptr(json_t) metadata =
        json_pack("{si ss ss ss ss}", "version", 1, "kind", "web", "target", target, "name",
                  state->name, "capturedAt", state->captured_at);
    g_autofree char *text = json_write(metadata);
    return write_privately(path, (const char *)state->storage_state.data,
                           (gssize)state->storage_state.len, error) &&
           write_privately(beside, text, -1, error);
}
