/* What Studio adds to a project beside its tests: phrases, files to upload, and terms. */
#include "cli/studio/calls.h"
#include "cli/studio/paths.h"
#include "cli/workspace/definitions.h"
#include "cli/workspace/files/terms.h"
#include "cli/workspace/yaml/source.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/files.h"

static char *with_phrase(const char *before, const char *sentence, char *const *steps)
{
    const char *newline = strstr(before, "\r\n") != NULL ? "\r\n" : "\n";
    GString *text = g_string_new(before);
    if (text->len > 0 && !g_str_has_suffix(before, "\n"))
        g_string_append(text, newline);
    g_autofree char *key = yaml_spell(sentence, QUOTES_NONE);
    g_string_append_printf(text, "%s:%s", key, newline);
    for (; *steps != NULL; steps++) {
        g_autofree char *step = yaml_spell(*steps, QUOTES_NONE);
        g_string_append_printf(text, "  - %s%s", step, newline);
    }
    return g_string_free(text, FALSE);
}

static gboolean check_phrase(const Workspace *workspace, const char *sentence, char *const *steps,
                             GError **error)
{
    if (*sentence == '\0' || *steps == NULL)
        return fail(error, QA_ERROR_INVALID, "a phrase needs a sentence, and at least one step");
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    for (gsize i = 0; i < definitions->shared->n_phrases; i++)
        if (g_ascii_strcasecmp(definitions->shared->phrases[i]->sentence, sentence) == 0)
            return fail(error, QA_ERROR_EXISTS, "the project has that phrase. Choose other words");
    for (; *steps != NULL; steps++)
        definitions_check_templates(definitions, *steps, (Place){"a phrase"}, FALSE,
                                    workspace->problems);
    return problems_check(workspace->problems, error);
}

json_t *call_add_phrase(const Call *call, GError **error)
{
    const Workspace *workspace = call->workspace;
    const char *file = value_text_at(workspace->config, "workspace.phrasesFile", "");
    const char *sentence = json_text_at(call->body, "sentence");
    g_auto(GStrv) steps = json_texts_at(call->body, "steps");
    g_autofree char *path = studio_path(workspace, file, error), *before = NULL;
    g_auto(FolderLock) lock = path != NULL ? lock_folder(workspace->root, error) : -1;
    if (lock < 0 || !check_phrase(workspace, sentence, steps, error) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &before, NULL, error)))
        return NULL;
    g_autofree char *text = with_phrase(before != NULL ? before : "", sentence, steps);
    g_autoptr(Source) source = source_read(file, text, strlen(text), NULL);
    if (source == NULL || source->documents->len != 1 ||
        value_count(value_member(source->documents->pdata[0], sentence)) != g_strv_length(steps)) {
        fail(error, QA_ERROR_INVALID, "%s is not laid out so that a phrase can be added at its end",
             file);
        return NULL;
    }
    return rewrite_file(path, text, -1, error) ? json_pack("{ss}", "file", file) : NULL;
}

json_t *call_add_fixture(const Call *call, GError **error)
{
    g_autofree char *base = g_path_get_basename(json_text_at(call->body, "name")),
                    *file = g_build_filename("fixtures", base, NULL),
                    *path = studio_path(call->workspace, file, error), *held = NULL;
    gsize size = 0, held_size = 0;
    g_autofree guchar *content = g_base64_decode(json_text_at(call->body, "content"), &size);
    if (path == NULL)
        return NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        write_file(path, (const char *)content, (gssize)size, error);
    else if (g_file_get_contents(path, &held, &held_size, error) &&
             (held_size != size || memcmp(held, content, size) != 0))
        fail(error, QA_ERROR_EXISTS, "the project has a different %s. Rename one of them", file);
    return *error == NULL ? json_pack("{ss}", "file", file) : NULL;
}

typedef guint TermChange(const Workspace *workspace, const char *words, const char *target,
                         const char *page, GError **error);

static json_t *change_term(const Call *call, TermChange *change, GError **error)
{
    g_autofree char *file = terms_file(call->workspace),
                    *path = studio_path(call->workspace, file, error);
    const json_t *term = call->body;
    return path != NULL && change(call->workspace, json_text_at(term, "words"),
                                  json_text_at(term, "target"), json_text_at(term, "page"), error)
               ? json_object()
               : NULL;
}

json_t *call_accept_term(const Call *call, GError **error)
{
    return change_term(call, terms_accept, error);
}

json_t *call_forget_term(const Call *call, GError **error)
{
    return change_term(call, terms_forget, error);
}
