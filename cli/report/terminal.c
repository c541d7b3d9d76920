#include "cli/report/terminal.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"

static gboolean status_shown, only_json;

static gboolean is_terminal(void)
{
    return isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static gboolean use_colour(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    return is_terminal() && (refusal == NULL || *refusal == '\0');
}

/* Stops before the text would pass @columns. */
static void write_safely(Style style, const char *text, gsize columns)
{
    if (only_json)
        return;
    if (status_shown)
        fputs("\r\033[K", stdout);
    status_shown = FALSE;
    gboolean styled = style != STYLE_PLAIN && use_colour();
    if (styled)
        printf("\033[%dm", style);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gsize width = g_unichar_iswide(character) ? 2 : 1;
        if (width > columns)
            break;
        columns -= width;
        if (g_unichar_iscntrl(character) && character != '\n' && character != '\t')
            fputs("\uFFFD", stdout);
        else
            fwrite(at, 1, g_utf8_next_char(at) - at, stdout);
    }
    if (styled)
        fputs("\033[0m", stdout);
    fflush(stdout);
}

void say(Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_safely(style, text, G_MAXSIZE);
}

void show_status(const char *text)
{
    if (!is_terminal())
        return;
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    g_autofree char *line = g_strdelimit(g_strdup(text), "\n\t", ' ');
    write_safely(STYLE_DIM, line, size.ws_col > 1 ? size.ws_col - 1 : 79);
    status_shown = TRUE;
}

void say_only_json(void)
{
    only_json = TRUE;
}

void print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2));
    putchar('\n');
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!global_options.hide_warnings)
        g_printerr("Warning: %s\n", text);
}

/* Not through process.h: the user's browser should outlive us. */
void show_in_browser(const char *url)
{
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, (char *[]){"xdg-open", (char *)url, NULL}, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &error))
        warn("open the address yourself: %s", error->message);
}
