#include <math.h>

#include "agent/remote/schema/schema.h"
#include "common/names.h"

/* References can loop, and alternatives multiply. */
#define MAX_NESTING 256
#define MAX_VISITS 200000

typedef struct {
    const json_t *root;
    gboolean allow_machine_paths;
    guint nesting, visits;
} Walk;

/* One value, and where its problems go. */
typedef struct {
    Walk *walk;
    const json_t *value;
    const char *path;
    GPtrArray *problems;
    GHashTable *evaluated; /* Gains the paths of members and items that a rule covers. Or NULL. */
} Spot;

static void apply(const json_t *schema, const Spot *spot);

G_GNUC_PRINTF(2, 3) static void complain(const Spot *spot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(spot->problems, pair_new(spot->path, message));
}

static GHashTable *paths_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void note_evaluated(const Spot *spot, const char *path)
{
    if (spot->evaluated != NULL)
        g_hash_table_add(spot->evaluated, g_strdup(path));
}

static void note_each(gpointer path, G_GNUC_UNUSED gpointer value, gpointer spot)
{
    note_evaluated(spot, path);
}

/* A schema that fails has evaluated nothing. */
static GPtrArray *problems_with(const json_t *schema, const Spot *spot)
{
    g_autoptr(GHashTable) evaluated = spot->evaluated != NULL ? paths_new() : NULL;
    Spot trial = *spot;
    trial.problems = g_ptr_array_new_with_free_func(message_free);
    trial.evaluated = evaluated;
    apply(schema, &trial);
    if (evaluated != NULL && trial.problems->len == 0)
        g_hash_table_foreach(evaluated, note_each, (gpointer)spot);
    return trial.problems;
}

static gboolean satisfies(const json_t *schema, const Spot *spot)
{
    g_autoptr(GPtrArray) problems = problems_with(schema, spot);
    return problems->len == 0;
}

static gboolean are_equal(const json_t *a, const json_t *b)
{
    return json_is_number(a) && json_is_number(b) ? json_number_value(a) == json_number_value(b)
                                                  : json_equal(a, b);
}

static gboolean has_type(const json_t *schema, const json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "object",  [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "number", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",  [JSON_NULL] = "null"};
    json_t *type = json_object_get(schema, "type");
    g_autoptr(json_t) types = json_is_string(type) ? json_pack("[O]", type) : json_incref(type);
    double number = json_number_value(value);
    return type == NULL || json_lists(types, names[json_typeof(value)]) ||
           (json_is_number(value) && number == floor(number) && json_lists(types, "integer"));
}

/* Appends "a or b" for a list, and "a" for anything else. */
static void append_choices(GString *text, const json_t *choices, gboolean quoted)
{
    for (gsize i = 0; i < (json_is_array(choices) ? json_array_size(choices) : 1); i++) {
        const json_t *choice = json_is_array(choices) ? json_array_get(choices, i) : choices;
        g_autofree char *word = quoted ? json_write(choice) : g_strdup(json_string_value(choice));
        g_string_append_printf(text, "%s%s", text->len > 0 ? " or " : "", word != NULL ? word : "");
    }
}

static void check_choices(const json_t *choices, const Spot *spot)
{
    for (gsize i = 0; i < json_array_size(choices); i++)
        if (are_equal(json_array_get(choices, i), spot->value))
            return;
    g_autoptr(GString) words = g_string_new(NULL);
    append_choices(words, choices, TRUE);
    complain(spot, "must be %s", words->str);
}

static void check_range(const json_t *schema, const Spot *spot, double count, const char *least,
                        const char *most, const char *unit)
{
    const char *verb = *unit != '\0' ? "have" : "be";
    if (json_at(schema, least) != NULL && count < json_number_at(schema, least))
        complain(spot, "must %s at least %.15g%s", verb, json_number_at(schema, least), unit);
    if (json_at(schema, most) != NULL && count > json_number_at(schema, most))
        complain(spot, "must %s at most %.15g%s", verb, json_number_at(schema, most), unit);
}

static void check_number(const json_t *schema, const Spot *spot)
{
    double number = json_number_value(spot->value), step = json_number_at(schema, "multipleOf");
    const json_t *above = json_at(schema, "exclusiveMinimum");
    const json_t *below = json_at(schema, "exclusiveMaximum");
    check_range(schema, spot, number, "minimum", "maximum", "");
    if (above != NULL && number <= json_number_value(above))
        complain(spot, "must be more than %.15g", json_number_value(above));
    if (below != NULL && number >= json_number_value(below))
        complain(spot, "must be less than %.15g", json_number_value(below));
    if (step > 0 && fabs(number / step - round(number / step)) > 1e-9)
        complain(spot, "must be a multiple of %.15g", step);
}

static gboolean matches(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = schema_pattern(pattern);
    return regex != NULL && g_regex_match(regex, text, 0, NULL);
}

static void check_string(const json_t *schema, const Spot *spot)
{
    const char *text = json_string_value(spot->value), *pattern = json_text_at(schema, "pattern");
    check_range(schema, spot, (double)g_utf8_strlen(text, -1), "minLength", "maxLength",
                " character(s)");
    if (*pattern != '\0' && !matches(pattern, text))
        complain(spot, "must match %s", pattern);
}

static void check_array(const json_t *schema, const Spot *spot)
{
    gsize count = json_array_size(spot->value), contained = 0;
    const json_t *contains = json_at(schema, "contains");
    check_range(schema, spot, (double)count, "minItems", "maxItems", " item(s)");
    for (gsize i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s[%zu]", spot->path, i);
        const Spot item = {spot->walk, json_array_get(spot->value, i), path, spot->problems};
        const json_t *own = json_array_get(json_at(schema, "prefixItems"), i);
        apply(own != NULL ? own : json_at(schema, "items"), &item);
        gboolean is_contained = contains != NULL && satisfies(contains, &item);
        contained += is_contained;
        if (own != NULL || json_at(schema, "items") != NULL || is_contained)
            note_evaluated(spot, path);
        gsize same = 0;
        while (json_flag_at(schema, "uniqueItems") && ++spot->walk->visits < MAX_VISITS &&
               !are_equal(json_array_get(spot->value, same), item.value))
            same++;
        if (json_flag_at(schema, "uniqueItems") && same < i)
            complain(&item, "repeats an earlier item");
    }
    if (contains != NULL && contained == 0 && json_at(schema, "minContains") == NULL)
        complain(spot, "lacks an item that it needs");
    if (contains != NULL)
        check_range(schema, spot, (double)contained, "minContains", "maxContains",
                    " matching item(s)");
}

static void check_required(const json_t *names, const Spot *spot)
{
    for (gsize i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        g_autofree char *path = g_strconcat(spot->path, ".", name, NULL);
        if (name != NULL && json_object_get(spot->value, name) == NULL)
            complain(&(Spot){.path = path, .problems = spot->problems}, "is required");
    }
}

static void refuse_unknown_key(const json_t *schema, const char *name, const Spot *member)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    const char *key = NULL;
    json_t *value = NULL, *properties = json_at(schema, "properties");
    json_object_foreach (properties, key, value)
        g_ptr_array_add(known, (gpointer)key);
    g_ptr_array_add(known, NULL);
    const char *nearest = nearest_name(name, (const char *const *)known->pdata);
    if (nearest != NULL)
        complain(member, "is not a known key; the nearest is \"%s\"", nearest);
    else
        complain(member, "is not a known key");
}

