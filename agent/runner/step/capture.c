#include "agent/runner/step/capture.h"

#include "agent/runner/tiers/ask_model.h"
#include "common/clock.h"

/* Gives "" for a selector that is not CSS, or that finds nothing. */
#define READ_BY_CSS \
    "(selector => { try { const found = document.querySelector(selector);" \
    " if (found.type === 'password') return '';" \
    " return found.matches('input, select, textarea') ? found.value" \
    " : (found.innerText ?? found.textContent).trim(); } catch { return ''; } })"

/* Each of these returns: (transfer full): NULL or "" for nothing. */

static char *find_by_regex(const PbScreen *screen, const char *pattern, GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, error);
    g_autofree char *text = screen_visible_text(screen);
    g_autoptr(GMatchInfo) match = NULL;
    if (regex == NULL || !g_regex_match_full(regex, text, -1, 0, 0, &match, error))
        return NULL;
    return g_match_info_fetch(match, MIN(g_regex_get_capture_count(regex), 1));
}

static char *find_by_css(RunningStep *step, const char *selector, GError **error)
{
    g_autoptr(json_t) arguments = json_pack("[s]", selector);
    g_autofree char *list = json_write(arguments);
    g_autofree char *code = g_strdup_printf(READ_BY_CSS "(...%s)", list);
    return step_run_script(step, code, error);
}

static char *find_by_role_or_name(const PbScreen *screen, const char *words)
{
    g_autofree char *wanted = g_utf8_casefold(words, -1);
    /* The root's name is the page's title. */
    for (gsize i = 1; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        g_autofree char *name = g_utf8_casefold(node->name, -1);
        g_autofree char *value =
            g_strstrip(g_strdup(*node->value != '\0' ? node->value : node->name));
        if (*value != '\0' && (strstr(node->role, wanted) != NULL || strstr(name, wanted) != NULL))
            return g_steal_pointer(&value);
    }
    return NULL;
}

/* The Screen is the driver's own: a variable holds the real text, and is masked where it is used.
 */
static char *find(RunningStep *step, const PbCapture *capture, gint64 deadline_us, GError **error)
{
    Driver *driver = step->test->session->driver;
    g_autoptr(PbScreen) screen = driver->ops->look(driver, deadline_us, error);
    if (screen == NULL || *screen->pending != '\0')
        return NULL;
    if (capture->method == PB_CAPTURE_METHOD_REGEX)
        return find_by_regex(screen, capture->argument, error);
    g_autofree char *value =
        g_str_equal(step->job->spec->target->platform, "web") && screen->dialog == NULL
            ? find_by_css(step, capture->argument, error)
            : NULL;
    if (*error != NULL || (value != NULL && *value != '\0'))
        return g_steal_pointer(&value);
    return find_by_role_or_name(screen, capture->argument);
}

static PbFailure *capture_by_model(RunningStep *step, const PbCapture *capture)
{
    g_autofree char *value = NULL;
    PbFailure *failure = ask_model_for_value(step, capture->argument, &value);
    if (failure == NULL)
        step_keep_capture(step, capture->variable, value);
    return failure;
}

PbFailure *capture_run(RunningStep *step, gint64 deadline_us)
{
    const PbCapture *capture = step->spec->capture;
    Driver *driver = step->test->session->driver;
    gboolean by_regex = capture->method == PB_CAPTURE_METHOD_REGEX;
    if (!by_regex && capture->method != PB_CAPTURE_METHOD_SELECTOR)
        return capture_by_model(step, capture);
    for (;; driver->ops->wait_for_change(driver, deadline_us)) {
        g_autoptr(GError) error = NULL;
        g_autofree char *value = find(step, capture, step->limits.deadline_us, &error);
        if (error != NULL && !error_is(error, QA_ERROR_ABORTED))
            return failure_from_error(error);
        if (value != NULL && *value != '\0') {
            step_keep_capture(step, capture->variable, value);
            return NULL;
        }
        if (deadline_passed(deadline_us))
            return failure_new(
                PB_CAUSE_CHECK, "Nothing was captured for %s: %s \"%s\".", capture->variable,
                by_regex ? "no visible text matches" : "no element with text matches",
                capture->argument);
    }
}
