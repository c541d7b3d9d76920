#include "cli/author/originals.h"

#include "cli/author/generate/output.h"
#include "cli/author/memory.h"

struct Originals {
    const Authoring *authoring;
    GPtrArray *recordings;
    GHashTable *files;
};

Originals *originals_new(const Authoring *authoring, const char *name)
{
    Originals originals = {authoring, memory_recordings(authoring, name),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&originals, sizeof originals);
}

void originals_free(Originals *originals)
{
    g_ptr_array_unref(originals->recordings);
    g_hash_table_unref(originals->files);
    g_free(originals);
}

gboolean originals_amend(Originals *originals, const char *path, const char *content,
                         GError **error)
{
    if (!g_hash_table_contains(originals->files, path))
        g_hash_table_insert(originals->files, g_strdup(path),
                            authoring_read(originals->authoring, path));
    return output_amend(originals->authoring, path, content, error);
}

gboolean originals_restore_files(Originals *originals, GError **error)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, originals->files);
    for (gpointer path, content; g_hash_table_iter_next(&files, &path, &content);) {
        if (content != NULL && !output_amend(originals->authoring, path, content, error))
            return FALSE;
        g_hash_table_iter_remove(&files);
    }
    return TRUE;
}

gboolean originals_restore_recordings(const Originals *originals, GError **error)
{
    for (guint i = 0; i < originals->recordings->len; i++)
        if (!memory_record_module(originals->authoring, originals->recordings->pdata[i], error))
            return FALSE;
    return TRUE;
}
