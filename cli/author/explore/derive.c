#include "cli/author/explore/derive.h"

#include "cli/author/explore/page.h"
#include "cli/author/text.h"

#define FORM "^(form|search)$"
#define HARMFUL \
    "\\b(delete|remove|destroy|deactivate|pay|buy|purchase|(sign|log) ?out|unsubscribe)\\b"
#define MAX_OPENINGS 2

typedef struct {
    const PbNode *node;
    char *phrase;
    char *step; /* That gives it a valid value; NULL to leave it. */
} Field;

static void field_clear(gpointer data)
{
    g_free(((Field *)data)->phrase);
    g_free(((Field *)data)->step);
}

static int limit_of(const PbNode *node, const char *name)
{
    return (int)CLAMP(g_ascii_strtoll(node_attribute(node, name), NULL, 10), 0, 1000);
}

static gboolean fits_pattern(const PbNode *node, const char *value)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", node_attribute(node, "pattern"));
    g_autoptr(GRegex) regex = g_regex_new(whole, 0, 0, NULL);
    return regex != NULL && g_regex_match(regex, value, 0, NULL);
}

static char *sample_for_pattern(const PbNode *node)
{
    static const char *const alphabets[] = {"1234567890123456", "abcdefghijklmnop",
                                            "ABCDEFGHIJKLMNOP", "AB12345678901234",
                                            "ABC1234567890123", "Sample-4821-Text"};
    if (is_quotable(node_attribute(node, "placeholder")) &&
        fits_pattern(node, node_attribute(node, "placeholder")))
        return g_strdup(node_attribute(node, "placeholder"));
    for (gsize i = 0; i < G_N_ELEMENTS(alphabets); i++) {
        for (gsize length = MAX(limit_of(node, "minlength"), 2); length <= 16; length++) {
            g_autofree char *sample = g_strndup(alphabets[i], length);
            if (fits_pattern(node, sample))
                return g_steal_pointer(&sample);
        }
    }
    return NULL;
}

static char *valid_value(const PbNode *node)
{
    static const char *const by_type[][2] = {
        {"email", "<gen_test_data:email>"},
        {"url", "<gen_test_data:url>"},
        {"tel", "<gen_test_data:phone>"},
        {"date", "<gen_test_data:date>"},
        {"time", "10:30"},
        {"month", "2031-03"},
        {"week", "2031-W10"},
        {"datetime-local", "2031-03-04T10:30"},
        {"password", "Sample-4821-Text"},
        {"number", "1"},
    };
    const char *type = node_attribute(node, "type");
    int shortest = limit_of(node, "minlength"), longest = limit_of(node, "maxlength");
    if (*node_attribute(node, "pattern") != '\0')
        return sample_for_pattern(node);
    for (const char *const *bound = (const char *[]){"min", "max", NULL}; *bound != NULL; bound++)
        if (is_quotable(node_attribute(node, *bound)))
            return g_strdup(node_attribute(node, *bound));
    for (gsize i = 0; i < G_N_ELEMENTS(by_type) && shortest <= 16; i++)
        if (g_str_equal(type, by_type[i][0]))
            return g_strdup(by_type[i][1]);
    return shortest > 5 || (longest > 0 && longest < 32)
               ? g_strnfill(MAX(shortest, longest > 0 ? MIN(longest, 6) : 0), 'a')
               : g_strdup("<gen_test_data>");
}

static const char *first_choice(const PbScreen *screen, int list)
{
    for (gsize i = list + 1; i < screen->n_nodes && screen->nodes[i]->parent >= list; i++) {
        const PbNode *option = screen->nodes[i];
        const char *value = pairs_find(option->attributes, option->n_attributes, "value");
        if (g_str_equal(option->role, "option") && !option->disabled &&
            option->selected != PB_TOGGLE_ON && (value == NULL || *value != '\0') &&
            is_quotable(option->name))
            return option->name;
    }
    return NULL;
}

