#include "agent/remote/schema/schema.h"

static json_t *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return json_loads(json, 0, NULL);
}

static void test_unevaluated(void)
{
    static const char closed[] =
        "{'unevaluatedProperties':false,'allOf':[{'$ref':'#/$defs/base'}],"
        "'anyOf':[{'properties':{'b':{'type':'string'}}},{'properties':{'c':true}}],"
        "'$defs':{'base':{'properties':{'a':true},'patternProperties':{'^x':true}}}}";
    static const char conditional[] =
        "{'unevaluatedProperties':false,'if':{'properties':{'a':{'const':1}},'required':['a']},"
        "'then':{'properties':{'b':true}}}";
    static const char list[] = "{'prefixItems':[true],'contains':{'const':7},'minContains':0,"
                               "'unevaluatedItems':{'type':'string'}}";
    static const struct {
        const char *schema, *value, *paths;
    } cases[] = {
        {closed, "{'a':{'z':1},'b':'','c':1,'x1':1}", ""},
        {closed, "{'a':1,'z':1}", "v.z "},
        {closed, "{'b':1}", "v.b "},
        {conditional, "{'a':1,'b':1}", ""},
        {conditional, "{'a':2,'b':1}", "v.a v.b "},
        {"{'allOf':[{'properties':{'a':true}},{'unevaluatedProperties':false}]}", "{'a':1}",
         "v.a "},
        {"{'allOf':[{'unevaluatedProperties':true}],'unevaluatedProperties':false}", "{'a':1}", ""},
        {"{'not':{'not':{'properties':{'a':true}}},'unevaluatedProperties':false}", "{'a':1}",
         "v.a "},
        {"{'unevaluatedProperties':{'credential':true}}", "{'key':'plain'}", "v.key "},
        {list, "[1,7,'a']", ""},
        {list, "[1,7,2]", "v[2] "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].value);
        g_autoptr(json_t) schema = parse(cases[i].schema), value = parse(cases[i].value);
        g_assert_true(schema != NULL && value != NULL);
        g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(message_free);
        schema_validate(schema, value, "v", FALSE, problems);
        g_autoptr(GString) paths = g_string_new(NULL);
        for (guint j = 0; j < problems->len; j++)
            g_string_append_printf(paths, "%s ", ((PbPair *)problems->pdata[j])->name);
        g_assert_cmpstr(paths->str, ==, cases[i].paths);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/schema/unevaluated", test_unevaluated);
    return g_test_run();
}
