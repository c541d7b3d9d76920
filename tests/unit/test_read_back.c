#include "agent/runner/act/read_back.h"

static void test_read_back(void)
{
    static const struct {
        const char *typed, *found;
        ReadBack how;
        gboolean kept;
    } cases[] = {
        {"Ada", "Ada", READ_WHOLE, TRUE},
        {"ab12", "AB12", READ_WHOLE, TRUE},
        {"5551234567", "(555) 123-4567", READ_WHOLE, TRUE},
        {"555-123-4567", "5551234567", READ_WHOLE, TRUE},
        {"4242424242424242", "4242 4242 4242 4242", READ_WHOLE, TRUE},
        {"1500", "$1,500.00", READ_WHOLE, TRUE},
        {"", "__/__", READ_WHOLE, TRUE},
        {" more", "some more", READ_APPENDED, TRUE},
        {"5551234567", "+1 (555) 123-4567", READ_WHOLE, TRUE},
        {"1/5/2026", "01/05/2026", READ_WHOLE, TRUE},
        {"it's", "It’s", READ_WHOLE, TRUE},
        {"one\ntwo", "one\n    two", READ_WHOLE, TRUE},
        {"one\ntwo", "onetwo", READ_WHOLE, TRUE},
        {"Flat 4", "FLAT 4", READ_WHOLE, TRUE},
        {"# A **loud** word", "A loud word", READ_FORMATTED, TRUE},
        {"# A **loud** word", "A loud word", READ_WHOLE, FALSE},
        {"A **loud** word", "A word", READ_FORMATTED, FALSE},
        {"pip+shop@example.com", "pipshop@example.com", READ_WHOLE, FALSE},
        {"Mary-Jane", "MaryJane", READ_WHOLE, FALSE},
        {"Ada Lovelace", "AdaLovelace", READ_WHOLE, FALSE},
        {"5551234567", "15551234567", READ_WHOLE, FALSE},
        {"+1 555 123 4567", "15551234567", READ_WHOLE, FALSE},
        {"+15551234567", "+1 (555) 123-4567", READ_WHOLE, TRUE},
        {"02134", "2134", READ_WHOLE, FALSE},
        {"05", "5", READ_WHOLE, TRUE},
        {"1.05", "1.5", READ_WHOLE, FALSE},
        {"5", "-5", READ_WHOLE, FALSE},
        {"a long line", "line", READ_DRAWN, FALSE},
        {"4242424242424242", "4242424242424243", READ_WHOLE, FALSE},
        {"-5", "5", READ_WHOLE, FALSE},
        {"1.5", "15", READ_WHOLE, FALSE},
        {"15", "1.5", READ_WHOLE, FALSE},
        {"a@b.c", "abc", READ_WHOLE, FALSE},
        {"!!!", "", READ_WHOLE, FALSE},
        {"abcdef", "abc", READ_WHOLE, FALSE},
        {"new", "oldnew", READ_WHOLE, FALSE},
        {"", "left", READ_WHOLE, FALSE},
        {"more", "some", READ_APPENDED, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("typed \"%s\", found \"%s\"", cases[i].typed, cases[i].found);
        g_assert_cmpint(read_back_agrees(cases[i].typed, cases[i].found, cases[i].how), ==,
                        cases[i].kept);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/read-back/agrees", test_read_back);
    return g_test_run();
}
