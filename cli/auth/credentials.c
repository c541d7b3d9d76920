#include "cli/auth/credentials.h"

#include <fcntl.h>
#include <sys/file.h>

#include "common/clock.h"
#include "common/error.h"
#include "common/files.h"

#define LOCK_TIMEOUT_MS 60000

static char *store_path(void)
{
    const char *data = g_getenv("XDG_DATA_HOME");
    return data != NULL && *data != '\0'
               ? g_build_filename(data, "agent-qa", "auth.json", NULL)
               : g_build_filename(g_get_home_dir(), ".agent-qa", "auth.json", NULL);
}

json_t *credentials_load(GError **error)
{
    g_autofree char *path = store_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return json_object();
    /* jansson's own message would quote the file, and so perhaps a key. */
    g_autoptr(json_t) credentials = json_load_file(path, 0, NULL);
    if (json_is_object(credentials))
        return g_steal_pointer(&credentials);
    fail(error, QA_ERROR_INVALID, "cannot read %s as a JSON object. Repair or remove it", path);
    return NULL;
}

gboolean credentials_save(const json_t *credentials, GError **error)
{
    g_autofree char *path = store_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = json_write(credentials);
    return make_folder(folder, 0700, error) &&
           g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

CredentialsLock credentials_lock(GError **error)
{
    g_autofree char *path = store_path();
    g_autofree char *folder = g_path_get_dirname(path);
    if (!make_folder(folder, 0700, error))
        return -1;
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    gint64 deadline = deadline_in_ms(LOCK_TIMEOUT_MS);
    while (lock >= 0 && !deadline_passed(deadline)) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0)
            return lock;
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    }
    fail_with_errno(error, "lock", folder);
    if (lock >= 0)
        close(lock);
    return -1;
}

const char *credentials_find(const json_t *credentials, const char *name, const char *provider,
                             gboolean *is_bearer)
{
    const json_t *entry = json_object_get(credentials, name);
    *is_bearer = FALSE;
    if (!g_str_equal(json_text_at(entry, "provider"), provider))
        return NULL;
    *is_bearer = g_str_equal(json_text_at(entry, "type"), "bearer");
    return json_string_value(json_object_get(entry, *is_bearer ? "token" : "key"));
}

const char *credentials_variable(const char *provider)
{
    return g_str_equal(provider, "gemini")           ? "GEMINI_API_KEY"
           : g_str_has_prefix(provider, "anthropic") ? "ANTHROPIC_API_KEY"
                                                     : "OPENAI_API_KEY";
}