static void check_member(const json_t *schema, const char *name, const Spot *object)
{
    g_autofree char *path = g_strconcat(object->path, ".", name, NULL);
    const Spot member = {object->walk, json_object_get(object->value, name), path,
                         object->problems};
    const json_t *own = json_object_get(json_at(schema, "properties"), name);
    gboolean described = own != NULL;
    apply(own, &member);
    const char *pattern = NULL;
    json_t *rule = NULL, *rules = json_at(schema, "patternProperties");
    json_object_foreach (rules, pattern, rule) {
        if (matches(pattern, name)) {
            described = TRUE;
            apply(rule, &member);
        }
    }
    if (!described && json_is_false(json_at(schema, "additionalProperties")))
        refuse_unknown_key(schema, name, &member);
    else if (!described)
        apply(json_at(schema, "additionalProperties"), &member);

    if (described || json_at(schema, "additionalProperties") != NULL)
        note_evaluated(object, path);

    g_autoptr(json_t) key = json_string(name);
    if (!satisfies(json_at(schema, "propertyNames"), &(Spot){object->walk, key, path}))
        complain(&member, "is not an allowed key");
    check_required(json_object_get(json_at(schema, "dependentRequired"), name), object);
    apply(json_object_get(json_at(schema, "dependentSchemas"), name), object);
}

static void check_object(const json_t *schema, const Spot *spot)
{
    check_range(schema, spot, (double)json_object_size(spot->value), "minProperties",
                "maxProperties", " key(s)");
    check_required(json_at(schema, "required"), spot);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)spot->value, name, member)
        check_member(schema, name, spot);
}

/* When none fits, the problems shown are those of the form that the user seems to have meant. */
static void check_alternatives(const json_t *forms, gboolean only_one, const Spot *spot)
{
    guint fitting = 0;
    g_autoptr(GPtrArray) closest = NULL;
    g_autoptr(GString) types = g_string_new(NULL);
    for (gsize i = 0; i < json_array_size(forms); i++) {
        const json_t *form = json_array_get(forms, i);
        g_autoptr(GPtrArray) problems = problems_with(form, spot);
        fitting += problems->len == 0;
        if (!has_type(form, spot->value)) {
            append_choices(types, json_at(form, "type"), FALSE);
        } else if (closest == NULL || problems->len < closest->len) {
            g_clear_pointer(&closest, g_ptr_array_unref);
            closest = g_steal_pointer(&problems);
        }
    }
    if (fitting == 0 && closest != NULL)
        g_ptr_array_extend_and_steal(spot->problems, g_steal_pointer(&closest));
    else if (fitting == 0 && forms != NULL)
        complain(spot, "must be of type %s", types->str);
    else if (fitting > 1 && only_one)
        complain(spot, "fits several forms, and must fit just one");
}

