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
    g_test_add_func("/masker/message", test_message_keeps_what_is_ours);
    return g_test_run();
}
