#include "agent/runner/act/typing.h"

/* An editor may take a moment to show what it was given. */
#define READ_BACK_TRIES 4
/* Longer text is not typed into a row of one-character boxes. */
#define LONGEST_CODE 32

/* Folds case, and drops what groups the digits of a phone or card number. */
static char *without_grouping(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *kept = g_string_new(NULL);
    for (const char *at = folded; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean sign = character == '-' && kept->len == 0;
        if (sign || (!g_unichar_isspace(character) && strchr("-()/+", *at) == NULL))
            g_string_append_unichar(kept, character);
    }
    return g_string_free(kept, FALSE);
}

/* Works from the end, past any punctuation that the field added. */
static gboolean ends_with_formatted(const char *found, const char *typed, gboolean whole)
{
    const char *wanted = typed + strlen(typed);
    for (const char *at = found + strlen(found); at > found && (whole || wanted > typed);) {
        at = g_utf8_prev_char(at);
        if (wanted > typed && g_utf8_get_char(g_utf8_prev_char(wanted)) == g_utf8_get_char(at))
            wanted = g_utf8_prev_char(wanted);
        else if (g_unichar_isalnum(g_utf8_get_char(at)))
            return FALSE;
    }
    return wanted == typed;
}

static gboolean read_amount(const char *text, double *amount)
{
    if (!g_regex_match_simple("^-?\\p{Sc}?\\d+(,\\d{3})*(\\.\\d*)?[\\p{Sc}%]?$", text, 0, 0))
        return FALSE;
    g_autoptr(GString) digits = g_string_new(NULL);
    for (; *text != '\0'; text++)
        if (strchr("-.0123456789", *text) != NULL)
            g_string_append_c(digits, *text);
    *amount = g_ascii_strtod(digits->str, NULL);
    return digits->len <= 15;
}

gboolean typing_was_kept(const char *typed, const char *found, gboolean appended)
{
    g_autofree char *wanted = without_grouping(typed);
    g_autofree char *held = without_grouping(found);
    double wanted_amount = 0, held_amount = 0;
    if (!appended && read_amount(wanted, &wanted_amount) && read_amount(held, &held_amount))
        return wanted_amount == held_amount;
    return ends_with_formatted(held, wanted, !appended);
}

static gboolean confirm_value(Driver *driver, const PbAction *action, gint64 deadline_us,
                              GError **error)
{
    for (int tries = 1;; tries++) {
        g_autofree char *value = driver->ops->read_value(driver, action->ref, deadline_us, error);
        if (value == NULL) {
            /* The page took the text and moved on. */
            if (error_is(*error, QA_ERROR_ABORTED))
                g_clear_error(error);
            return *error == NULL;
        }
        if (typing_was_kept(action->text, value, action->verb == PB_VERB_APPEND))
            return TRUE;
        /* Not the value itself, which may be a password. */
        if (tries == READ_BACK_TRIES)
            return fail(error, QA_ERROR_INVALID,
                        "it did not keep what was typed; it holds %ld characters",
                        g_utf8_strlen(value, -1));
        driver->ops->wait_for_change(driver, deadline_us);
    }
}

/* Short text goes a character at a time, since the page may move the focus after each. */
static gboolean type_at_focus(Driver *driver, const char *text, gint64 deadline_us, GError **error)
{
    g_autofree char *before = driver->ops->read_value(driver, 0, deadline_us, error);
    if (before == NULL)
        return FALSE;
    if (g_utf8_strlen(text, -1) > LONGEST_CODE || !g_str_is_ascii(text))
        return driver->ops->type(driver, text, deadline_us, error);
    for (const char *at = text; *at != '\0'; at++) {
        if (driver->ops->type(driver, (char[]){*at, '\0'}, deadline_us, error))
            continue;
        if (at > text && error_is(*error, QA_ERROR_ABORTED))
            (*error)->code = QA_ERROR_INVALID;
        return FALSE;
    }
    return TRUE;
}

static gboolean enter_field(Driver *driver, guint64 ref, Caret caret, gint64 deadline_us,
                            GError **error)
{
    Point at;
    return driver->ops->aim(driver, ref, TRUE, &at, deadline_us, error) &&
           driver->ops->focus(driver, ref, caret, deadline_us, error);
}

gboolean typing_fill(Driver *driver, const PbAction *action, gint64 deadline_us, GError **error)
{
    if (action->ref == 0)
        return type_at_focus(driver, action->text, deadline_us, error);
    gboolean append = action->verb == PB_VERB_APPEND;
    if (!enter_field(driver, action->ref, append ? CARET_AT_END : CARET_SELECT_ALL, deadline_us,
                     error))
        return FALSE;
    return (append && *action->text == '\0') ||
           (driver->ops->type(driver, action->text, deadline_us, error) &&
            confirm_value(driver, action, deadline_us, error));
}

gboolean typing_paste(Driver *driver, guint64 ref, gint64 deadline_us, GError **error)
{
    PbAction paste = PB_ACTION__INIT;
    paste.verb = PB_VERB_PASTE;
    return (ref == 0 || enter_field(driver, ref, CARET_AT_END, deadline_us, error)) &&
           driver->ops->command(driver, &paste, NULL, deadline_us, error);
}