static Field read_field(const PbScreen *screen, int at, GHashTable *radio_groups)
{
    const PbNode *node = screen->nodes[at];
    gboolean is_list = g_str_equal(node_attribute(node, "tag"), "select");
    gboolean is_radio = g_str_equal(node->role, "radio"),
             is_box = g_str_equal(node->role, "checkbox");
    if (!(node->editable || is_list || is_radio || is_box) || !page_is_usable(screen, at) ||
        (is_radio && !g_hash_table_add(radio_groups, (gpointer)node_attribute(node, "name"))))
        return (Field){0};
    Field field = {node, page_phrase(screen, at,
                                     is_radio ? "radio button"
                                     : is_box ? "checkbox"
                                              : "field")};
    g_autofree char *value = is_list ? g_strdup(first_choice(screen, at)) : valid_value(node);
    if (field.phrase != NULL && (is_radio || is_box))
        field.step = is_radio || node->required ? g_strconcat("Check ", field.phrase, NULL) : NULL;
    else if (field.phrase != NULL && value != NULL)
        field.step = g_strdup_printf(is_list ? "Select \"%s\" from %s" : "Type \"%s\" into %s",
                                     value, field.phrase);
    return field;
}

typedef struct {
    PbModule *module;
    const char *opening, *name, *submit;
    GArray *fields;
} Form;

/* @odd, which may be NULL, gets @value, or is left empty if that is NULL. */
static PbCase *add_case(const Form *form, const char *kind, const Field *odd, const char *value)
{
    PbCase *test = pb_case_new();
    APPEND(form->module, cases, test);
    set_text(&test->kind, kind);
    test->derived = TRUE;
    if (form->opening != NULL)
        APPEND(test, steps, g_strdup(form->opening));
    for (guint i = 0; i < form->fields->len; i++) {
        const Field *field = &g_array_index(form->fields, Field, i);
        if (field != odd && field->step != NULL)
            APPEND(test, steps, g_strdup(field->step));
        else if (field == odd && value != NULL)
            APPEND(test, steps, g_strdup_printf("Type \"%s\" into %s", value, field->phrase));
        else if (field == odd && field->node->editable)
            APPEND(test, steps, g_strconcat("Clear ", field->phrase, NULL));
    }
    APPEND(test, steps, g_strdup(form->submit));
    APPEND(test, expected, pb_expected_new());
    set_textf(&test->expected[0]->text, odd != NULL ? "%s is invalid" : "no error is shown%s",
              odd != NULL ? odd->phrase : "");
    return test;
}

static void add_negative(const Form *form, const Field *field, const char *value, const char *fault)
{
    PbCase *test = add_case(form, value != NULL ? "negative" : "validation", field, value);
    g_autofree char *label = text_group(field->phrase, "\"(.*)\"");
    set_textf(&test->title, "%s is refused when %s is %s", form->name, label, fault);
}

static void add_negatives(const Form *form, const Field *field)
{
    const PbNode *node = field->node;
    const char *type = node_attribute(node, "type");
    if (node->required && (node->editable || node->checked == PB_TOGGLE_OFF ||
                           text_matches(node->value, "^(|-.*|select.*|choose.*|.*(…|\\.\\.\\.))$")))
        add_negative(form, field, NULL, "left out");
    if (!node->editable)
        return;
    if (text_matches(type, "^(email|url)$"))
        add_negative(form, field, "not-valid", "malformed");
    else if (*node_attribute(node, "pattern") != '\0' && !fits_pattern(node, "?!"))
        add_negative(form, field, "?!", "malformed");
    else if (limit_of(node, "minlength") > 1)
        add_negative(form, field, "a", "too short");
    for (int high = FALSE; high <= TRUE && g_str_equal(type, "number"); high++) {
        const char *bound = node_attribute(node, high ? "max" : "min");
        char beyond[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(beyond, sizeof beyond, "%.12g",
                        g_ascii_strtod(bound, NULL) + (high ? 1 : -1));
        if (*bound != '\0')
            add_negative(form, field, beyond, high ? "too high" : "too low");
    }
}

static void derive_form(PbModule *module, const PbScreen *screen, int form_node,
                        const char *opening)
{
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_array_set_clear_func(fields, field_clear);
    g_autoptr(GHashTable) radio_groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize at = form_node + 1; at < screen->n_nodes && screen->nodes[at]->parent >= form_node;
         at++) {
        Field field = read_field(screen, (int)at, radio_groups);
        if (field.phrase != NULL)
            g_array_append_val(fields, field);
    }
    g_autofree char *submit = page_submit_step(screen, form_node),
                    *name = text_group(submit, "\"(.*)\"");
    if (fields->len == 0 || text_matches(submit, HARMFUL))
        return;
    const Form form = {module, opening, name != NULL ? name : "The form", submit, fields};
    set_textf(&add_case(&form, "happy-path", NULL, NULL)->title, "%s works with valid values",
              form.name);
    for (guint i = 0; i < fields->len; i++)
        add_negatives(&form, &g_array_index(fields, Field, i));
}

