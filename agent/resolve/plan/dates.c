/* Date and time fields: native, typed, or in segments. */
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/relative_dates.h"
#include "agent/resolve/text/text.h"

enum {
    EMPTY,
    TYPED,
    LEFT,
    TYPED_AGAIN,
    ENTERED
};

static Intent *refuse_ambiguous(const char *value)
{
    return plan_failure(
        PB_CAUSE_NOT_UNDERSTOOD, FALSE,
        "\"%s\" may have the day or the month first, and neither the field nor the page's language says which. Write the month's name, or the year first.",
        value);
}

static Intent *plan_native(Finder *finder, const Thing *field, const char *type, const char *value)
{
    /* The browser draws such a field in the order of its own language. */
    const Outline *outline = finder->outline;
    Moment at;
    MomentReading reading = moment_read(value,
                                        outline->date_order != DATE_ORDER_UNKNOWN
                                            ? outline->date_order
                                            : date_order_of_language(outline->view->screen->locale),
                                        &at);
    gboolean has_day = at.year != 0 && at.day != 0, has_time = at.hour >= 0;
    if (reading == MOMENT_AMBIGUOUS)
        return refuse_ambiguous(value);
    g_autofree char *written = *value == '\0' || g_str_equal(type, "week") ? g_strdup(value)
                               : reading == MOMENT_NONE                    ? NULL
                               : g_str_equal(type, "date") && has_day && !has_time
                                   ? g_strdup_printf("%04d-%02d-%02d", at.year, at.month, at.day)
                               : g_str_equal(type, "time") && at.month == 0
                                   ? g_strdup_printf("%02d:%02d", at.hour, at.minute)
                               : g_str_equal(type, "month") && at.year != 0 && at.day == 0
                                   ? g_strdup_printf("%04d-%02d", at.year, at.month)
                               : g_str_equal(type, "datetime-local") && has_day && has_time
                                   ? g_strdup_printf("%04d-%02d-%02dT%02d:%02d", at.year, at.month,
                                                     at.day, at.hour, at.minute)
                                   : NULL;
    return written != NULL ? plan_assign(finder, field, written)
                           : plan_failure(PB_CAUSE_NOT_UNDERSTOOD, FALSE,
                                          "\"%s\" is not a %s. Write one like %s.", value,
                                          *type == 'd' && type[4] != '\0' ? "date and time" : type,
                                          *type == 't'      ? "14:30 or 2:30 pm"
                                          : *type == 'm'    ? "March 2027"
                                          : type[4] != '\0' ? "March 31, 2027 2:30 pm"
                                                            : "2027-03-31 or March 31, 2027");
}

static DateOrder order_of_segments(Finder *finder, const Thing *field)
{
    const Thing *first = thing_part(field, 0);
    return name_fit(first, finder_words(finder, "day", FALSE)) <= TIER_PART ? DATE_DAY_FIRST
           : name_fit(first, finder_words(finder, "month", FALSE)) <= TIER_PART
               ? DATE_MONTH_FIRST
               : finder->outline->date_order;
}

static Move next_segments(Intent *intent, Finder *finder)
{
    if (intent->stage < (int)intent->actions->len)
        return move_act(intent, message_copy(intent->actions->pdata[intent->stage]),
                        intent->stage + 1);
    const Thing *field = intent_thing(intent, finder);
    if (!thing_is(field, KIND_SEGMENTS))
        return MOVE_IS_DONE;
    g_autofree char *held = thing_value(finder->outline, field);
    return value_is(held, intent_value(intent), order_of_segments(finder, field)) == TRUTH_TRUE
               ? MOVE_IS_DONE
               : move_wait(PB_CAUSE_ACTION, "The %s was set to \"%s\", but holds \"%s\".",
                           intent->target, intent_value(intent), held);
}

