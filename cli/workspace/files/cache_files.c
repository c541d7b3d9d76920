#include "cli/workspace/files/cache_files.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "common/files.h"
#include "proto/limits.h"

#define FORMAT_VERSION 1

char *cache_files_key(const char *file, const char *test_key, const char *target)
{
    g_autofree char *both = g_strjoin("\n", test_key, target, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    g_autofree char *name = g_path_get_basename(file);
    name[strcspn(name, ".")] = '\0';
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    return g_strdup_printf("%.60s-%.16s", name, digest);
}

static char *path_of(const Workspace *workspace, const char *key)
{
    g_autofree char *folder = workspace_path_at(workspace, "services.cache.dir");
    return g_strconcat(folder, "/", key, ".json", NULL);
}

static PbCache *read_cache(const Workspace *workspace, const char *key, gboolean *damaged)
{
    g_autofree char *path = path_of(workspace, key), *text = NULL;
    GStatBuf status;
    gsize length = 0;
    gboolean readable = g_stat(path, &status) == 0 && status.st_size <= MAX_CACHE_BYTES &&
                        g_file_get_contents(path, &text, &length, NULL);
    gsize mark = readable && g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    g_autoptr(json_t) saved = readable ? json_parse(text + mark, length - mark, NULL) : NULL;
    *damaged = readable && json_number_at(saved, "version") != FORMAT_VERSION;
    PbCache *cache = message_from_json(
        &pb_cache__descriptor, json_number_at(saved, "version") == FORMAT_VERSION ? saved : NULL);
    set_text(&cache->key, key);
    cache->refresh = FALSE;
    return cache;
}

PbCache *cache_files_read(const Workspace *workspace, const char *key)
{
    gboolean damaged = FALSE;
    PbCache *cache = read_cache(workspace, key, &damaged);
    g_autofree char *path = damaged ? path_of(workspace, key) : NULL;
    if (damaged)
        g_printerr(
            "%s: this is not a cache file, so its steps need a model again. Restore it, or delete it.\n",
            path);
    return cache;
}

static json_t *file_content(const PbCache *cache)
{
    g_autoptr(json_t) whole = message_to_json(cache);
    json_drop_defaults(json_at(whole, "entries"));
    return json_pack("{si sO}", "version", FORMAT_VERSION, "entries", json_at(whole, "entries"));
}

gboolean cache_files_write(const Workspace *workspace, const char *key, const PbCache *cache,
                           GError **error)
{
    g_autofree char *path = path_of(workspace, key);
    if (cache->n_entries == 0)
        return g_remove(path) == 0 || errno == ENOENT || fail_with_errno(error, "remove", path);
    g_autoptr(PbCache) saved = read_cache(workspace, key, &(gboolean){FALSE});
    g_autoptr(json_t) before = file_content(saved), after = file_content(cache);
    if (json_equal(before, after))
        return TRUE;
    g_autofree char *json = json_dumps(after, JSON_INDENT(2));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return write_file(path, text, -1, error);
}
