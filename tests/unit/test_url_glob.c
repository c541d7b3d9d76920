#include "agent/driver/url_glob.h"
#include "common/net/origin.h"

static void test_globs(void)
{
    static const struct {
        const char *glob;
        gboolean matches;
    } cases[] = {
        {"", TRUE},
        {"/api/items", TRUE},
        {"page=2", TRUE},
        {"/api/*", TRUE},
        {"api/*", TRUE},
        {"**/items", TRUE},
        {"https://*.test/api/*", TRUE},
        {"shop.test/*", TRUE},
        {"*/items?page=*", TRUE},
        {"/api/users", FALSE},
        {"/items*", FALSE},
        {"**/item", FALSE},
        {"http://*", FALSE},
        {"/api/ite.s*", FALSE},
        {"test/api/*", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].glob);
        g_assert_cmpint(url_matches_glob("https://shop.test/api/items?page=2", cases[i].glob), ==,
                        cases[i].matches);
    }
}

static void test_addresses(void)
{
    static const struct {
        const char *address;
        gboolean matches;
    } cases[] = {
        {"", TRUE},
        {"/api/vans", TRUE},
        {"/api/vans?page=2", TRUE},
        {"api/vans", TRUE},
        {"vans", TRUE},
        {"https://shop.test/api/vans", TRUE},
        {"https://shop.test", TRUE},
        {"/api/*", TRUE},
        {"/api/van", FALSE},
        {"/api", FALSE},
        {"api/van", FALSE},
        {"pi/vans", FALSE},
        {"van", FALSE},
        {"https://shop.test/api/van", FALSE},
        {"https://shop.test/api", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].address);
        g_assert_cmpint(url_has_address("https://shop.test/api/vans?page=2", cases[i].address), ==,
                        cases[i].matches);
    }
}

static void test_origins(void)
{
    static const char *const cases[][2] = {
        {"HTTPS://Shop.test:443/a?b", "https://shop.test"},
        {"http://user:word@shop.test:8080", "http://shop.test:8080"},
        {"http://[::1]:81/", "http://[::1]:81"},
        {"about:blank", NULL},
        {"", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *origin = origin_of(cases[i][0]);
        g_assert_cmpstr(origin, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/globs", test_globs);
    g_test_add_func("/url/addresses", test_addresses);
    g_test_add_func("/url/origins", test_origins);
    return g_test_run();
}
