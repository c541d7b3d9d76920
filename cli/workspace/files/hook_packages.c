#include "cli/workspace/files/hook_packages.h"

#include <archive.h>
#include <archive_entry.h>
#include <glob.h>
#include <stdlib.h>

#include "common/error.h"
#include "common/files.h"
#include "common/names.h"

#define DEEPEST_FOLDER 40
#define MOST_PACKAGES 5000
#define SCRIPT_IMPORTS \
    "(?:\\bfrom|\\bimport|\\brequire)\\s*\\(?\\s*[\"']((?:@[\\w.-]+/)?\\w[\\w.-]*)[\"'/]"
#define PYTHON_IMPORTS "(?m)(?:^\\s*(?:from|import)\\s+|\\G(?<!^)[\\w. ]*,\\s*)(\\w+)"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_write_free)

/* Each path in the archive, in order, to the file or folder that goes there. */
typedef GTree Places;

static int compare_texts(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return strcmp(a, b);
}

static void add_imports(GPtrArray *names, const char *path, const char *pattern)
{
    g_autofree char *text = NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(names, g_match_info_fetch(match, 1));
}

/* As Node looks for it. Returns: (transfer full) (nullable) */
static char *find_package(const char *from, const char *name)
{
    g_autofree char *path = g_build_filename(from, "node_modules", name, NULL),
                    *above = g_path_get_dirname(from);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return realpath(path, NULL);
    return !g_str_equal(above, from) ? find_package(above, name) : NULL;
}

/* Returns: (nullable): the package that one at @place in the archive would find. */
static const char *visible_from(Places *places, const char *place, const char *name)
{
    g_autofree char *path = g_build_filename(place, "node_modules", name, NULL),
                    *above = g_path_get_dirname(place);
    const char *found = g_tree_lookup(places, path);
    return found != NULL || g_str_equal(place, ".") ? found : visible_from(places, above, name);
}

static void place_package(Places *places, GQueue *waiting, const char *place, const char *from,
                          const char *name)
{
    g_autofree char *found = strstr(name, "..") == NULL ? find_package(from, name) : NULL;
    const char *visible = visible_from(places, place, name);
    if (found == NULL || g_strcmp0(found, visible) == 0 || g_tree_nnodes(places) > MOST_PACKAGES)
        return;
    char *own = g_build_filename(visible == NULL ? "." : place, "node_modules", name, NULL);
    if (g_tree_lookup(places, own) != NULL) {
        g_free(own);
        return;
    }
    g_tree_insert(places, own, g_steal_pointer(&found));
    g_queue_push_tail(waiting, own);
}

static void place_node_packages(Places *places, const GPtrArray *files)
{
    static const char *const lists[] = {"dependencies", "optionalDependencies", "peerDependencies"};
    GQueue waiting = G_QUEUE_INIT;
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *folder = g_path_get_dirname(files->pdata[i]);
        add_imports(names, files->pdata[i], SCRIPT_IMPORTS);
        for (guint j = 0; j < names->len; j++)
            place_package(places, &waiting, ".", folder, names->pdata[j]);
    }
    for (const char *place; (place = g_queue_pop_head(&waiting)) != NULL;) {
        const char *folder = g_tree_lookup(places, place), *name = NULL;
        g_autofree char *path = g_build_filename(folder, "package.json", NULL);
        g_autoptr(json_t) manifest = json_load_file(path, 0, NULL);
        json_t *version = NULL;
        for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
            json_object_foreach (json_at(manifest, lists[i]), name, version)
                place_package(places, &waiting, place, folder, name);
    }
}

/* Returns: (transfer full) (nullable): the package or the file that `import @name` finds there. */
static char *find_module(const char *folder, const char *name, gboolean may_lack_init)
{
    g_autofree char *package = g_build_filename(folder, name, NULL),
                    *file = g_strconcat(package, ".py", NULL);
    g_autofree char *init = g_build_filename(package, may_lack_init ? "." : "__init__.py", NULL);
    return g_file_test(init, G_FILE_TEST_EXISTS)   ? g_steal_pointer(&package)
           : g_file_test(file, G_FILE_TEST_EXISTS) ? g_steal_pointer(&file)
                                                   : NULL;
}

