#include "cli/client/interaction.h"
#include "cli/client/visit.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/report/explanation.h"
#include "cli/report/findings.h"
#include "cli/report/terminal.h"
#include "cli/workspace/definitions.h"
#include "common/clock.h"

static char *url, *target, *auth_state;
static gboolean show_screen, as_json;
static char *screens_folder;

static const GOptionEntry entries[] = {
    {"url", 0, 0, G_OPTION_ARG_STRING, &url,
     "Run the step on this page, and show the elements it chose", "URL"},
    {"target", 0, 0, G_OPTION_ARG_STRING, &target,
     "The same, with this target's settings and terms. --url may then be a path", "NAME"},
    {"auth-state", 0, 0, G_OPTION_ARG_STRING, &auth_state, "Start from this saved sign-in", "NAME"},
    {"screen", 0, 0, G_OPTION_ARG_NONE, &show_screen,
     "With --url: run any number of steps, then list what is on the page"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json,
     "With --url: read steps from standard input, a JSON string to a line, and answer each in JSON"},
    {"keep-screens", 0, 0, G_OPTION_ARG_FILENAME, &screens_folder,
     "With --json: save the Screen before each step there, as NUMBER.screen", "FOLDER"},
    {NULL},
};

static gboolean has_page(void)
{
    return url != NULL || target != NULL || auth_state != NULL;
}

static gboolean print_screen(Visit *visit, GError **error)
{
    g_autoptr(PbScreen) screen = visit_look(visit, NULL, 0, NULL, error);
    if (screen == NULL)
        return FALSE;
    g_autoptr(GString) outline = g_string_new(NULL);
    outline_screen(screen, outline);
    say(STYLE_BOLD, "%s%s%s\n", screen->url, *screen->title != '\0' ? "  " : "", screen->title);
    say(STYLE_PLAIN, "%s", outline->str);
    return TRUE;
}

/* Returns: the exit code, as does the one below. */
static int try_steps(Visit *visit, char **steps, GError **error)
{
    int code = EXIT_PASSED;
    for (; code == EXIT_PASSED && *steps != NULL; steps++) {
        g_autoptr(PbStepResult) step = interaction_run_step(visit->call, *steps, error);
        if (step == NULL)
            return EXIT_SETUP;
        print_explanation(step);
        if (step->failure != NULL)
            code = EXIT_FAILED;
        else
            say(STYLE_GREEN, "\nThe step passed.\n");
        say(STYLE_PLAIN, "%s", show_screen ? "\n" : "");
    }
    return !show_screen || print_screen(visit, error) ? code : EXIT_SETUP;
}

