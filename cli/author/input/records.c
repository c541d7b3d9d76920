/* JSON and XML, in which a case is an object whose members are named like a table's columns. */
#include "cli/author/input/cases.h"
#include "cli/author/input/document.h"
#include "cli/author/input/html.h"
#include "common/formats/xml.h"

static const char *const header[COLUMN_COUNT] = {"",      "id",   "title",    "summary", "given",
                                                 "steps", "data", "expected", "kind",    "phase"};

static void append_lines(GString *text, const json_t *value)
{
    if (json_is_string(value)) {
        g_autofree char *lines = html_to_lines(json_string_value(value));
        g_string_append_printf(text, "%s\n", lines);
    }
    for (gsize i = 0; i < json_array_size(value); i++)
        append_lines(text, json_array_get(value, i));
    for (void *at = json_object_iter((json_t *)value); at != NULL;
         at = json_object_iter_next((json_t *)value, at))
        append_lines(text, json_object_iter_value(at));
}

static json_t *own_member(json_t *object, Column column)
{
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at))
        if (column_named(json_object_iter_key(at)) == column &&
            !json_is_null(json_object_iter_value(at)))
            return json_object_iter_value(at);
    return NULL;
}

json_t *record_member(json_t *object, Column column)
{
    /* Where TestRail, Xray and Zephyr keep a part of a case or step. */
    static const char *const wrappers[] = {"custom", "fields", "testScript", "inline"};
    json_t *member = own_member(object, column);
    for (gsize i = 0; member == NULL && i < G_N_ELEMENTS(wrappers); i++)
        member = own_member(json_object_get(object, wrappers[i]), column);
    /* Elsewhere, a result is whether the case passed. */
    if (member == NULL && column == COLUMN_EXPECTED &&
        json_is_string(own_member(object, COLUMN_STEPS)) &&
        (json_object_get(object, "action") != NULL || json_object_get(object, "data") != NULL))
        member = json_object_get(object, "result");
    return member;
}

static void append_data(GString *text, json_t *data)
{
    for (void *at = json_object_iter(data); at != NULL; at = json_object_iter_next(data, at)) {
        g_string_append_printf(text, "%s: ", json_object_iter_key(at));
        append_data(text, json_object_iter_value(at));
    }
    if (json_is_number(data))
        g_string_append_printf(text, "%.15g\n", json_number_value(data));
    else if (json_is_boolean(data))
        g_string_append(text, json_is_true(data) ? "true\n" : "false\n");
    else if (json_is_null(data))
        g_string_append_c(text, '\n');
    else if (!json_is_object(data))
        append_lines(text, data);
}

static void add_row(GString *document, json_t *object, gboolean begins, gboolean with_steps)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (Column column = COLUMN_OTHER; column < COLUMN_COUNT; column++) {
        GString *text = g_string_new(column == COLUMN_ID && begins ? "#" : "");
        gboolean of_step = column >= COLUMN_STEPS && column <= COLUMN_EXPECTED;
        if (column == COLUMN_DATA && with_steps)
            append_data(text, record_member(object, column));
        else if (column > COLUMN_ID && (of_step ? with_steps : begins))
            append_lines(text, record_member(object, column));
        /* An ID of its own keeps it apart from a case with the same title. */
        if (column == COLUMN_ID && begins)
            g_string_append_printf(text, "%zu", document->len);
        g_ptr_array_add(cells, g_string_free(text, FALSE));
    }
    document_add_row(document, cells);
}

/* A step may be an object too, with an action and its expected result. */
static void add_steps(GString *document, json_t *steps)
{
    for (gsize i = 0; i < json_array_size(steps); i++)
        add_steps(document, json_array_get(steps, i));
    json_t *inner = record_member(steps, COLUMN_STEPS);
    if (inner == NULL && json_is_object(steps))
        inner = json_object_get(steps, "content");
    if (inner == NULL && json_is_object(steps))
        inner = record_member(steps, COLUMN_SUMMARY);
    if (json_is_array(steps))
        return;
    if (json_is_object(steps) && !json_is_string(inner)) {
        add_steps(document, inner);
        inner = NULL;
    }
    g_autoptr(json_t) row = json_pack(
        "{sO* sO* sO*}", "steps", json_is_object(steps) ? inner : steps, "data",
        record_member(steps, COLUMN_DATA), "expected", record_member(steps, COLUMN_EXPECTED));
    add_row(document, row, FALSE, TRUE);
}

static void add_cases(GString *document, json_t *value)
{
    if (record_member(value, COLUMN_STEPS) != NULL) {
        add_row(document, value, TRUE, FALSE);
        add_steps(document, value);
        return;
    }
    for (gsize i = 0; i < json_array_size(value); i++)
        add_cases(document, json_array_get(value, i));
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at))
        add_cases(document, json_object_iter_value(at));
}

static void add_records(GString *document, json_t *value)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        g_ptr_array_add(cells, (gpointer)header[i]);
    document_add_row(document, cells);
    add_cases(document, value);
}

gboolean read_json(GString *document, GBytes *content, GError **error)
{
    g_autofree char *text = text_of_file(content, error);
    g_autoptr(json_t) value = text != NULL ? json_parse(text, strlen(text), error) : NULL;
    if (value != NULL)
        add_records(document, value);
    return value != NULL;
}

static void add_member(json_t *object, const xmlChar *name, json_t *value)
{
    json_t *earlier = json_object_get(object, (const char *)name);
    if (json_is_array(earlier))
        json_array_append_new(earlier, value);
    else
        json_object_set_new(object, (const char *)name,
                            earlier != NULL ? json_pack("[Oo]", earlier, value) : value);
}

/* An element with only text is that text. Otherwise its attributes and children are members. */
static json_t *element_to_json(xmlNode *element)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) object = json_object();
    for (xmlNode *child = element->children; child != NULL; child = child->next) {
        if (child->type == XML_TEXT_NODE)
            g_string_append(text, (const char *)child->content);
        else if (child->type == XML_ELEMENT_NODE)
            add_member(object, child->name, element_to_json(child));
    }
    if (json_object_size(object) == 0 && (text->len > 0 || element->properties == NULL))
        return json_string(text->str);
    for (const xmlAttr *each = element->properties; each != NULL; each = each->next)
        add_member(object, each->name,
                   json_string(xml_attribute(element, (const char *)each->name)));
    return g_steal_pointer(&object);
}

gboolean read_xml(GString *document, GBytes *content, GError **error)
{
    g_autoptr(xmlDoc) parsed = xml_parse(content, error);
    if (parsed == NULL)
        return FALSE;
    g_autoptr(json_t) value = element_to_json(xmlDocGetRootElement(parsed));
    add_records(document, value);
    return TRUE;
}
