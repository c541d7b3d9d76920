/* The browser-probe. */
#include "cli/author/authoring.h"
#include "cli/client/visit.h"
#include "cli/commands/authoring/author.h"
#include "cli/interrupt.h"
#include "cli/report/findings.h"
#include "cli/report/terminal.h"
#include "common/net/origin.h"

static gboolean as_json;

static void add_error(json_t *errors, char *text)
{
    json_array_append_new(errors, json_string(text));
    g_free(text);
}

static json_t *errors_in(const PbLogs *logs)
{
    json_t *errors = json_array();
    for (gsize i = 0; logs != NULL && i < logs->n_console; i++)
        if (g_str_equal(logs->console[i]->level, "error"))
            add_error(errors, g_strconcat("console: ", logs->console[i]->text, NULL));
    for (gsize i = 0; logs != NULL && i < logs->n_network; i++) {
        const PbNetworkEntry *request = logs->network[i];
        if (request->status >= 400)
            add_error(errors, g_strdup_printf("%s %s: HTTP %u", request->method, request->url,
                                              request->status));
        else if (*request->error != '\0')
            add_error(errors,
                      g_strdup_printf("%s %s: %s", request->method, request->url, request->error));
    }
    return errors;
}

static char *snapshot_of(const PbScreen *screen, guint most_lines)
{
    GString *outline = g_string_new(NULL);
    outline_screen(screen, outline);
    const char *end = outline->str;
    for (guint lines = 0; lines < most_lines && *end != '\0'; lines++)
        end = strchr(end, '\n') + 1;
    if (*end != '\0')
        g_string_append_printf(g_string_truncate(outline, end - outline->str),
                               "… cut at maxLines, %u\n", most_lines);
    return g_string_free(outline, FALSE);
}

static int probe(char **arguments, GError **error)
{
    g_autofree char *origin = g_strv_length(arguments) == 1 ? origin_of(arguments[0]) : NULL;
    if (origin == NULL) {
        fail(error, QA_ERROR_INVALID,
             "give one address: agent-qa author probe http://localhost:3000");
        return EXIT_SETUP;
    }
    g_autoptr(Authoring) authoring = authoring_open(FALSE, error);
    g_autoptr(Visitor) visitor =
        authoring != NULL ? visitor_open(authoring->workspace, error) : NULL;
    g_autofree char *target =
        visitor != NULL ? authoring_target_for(authoring, arguments[0]) : NULL;
    g_autoptr(Visit) visit =
        visitor ? visit_begin(visitor, &(VisitSpec){arguments[0], .target = target}, error) : NULL;
    g_autoptr(PbCommandReply) reply = NULL;
    g_autoptr(PbScreen) screen = visit != NULL ? visit_look(visit, NULL, 0, &reply, error) : NULL;
    if (screen == NULL)
        return interrupt_requested() ? EXIT_INTERRUPTED : EXIT_SETUP;
    g_autofree char *snapshot = snapshot_of(screen, authoring_number(authoring, "maxLines"));
    g_autoptr(json_t) report =
        json_pack("{ss ss ss so}", "url", screen->url, "title", screen->title, "snapshot", snapshot,
                  "errors", errors_in(reply->logs));
    const json_t *errors = json_at(report, "errors");
    if (as_json) {
        print_json(report);
        return EXIT_PASSED;
    }
    say(STYLE_PLAIN, "Title: %s\nURL: %s\n\n%s\n", screen->title, screen->url, snapshot);
    say(json_array_size(errors) > 0 ? STYLE_RED : STYLE_GREEN, "Errors: %zu\n",
        json_array_size(errors));
    for (gsize i = 0; i < json_array_size(errors); i++)
        say(STYLE_PLAIN, "  %s\n", json_string_value(json_array_get(errors, i)));
    return EXIT_PASSED;
}

const Command author_probe_command = {
    .name = "author probe",
    .arguments = "URL",
    .summary = "Print a page's title, accessibility snapshot and errors",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON"}, {NULL}},
    .takes_coordinator = TRUE,
    .run = probe,
};
