/* The hooks, secrets and files that travel with a job. */
#include <sys/stat.h>

#include "agent/phrase_mentions.h"
#include "cli/plan/planner.h"
#include "cli/workspace/files/hook_packages.h"
#include "common/secrets/secret_digest.h"
#include "common/template.h"

#define MAX_BLOB_SIZE (G_GINT64_CONSTANT(2) << 30)

gboolean texts_contain(char *const *texts, gsize count, const char *text)
{
    while (count-- > 0)
        if (g_str_equal(texts[count], text))
            return TRUE;
    return FALSE;
}

void plan_need_file(Planner *planner, PlannedJob *planned, const char *name, const char *path,
                    Place place)
{
    const char *known = g_hash_table_lookup(planned->local_files, name);
    struct stat status;
    if (known != NULL && !g_str_equal(known, path))
        problems_add(planner->problems, place,
                     "\"%s\" means another file in an earlier test of this suite. "
                     "Write its path from the workspace root",
                     name);
    else if (stat(path, &status) == 0 && status.st_size > MAX_BLOB_SIZE)
        problems_add(planner->problems, place, "%s is larger than the limit of 2 GiB", name);
    if (known != NULL)
        return;
    PbFile *file = pb_file_new();
    set_text(&file->path, name);
    APPEND(planned->job, files, file);
    g_hash_table_insert(planned->local_files, g_strdup(file->path), g_strdup(path));
}

static gboolean carries(const PbJob *job, const char *name)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, name))
            return TRUE;
    return FALSE;
}

static void need_secret(Planner *planner, PlannedJob *planned, const char *name)
{
    const char *value = g_tree_lookup(planner->definitions->secrets, name);
    if (value == NULL || g_hash_table_contains(planner->definitions->connection_secrets, name) ||
        carries(planned->job, name))
        return;
    PbSecret *secret = pb_secret_new();
    set_text(&secret->name, name);
    set_text(&secret->value, value);
    APPEND(planned->job, secrets, secret);
}

void plan_need_every_secret(Planner *planner, PlannedJob *planned)
{
    for (GTreeNode *node = g_tree_node_first(planner->definitions->secrets); node != NULL;
         node = g_tree_node_next(node))
        need_secret(planner, planned, g_tree_node_key(node));
}

void plan_need_digests(const Planner *planner, PlannedJob *planned)
{
    for (GTreeNode *node = g_tree_node_first(planner->definitions->secrets); node != NULL;
         node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        if (g_hash_table_contains(planner->definitions->connection_secrets, name) ||
            carries(planned->job, name))
            continue;
        PbSecret *digest = plan_digest_of(name, g_tree_node_value(node));
        if (digest != NULL)
            APPEND(planned->job, secrets, digest);
    }
}

PbSecret *plan_digest_of(const char *name, const char *value)
{
    g_autofree char *written = secret_digest_write(value);
    if (written == NULL)
        return NULL;
    PbSecret *digest = pb_secret_new();
    set_textf(&digest->name, DIGEST_PREFIX "%s", name);
    set_text(&digest->value, written);
    digest->connection_only = TRUE;
    return digest;
}

void plan_need_secrets_of(Planner *planner, PlannedJob *planned, const char *text)
{
    for (g_auto(Template) template = {0}; template_next(&template, text);)
        if (template.kind == TEMPLATE_SECRET || template.kind == TEMPLATE_TOTP)
            need_secret(planner, planned, template.argument);
}

static void need_packages(Planner *planner, PlannedJob *planned, PbHook *hook,
                          const GPtrArray *files, Place place)
{
    g_autoptr(GError) error = NULL;
    if (!planner->options->validating && !g_hash_table_contains(planner->packages, hook->id))
        g_hash_table_insert(
            planner->packages, g_strdup(hook->id),
            hook_packages_pack(planner->workspace, hook->id, hook->runtime, files, &error));
    if (error != NULL)
        problems_add(planner->problems, place, "%s", error->message);
    const char *archive = g_hash_table_lookup(planner->packages, hook->id);
    if (archive == NULL)
        return;
    set_textf(&hook->packages, "packages:%s", hook->id);
    plan_need_file(planner, planned, hook->packages, archive, place);
}