static char *find_site_packages(const char *root)
{
    g_autoptr(GRegex) special = g_regex_new("[][*?{}\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *escaped = g_regex_replace(special, root, -1, 0, "\\\\\\0", 0, NULL);
    g_autofree char *pattern =
        g_strconcat(escaped, "/{.venv,venv}/lib/python*/site-packages", NULL);
    glob_t found = {0};
    char *path = glob(pattern, GLOB_BRACE, NULL, &found) == 0 ? g_strdup(found.gl_pathv[0]) : NULL;
    globfree(&found);
    return path;
}

/* What an installed package needs cannot be told from its files, so all of them go. */
static void place_python_packages(Places *places, const char *root, const GPtrArray *files)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *site = find_site_packages(root);
    for (guint i = 0; i < files->len; i++)
        add_imports(names, files->pdata[i], PYTHON_IMPORTS);
    for (guint i = 0; i < names->len; i++) {
        char *own = find_module(root, names->pdata[i], FALSE);
        g_autofree char *installed = site != NULL ? find_module(site, names->pdata[i], TRUE) : NULL;
        if (own != NULL)
            g_tree_insert(places, g_path_get_basename(own), own);
        if (site != NULL && (own != NULL || installed != NULL))
            g_tree_insert(places, g_strdup("."), g_strdup(site));
    }
}

static gboolean pack_file(Archive *archive, const char *place, const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL)
        return FALSE;
    la_ssize_t size = (la_ssize_t)g_mapped_file_get_length(file);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, place);
    archive_entry_set_mode(entry,
                           AE_IFREG | (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? 0755 : 0644));
    archive_entry_set_size(entry, size);
    gboolean written =
        archive_write_header(archive, entry) >= ARCHIVE_WARN &&
        (size == 0 || archive_write_data(archive, g_mapped_file_get_contents(file), size) == size);
    archive_entry_free(entry);
    return written || fail(error, QA_ERROR_UNAVAILABLE, "cannot pack %s: %s", path,
                           archive_error_string(archive));
}

static gboolean pack(Archive *archive, const char *place, const char *path, int depth,
                     GError **error)
{
    static const char *const left_out[] = {"node_modules", "__pycache__", ".git", "pip",
                                           SECRETS_FILE,   STATE_DIR,     NULL};
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return pack_file(archive, place, path, error);
    g_autoptr(GDir) entries = depth < DEEPEST_FOLDER ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *inner = g_build_filename(place, name, NULL),
                        *file = g_build_filename(path, name, NULL);
        /* A link to a folder may lead in a circle. */
        gboolean leads_away =
            g_file_test(file, G_FILE_TEST_IS_SYMLINK) && g_file_test(file, G_FILE_TEST_IS_DIR);
        if (!leads_away && !(depth == 0 && g_strv_contains(left_out, name)) &&
            !g_str_equal(name, "__pycache__") && !pack(archive, inner, file, depth + 1, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_archive(Places *places, const char *path, GError **error)
{
    g_autoptr(Archive) archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    if (archive_write_open_filename(archive, path) != ARCHIVE_OK)
        return fail_with_errno(error, "write", path);
    for (GTreeNode *node = g_tree_node_first(places); node != NULL; node = g_tree_node_next(node))
        if (!pack(archive, g_tree_node_key(node), g_tree_node_value(node), 0, error))
            return FALSE;
    return archive_write_close(archive) == ARCHIVE_OK || fail_with_errno(error, "write", path);
}

char *hook_packages_pack(const Workspace *workspace, const char *id, const char *runtime,
                         const GPtrArray *files, GError **error)
{
    g_autoptr(GTree) places = g_tree_new_full(compare_texts, NULL, g_free, g_free);
    if (g_str_equal(runtime, "python"))
        place_python_packages(places, workspace->root, files);
    else if (!g_str_equal(runtime, "bash"))
        place_node_packages(places, files);
    if (g_tree_nnodes(places) == 0)
        return NULL;
    g_autofree char *state = workspace_path(workspace, STATE_DIR),
                    *folder = g_build_filename(state, "packages", NULL);
    g_autofree char *path = g_strdup_printf("%s/%s.tar", folder, id), *draft = random_name(path);
    /* Another run may be uploading the last one. */
    if (make_private_folder(state, error) && make_folder(folder, 0700, error) &&
        write_archive(places, draft, error) &&
        (rename(draft, path) == 0 || fail_with_errno(error, "write", path)))
        return g_steal_pointer(&path);
    unlink(draft);
    return NULL;
}
