/* What is under the cursor, and where it is defined. */
#include "agent/agent.h"
#include "agent/phrase_mentions.h"
#include "cli/lsp/answers.h"
#include "cli/lsp/context.h"
#include "cli/workspace/files/terms.h"
#include "cli/workspace/yaml/reader.h"

static char *read_aloud(const Document *document, const WrittenStep *step)
{
    const PbJob *shared = document->definitions->shared;
    g_autoptr(PbStepResult) reading =
        agent_read_step(step->text, shared->phrases, shared->n_phrases);
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < reading->n_clauses; i++)
        if (*reading->clauses[i]->reading != '\0')
            g_string_append_printf(text, "%zu. %s\n", i + 1, reading->clauses[i]->reading);
    g_string_append(text, reading->failure != NULL ? reading->failure->message : "");
    return g_strchomp(g_string_free(text, FALSE));
}

/* As plain text, since a step's words are not Markdown. */
json_t *answer_hover(const Document *document, G_GNUC_UNUSED LastRuns *runs, const json_t *params)
{
    Cursor cursor = document_cursor(document, json_at(params, "position"));
    const WrittenStep *step = document_step_at(document, cursor);
    const Key *key = context_at(document, cursor.line).value;
    g_autofree char *text = step != NULL && strlen(step->text) <= MAX_STEP_BYTES
                                ? read_aloud(document, step)
                                : g_strdup(key != NULL ? key->about : NULL);
    return text != NULL && *text != '\0'
               ? json_pack("{s{ss ss}}", "contents", "kind", "plaintext", "value", text)
               : json_null();
}

static json_t *locate(const Workspace *workspace, const char *file, guint line)
{
    g_autofree char *path = workspace_path(workspace, file);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    json_t *start = json_pack("{si si}", "line", MAX(line, 1) - 1, "character", 0);
    return json_pack("{ss s{sO so}}", "uri", uri, "range", "start", start, "end", start);
}

/* Returns: (transfer full) (nullable) */
static Value *read_file(const Workspace *workspace, const char *file)
{
    g_autoptr(GBytes) text = workspace_read(workspace, file);
    g_autoptr(GPtrArray) documents =
        text != NULL ? yaml_read(file, text, workspace->problems) : NULL;
    return documents != NULL && documents->len > 0 ? value_ref(documents->pdata[0]) : NULL;
}

static void find_hooks(const Document *document, const char *line, json_t *found)
{
    const Value *hooks = document->definitions->hooks;
    g_auto(GStrv) words = g_regex_split_simple("[^\\w-]+", line, 0, 0);
    for (guint i = 0; i < value_count(hooks); i++) {
        const Value *id = value_at(value_item(hooks, i), "id");
        if (id != NULL && g_strv_contains((const char *const *)words, id->text))
            json_array_append_new(found,
                                  locate(document->workspace, id->place.file, id->place.line));
    }
}

static void find_phrases(const Document *document, const char *step, json_t *found)
{
    const PbJob *shared = document->definitions->shared;
    const char *file = value_text_at(document->workspace->config, "workspace.phrasesFile", "");
    g_autoptr(Value) written = shared->n_phrases > 0 ? read_file(document->workspace, file) : NULL;
    for (gsize i = 0; written != NULL && written->kind == VALUE_MAP && i < shared->n_phrases; i++) {
        g_autoptr(GPtrArray) mentioned = phrases_mentioned(step, &shared->phrases[i], 1);
        for (guint j = 0; mentioned->len > 0 && j < value_count(written); j++)
            if (g_str_equal(value_key(written, j), shared->phrases[i]->sentence))
                json_array_append_new(found,
                                      locate(document->workspace, file,
                                             ((Value *)written->keys->pdata[j])->place.line));
    }
}

static void find_terms(const Document *document, const char *step, json_t *found)
{
    const GPtrArray *terms = document->definitions->terms;
    g_autofree char *file = terms_file(document->workspace), *folded = g_utf8_casefold(step, -1);
    g_autoptr(Value) written = terms->len > 0 ? read_file(document->workspace, file) : NULL;
    const Value *entries = value_at(written, "terms");
    for (guint i = 0; value_count(entries) == terms->len && i < terms->len; i++)
        if (strstr(folded, ((PbTerm *)terms->pdata[i])->words) != NULL)
            json_array_append_new(
                found, locate(document->workspace, file, value_item(entries, i)->place.line));
}

static void find_file(const Document *document, guint line, json_t *found)
{
    Context context = context_at(document, line);
    if (context.value == NULL ||
        !(g_str_equal(context.value->name, "test") || g_str_equal(context.value->name, "file")))
        return;
    const char *written = document_line(document, line) + context.start;
    g_autoptr(Source) source = source_read("", written, strlen(written), NULL);
    const Value *name =
        source != NULL && source->documents->len > 0 ? source->documents->pdata[0] : NULL;
    g_autofree char *path =
        name != NULL && name->text != NULL ? workspace_path(document->workspace, name->text) : NULL;
    if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        json_array_append_new(found, locate(document->workspace, path, 1));
}

json_t *answer_definition(const Document *document, G_GNUC_UNUSED LastRuns *runs,
                          const json_t *params)
{
    json_t *found = json_array();
    Cursor cursor = document_cursor(document, json_at(params, "position"));
    const WrittenStep *step = document_step_at(document, cursor);
    if (document->definitions == NULL)
        return found;
    find_hooks(document, document_line(document, cursor.line), found);
    find_file(document, cursor.line, found);
    if (step != NULL) {
        find_phrases(document, step->text, found);
        find_terms(document, step->text, found);
    }
    return found;
}
