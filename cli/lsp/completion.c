#include "cli/lsp/answers.h"
#include "cli/lsp/context.h"
#include "cli/workspace/files/selection.h"
#include "cli/workspace/files/terms.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/processes/lines.h"

#define MAX_LABELS 300
#define LONGEST_LABEL 80

enum {
    ITEM_LABEL = 1,
    ITEM_PHRASE = 3,
    ITEM_VARIABLE = 6,
    ITEM_KEY = 10,
    ITEM_VALUE = 12,
    ITEM_TERM = 18
};

typedef struct {
    const Document *document;
    Cursor cursor;
    Context context;
    const char *line;
    json_t *items;
} Completion;

/* @text takes the place of what is between @start and @end of the line. */
static void add_item(const Completion *completion, int kind, const char *label, const char *detail,
                     Span span, const char *text, const char *filter)
{
    guint line = completion->cursor.line;
    json_array_append_new(completion->items,
                          json_pack("{ss si ss* ss s{so ss}}", "label", label, "kind", kind,
                                    "detail", detail, "filterText", filter, "textEdit", "range",
                                    document_range(completion->document, (Cursor){line, span.start},
                                                   (Cursor){line, span.end}),
                                    "newText", text));
}

static void offer_whole(const Completion *completion, int kind, const char *label,
                        const char *detail, const char *text)
{
    add_item(completion, kind, label, detail,
             (Span){completion->context.start, completion->cursor.offset}, text, label);
}

static void offer_value(const Completion *completion, const char *value, const char *detail)
{
    g_autofree char *spelling = yaml_spell(value, QUOTES_NONE);
    offer_whole(completion, ITEM_VALUE, value, detail, spelling);
}

/* Puts @words into the value from @start on, so that it stays the same YAML text. */
static void offer_words(const Completion *completion, int kind, const char *label,
                        const char *detail, gsize start, const char *words)
{
    const char *value = completion->line + completion->context.start;
    Span span = {start, completion->cursor.offset};
    gboolean is_quoted = start > completion->context.start && strchr("\"'", *value) != NULL;
    g_autofree char *quoted = yaml_spell(words, *value == '"' ? QUOTES_DOUBLE : QUOTES_SINGLE);
    if (is_quoted) {
        g_autofree char *inner = g_strndup(quoted + 1, strlen(quoted) - 2);
        if (*quoted == *value)
            add_item(completion, kind, label, detail, span, inner, label);
        return;
    }
    const char *after = completion->line + span.end, *comment = strstr(after, " #");
    gsize after_length = comment != NULL ? (gsize)(comment - after) : strlen(after);
    int before_length = (int)(start - completion->context.start);
    g_autofree char *whole = g_strchomp(
        g_strdup_printf("%.*s%s%.*s", before_length, value, words, (int)after_length, after));
    g_autofree char *spelling = yaml_spell(whole, QUOTES_NONE);
    g_autofree char *filter = g_strdup_printf("%.*s%s", before_length, value, label);
    if (g_str_equal(spelling, whole))
        add_item(completion, kind, label, detail, span, words, label);
    else
        add_item(completion, kind, label, detail,
                 (Span){completion->context.start, span.end + after_length}, spelling, filter);
}

static void offer_template(const Completion *completion, gsize start, const char *kind,
                           const char *name, const char *detail)
{
    gboolean is_closed = g_str_has_prefix(completion->line + completion->cursor.offset, "}}");
    g_autofree char *label = g_strconcat(kind, ":", name, NULL);
    g_autofree char *words = g_strconcat(label, is_closed ? "" : "}}", NULL);
    offer_words(completion, ITEM_VARIABLE, label, detail, start, words);
}

/* Only names: a value may be private. */
static void offer_templates(const Completion *completion, gsize start)
{
    const Document *document = completion->document;
    const Definitions *definitions = document->definitions;
    for (gsize i = 0; i < definitions->shared->n_variables; i++)
        offer_template(completion, start, "env", definitions->shared->variables[i]->name, NULL);
    g_autoptr(GRegex) capture = g_regex_new("\\bvariable: *['\"]?(\\w+)", 0, 0, NULL);
    for (guint i = 0; i < MIN(completion->cursor.line, document->line_count); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *name = g_regex_match(capture, document->lines[i], 0, &match)
                                    ? g_match_info_fetch(match, 1)
                                    : NULL;
        if (name != NULL)
            offer_template(completion, start, "env", name, "captured above");
    }
    for (GTreeNode *node = g_tree_node_first(definitions->secrets); node != NULL;
         node = g_tree_node_next(node))
        if (!g_hash_table_contains(definitions->connection_secrets, g_tree_node_key(node)))
            offer_template(completion, start, "secret", g_tree_node_key(node), NULL);
    for (guint i = 0; i < value_count(definitions->hooks); i++) {
        const Value *hook = value_item(definitions->hooks, i);
        g_autofree char *id = g_strdup_printf("\"%s\"", value_text_at(hook, "id", ""));
        offer_template(completion, start, "runHook", id, value_text_at(hook, "name", NULL));
    }
}

/* Returns: where the longest run of typed words that @words begin with starts; else the last word.
 */
static gsize find_start(const Completion *completion, gsize first, const char *words)
{
    const char *line = completion->line;
    gsize end = completion->cursor.offset, last = first;
    for (gsize at = first; at <= end; at++) {
        if (at > first && line[at - 1] != ' ')
            continue;
        if (g_ascii_strncasecmp(line + at, words, end - at) == 0)
            return at;
        last = at;
    }
    return last;
}

