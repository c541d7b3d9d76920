#include "cli/report/prompt.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "cli/report/terminal.h"

#define INTERRUPT_POLL_MS 100

char *prompt_for_line(const char *prompt)
{
    say(STYLE_BOLD, "%s", prompt);
    fflush(stdout);
    g_autoptr(GString) line = g_string_new(NULL);
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    for (char byte = 0; byte != '\n';) {
        if (interrupt_requested())
            return NULL;
        if (poll(&input, 1, INTERRUPT_POLL_MS) <= 0)
            continue;
        if (read(input.fd, &byte, 1) == 1)
            g_string_append_c(line, byte);
        else if (line->len > 0)
            break;
        else
            return NULL;
    }
    char *text = g_strstrip(g_utf8_make_valid(line->str, (gssize)line->len));
    if (!isatty(STDIN_FILENO))
        say(STYLE_PLAIN, "%s\n", text);
    return text;
}
