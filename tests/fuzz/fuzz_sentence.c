/* Reads any bytes as a step, with and without a page. */
#include <stdint.h>

#include "tests/unit/sample_page.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(PbScreen) screen = sample_page_new();
    g_autofree char *sentence = g_strndup((const char *)data, size);
    message_free(sentence_preview(sentence, NULL, 0));
    message_free(sample_page_run(screen, sentence));
    return 0;
}
