#include "common/error.h"
#include "proto/message.h"

static void test_bad_bytes_are_refused(void)
{
    /* Each pair of bytes is one empty job, a hundred times larger unpacked. */
    gsize size = 4 << 20;
    g_autofree guint8 *empty_jobs = g_malloc0(size);
    for (gsize i = 0; i < size; i += 2)
        empty_jobs[i] = 0x12;
    const struct {
        const void *data;
        gsize size;
        const char *complaint;
    } cases[] = {
        {empty_jobs, size, "oversized"},
        {"\x12\x7f", 2, "malformed"},
        {"\xff\xff\xff\xff\xff\xff", 6, "malformed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(message_unpack_bounded(&pb_submit_request__descriptor, cases[i].data,
                                             cases[i].size, &error));
        g_assert_error(error, QA_ERROR, QA_ERROR_INVALID);
        g_assert_true(g_str_has_prefix(error->message, cases[i].complaint));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/message/bounds", test_bad_bytes_are_refused);
    return g_test_run();
}
