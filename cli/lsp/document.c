#include "cli/lsp/document.h"

#include "cli/command.h"
#include "cli/plan/plan.h"
#include "cli/workspace/files/terms.h"

static void written_step_clear(gpointer step)
{
    g_free(((WrittenStep *)step)->text);
}

Document *document_new(const char *uri)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    if (path == NULL)
        return NULL;
    Document *document = g_new0(Document, 1);
    document->uri = g_strdup(uri);
    document->path = g_canonicalize_filename(path, NULL);
    document->steps = g_array_new(FALSE, FALSE, sizeof(WrittenStep));
    g_array_set_clear_func(document->steps, written_step_clear);
    return document;
}

static void forget_study(Document *document)
{
    g_array_set_size(document->steps, 0);
    g_clear_pointer(&document->problems, problems_free);
    g_clear_pointer(&document->file, g_free);
    g_clear_pointer(&document->source, source_free);
    g_clear_pointer(&document->definitions, definitions_free);
    g_clear_pointer(&document->workspace, workspace_free);
    document->keys = NULL;
}

void document_free(gpointer data)
{
    Document *document = data;
    workspace_set_unsaved(document->path, NULL);
    forget_study(document);
    g_array_unref(document->steps);
    g_strfreev(document->lines);
    g_free(document->path);
    g_free(document->uri);
    g_free(document);
}

void document_set_text(Document *document, const char *text)
{
    g_strfreev(document->lines);
    document->lines = g_strsplit(text, "\n", -1);
    for (char **line = document->lines; *line != NULL; line++)
        (*line)[strcspn(*line, "\r")] = '\0';
    document->line_count = g_strv_length(document->lines);
    workspace_set_unsaved(document->path, text);
}

