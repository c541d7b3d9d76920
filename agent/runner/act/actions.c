#include "agent/runner/act/actions.h"

#include "agent/runner/act/drag.h"
#include "agent/runner/act/typing.h"
#include "common/clock.h"
#include "common/files.h"

/* How long a healthy browser may take over one primitive. */
#define PRIMITIVE_TIMEOUT_MS 20000

static gboolean point(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error)
{
    Point at;
    gboolean hover = action->verb == PB_VERB_HOVER;
    if (!driver->ops->aim(driver, action->ref, !hover, &at, deadline_us, error))
        return FALSE;
    gboolean secondary = action->verb == PB_VERB_RIGHT_CLICK;
    const PointerStep steps[] = {
        {POINTER_MOVE, at},
        {POINTER_DOWN, at, secondary, 1},
        {POINTER_UP, at, secondary, 1},
        {POINTER_DOWN, at, secondary, 2},
        {POINTER_UP, at, secondary, 2},
    };
    gsize count = hover ? 1 : action->verb == PB_VERB_DOUBLE_CLICK ? 5 : 3;
    return driver->ops->pointer(driver, steps, count, deadline_us, error);
}

static gboolean press_key(Driver *driver, const PbAction *action, gint64 deadline_us,
                          GError **error)
{
    KeyMotion motion = action->verb == PB_VERB_KEY_DOWN ? KEY_HOLD
                       : action->verb == PB_VERB_KEY_UP ? KEY_RELEASE
                                                        : KEY_TAP;
    if (action->ref != 0 &&
        !driver->ops->focus(driver, action->ref, CARET_UNCHANGED, deadline_us, error))
        return FALSE;
    /* The keys themselves would paste the machine's clipboard. */
    if (motion == KEY_TAP &&
        g_regex_match_simple("^((Control|Meta)\\+(Shift\\+)?[vV]|Shift\\+Insert)$", action->text, 0,
                             0))
        return typing_paste(driver, 0, deadline_us, error);
    return driver->ops->key(driver, action->text, motion, (guint)CLAMP(action->number, 1, 10000),
                            deadline_us, error);
}

