/* skills and skills uninstall. A skill is a folder in cli/templates/skills. */
#include <glib/gstdio.h>

#include "cli/commands/results/results.h"
#include "cli/report/terminal.h"
#include "cli/workspace/workspace.h"
#include "common/asset.h"
#include "common/files.h"

/* Beside the skills: each file's SHA-256 as we wrote it, which tells our old text from an edit. */
#define RECORD_NAME ".agent-qa-skills.json"

extern const Asset skill_files[];

static const struct {
    const char *name, *folder;
} coding_agents[] = {
    {"claude-code", ".claude/skills"},
    {"codex", ".agents/skills"},
};

static char *chosen_agents;
static gboolean force, dry_run, as_json;

typedef struct {
    const char *folder; /* From the root. */
    char *path;
    json_t *record;
    json_t *results;
} Shelf;

static void report(const Shelf *shelf, const char *file, const char *state)
{
    json_array_append_new(shelf->results,
                          json_pack("{ss++ ss}", "file", shelf->folder, "/", file, "state", state));
}

/* Returns: (transfer full): NULL if it cannot be read. */
static char *hash_file(const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    /* Git may have checked it out with other line ends. */
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\r\n", "\n", 0);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain->str, -1);
}

static gboolean is_ours(const Shelf *shelf, const char *file, const char *hash)
{
    return g_strcmp0(json_string_value(json_object_get(shelf->record, file)), hash) == 0;
}

static gboolean install(Shelf *shelf, GError **error)
{
    for (const Asset *file = skill_files; file->path != NULL; file++) {
        g_autofree char *path = g_build_filename(shelf->path, file->path, NULL);
        g_autofree char *found = hash_file(path);
        g_autofree char *wanted = g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->start, -1);
        gboolean is_current = g_strcmp0(found, wanted) == 0;
        if (found != NULL && !is_current && !force && !is_ours(shelf, file->path, found)) {
            report(shelf, file->path, "kept");
            continue;
        }
        if (!is_current && !dry_run && !write_file(path, file->start, -1, error))
            return FALSE;
        json_object_set_new(shelf->record, file->path, json_string(wanted));
        report(shelf, file->path, is_current ? "current" : found ? "updated" : "installed");
    }
    return TRUE;
}

static gboolean uninstall(Shelf *shelf, GError **error)
{
    for (const Asset *file = skill_files; file->path != NULL; file++) {
        g_autofree char *path = g_build_filename(shelf->path, file->path, NULL);
        g_autofree char *folder = g_path_get_dirname(path), *found = hash_file(path);
        gboolean removable = force || is_ours(shelf, file->path, found);
        if (found != NULL)
            report(shelf, file->path, removable ? "removed" : "kept");
        if (found == NULL || !removable || dry_run)
            continue;
        if (g_unlink(path) != 0)
            return fail_with_errno(error, "remove", path);
        g_rmdir(folder);
    }
    json_object_clear(shelf->record);
    return TRUE;
}

typedef gboolean Change(Shelf *shelf, GError **error);

static gboolean change_shelf(Change *change, const char *root, const char *folder, json_t *results,
                             GError **error)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autofree char *record_path = g_build_filename(path, RECORD_NAME, NULL);
    g_autoptr(json_t) stored = json_load_file(record_path, 0, NULL);
    g_autoptr(json_t) record = json_is_object(stored) ? json_incref(stored) : json_object();
    if (!change(&(Shelf){folder, path, record, results}, error))
        return FALSE;
    if (dry_run)
        return TRUE;
    g_autofree char *text = json_dumps(record, JSON_INDENT(2) | JSON_SORT_KEYS);
    if (json_object_size(record) > 0)
        return write_file(record_path, text, -1, error);
    g_unlink(record_path);
    return TRUE;
}

static void print_results(json_t *results)
{
    gboolean any_kept = FALSE;
    for (gsize i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        gboolean kept = g_str_equal(json_text_at(result, "state"), "kept");
        say(kept ? STYLE_YELLOW : STYLE_GREEN, "%-10s", json_text_at(result, "state"));
        say(STYLE_PLAIN, "%s\n", json_text_at(result, "file"));
        any_kept |= kept;
    }
    if (json_array_size(results) == 0)
        say(STYLE_PLAIN, "No skill of ours is installed.\n");
    if (any_kept)
        say(STYLE_PLAIN, "Files that someone has edited were kept. --force includes them.\n");
    if (dry_run)
        say(STYLE_PLAIN, "Nothing was changed: this was a dry run.\n");
}

static int change_shelves(Change *change, char **arguments, GError **error)
{
    const char *list = chosen_agents != NULL ? chosen_agents : "all";
    if (!g_regex_match_simple("^(claude-code|codex|all)(,(?1))*$", list, 0, 0))
        fail(error, QA_ERROR_INVALID, "--agents takes claude-code, codex or all");
    if (*error != NULL || !takes_no_arguments(arguments, error))
        return EXIT_FAILED;
    /* The skills also help to start a project, so one is not needed. */
    g_autoptr(Workspace) workspace = workspace_open_leniently(global_options.config_path, NULL);
    g_autoptr(json_t) json = json_pack("{s[]}", "files");
    for (gsize i = 0; i < G_N_ELEMENTS(coding_agents); i++)
        if ((strstr(list, "all") != NULL || strstr(list, coding_agents[i].name) != NULL) &&
            !change_shelf(change, workspace != NULL ? workspace->root : ".",
                          coding_agents[i].folder, json_at(json, "files"), error))
            return EXIT_FAILED;
    if (as_json)
        print_json(json);
    else
        print_results(json_at(json, "files"));
    return EXIT_PASSED;
}

static int run_install(char **arguments, GError **error)
{
    return change_shelves(install, arguments, error);
}

static int run_uninstall(char **arguments, GError **error)
{
    return change_shelves(uninstall, arguments, error);
}

static const GOptionEntry entries[] = {
    {"agents", 0, 0, G_OPTION_ARG_STRING, &chosen_agents, "claude-code, codex or all (the default)",
     "A,B"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Include files that someone has edited"},
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Only say what would change"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"},
    {NULL},
};

const Command skills_command = {
    .name = "skills",
    .summary = "Install or update the skills that teach a coding agent this tool",
    .details = "They go in the project's .claude/skills and .agents/skills, to be committed.",
    .options = entries,
    .run = run_install,
};

const Command skills_uninstall_command = {
    .name = "skills uninstall",
    .summary = "Remove those skills",
    .options = entries,
    .run = run_uninstall,
};