static char *find_config(const char *path)
{
    if (global_options.config_path != NULL)
        return g_canonicalize_filename(global_options.config_path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *config = g_build_filename(folder, CONFIG_NAME, NULL);
    return g_file_test(config, G_FILE_TEST_EXISTS) ? g_steal_pointer(&config)
           : !g_str_equal(folder, "/")             ? find_config(folder)
                                                   : NULL;
}

static gboolean is_at(const Document *document, const char *file)
{
    g_autofree char *path = workspace_path(document->workspace, file);
    return g_str_equal(path, document->path);
}

static const Key *kind_of(const Document *document, const char *text)
{
    const Workspace *workspace = document->workspace;
    g_autofree char *terms = terms_file(workspace);
    if (is_at(document, value_text_at(workspace->config, "workspace.hooksFile", "")))
        return &hooks_file_keys;
    if (is_at(document, value_text_at(workspace->config, "workspace.phrasesFile", "")))
        return &phrases_file_keys;
    if (is_at(document, terms))
        return &terms_file_keys;
    if (!selection_would_find(workspace, document->file))
        return NULL;
    return strstr(document->file, ".suite.") != NULL ||
                   g_regex_match_simple("^tests:", text, G_REGEX_MULTILINE, 0)
               ? &suite_file_keys
               : &test_file_keys;
}

static void find_steps(Document *document, const Key *key, const Value *value, WrittenStep around)
{
    if (key->type == KEY_STEP && value->kind == VALUE_TEXT) {
        around.scalar = value;
        around.text = g_strstrip(g_strdup(value->text));
        g_array_append_val(document->steps, around);
    }
    key = key->alternative != NULL && value->kind == VALUE_MAP ? key->alternative : key;
    around.in_braces |= value->in_braces;
    for (guint i = 0; i < value_count(value); i++) {
        const Key *inner = keys_find(key, value->kind == VALUE_MAP ? value_key(value, i) : "*");
        if (inner != NULL)
            find_steps(document, inner, value_item(value, i), around);
    }
}

/* No remote is checked, since that would start the project's plugins on opening a file. */
static void validate(Document *document)
{
    gboolean is_test = document->keys == &test_file_keys || document->keys == &suite_file_keys;
    gboolean is_saved = g_file_test(document->path, G_FILE_TEST_EXISTS);
    const PlanOptions options = {
        .patterns = is_test && is_saved ? (char *[]){document->path, NULL} : NULL,
        .mode = is_test && is_saved ? SELECT_ALL : SELECT_NOTHING,
        .validating = TRUE,
    };
    g_autoptr(GError) ignored = NULL;
    G_GNUC_UNUSED g_autoptr(Plan) plan = plan_build(document->workspace, &options, &ignored);
    if (!is_saved)
        g_ptr_array_unref(
            workspace_read_documents(document->workspace, document->file, document->keys, FALSE));
    document->problems = document->workspace->problems;
    document->workspace->problems = problems_new();
}

void document_study(Document *document)
{
    if (document->is_studied)
        return;
    document->is_studied = TRUE;
    forget_study(document);
    g_autofree char *config = find_config(document->path);
    g_autofree char *root = config != NULL ? g_path_get_dirname(config) : NULL;
    g_autofree char *inside = root != NULL ? g_build_filename(root, "/", NULL) : NULL;
    if (inside == NULL || !g_str_has_prefix(document->path, inside))
        return;
    g_autofree char *text = g_strjoinv("\n", document->lines);
    g_autoptr(GError) error = NULL;
    document->file = g_strdup(document->path + strlen(inside));
    document->workspace = workspace_open_leniently(config, &error);
    document->keys = g_str_equal(config, document->path) ? &config_file_keys
                     : document->workspace != NULL       ? kind_of(document, text)
                                                         : NULL;
    if (document->keys == NULL)
        return;
    if (document->workspace == NULL) {
        document->problems = problems_new();
        g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
        for (char **line = lines; *line != NULL; line++)
            g_ptr_array_add(document->problems->errors, g_strdup(g_strstrip(*line)));
        return;
    }
    validate(document);
    document->definitions = definitions_load(document->workspace, NULL);
    document->source = source_read(document->file, text, strlen(text), NULL);
    for (guint i = 0; document->source != NULL && i < document->source->documents->len; i++) {
        const Value *test = document->source->documents->pdata[i];
        find_steps(document, document->keys, test, (WrittenStep){.test = test});
    }
}

const char *document_line(const Document *document, guint line)
{
    return line < document->line_count ? document->lines[line] : "";
}

static int utf16_length(const char *letter)
{
    return g_utf8_get_char(letter) > 0xFFFF ? 2 : 1;
}

Cursor document_cursor(const Document *document, const json_t *position)
{
    guint number = (guint)CLAMP(json_number_at(position, "line"), 0, G_MAXINT32);
    const char *line = document_line(document, number), *at = line;
    for (int left = (int)CLAMP(json_number_at(position, "character"), 0, G_MAXINT32);
         left > 0 && *at != '\0'; at = g_utf8_next_char(at))
        left -= utf16_length(at);
    return (Cursor){number, at - line};
}

Cursor document_cursor_at(const Document *document, guint line, guint column)
{
    const char *text = document_line(document, MAX(line, 1) - 1), *at = text;
    for (; column > 1 && *at != '\0'; column--)
        at = g_utf8_next_char(at);
    return (Cursor){MAX(line, 1) - 1, at - text};
}

static json_t *position_of(const Document *document, Cursor cursor)
{
    const char *line = document_line(document, cursor.line);
    int column = 0;
    for (const char *at = line; (gsize)(at - line) < cursor.offset && *at != '\0';
         at = g_utf8_next_char(at))
        column += utf16_length(at);
    return json_pack("{si si}", "line", cursor.line, "character", column);
}

json_t *document_range(const Document *document, Cursor start, Cursor end)
{
    return json_pack("{so so}", "start", position_of(document, start), "end",
                     position_of(document, end));
}

json_t *document_range_of(const Document *document, const Value *scalar)
{
    Cursor start = document_cursor_at(document, scalar->place.line, scalar->place.column);
    Span span = source_span(document->source, scalar);
    Cursor end = start;
    for (gsize at = span.start; at < span.end; at++)
        end = document->source->text[at] == '\n' ? (Cursor){end.line + 1}
                                                 : (Cursor){end.line, end.offset + 1};
    return document_range(document, start, end);
}

const WrittenStep *document_step_at(const Document *document, Cursor cursor)
{
    const WrittenStep *found = NULL;
    for (guint i = 0; i < document->steps->len; i++) {
        const Value *scalar = STEP_AT(document, i)->scalar;
        Cursor start = document_cursor_at(document, scalar->place.line, scalar->place.column);
        guint last = scalar->end_line - 1 - (scalar->end_column == 1);
        if (cursor.line >= start.line && cursor.line <= last &&
            (found == NULL || start.offset <= cursor.offset))
            found = STEP_AT(document, i);
    }
    return found;
}