static gboolean delay(const Session *session, gint64 until_us, GError **error)
{
    while (!deadline_passed(until_us)) {
        if (g_cancellable_is_cancelled(session->job->port->cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        if (session->driver->ops->watch != NULL)
            session->driver->ops->watch(session->driver, until_us);
        else
            g_usleep(CLAMP(until_us - g_get_monotonic_time(), 0, 50000));
    }
    return TRUE;
}

/* A job must not be able to read the node's own files. */
static gboolean check_url(const char *url, GError **error)
{
    const char *scheme = g_uri_peek_scheme(url);
    return g_strcmp0(scheme, "http") == 0 || g_strcmp0(scheme, "https") == 0 ||
           g_strcmp0(scheme, "data") == 0 || g_str_equal(url, "about:blank") ||
           fail(error, QA_ERROR_DENIED, "cannot open \"%s\": a URL starts with http:// or https://",
                url);
}

/* Only what was submitted with the job can be uploaded, never a file of the node.
 * Returns: (transfer full): where the file now is, under its own base name. */
static char *fetch_file(const Session *session, const char *name, GError **error)
{
    const PbJob *job = session->job->spec;
    gsize index = 0;
    while (index < job->n_files && !g_str_equal(job->files[index]->path, name))
        index++;
    if (index == job->n_files) {
        fail(error, QA_ERROR_NOT_FOUND,
             "the file \"%s\" was not found. Write its path in the step, relative to the test file "
             "or the project's folder",
             name);
        return NULL;
    }
    g_autofree char *folder = g_strdup_printf("%s/upload-%zu", session->driver->folder, index);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *path = g_build_filename(folder, base, NULL);
    const JobPort *port = session->job->port;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        (make_folder(folder, 0700, error) &&
         port->get_file(port->data, job->files[index]->digest, path, error)))
        return g_steal_pointer(&path);
    return NULL;
}

/* The browser keeps it under a name of its own. Returns: (transfer full) */
static char *copy_download(const Session *session, gint64 deadline_us, GError **error)
{
    PbAction question = PB_ACTION__INIT;
    question.verb = PB_VERB_INSPECT;
    question.text = "download";
    g_autofree char *answer = NULL;
    if (!session->driver->ops->command(session->driver, &question, &answer, deadline_us, error))
        return NULL;
    g_autoptr(json_t) download = json_parse(answer, strlen(answer), NULL);
    g_autofree char *folder = g_build_filename(session->driver->folder, "downloaded", NULL);
    g_autofree char *name = g_path_get_basename(json_text_at(download, "name"));
    g_autoptr(GFile) from = g_file_new_for_path(json_text_at(download, "path"));
    g_autoptr(GFile) to = g_file_new_build_filename(folder, name, NULL);
    return make_folder(folder, 0700, error) &&
                   g_file_copy(from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error)
               ? g_file_get_path(to)
               : NULL;
}

static gboolean upload(const Session *session, const PbAction *action, gint64 deadline_us,
                       GError **error)
{
    g_autoptr(PbAction) local = message_copy(action);
    for (gsize i = 0; i < local->n_arguments; i++) {
        g_autofree char *path = g_str_equal(action->arguments[i], "(download)")
                                    ? copy_download(session, deadline_us, error)
                                    : fetch_file(session, action->arguments[i], error);
        if (path == NULL)
            return FALSE;
        set_text(&local->arguments[i], path);
    }
    return session->driver->ops->command(session->driver, local, NULL, deadline_us, error);
}

/* What is added to a field may follow a secret. */
static gboolean may_be_secret(const PbJob *job, const Masker *masker, const PbAction *action)
{
    g_autofree char *masked = masker_apply(masker, action->text);
    return !g_str_equal(masked, action->text) ||
           (action->verb == PB_VERB_APPEND && job->n_secrets > 0);
}

static gboolean load_page(const RunningTest *test, const PbAction *action, gint64 deadline_us,
                          GError **error)
{
    Driver *driver = test->session->driver;
    gint64 limit_ms = test->limits.navigation_ms, loaded = deadline_in_ms(limit_ms);
    if (driver->ops->command(driver, action, NULL, MIN(loaded, deadline_us), error))
        return TRUE;
    if (!error_is(*error, QA_ERROR_DEADLINE) || loaded > deadline_us || !deadline_passed(loaded))
        return FALSE;
    g_clear_error(error);
    g_autofree char *limit = duration_format(limit_ms);
    return fail(error, QA_ERROR_DEADLINE,
                "%s did not load in %s. Raise use.timeout.navigation if it needs longer",
                *action->text != '\0' ? action->text : "the page", limit);
}

gboolean action_perform(RunningTest *test, const Masker *masker, const PbAction *action,
                        char **answer, gint64 deadline_us, GError **error)
{
    const Session *session = test->session;
    Driver *driver = session->driver;
    test_drop_look(test);
    gint64 soon = MIN(deadline_us, deadline_in_ms(PRIMITIVE_TIMEOUT_MS));
    gint64 loaded = MIN(deadline_us, deadline_in_ms(test->limits.navigation_ms));
    Point at;
    switch (action->verb) {
    case PB_VERB_CLICK:
    case PB_VERB_DOUBLE_CLICK:
    case PB_VERB_RIGHT_CLICK:
    case PB_VERB_HOVER:
        return point(driver, action, soon, error);
    case PB_VERB_FILL:
    case PB_VERB_APPEND:
        return typing_fill(driver, action, may_be_secret(test->job->spec, masker, action), soon,
                           error);
    case PB_VERB_PASTE:
        return typing_paste(driver, action->ref, soon, error);
    case PB_VERB_DRAG:
        return drag_perform(driver, action, soon, error);
    case PB_VERB_UPLOAD:
        return upload(session, action, loaded, error);
    case PB_VERB_FOCUS:
        return driver->ops->focus(driver, action->ref, CARET_UNCHANGED, soon, error);
    case PB_VERB_PRESS_KEY:
    case PB_VERB_KEY_DOWN:
    case PB_VERB_KEY_UP:
        return press_key(driver, action, soon, error);
    case PB_VERB_DELAY:
        return delay(session, MIN(deadline_us, deadline_in_ms(action->number)), error);
    case PB_VERB_SELECT:
        return driver->ops->aim(driver, action->ref, TRUE, &at, soon, error) &&
               driver->ops->command(driver, action, answer, soon, error);
    case PB_VERB_NAVIGATE:
    case PB_VERB_NEW_TAB:
        return check_url(action->text, error) && load_page(test, action, deadline_us, error);
    case PB_VERB_RELOAD:
        return load_page(test, action, deadline_us, error);
    default:
        return driver->ops->command(driver, action, answer, loaded, error);
    }
}

gboolean test_give_cookies(RunningTest *test, GError **error)
{
    g_autoptr(json_t) cookies = g_steal_pointer(&test->session->cookies);
    if (json_array_size(cookies) == 0)
        return TRUE;
    g_autofree char *text = json_write(cookies);
    PbAction action = PB_ACTION__INIT;
    action.verb = PB_VERB_SET_COOKIES;
    action.text = text;
    return action_perform(test, test->job->masker, &action, NULL, test->deadline_us, error);
}