void plan_need_hook(Planner *planner, PlannedJob *planned, const char *id, Place place)
{
    PbJob *job = planned->job;
    const Value *entry = value_find(planner->definitions->hooks, "id", id);
    if (planner->definitions->hooks_unreadable)
        return;
    if (entry == NULL) {
        g_autoptr(GPtrArray) ids = value_names(planner->definitions->hooks, "id");
        g_autofree char *advice = suggest_name(id, ids);
        problems_add(planner->problems, place, "unknown hook \"%s\": it is not in %s.%s", id,
                     value_text_at(planner->workspace->config, "workspace.hooksFile", ""), advice);
        return;
    }
    for (gsize i = 0; i < job->n_hooks; i++)
        if (g_str_equal(job->hooks[i]->id, id))
            return;

    PbHook *hook = pb_hook_new();
    set_text(&hook->id, id);
    set_text(&hook->name, value_text_at(entry, "name", id));
    set_text(&hook->runtime, value_text_at(entry, "runtime", ""));
    hook->timeout_ms = value_as_duration_ms(value_at(entry, "timeout"), 0);
    hook->offline = !value_as_bool(value_at(entry, "network"), TRUE);
    g_autoptr(GPtrArray) paths = definitions_hook_files(planner->workspace, entry);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_strconcat("hook:", id, strrchr(paths->pdata[i], '/'), NULL);
        plan_need_file(planner, planned, name, paths->pdata[i], entry->place);
        APPEND(hook, files, g_utf8_make_valid(name, -1));
    }
    need_packages(planner, planned, hook, paths, entry->place);
    APPEND(job, hooks, hook);
    g_autofree char *runtime = g_strconcat("runtime:", hook->runtime, NULL);
    APPEND_ONCE(job->placement, capabilities, runtime);
    plan_need_every_secret(planner, planned);
}

const char *plan_need_for_value(Planner *planner, PlannedJob *planned, const Value *value)
{
    if (value == NULL)
        return "";
    definitions_check_templates(planner->definitions, value->text, value->place, FALSE,
                                planner->problems);
    plan_need_secrets_of(planner, planned, value->text);
    return value->text;
}

static gboolean may_upload(const char *text)
{
    static const char *const words[] = {"upload", "attach", "choos", "chose",
                                        "select", "drop",   "pick"};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(lower, words[i]) != NULL)
            return TRUE;
    return FALSE;
}

char *plan_find_file(const Planner *planner, const char *name, Place place)
{
    g_autofree char *test_file = workspace_path(planner->workspace, place.file);
    g_autofree char *test_folder = g_path_get_dirname(test_file);
    const char *const folders[] = {test_folder, planner->workspace->root};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_canonicalize_filename(name, folders[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void need_if_file(Planner *planner, PlannedJob *planned, const char *token, Place place)
{
    g_autofree char *path = plan_find_file(planner, token, place);
    if (path != NULL)
        plan_need_file(planner, planned, token, path, place);
}

static void need_quoted_files(Planner *planner, PlannedJob *planned, const char *text, Place place)
{
    static const char *const quotes[][2] = {
        {"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}};
    for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++) {
        /* An apostrophe may come first, so any quote can be the opening one. */
        for (const char *at = text, *end;
             (at = strstr(at, quotes[i][0])) != NULL &&
             (end = strstr(at += strlen(quotes[i][0]), quotes[i][1])) != NULL;) {
            g_autofree char *token = g_strndup(at, end - at);
            need_if_file(planner, planned, token, place);
        }
    }
}

static void need_files_of(Planner *planner, PlannedJob *planned, const char *text, Place place)
{
    g_autofree char *filled = definitions_fill_variables(planner->definitions, text);
    need_quoted_files(planner, planned, filled, place);
    g_auto(GStrv) words = g_strsplit_set(filled, " \t\r\n,;", -1);
    for (char **word = words; *word != NULL; word++) {
        for (gsize end = strlen(*word); end > 0 && strchr(".:!?", (*word)[end - 1]) != NULL;)
            (*word)[--end] = '\0';
        need_if_file(planner, planned, *word, place);
    }
    /* A variable's value is one token, spaces and all. */
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        g_autofree char *whole = g_strndup(template.start, template.end - template.start);
        g_autofree char *value = definitions_fill_variables(planner->definitions, whole);
        need_if_file(planner, planned, value, place);
    }
}

char *plan_need_for_words(Planner *planner, PlannedJob *planned, const char *text, Place place)
{
    definitions_check_templates(planner->definitions, text, place, TRUE, planner->problems);
    if (strlen(text) > MAX_STEP_BYTES)
        return NULL;
    for (g_auto(Template) template = {0}; template_next(&template, text);)
        if (template.kind == TEMPLATE_HOOK)
            plan_need_hook(planner, planned, template.argument, place);
    if (planner->options->validating)
        return NULL;

    const PbJob *shared = planner->definitions->shared;
    g_autofree char *filled = definitions_fill_variables(planner->definitions, text);
    g_autoptr(GPtrArray) phrases = phrases_mentioned(filled, shared->phrases, shared->n_phrases);
    g_autoptr(GString) whole = g_string_new(text);
    phrases_append_steps(phrases, whole);
    plan_need_secrets_of(planner, planned, whole->str);
    if (may_upload(filled) || may_upload(whole->str))
        need_files_of(planner, planned, whole->str, place);
    return g_string_free(g_steal_pointer(&whole), FALSE);
}