static Intent *plan_segments(Finder *finder, Thing *field, const char *value)
{
    Moment at;
    MomentReading reading = moment_read(value, order_of_segments(finder, field), &at);
    if (reading == MOMENT_AMBIGUOUS)
        return refuse_ambiguous(value);
    gboolean has_half = FALSE;
    for (guint i = 0; i < field->parts->len; i++)
        has_half |= strcasestr(thing_name(thing_part(field, i)), "meridiem") != NULL ||
                    strcasestr(thing_name(thing_part(field, i)), "AM/PM") != NULL;
    const struct {
        const char *name, *format;
        int number;
    } parts[] = {{"year", "%04d", at.year > 0 ? at.year : -1},
                 {"month", "%02d", at.month > 0 ? at.month : -1},
                 {"day", "%02d", at.day > 0 ? at.day : -1},
                 {"hour", "%02d", at.hour < 0 || !has_half ? at.hour : (at.hour + 11) % 12 + 1},
                 {"minute", "%02d", at.hour >= 0 ? at.minute : -1},
                 {"meridiem", at.hour >= 12 ? "P" : "A", at.hour},
                 {"am/pm", at.hour >= 12 ? "P" : "A", at.hour}};
    g_autoptr(Intent) intent = intent_new(next_segments, finder->outline, field, value);
    for (guint i = 0; i < field->parts->len; i++) {
        const Thing *segment = thing_part(field, i);
        gsize part = 0;
        while (part < G_N_ELEMENTS(parts) &&
               strcasestr(thing_name(segment), parts[part].name) == NULL)
            part++;
        if (reading == MOMENT_NONE || part == G_N_ELEMENTS(parts) || parts[part].number < 0)
            return plan_failure(PB_CAUSE_NOT_UNDERSTOOD, FALSE,
                                "\"%s\" gives nothing for the \"%s\" of the %s.", value,
                                thing_name(segment), intent->target);
        g_autofree char *keys =
            *parts[part].format != '%'
                ? g_strdup(parts[part].format)
                : g_strdup_printf("%0*d", part == 0 ? 4 : 2, parts[part].number);
        intent_add_action(intent, action_new(PB_VERB_CLICK, finder->outline, segment, NULL));
        intent_add_action(intent, action_new(PB_VERB_APPEND, NULL, NULL, keys));
    }
    return g_steal_pointer(&intent);
}

/* Some pickers drop what was typed when the focus leaves, unless Enter was pressed. Enter is not
 * tried first, since it may also submit the form. */
static Move next_typed(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    const Thing *field = intent_thing(intent, finder);
    const char *value = intent_value(intent);
    if (field == NULL)
        return MOVE_IS_DONE;
    if (intent->stage == TYPED || intent->stage == TYPED_AGAIN)
        return move_act(intent,
                        action_at_handle(PB_VERB_PRESS_KEY, outline, field,
                                         intent->stage == TYPED ? "Tab" : "Enter"),
                        intent->stage + 1);
    const char *held = view_node(outline->view, field->handle)->value;
    intent->leaves_open = TRUE;
    if (intent->stage != EMPTY && value_is(held, value, outline->date_order) != TRUTH_FALSE)
        return MOVE_IS_DONE;
    if (intent->stage == ENTERED)
        return move_wait(PB_CAUSE_ACTION, "The %s was set to \"%s\", but holds \"%s\".",
                         intent->target, value, held);
    return move_act(intent, action_at_handle(PB_VERB_FILL, outline, field, value),
                    intent->stage + 1);
}

Intent *plan_date(Finder *finder, Thing *field, const char *value)
{
    const View *view = finder->outline->view;
    g_autofree char *day = date_from_relative(value, view->screen->today);
    value = day != NULL ? day : value;
    const char *type = view_attribute(view, field->handle, "type");
    if (key_is(type, "date|time|month|week|datetime-local"))
        return plan_native(finder, field, type, value);
    if (thing_is(field, KIND_SEGMENTS))
        return plan_segments(finder, field, value);
    const PbNode *input = view_node(view, field->handle);
    const char *pattern = view_attribute(view, field->handle, "placeholder");
    const char *sample = strcasestr(pattern, "yyyy") != NULL ? pattern : input->value;
    DateOrder order = date_order_of_sample(sample);
    order = order != DATE_ORDER_UNKNOWN ? order : finder->outline->date_order;
    Moment at;
    MomentReading reading = moment_read(value, order, &at);
    if (reading == MOMENT_NONE && lexicon_has_any("structure", value) &&
        strpbrk(value, "0123456789") != NULL)
        return plan_failure(PB_CAUSE_NOT_UNDERSTOOD, FALSE, "\"%s\" is not a date or a time.",
                            value);
    gboolean is_in_figures = g_regex_match_simple("^[\\d/.: -]+$", value, 0, 0);
    g_autofree char *written = reading == MOMENT_READ ? moment_write_like(at, sample, order) : NULL;
    if (reading == MOMENT_AMBIGUOUS &&
        (!input->editable || (strlen(sample) > 4 && strchr("/.-", sample[4]) != NULL)))
        return refuse_ambiguous(value);
    if (reading == MOMENT_READ && at.day != 0 && at.year != 0 && at.hour < 0 &&
        (!input->editable || (written == NULL && !is_in_figures)))
        return plan_calendar(finder, field, value);
    if (!input->editable)
        return plan_failure(
            PB_CAUSE_ACTION, TRUE,
            "\"%s\" is not a day that a calendar shows, and the field is read-only.", value);
    return intent_new(next_typed, finder->outline, field, written != NULL ? written : value);
}
