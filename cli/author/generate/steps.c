#include "cli/author/generate/steps.h"

#include "cli/author/explore/data.h"
#include "cli/author/explore/sentences.h"
#include "cli/author/generate/imports.h"
#include "cli/author/generate/script.h"
#include "cli/author/text.h"

#define QUOTED "(\"[^\"\\\\]*\")"
#define VERBS \
    "^(go|open|navigate|visit|click|double-click|right-click|press|tap|type|enter|fill|select|choose|set|change|" \
    "check|uncheck|clear|search|submit|upload|hover|drag|scroll|close|accept|dismiss|reload|remember|sign|log|wait) "

typedef struct {
    char *keyword, *pattern, *code, *folder;
} Definition;

struct StepBook {
    const char *base_url;
    GPtrArray *definitions;
    /* By the text with its quotations blanked, since two such could match one line. */
    GHashTable *by_shape;
};

static void definition_free(gpointer data)
{
    Definition *definition = data;
    g_free(definition->keyword);
    g_free(definition->pattern);
    g_free(definition->code);
    g_free(definition->folder);
    g_free(definition);
}

StepBook *step_book_new(const char *base_url)
{
    StepBook *book = g_new(StepBook, 1);
    *book = (StepBook){base_url, g_ptr_array_new_with_free_func(definition_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return book;
}

void step_book_free(StepBook *book)
{
    g_hash_table_unref(book->by_shape);
    g_ptr_array_unref(book->definitions);
    g_free(book);
}

static void widen_folder(Definition *definition, const char *folder)
{
    g_autofree char *wanted = g_strconcat(folder, "/", NULL);
    for (;;) {
        g_autofree char *own = g_strconcat(definition->folder, "/", NULL);
        if (g_str_has_prefix(wanted, own))
            return;
        *strrchr(definition->folder, '/') = '\0';
    }
}

/* Returns: (transfer full): @text, numbered if the same words already mean other code. */
static char *define(StepBook *book, const char *text, Definition wanted)
{
    for (guint number = 1;; number++) {
        g_autofree char *suffix = number > 1 ? g_strdup_printf(" #%u", number) : g_strdup("");
        g_autofree char *blanked = text_replace(text, "\"[^\"]*\"|'[^']*'", "\"\"");
        g_autofree char *shape = g_strconcat(blanked, suffix, NULL);
        g_autofree char *pattern = g_strconcat(wanted.pattern, suffix, NULL);
        /* Two patterns with no parameter match only their own words. */
        g_autofree char *own_key = g_strconcat("=", pattern, NULL);
        Definition *rival = g_hash_table_lookup(book->by_shape, shape);
        Definition *same = g_hash_table_lookup(book->by_shape, own_key);
        if (same != NULL && g_str_equal(same->code, wanted.code)) {
            widen_folder(same, wanted.folder);
        } else if (same == NULL && (rival == NULL || (!strstr(rival->pattern, "{string}") &&
                                                      !strstr(pattern, "{string}")))) {
            same = g_new(Definition, 1);
            *same = (Definition){g_strdup(wanted.keyword), g_steal_pointer(&pattern),
                                 g_strdup(wanted.code), g_strdup(wanted.folder)};
            g_ptr_array_add(book->definitions, same);
            g_hash_table_insert(book->by_shape, g_steal_pointer(&shape), same);
            g_hash_table_insert(book->by_shape, g_steal_pointer(&own_key), same);
        } else {
            continue;
        }
        return g_strconcat(text, suffix, NULL);
    }
}

static char *gherkin_of(const PbPerformed *step)
{
    g_autofree char *claim =
        text_replace(step->text, "^(verify|ensure|assert|make sure|check(?= that))( that)? ", "");
    g_autofree char *relative =
        text_replace(claim, "\\{\\{env:\\w+" BASELINE_SUFFIX "\\}\\}", "before");
    GString *text = g_string_new(relative);
    for (gsize i = 0; i < step->n_generates; i++) {
        g_autofree char *mark = g_strdup_printf("<data:%s>", step->generates[i]);
        g_autofree char *words = g_strdup_printf("<gen_test_data:%s>", step->generates[i]);
        g_string_replace(text, mark, words, 1);
    }
    g_string_replace(text, "<data:", "<from_test_data:", 0);
    g_string_truncate(text, text->len - text_matches(text->str, "[^.]\\.$"));
    if (strlen(claim) == strlen(step->text) && text_matches(text->str, VERBS)) {
        text->str[0] = g_ascii_tolower(text->str[0]);
        g_string_prepend(text, "I ");
    }
    return g_string_free(text, FALSE);
}

static gboolean selector_has(const PbSelector *selector, const char *text)
{
    g_autofree char *code = selector != NULL ? script_locator(selector) : g_strdup("");
    g_autofree char *quoted = script_string(text);
    return strstr(code, quoted) != NULL;
}

/* What is typed or expected belongs in the feature. What finds an element stays in the code. */
static gboolean is_parameter(const PbPerformed *step, const char *text)
{
    gboolean used = FALSE;
    for (gsize i = 0; i < step->n_deeds; i++) {
        const PbDeed *deed = step->deeds[i];
        if (selector_has(deed->element, text) || selector_has(deed->onto, text))
            return FALSE;
        used |= (g_str_equal(deed->value, text) && !text_matches(deed->verb, "^(state|count_)")) ||
                (deed->n_arguments == 1 && g_str_equal(deed->arguments[0], text));
    }
    return used && *text != '\0';
}

static char *pattern_of(const PbPerformed *step, const char *text, GPtrArray *parameters)
{
    g_auto(GStrv) parts = g_regex_split_simple(QUOTED, text, 0, 0);
    GString *pattern = g_string_new(NULL);
    for (gsize i = 0; parts[i] != NULL; i++) {
        g_autofree char *inside = i % 2 == 1 ? g_strndup(parts[i] + 1, strlen(parts[i]) - 2) : NULL;
        if (inside != NULL && is_parameter(step, inside) &&
            !g_ptr_array_find_with_equal_func(parameters, inside, g_str_equal, NULL)) {
            g_ptr_array_add(parameters, g_steal_pointer(&inside));
            g_string_append(pattern, "{string}");
            continue;
        }
        for (const char *at = parts[i]; *at != '\0'; at++)
            g_string_append_c(g_string_append(pattern, strchr("\\/(){}", *at) ? "\\" : ""), *at);
    }
    return g_string_free(pattern, FALSE);
}

char *step_definition_start(const PbPerformed *step)
{
    g_autoptr(GPtrArray) parameters = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = gherkin_of(step), *pattern = pattern_of(step, text, parameters);
    char *quoted = script_string(pattern);
    quoted[strlen(quoted) - 1] = '\0';
    return quoted;
}

static char *add_sentence(StepBook *book, const PbCase *test, gsize index, const char *folder)
{
    const PbPerformed *step = test->performed[index];
    g_autoptr(GPtrArray) parameters = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = gherkin_of(step), *pattern = pattern_of(step, text, parameters);
    g_autofree char *body =
        script_of_step(test, index, &(ScriptContext){book->base_url, parameters}, "  ");
    g_autoptr(GString) code =
        g_string_new(strstr(body, "page") != NULL ? "async ({ page }" : "async (");
    for (guint i = 0; i < parameters->len; i++)
        g_string_append_printf(code, ", text%u", i + 1);
    g_string_append_printf(code, ") => {\n%s}", body);
    return define(book, text, (Definition){step->keyword, pattern, code->str, (char *)folder});
}

static const char *field_type_of(const PbDeed *deed)
{
    gboolean is_list = deed->element != NULL && g_str_equal(deed->element->tag, "select");
    if (deed->element == NULL || *deed->element->name == '\0' ||
        strpbrk(deed->element->name, "<[") != NULL)
        return NULL;
    if (g_str_equal(deed->verb, "value") && g_str_equal(deed->comparison, "is") && !deed->negated &&
        !deed->exactly)
        return is_list                                                  ? "DROPDOWN_VALUE"
               : text_matches(deed->element->tag, "^(input|textarea)$") ? "INPUT_VALUE"
                                                                        : NULL;
    return g_str_equal(deed->verb, "fill")                               ? "FILL"
           : g_str_equal(deed->verb, "select") && deed->n_arguments == 1 ? "DROPDOWN"
                                                                         : NULL;
}

static const char *value_of(const PbDeed *deed)
{
    return deed->n_arguments == 1 ? deed->arguments[0] : deed->value;
}

static gboolean fits_table(const PbPerformed *step, gboolean checks, GHashTable *names)
{
    gboolean fits =
        step->n_deeds > 0 && !text_matches(step->text, "\"[^\"]*\"(*SKIP)(*FAIL)|\\bif\\b");
    for (gsize i = 0; fits && i < step->n_deeds; i++) {
        const PbDeed *deed = step->deeds[i];
        g_autofree char *line = text_line(value_of(deed));
        fits = !deed->is_check == !checks && field_type_of(deed) != NULL &&
               g_str_equal(line, value_of(deed)) &&
               (text_matches(line, "^" DATA_PATTERN "$") ||
                !text_matches(line, "<data:|\\[secret:|_test_data>")) &&
               g_hash_table_add(names, deed->element->name);
    }
    return fits;
}

typedef struct {
    GPtrArray *cells; /* Three to a row. */
    GString *config, *mapping;
} Table;

static void add_row(Table *table, const PbPerformed *step, const PbDeed *deed)
{
    g_autofree char *key = text_group(value_of(deed), DATA_PATTERN);
    gboolean generates = FALSE;
    for (gsize i = 0; i < step->n_generates; i++)
        generates |= g_strcmp0(step->generates[i], key) == 0;
    g_autofree char *label = text_line(deed->element->name), *name = script_string(label);
    g_autofree char *keys = script_field_keys(deed->element);
    g_ptr_array_add(table->cells, text_cell(label));
    g_ptr_array_add(table->cells, text_cell(key == NULL ? value_of(deed)
                                            : generates ? "<gen_test_data>"
                                                        : "<from_test_data>"));
    g_ptr_array_add(table->cells, g_strdup(key != NULL ? "SharedGenerated" : "Static"));
    g_string_append_printf(table->config, "    %s: { type: FIELD_TYPES.%s, %s },\n", name,
                           field_type_of(deed), keys);
    if (key != NULL)
        g_string_append_printf(table->mapping, " %s: '%s',", name, key);
}

static void append_table(GString *text, const GPtrArray *cells)
{
    glong widths[3] = {0};
    for (guint i = 0; i < cells->len; i++)
        widths[i % 3] = MAX(widths[i % 3], g_utf8_strlen(cells->pdata[i], -1));
    for (guint i = 0; i < cells->len; i++)
        g_string_append_printf(text, "%s %s%*s |", i % 3 == 0 ? "\n      |" : "",
                               (char *)cells->pdata[i],
                               (int)(widths[i % 3] - g_utf8_strlen(cells->pdata[i], -1)), "");
}

static char *add_table(StepBook *book, const PbCase *test, gsize first, gsize end,
                       const char *folder)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) config = g_string_new(NULL), mapping = g_string_new(NULL);
    Table table = {cells, config, mapping};
    for (const char *const *head = (const char *[]){"Field Name", "Value", "Type", NULL}; *head;
         head++)
        g_ptr_array_add(cells, g_strdup(*head));
    for (gsize i = first; i < end; i++)
        for (gsize j = 0; j < test->performed[i]->n_deeds; j++)
            add_row(&table, test->performed[i], test->performed[i]->deeds[j]);
    gboolean checks = test->performed[first]->deeds[0]->is_check;
    g_autofree char *code = g_strdup_printf(
        "async ({ page }, table) => {\n  const %1$s_CONFIG = {\n%2$s  };\n  const mapping = {%3$s};\n"
        "  await %4$s(page, table, { mapping, %5$sConfig: %1$s_CONFIG });\n}",
        checks ? "VALIDATION" : "FIELD", config->str,
        mapping->len > 0 ? g_string_overwrite(mapping, mapping->len - 1, " ")->str : "",
        checks ? "validateExpectations" : "processDataTable", checks ? "validation" : "field");
    char *words = checks ? "the form shows:" : "I fill the form with:";
    g_autofree char *line = define(
        book, words, (Definition){test->performed[first]->keyword, words, code, (char *)folder});
    GString *text = g_string_new(line);
    append_table(text, cells);
    return g_string_free(text, FALSE);
}

