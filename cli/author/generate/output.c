#include "cli/author/generate/output.h"

#include <glib/gstdio.h>

#include "cli/report/terminal.h"

/* Each file's SHA-256 as we wrote it. */
#define RECORD_FILE E2E_DIR "/.generated.json"

typedef struct {
    char *path, *content;
    FileKind kind;
} File;

struct Output {
    const Authoring *authoring;
    GArray *files;
    GPtrArray *folders;
};

static void file_clear(gpointer file)
{
    g_free(((File *)file)->path);
    g_free(((File *)file)->content);
}

Output *output_new(const Authoring *authoring)
{
    Output *output = g_new(Output, 1);
    *output = (Output){authoring, g_array_new(FALSE, FALSE, sizeof(File)),
                       g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(output->files, file_clear);
    return output;
}

void output_free(Output *output)
{
    g_array_unref(output->files);
    g_ptr_array_unref(output->folders);
    g_free(output);
}

void output_add(Output *output, const char *path, char *content, FileKind kind)
{
    g_array_append_vals(output->files, &(File){g_strdup(path), content, kind}, 1);
}

void output_own_folder(Output *output, const char *folder)
{
    g_ptr_array_add(output->folders, g_strconcat(folder, "/", NULL));
}

static json_t *read_record(const Authoring *authoring)
{
    g_autofree char *text = authoring_read(authoring, RECORD_FILE);
    g_autoptr(json_t) record = text != NULL ? json_parse(text, strlen(text), NULL) : NULL;
    return json_is_object(record) ? g_steal_pointer(&record) : json_object();
}

static gboolean write_record(const Authoring *authoring, const json_t *record, GError **error)
{
    g_autofree char *text = json_dumps(record, JSON_INDENT(2) | JSON_SORT_KEYS);
    return authoring_write(authoring, RECORD_FILE, text, error);
}

static gboolean is_as_recorded(const json_t *record, const char *path, const char *content)
{
    g_autofree char *hash =
        content ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, content, -1) : NULL;
    return hash != NULL && g_strcmp0(json_string_value(json_object_get(record, path)), hash) == 0;
}

static void note(json_t *record, const char *path, const char *content)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, content, -1);
    json_object_set_new(record, path, json_string(hash));
}

static gboolean is_edited(const Authoring *authoring, const json_t *record, const File *file)
{
    g_autofree char *found = authoring_read(authoring, file->path);
    return found != NULL && !g_str_equal(found, file->content) &&
           !is_as_recorded(record, file->path, found);
}

static gboolean commit_file(const Authoring *authoring, json_t *record, const File *file,
                            gboolean force, GError **error)
{
    if (file->kind == FILE_ONCE)
        return authoring_has(authoring, file->path) ||
               authoring_write(authoring, file->path, file->content, error);
    if (!force && is_edited(authoring, record, file)) {
        if (file->kind == FILE_TEST || !is_as_recorded(record, file->path, file->content))
            say(STYLE_YELLOW, "  kept   %s, which has your edits\n", file->path);
        return TRUE;
    }
    note(record, file->path, file->content);
    if (file->kind == FILE_TEST)
        say(STYLE_PLAIN, "  wrote  %s\n", file->path);
    return authoring_write(authoring, file->path, file->content, error);
}

static gboolean is_left_over(const Output *output, const char *path)
{
    gboolean owned = FALSE;
    for (guint i = 0; i < output->folders->len; i++)
        owned |= g_str_has_prefix(path, output->folders->pdata[i]) && strstr(path, "/../") == NULL;
    for (guint i = 0; i < output->files->len; i++)
        owned &= !g_str_equal(g_array_index(output->files, File, i).path, path);
    return owned;
}

static void remove_left_overs(const Output *output, json_t *record)
{
    for (void *at = json_object_iter(record), *next; at != NULL; at = next) {
        const char *path = json_object_iter_key(at);
        next = json_object_iter_next(record, at);
        g_autofree char *found =
            is_left_over(output, path) ? authoring_read(output->authoring, path) : NULL;
        g_autofree char *whole = g_canonicalize_filename(path, output->authoring->root);
        if (is_as_recorded(record, path, found) && g_unlink(whole) == 0) {
            say(STYLE_DIM, "  removed  %s\n", path);
            json_object_del(record, path);
        }
    }
}

gboolean output_commit(Output *output, gboolean force, GError **error)
{
    g_autoptr(json_t) record = read_record(output->authoring);
    g_autoptr(GString) edited = g_string_new(NULL);
    for (guint i = 0; i < output->files->len; i++) {
        const File *file = &g_array_index(output->files, File, i);
        if (file->kind == FILE_TEST && is_edited(output->authoring, record, file) &&
            !is_as_recorded(record, file->path, file->content))
            g_string_append_printf(edited, "\n  %s", file->path);
    }
    if (edited->len > 0 && !force)
        return fail(error, QA_ERROR_EXISTS,
                    "nothing was written, since these files have edits that would be lost. Move "
                    "them, or add --force:%s",
                    edited->str);
    for (guint i = 0; i < output->files->len; i++)
        if (!commit_file(output->authoring, record, &g_array_index(output->files, File, i), force,
                         error))
            return FALSE;
    remove_left_overs(output, record);
    return write_record(output->authoring, record, error);
}

gboolean output_amend(const Authoring *authoring, const char *path, const char *content,
                      GError **error)
{
    g_autoptr(json_t) record = read_record(authoring);
    g_autofree char *before = authoring_read(authoring, path);
    if (is_as_recorded(record, path, before))
        note(record, path, content);
    return authoring_write(authoring, path, content, error) &&
           write_record(authoring, record, error);
}
