#include "agent/runner/act/typing.h"

static void test_read_back(void)
{
    static const struct {
        const char *typed, *found;
        gboolean appended, kept;
    } cases[] = {
        {"Ada", "Ada", FALSE, TRUE},
        {"ab12", "AB12", FALSE, TRUE},
        {"5551234567", "(555) 123-4567", FALSE, TRUE},
        {"555-123-4567", "5551234567", FALSE, TRUE},
        {"4242424242424242", "4242 4242 4242 4242", FALSE, TRUE},
        {"1500", "$1,500.00", FALSE, TRUE},
        {"", "__/__", FALSE, TRUE},
        {" more", "some more", TRUE, TRUE},
        {"4242424242424242", "4242424242424243", FALSE, FALSE},
        {"-5", "5", FALSE, FALSE},
        {"1.5", "15", FALSE, FALSE},
        {"15", "1.5", FALSE, FALSE},
        {"a@b.c", "abc", FALSE, FALSE},
        {"!!!", "", FALSE, FALSE},
        {"abcdef", "abc", FALSE, FALSE},
        {"new", "oldnew", FALSE, FALSE},
        {"", "left", FALSE, FALSE},
        {"more", "some", TRUE, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("typed \"%s\", found \"%s\"", cases[i].typed, cases[i].found);
        g_assert_cmpint(typing_was_kept(cases[i].typed, cases[i].found, cases[i].appended), ==,
                        cases[i].kept);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typing/read-back", test_read_back);
    return g_test_run();
}