char *step_book_add(StepBook *book, const PbCase *test, gsize *index, const char *folder)
{
    const PbPerformed *step = test->performed[*index];
    gsize first = *index, end = first, fields = 0;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    while (end < test->n_performed && step->n_deeds > 0 &&
           fits_table(test->performed[end], step->deeds[0]->is_check, names))
        fields += test->performed[end++]->n_deeds;
    *index = fields >= 2 ? end : first + 1;
    return fields >= 2 ? add_table(book, test, first, end, folder)
                       : add_sentence(book, test, first, folder);
}

void step_book_write(const StepBook *book, Output *output)
{
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < book->definitions->len; i++) {
        char *folder = ((Definition *)book->definitions->pdata[i])->folder;
        if (!g_hash_table_add(written, folder))
            continue;
        g_autoptr(GString) code = g_string_new(NULL);
        for (guint j = i; j < book->definitions->len; j++) {
            const Definition *definition = book->definitions->pdata[j];
            g_autofree char *pattern = script_string(definition->pattern);
            if (g_str_equal(definition->folder, folder))
                g_string_append_printf(code, "\n%s(%s, %s);\n", definition->keyword, pattern,
                                       definition->code);
        }
        g_autofree char *path = g_strconcat(folder, "/steps.js", NULL),
                        *imports = imports_for(code->str, path);
        output_add(output, path, g_strconcat(imports, code->str, NULL), FILE_TEST);
    }
}