static void offer_labels(const Completion *completion, LastRuns *runs, gsize first)
{
    g_autoptr(PbScreen) screen =
        last_runs_screen(runs, completion->document, completion->cursor.line);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gsize opened = 0;
    for (gsize at = first; at < completion->cursor.offset; at++)
        opened = completion->line[at] != '"' ? opened : opened == 0 ? at + 1 : 0;
    gboolean is_closed = completion->line[completion->cursor.offset] == '"' &&
                         completion->line[completion->context.start] != '"';
    for (gsize i = 1; screen != NULL && i < screen->n_nodes && g_hash_table_size(seen) < MAX_LABELS;
         i++) {
        const PbNode *node = screen->nodes[i];
        g_autofree char *label = g_strstrip(plain_line(node->name, LONGEST_LABEL + 1));
        if (*label == '\0' || g_utf8_strlen(label, -1) > LONGEST_LABEL ||
            strchr(label, '"') != NULL || strstr(label, "{{") != NULL ||
            strstr(label, "[secret:") != NULL || !g_hash_table_add(seen, g_strdup(label)))
            continue;
        g_autofree char *words =
            g_strconcat(opened > 0 ? "" : "\"", label, opened > 0 && is_closed ? "" : "\"", NULL);
        offer_words(completion, ITEM_LABEL, label, node->role,
                    opened > 0 ? opened : find_start(completion, first, label), words);
    }
}

static void offer_for_step(const Completion *completion, LastRuns *runs)
{
    const Definitions *definitions = completion->document->definitions;
    gsize first = completion->context.start;
    first += first < completion->cursor.offset && strchr("\"'", completion->line[first]) != NULL;
    for (gsize i = 0; i < definitions->shared->n_phrases; i++) {
        const char *sentence = definitions->shared->phrases[i]->sentence;
        gsize start = find_start(completion, first, sentence);
        if (start == first || g_ascii_strncasecmp(completion->line + start, sentence, 1) == 0)
            offer_words(completion, ITEM_PHRASE, sentence, "phrase", start, sentence);
    }
    for (guint i = 0; i < definitions->terms->len; i++) {
        const PbTerm *term = definitions->terms->pdata[i];
        g_autofree char *words = g_strconcat("the ", term->words, NULL);
        g_autofree char *detail = g_strconcat("term", *term->page ? " on " : "", term->page, NULL);
        if (term_is_in_use(term))
            offer_words(completion, ITEM_TERM, words, detail, find_start(completion, first, words),
                        words);
    }
    offer_labels(completion, runs, first);
}

static void offer_names(const Completion *completion, const Value *entries, const char *key)
{
    g_autoptr(GPtrArray) names = value_names(entries, key);
    for (guint i = 0; i < names->len; i++)
        offer_value(completion, names->pdata[i],
                    value_text_at(value_item(entries, i), "name", NULL));
}

static void offer_for_value(const Completion *completion)
{
    const Key *key = completion->context.value;
    const Workspace *workspace = completion->document->workspace;
    for (const char *const *choice = key->choices; choice != NULL && *choice != NULL; choice++)
        offer_value(completion, *choice, NULL);
    if (key->type == KEY_BOOL) {
        offer_whole(completion, ITEM_VALUE, "true", NULL, "true");
        offer_whole(completion, ITEM_VALUE, "false", NULL, "false");
    }
    if (workspace == NULL)
        return;
    if (g_str_equal(key->name, "target"))
        offer_names(completion, value_at(workspace->config, "registry.targets"), NULL);
    if (g_str_equal(key->name, "*") && (g_str_equal(completion->context.list, "setup") ||
                                        g_str_equal(completion->context.list, "teardown")))
        offer_names(completion, completion->document->definitions->hooks, "id");
    g_auto(Selection) tests = {0};
    if (g_str_equal(key->name, "test") && completion->document->keys == &suite_file_keys &&
        selection_make(&tests, workspace, NULL, SELECT_TESTS, NULL))
        for (guint i = 0; i < tests.tests->len; i++)
            offer_value(completion, tests.tests->pdata[i], NULL);
}

static void offer_keys(const Completion *completion)
{
    /* After a step's dash, only the key that such a map begins with. */
    gboolean is_step =
        completion->context.value != NULL && completion->context.value->type == KEY_STEP;
    for (const Key *key = completion->context.map->children; key != NULL && key->name != NULL;
         key++) {
        g_autofree char *text = g_strconcat(
            key->name, key->type == KEY_MAP || key->type == KEY_LIST ? ":" : ": ", NULL);
        if (!key->retired && !g_str_equal(key->name, "*") && (!is_step || key->required))
            offer_whole(completion, ITEM_KEY, key->name, key->about, text);
    }
}

json_t *answer_completion(const Document *document, LastRuns *runs, const json_t *params)
{
    Cursor cursor = document_cursor(document, json_at(params, "position"));
    const Completion completion = {document, cursor, context_at(document, cursor.line),
                                   document_line(document, cursor.line), json_array()};
    const Context *context = &completion.context;
    if (cursor.offset < context->start)
        return completion.items;
    g_autofree char *typed =
        g_strndup(completion.line + context->start, cursor.offset - context->start);
    const char *template = g_strrstr(typed, "{{");
    if (context->value != NULL && document->definitions != NULL && template != NULL &&
        strstr(template, "}}") == NULL) {
        offer_templates(&completion, context->start + (template - typed) + strlen("{{"));
        return completion.items;
    }
    if (context->map != NULL && strchr(typed, ' ') == NULL)
        offer_keys(&completion);
    if (context->value != NULL)
        offer_for_value(&completion);
    if (context->value != NULL && context->value->type == KEY_STEP && document->definitions != NULL)
        offer_for_step(&completion, runs);
    return completion.items;
}
