#include "agent/runner/secrets/masker.h"

static void test_forms(void)
{
    static const struct {
        MaskMode mode;
        const char *secret, *text, *masked;
    } cases[] = {
        {MASK_ANYWHERE, "p@ss w/rd", "a p@ss w/rd b", "a # b"},
        {MASK_ANYWHERE, "p@ss w/rd", "P@SS W/RD", "#"},
        {MASK_ANYWHERE, "p@ss w/rd", "?a=p%40ss+w%2Frd&b=p%40ss%20w%2frd&c=p@ss%20w/rd",
         "?a=#&b=#&c=#"},
        {MASK_ANYWHERE, "p@ss w/rd", "cEBzcyB3L3Jk", "#"},
        {MASK_ANYWHERE, "p@ss w/rd", "Basic dTpwQHNzIHcvcmQ=", "Basic dTp#Q="},
        {MASK_ANYWHERE, "say \"é\"/", "\"say \\\"\\u00e9\\\"\\/\"", "\"#\""},
        {MASK_ANYWHERE, "a<b>&c", "a&lt;b&gt;&amp;c", "#"},
        {MASK_ANYWHERE, "two\n  lines", "two lines", "#"},
        {MASK_ANYWHERE, "admin", "Admin, administrator", "Admin, #istrator"},
        {MASK_ANYWHERE, " ", "a b", "a b"},
        {MASK_ANYWHERE, "p@ss w/rd", "?next=%3Fa%3Dp%2540ss%2Bw%252Frd&b", "?next=%3Fa%3D#&b"},
        {MASK_ANYWHERE, "a\"é 🙂", "q=%22a%5C%22%5Cu00e9+%5Cud83d%5Cude42%22", "q=%22#%22"},
        {MASK_ANYWHERE, "a\"b\\c", "{\\\"k\\\": a\\\\\\\"b\\\\\\\\c}", "{\\\"k\\\": #}"},
        {MASK_ANYWHERE, "p@ss w/rd", "a cEBzc\r\n  yB3L3Jk b", "a # b"},
        {MASK_ANYWHERE, "p@ss w/rd", "\"cEBzc\\nyB3L3Jk\"", "\"#\""},
        {MASK_ANYWHERE, "abcd", "ab cd 100% \\", "ab cd 100% \\"},
        {MASK_FOR_READING, "admin", "admin, administrator", "#, administrator"},
        {MASK_FOR_READING, "1", "1. 12 items, $1.50, 2,1", "#. 12 items, $1.50, 2,1"},
        {MASK_FOR_READING, "long-enough", "xlong-enoughx", "x#x"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Masker) masker = masker_new(cases[i].mode);
        masker_add(masker, cases[i].secret, "#");
        g_autofree char *masked = masker_apply(masker, cases[i].text);
        g_assert_cmpstr(masked, ==, cases[i].masked);
    }
}

static void test_parts(void)
{
    static const struct {
        const char *secret, *text, *masked;
    } cases[] = {
        {"sk-4f9a81c2e7b05d36xQz", "<sk-4f9a81c2e7b05d36xQz>", "<#>"},
        {"sk-4f9a81c2e7b05d36xQz", "<sk-4f9a81c2e7b05d36xQ>", "<" MASKED_PART ">"},
        {"sk-4f9a81c2e7b05d36xQz", "…C2E7B05D… sk-4f9a", "…" MASKED_PART "… sk-4f9a"},
        {"4000056655665556", "4000 0566 5566", MASKED_PART},
        {"pässwörd-größe-1", "ässwörd-grö", MASKED_PART},
        {"password123", "Forgot password?", "Forgot password?"},
        {"public.name/hidden", "public.name, name/hidden", "public.name, " MASKED_PART},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Masker) masker = masker_new(MASK_ANYWHERE);
        masker_add(masker, cases[i].secret, "#");
        masker_add_parts(masker, cases[i].secret);
        masker_spare_parts(masker, "Go to public.name");
        g_autofree char *masked = masker_apply(masker, cases[i].text);
        g_assert_cmpstr(masked, ==, cases[i].masked);
    }
}

static void test_message_keeps_what_is_ours(void)
{
    g_autoptr(Masker) masker = masker_new(MASK_ANYWHERE);
    masker_add(masker, "e", "[secret:E]");
    g_autoptr(PbStepResult) step = pb_step_result_new();
    set_text(&step->screenshot, "beef");
    APPEND(step, variables, variable_new("A", "e [secret:E]", "capture"));
    masker_apply_to_message(masker, step);
    g_assert_cmpstr(step->screenshot, ==, "beef");
    g_assert_cmpstr(step->variables[0]->value, ==, "[secret:E] [secret:E]");
    g_assert_cmpstr(step->variables[0]->source, ==, "capture");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/masker/forms", test_forms);
    g_test_add_func("/masker/parts", test_parts);
    g_test_add_func("/masker/message", test_message_keeps_what_is_ours);
    return g_test_run();
}
