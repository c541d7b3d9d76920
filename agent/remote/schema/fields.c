/* A schema as the rows of `plugins describe`. */
#include "agent/remote/schema/schema.h"

#define MAX_NESTING 8
#define MAX_VISITS 10000

typedef struct {
    const json_t *root;
    json_t *rows;
    guint visits;
} Listing;

static const char *const combinations[] = {"anyOf", "oneOf", "allOf"};

/* A keyword of @schema, or of what it refers to. */
static json_t *keyword_of(const Listing *listing, const json_t *schema, const char *keyword)
{
    for (guint i = 0; i < MAX_NESTING && schema != NULL; i++) {
        if (json_object_get(schema, keyword) != NULL)
            return json_object_get(schema, keyword);
        schema = schema_resolve(listing->root, json_text_at(schema, "$ref"));
    }
    return NULL;
}

/* Takes @word. */
static void add_word(GPtrArray *words, char *word)
{
    if (g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        g_free(word);
    else
        g_ptr_array_add(words, word);
}

static char *literal(const json_t *value)
{
    return json_is_string(value) ? g_strdup_printf("'%s'", json_string_value(value))
                                 : json_write(value);
}

static char *describe_type(Listing *listing, const json_t *schema, guint nesting);

static char *name_type(Listing *listing, const json_t *schema, const json_t *type, guint nesting)
{
    if (g_strcmp0(json_string_value(type), "array") != 0)
        return g_strdup(json_is_string(type) ? json_string_value(type) : "any");
    g_autofree char *item = describe_type(listing, keyword_of(listing, schema, "items"), nesting);
    return g_strdup_printf(strchr(item, '|') != NULL ? "(%s)[]" : "%s[]", item);
}

static void collect_types(Listing *listing, const json_t *schema, guint nesting, GPtrArray *words)
{
    const json_t *choices = keyword_of(listing, schema, "enum");
    const json_t *type = keyword_of(listing, schema, "type");
    if (nesting > MAX_NESTING || ++listing->visits > MAX_VISITS)
        return;
    if (keyword_of(listing, schema, "const") != NULL) {
        add_word(words, literal(keyword_of(listing, schema, "const")));
    } else if (choices != NULL) {
        for (gsize i = 0; i < json_array_size(choices); i++)
            add_word(words, literal(json_array_get(choices, i)));
    } else if (type != NULL) {
        for (gsize i = 0; i < MAX(json_array_size(type), 1); i++)
            add_word(words,
                     name_type(listing, schema,
                               json_is_array(type) ? json_array_get(type, i) : type, nesting + 1));
    } else {
        for (gsize i = 0; i < G_N_ELEMENTS(combinations); i++) {
            const json_t *forms = keyword_of(listing, schema, combinations[i]);
            for (gsize j = 0; j < json_array_size(forms); j++)
                collect_types(listing, json_array_get(forms, j), nesting + 1, words);
        }
    }
}

static char *describe_type(Listing *listing, const json_t *schema, guint nesting)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    collect_types(listing, schema, nesting, words);
    return words->len > 0 ? g_strjoinv(" | ", (char **)words->pdata) : g_strdup("any");
}

static void list_fields(Listing *listing, const json_t *schema, const char *prefix, guint nesting)
{
    if (nesting > MAX_NESTING || ++listing->visits > MAX_VISITS)
        return;
    const char *name = NULL;
    json_t *field = NULL, *properties = keyword_of(listing, schema, "properties");
    json_object_foreach (properties, name, field) {
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        g_autofree char *type = describe_type(listing, field, 0);
        g_autofree char *inside = g_strconcat(path, ".", NULL);
        json_array_append_new(
            listing->rows,
            json_pack("{ss ss sb sO* ss* sb}", "path", path, "type", type, "required",
                      json_lists(keyword_of(listing, schema, "required"), name), "default",
                      keyword_of(listing, field, "default"), "description",
                      json_string_value(keyword_of(listing, field, "description")), "credential",
                      json_is_true(keyword_of(listing, field, "credential"))));
        list_fields(listing, field, inside, nesting + 1);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(combinations); i++) {
        const json_t *forms = keyword_of(listing, schema, combinations[i]);
        for (gsize j = 0; j < json_array_size(forms); j++)
            list_fields(listing, json_array_get(forms, j), prefix, nesting + 1);
    }
}

json_t *schema_fields(const json_t *schema)
{
    Listing listing = {schema, json_array()};
    list_fields(&listing, schema, "", 0);
    return listing.rows;
}