static gboolean keep_screen(Visit *visit, guint number, GError **error)
{
    g_autoptr(PbScreen) screen = visit_look(visit, NULL, 0, NULL, error);
    g_autoptr(GBytes) packed = screen != NULL ? message_pack(screen) : NULL;
    g_autofree char *path = g_strdup_printf("%s/%u.screen", screens_folder, number);
    return packed != NULL && g_file_set_contents_full(path, g_bytes_get_data(packed, NULL),
                                                      (gssize)g_bytes_get_size(packed),
                                                      G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static int answer_steps(Visit *visit, GError **error)
{
    int code = EXIT_PASSED;
    g_autofree char *line = NULL;
    size_t size = 0;
    for (guint number = 1; getline(&line, &size, stdin) > 0; number++) {
        g_autoptr(json_t) given = json_loads(line, JSON_DECODE_ANY, NULL);
        const json_t *text = json_is_object(given) ? json_at(given, "step") : given;
        gint64 timeout_ms = 0;
        if (!json_is_string(text) ||
            (json_at(given, "timeout") != NULL &&
             !duration_parse(json_text_at(given, "timeout"), &timeout_ms, NULL))) {
            fail(
                error, QA_ERROR_INVALID,
                "line %u is not a JSON string. Put each step in quotes, or write {\"step\": \"…\", \"timeout\": \"5s\"}",
                number);
            return EXIT_SETUP;
        }
        g_autoptr(PbStepResult) step =
            screens_folder == NULL || keep_screen(visit, number, error)
                ? interaction_run_step_within(visit->call, json_string_value(text), timeout_ms,
                                              error)
                : NULL;
        if (step == NULL)
            return EXIT_SETUP;
        g_autoptr(json_t) result = message_to_json(step);
        g_autofree char *answer = json_write(result);
        puts(answer);
        fflush(stdout);
        code = step->failure != NULL ? EXIT_FAILED : code;
    }
    return code;
}

static int run_on_page(const Workspace *workspace, char **steps, GError **error)
{
    g_autoptr(Visitor) visitor = visitor_open(workspace, error);
    const VisitSpec spec = {url, (const char *const *)steps, target, .auth_state = auth_state};
    g_autoptr(Visit) visit = visitor != NULL ? visit_begin(visitor, &spec, error) : NULL;
    int code = visit == NULL ? EXIT_SETUP
               : as_json     ? answer_steps(visit, error)
                             : try_steps(visit, steps, error);
    return interrupt_requested() ? EXIT_INTERRUPTED : code;
}

static PbStepResult *read_without_page(const Workspace *workspace, const char *text, GError **error)
{
    if (workspace == NULL)
        return agent_read_step(text, NULL, 0);
    g_autoptr(Definitions) definitions = definitions_load(workspace, NULL);
    return problems_check(workspace->problems, error)
               ? agent_read_step(text, definitions->shared->phrases, definitions->shared->n_phrases)
               : NULL;
}

/* Returns: (transfer full) */
static char **read_steps(char **arguments, GError **error)
{
    if ((show_screen || as_json) && !has_page()) {
        fail(error, QA_ERROR_INVALID, "--%s needs --url", as_json ? "json" : "screen");
        return NULL;
    }
    if (as_json ? arguments[0] != NULL || show_screen : screens_folder != NULL) {
        fail(error, QA_ERROR_INVALID,
             as_json ? "with --json, the steps come from standard input"
                     : "--keep-screens needs --json");
        return NULL;
    }
    g_auto(GStrv) steps = g_new0(char *, g_strv_length(arguments) + 1);
    for (gsize i = 0; arguments[i] != NULL; i++)
        steps[i] = g_strstrip(g_utf8_make_valid(arguments[i], -1));
    if ((show_screen || as_json || g_strv_length(steps) == 1) &&
        !g_strv_contains((const char *const *)steps, ""))
        return g_steal_pointer(&steps);
    fail(error, QA_ERROR_INVALID, "give one step, in quotes: agent-qa explain 'Click \"Save\"'");
    return NULL;
}

static int explain(char **arguments, GError **error)
{
    g_auto(GStrv) steps = read_steps(arguments, error);
    if (steps == NULL)
        return EXIT_SETUP;
    g_autoptr(Workspace) workspace = workspace_open(global_options.config_path, error);
    if (global_options.config_path == NULL && error_is(*error, QA_ERROR_NOT_FOUND))
        g_clear_error(error);
    if (*error != NULL)
        return EXIT_SETUP;
    if (has_page())
        return run_on_page(workspace, steps, error);
    g_autoptr(PbStepResult) step = read_without_page(workspace, steps[0], error);
    if (step == NULL)
        return EXIT_SETUP;
    print_explanation(step);
    if (step->failure != NULL)
        return EXIT_FAILED;
    say(STYLE_DIM, "\nAdd --url to run the step on a page and see the elements it chooses.\n");
    return EXIT_PASSED;
}

const Command explain_command = {
    .name = "explain",
    .arguments = "\"STEP\"",
    .summary = "Show how a step is read, and which elements it picks",
    .options = entries,
    .takes_coordinator = TRUE,
    .run = explain,
};