static void check_combinations(const json_t *schema, const Spot *spot)
{
    if (json_at(schema, "$ref") != NULL)
        apply(schema_resolve(spot->walk->root, json_text_at(schema, "$ref")), spot);
    for (gsize i = 0; i < json_array_size(json_at(schema, "allOf")); i++)
        apply(json_array_get(json_at(schema, "allOf"), i), spot);
    check_alternatives(json_at(schema, "anyOf"), FALSE, spot);
    check_alternatives(json_at(schema, "oneOf"), TRUE, spot);
    if (json_at(schema, "not") != NULL &&
        satisfies(json_at(schema, "not"), &(Spot){spot->walk, spot->value, spot->path}))
        complain(spot, "is not allowed");
    if (json_at(schema, "if") != NULL)
        apply(json_at(schema, satisfies(json_at(schema, "if"), spot) ? "then" : "else"), spot);
}

static void check_value(const json_t *schema, const Spot *spot)
{
    g_autoptr(json_t) constant = json_pack("[O]", json_at(schema, "const"));
    if (constant != NULL)
        check_choices(constant, spot);
    if (json_at(schema, "enum") != NULL)
        check_choices(json_at(schema, "enum"), spot);
    if (json_is_number(spot->value))
        check_number(schema, spot);
    else if (json_is_string(spot->value))
        check_string(schema, spot);
    else if (json_is_array(spot->value))
        check_array(schema, spot);
    else if (json_is_object(spot->value))
        check_object(schema, spot);
    check_combinations(schema, spot);
}

/* Applies @rule to the members or items that nothing else in @schema covered. */
static void check_with_unevaluated(const json_t *schema, const json_t *rule, const Spot *spot)
{
    g_autoptr(GHashTable) evaluated = paths_new();
    check_value(schema, &(Spot){spot->walk, spot->value, spot->path, spot->problems, evaluated});
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)spot->value, name, value) {
        g_autofree char *path = g_strconcat(spot->path, ".", name, NULL);
        if (!g_hash_table_contains(evaluated, path))
            apply(rule, &(Spot){spot->walk, value, path, spot->problems});
        note_evaluated(spot, path);
    }
    for (gsize i = 0; i < json_array_size(spot->value); i++) {
        g_autofree char *path = g_strdup_printf("%s[%zu]", spot->path, i);
        if (!g_hash_table_contains(evaluated, path))
            apply(rule, &(Spot){spot->walk, json_array_get(spot->value, i), path, spot->problems});
        note_evaluated(spot, path);
    }
}

static void apply(const json_t *schema, const Spot *spot)
{
    Walk *walk = spot->walk;
    if (schema == NULL || json_is_true(schema) || ++walk->visits > MAX_VISITS)
        return;
    if (walk->nesting == MAX_NESTING) {
        walk->visits = MAX_VISITS + 1;
    } else if (json_is_false(schema)) {
        complain(spot, "is not allowed");
    } else if (json_flag_at(schema, "machinePath") && !walk->allow_machine_paths) {
        complain(spot, "names a file, which a job may not do on a fleet's agent");
    } else if (json_flag_at(schema, "credential") && json_is_string(spot->value)) {
        if (!matches("^\\{\\{secret:\\w+\\}\\}$", json_string_value(spot->value)))
            complain(spot, "is a credential, so it must be written as {{secret:NAME}}");
    } else if (!has_type(schema, spot->value)) {
        g_autoptr(GString) types = g_string_new(NULL);
        append_choices(types, json_at(schema, "type"), FALSE);
        complain(spot, "must be of type %s", types->str);
    } else {
        walk->nesting++;
        const json_t *rule = json_at(schema, json_is_array(spot->value) ? "unevaluatedItems"
                                                                        : "unevaluatedProperties");
        if (rule != NULL)
            check_with_unevaluated(schema, rule, spot);
        else
            check_value(schema, spot);
        walk->nesting--;
    }
}

void schema_validate(const json_t *schema, const json_t *value, const char *name,
                     gboolean allow_machine_paths, GPtrArray *problems)
{
    Walk walk = {schema, allow_machine_paths};
    g_autoptr(GPtrArray) found = problems_with(schema, &(Spot){&walk, value, name});
    if (walk.visits > MAX_VISITS)
        g_ptr_array_add(problems, pair_new(name, "cannot be checked: the schema loops, or the "
                                                 "value is too large for it"));
    else
        g_ptr_array_extend_and_steal(problems, g_steal_pointer(&found));
}
