#include "agent/runner/act/typing.h"

#include "agent/runner/act/read_back.h"

/* An editor may take a moment to show what it was given. */
#define READ_BACK_TRIES 4
/* A longer value is not quoted whole. */
#define LONGEST_QUOTE 80

/* A mangled secret would get past the masker, so none is quoted. */
static gboolean refuse_value(const char *value, gboolean concealed, GError **error)
{
    glong length = g_utf8_strlen(value, -1);
    if (length == 0)
        return fail(error, QA_ERROR_INVALID, "it did not keep what was typed; it is empty");
    if (concealed || length > LONGEST_QUOTE)
        return fail(error, QA_ERROR_INVALID,
                    "it did not keep what was typed; it holds %ld characters", length);
    return fail(error, QA_ERROR_INVALID, "it did not keep what was typed; it holds \"%s\"", value);
}

/* A field may hand its text on: to the next box, to a tag, or to its form. */
static gboolean was_taken(Driver *driver, const PbAction *action, ReadBack how, gboolean *concealed,
                          gint64 deadline_us)
{
    Typed typed = {0};
    if (driver->ops->recall_typing == NULL ||
        !driver->ops->recall_typing(driver, action->ref, &typed, deadline_us, NULL)) {
        *concealed = TRUE;
        return FALSE;
    }
    g_autofree char *taken = typed.taken;
    *concealed |= typed.concealed;
    how |= (typed.formats ? READ_FORMATTED : 0) | (typed.in_editor ? READ_DRAWN : 0);
    return read_back_agrees(action->text, taken, how);
}

static gboolean confirm_value(Driver *driver, const PbAction *action, gboolean secret,
                              gint64 deadline_us, GError **error)
{
    ReadBack how = action->verb == PB_VERB_APPEND ? READ_APPENDED : READ_WHOLE;
    for (int tries = 1;; tries++) {
        g_autofree char *value = driver->ops->read_value(driver, action->ref, deadline_us, error);
        if (value == NULL) {
            /* The page took the text and moved on. */
            if (error_is(*error, QA_ERROR_ABORTED))
                g_clear_error(error);
            return *error == NULL;
        }
        if (read_back_agrees(action->text, value, how) ||
            was_taken(driver, action, how, &secret, deadline_us))
            return TRUE;
        if (tries == READ_BACK_TRIES)
            return refuse_value(value, secret, error);
        driver->ops->wait_for_change(driver, deadline_us);
    }
}

static gboolean type_at_focus(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    g_autofree char *before = driver->ops->read_value(driver, 0, deadline_us, error);
    return before != NULL && driver->ops->type(driver, text, deadline_us, error);
}

static gboolean enter_field(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us,
                            GError **error)
{
    Point at;
    return driver->ops->aim(driver, ref, TRUE, &at, deadline_us, error) &&
           driver->ops->focus(driver, ref, caret, deadline_us, error);
}

gboolean typing_fill(Driver *driver, const PbAction *action, gboolean secret, gint64 deadline_us,
                     GError **error)
{
    if (action->ref == 0)
        return type_at_focus(driver, action->text, deadline_us, error);
    gboolean append = action->verb == PB_VERB_APPEND;
    if (!enter_field(driver, action->ref, append ? CARET_AT_END : CARET_SELECT_ALL, deadline_us,
                     error))
        return FALSE;
    return (append && *action->text == '\0') ||
           (driver->ops->type(driver, action->text, deadline_us, error) &&
            confirm_value(driver, action, secret, deadline_us, error));
}

gboolean typing_paste(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    PbAction paste = PB_ACTION__INIT;
    paste.verb = PB_VERB_PASTE;
    return (ref == 0 || enter_field(driver, ref, CARET_AT_END, deadline_us, error)) &&
           driver->ops->command(driver, &paste, NULL, deadline_us, error);
}
