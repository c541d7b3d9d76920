#include "agent/runner/step/appium_step.h"
#include "common/net/origin.h"
#include "common/template.h"

static void test_reading(void)
{
    static const struct {
        const char *text;
        TemplateKind kind;
        const char *argument, *rest;
    } cases[] = {
        {"a {{env:A_1}} b", TEMPLATE_ENV, "A_1", " b"},
        {"{{{secret:S}}}", TEMPLATE_SECRET, "S", "}"},
        {"{{runHook:\"h_a-b\"}}.", TEMPLATE_HOOK, "h_a-b", "."},
        {"{{runJS:'f({a:{b:\\'c\\'}})'}}!", TEMPLATE_SCRIPT, "f({a:{b:'c'}})", "!"},
        {"{{runJS:\"{{env:A}} + /\\d/\"}}", TEMPLATE_SCRIPT, "{{env:A}} + /\\d/", ""},
        {"{{appium: x, id: {{env:A}} }}", TEMPLATE_APPIUM, "x, id: {{env:A}}", ""},
        {"{{ env:A }}", TEMPLATE_UNKNOWN, " env:A ", ""},
        {"{{runJS:\"open}} b", TEMPLATE_UNKNOWN, "runJS:\"open", " b"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Template) template = {0};
        g_assert_true(template_next(&template, cases[i].text));
        g_assert_cmpint(template.kind, ==, cases[i].kind);
        g_assert_cmpstr(template.argument, ==, cases[i].argument);
        g_assert_cmpstr(template.end, ==, cases[i].rest);
        g_assert_false(template_next(&template, cases[i].text));
    }
}

static void test_appium(void)
{
    g_autoptr(PbAction) action =
        appium_step_read("mobile: swipe, fast: true, by: 2, x: -1, to: a://b", NULL);
    g_assert_cmpstr(action->text, ==, "mobile: swipe");
    g_assert_cmpstr(action->arguments[0], ==,
                    "{\"fast\":true,\"by\":2,\"x\":\"-1\",\"to\":\"a://b\"}");
    g_assert_null(appium_step_read("x, y", NULL));
}

static void test_origins(void)
{
    g_autofree char *origin = origin_of("HTTPS://me@Shop.test:443/a?b={{env:C}}");
    g_assert_cmpstr(origin, ==, "https://shop.test");
    g_assert_null(origin_of("{{env:URL}}/a"));
    g_autofree char *moved = origin_replace(
        "https://shop.test/a https://shop.test.org https://shop.test:8443 https://shop.test.",
        origin, "X");
    g_assert_cmpstr(moved, ==, "X/a https://shop.test.org https://shop.test:8443 X.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/templates/reading", test_reading);
    g_test_add_func("/templates/appium", test_appium);
    g_test_add_func("/templates/origins", test_origins);
    return g_test_run();
}
