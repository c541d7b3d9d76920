#include "agent/runner/actions.h"

#include "common/clock.h"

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

/* Fields format what is typed: they change case, and add spaces, brackets and signs. */
static char *letters_and_digits(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    GString *kept = g_string_new(NULL);
    for (const char *at = folded; *at != '\0'; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(kept, g_utf8_get_char(at));
    return g_string_free(kept, FALSE);
}

static gboolean confirm_value(Driver *driver, const PbAction *action, gint64 deadline_us,
                              GError **error)
{
    g_autofree char *value = driver->ops->read_value(driver, action->ref, deadline_us, error);
    if (value == NULL) {
        /* The page took the text and moved on. */
        if (error_is(*error, QA_ERROR_ABORTED))
            g_clear_error(error);
        return *error == NULL;
    }
    g_autofree char *wanted = letters_and_digits(action->text);
    g_autofree char *found = letters_and_digits(value);
    if (action->verb == PB_VERB_FILL ? g_str_equal(found, wanted) : g_str_has_suffix(found, wanted))
        return TRUE;
    /* Not the value itself, which may be a password. */
    return fail(error, QA_ERROR_INVALID, "it did not keep what was typed; it holds %ld characters",
                g_utf8_strlen(value, -1));
}

static gboolean fill(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error)
{
    const DriverOps *ops = driver->ops;
    if (action->ref == 0)
        return ops->type(driver, action->text, deadline_us, error);
    Point at;
    Caret caret = action->verb == PB_VERB_FILL ? CARET_SELECT_ALL : CARET_AT_END;
    return ops->aim(driver, action->ref, TRUE, &at, deadline_us, error) &&
           ops->focus(driver, action->ref, caret, deadline_us, error) &&
           ops->type(driver, action->text, deadline_us, error) &&
           confirm_value(driver, action, deadline_us, error);
}

static gboolean press_key(Driver *driver, const PbAction *action, gint64 deadline_us,
                          GError **error)
{
    KeyMotion motion = action->verb == PB_VERB_KEY_DOWN ? KEY_HOLD
                       : action->verb == PB_VERB_KEY_UP ? KEY_RELEASE
                                                        : KEY_TAP;
    return (action->ref == 0 ||
            driver->ops->focus(driver, action->ref, CARET_UNCHANGED, deadline_us, error)) &&
           driver->ops->key(driver, action->text, motion, (guint)CLAMP(action->number, 1, 10000),
                            deadline_us, error);
}

static gboolean delay(const Session *session, gint64 until_us, GError **error)
{
    while (!deadline_passed(until_us)) {
        if (g_cancellable_is_cancelled(session->port->cancellable))
            return fail(error, QA_ERROR_CANCELLED, "the run was cancelled");
        g_usleep(CLAMP(until_us - g_get_monotonic_time(), 0, 50000));
    }
    return TRUE;
}

/* A job must not be able to read the node's own files. */
static gboolean check_url(const char *url, GError **error)
{
    const char *scheme = g_uri_peek_scheme(url);
    return g_strcmp0(scheme, "http") == 0 || g_strcmp0(scheme, "https") == 0 ||
           g_str_equal(url, "about:blank") ||
           fail(error, QA_ERROR_DENIED, "cannot open \"%s\": a URL starts with http:// or https://",
                url);
}

gboolean action_perform(Session *session, const PbAction *action, char **answer, gint64 deadline_us,
                        GError **error)
{
    Driver *driver = session->driver;
    gint64 soon = MIN(deadline_us, deadline_in_ms(PRIMITIVE_TIMEOUT_MS));
    gint64 loaded = MIN(deadline_us, deadline_in_ms(session->limits.navigation_ms));
    Point at;
    switch (action->verb) {
    case PB_VERB_CLICK:
    case PB_VERB_DOUBLE_CLICK:
    case PB_VERB_RIGHT_CLICK:
    case PB_VERB_HOVER:
        return point(driver, action, soon, error);
    case PB_VERB_FILL:
    case PB_VERB_APPEND:
        return fill(driver, action, soon, error);
    case PB_VERB_FOCUS:
        return driver->ops->focus(driver, action->ref, CARET_UNCHANGED, soon, error);
    case PB_VERB_PRESS_KEY:
    case PB_VERB_KEY_DOWN:
    case PB_VERB_KEY_UP:
        return press_key(driver, action, soon, error);
    case PB_VERB_DELAY:
        return delay(session, MIN(deadline_us, deadline_in_ms(action->number)), error);
    case PB_VERB_SET_VARIABLE:
        g_hash_table_insert(session->variables, g_strdup(action->text),
                            g_strdup(action->n_arguments > 0 ? action->arguments[0] : ""));
        return TRUE;
    case PB_VERB_SELECT:
        return driver->ops->aim(driver, action->ref, TRUE, &at, soon, error) &&
               driver->ops->command(driver, action, answer, soon, error);
    case PB_VERB_NAVIGATE:
    case PB_VERB_NEW_TAB:
        return check_url(action->text, error) &&
               driver->ops->command(driver, action, answer, loaded, error);
    default:
        return driver->ops->command(driver, action, answer, loaded, error);
    }
}