static gboolean has_derived(const PbModule *module, const char *submit)
{
    for (gsize i = 0; i < module->n_cases; i++)
        if (g_str_equal(module->cases[i]->steps[module->cases[i]->n_steps - 1], submit))
            return TRUE;
    return FALSE;
}

void derive_cases(PbModule *module, const PbScreen *screen, const char *opening)
{
    for (int at = 0; at < (int)screen->n_nodes; at++) {
        if (!g_str_equal(node_attribute(screen->nodes[at], "tag"), "form") &&
            !g_str_equal(screen->nodes[at]->role, "form"))
            continue;
        g_autofree char *submit = page_submit_step(screen, at);
        if (opening == NULL || !has_derived(module, submit))
            derive_form(module, screen, at, opening);
    }
}

GStrv derive_openings(const PbScreen *screen)
{
    GStrv steps = g_new0(char *, MAX_OPENINGS + 1);
    for (int at = 0, count = 0; at < (int)screen->n_nodes && count < MAX_OPENINGS; at++) {
        const PbNode *node = screen->nodes[at];
        if ((!g_str_equal(node->role, "button") && !g_str_equal(node->role, "link")) ||
            !text_matches(node->name, "^\\W*(new|create|add(?! to))\\b") ||
            page_closest(screen, at, FORM) >= 0)
            continue;
        g_autofree char *phrase = page_phrase(screen, at, node->role);
        if (phrase != NULL)
            steps[count++] = g_strconcat("Click ", phrase, NULL);
    }
    return steps;
}

static gboolean shows(const PbScreen *screen, const char *text)
{
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (strstr(screen->nodes[i]->name, text) != NULL)
            return TRUE;
    return FALSE;
}

static char *find_generated(const PbScreen *after, GHashTable *data)
{
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(data), (GCompareFunc)strcmp);
    for (const GList *key = keys; key != NULL; key = key->next) {
        const char *value = g_hash_table_lookup(data, key->data);
        if (text_matches(value, "\\d{6}") && shows(after, value))
            return g_strdup_printf("Verify \"<data:%s>\" appears", (char *)key->data);
    }
    return NULL;
}

char *derive_outcome(const PbScreen *before, const PbScreen *after, GHashTable *data)
{
    char *check = find_generated(after, data);
    for (const char *const *roles = (const char *[]){"^(status|alert)$", "^heading$", "", NULL};
         check == NULL && *roles != NULL; roles++) {
        for (int at = 0; check == NULL && at < (int)after->n_nodes; at++) {
            if (!g_str_equal(after->nodes[at]->role, "text") || after->nodes[at]->transparent)
                continue;
            /* A number is likely to be another one next time. */
            g_autofree char *text = text_line(after->nodes[at]->name);
            if (is_quotable(text) && text_matches(text, "^\\D*\\pL{2}\\D*$") &&
                !shows(before, text) && page_closest(after, at, *roles) >= 0)
                check = g_strdup_printf("Verify \"%s\" appears", text);
        }
    }
    return check;
}
