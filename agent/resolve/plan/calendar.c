/* Picks a day in a calendar: open it, turn to the month, press the day. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

#define MAX_TURNS 240
#define PICKED (-1)

typedef struct {
    const Line *caption; /* Its last line. */
    Moment moment;
} Month;

/* Returns: (nullable): the line with the figure 1 that starts the days after a caption. */
static const Line *first_day_after(const Outline *outline, const Line *caption)
{
    for (const Line *line = caption + 1; line < caption + 40 && line->first < outline->view->count;
         line++) {
        g_autofree char *text = line_text(outline, line);
        if (g_str_equal(text, "1"))
            return line;
    }
    return NULL;
}

/* A caption may be two controls: "Mar" and "2027", or a list of months and a field for the year. */
static char *caption_at(const Outline *outline, const Line *line, const Line **last)
{
    g_autofree char *one = line_text(outline, line);
    g_autofree char *next =
        line[1].first < outline->view->count ? line_text(outline, line + 1) : g_strdup("");
    Moment moment;
    gboolean is_whole = moment_read(one, DATE_ORDER_UNKNOWN, &moment) == MOMENT_READ;
    *last = is_whole ? line : line + 1;
    return is_whole ? g_steal_pointer(&one) : g_strjoin(" ", one, next, NULL);
}

static GArray *find_months(const Outline *outline)
{
    GArray *months = g_array_new(FALSE, FALSE, sizeof(Month));
    for (guint i = 0; i < outline->lines->len; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        Month month;
        g_autofree char *text = view_text_length(outline->view, line->first) < 20
                                    ? caption_at(outline, line, &month.caption)
                                    : NULL;
        if (text != NULL && moment_read(text, DATE_ORDER_UNKNOWN, &month.moment) == MOMENT_READ &&
            month.moment.day == 0 && month.moment.year != 0 &&
            month.caption->first < outline->view->count &&
            first_day_after(outline, month.caption) != NULL)
            g_array_append_val(months, month);
    }
    return months;
}

static Thing *find_labelled_day(const Outline *outline, Moment wanted)
{
    static const char *const attributes[] = {"aria-label", "title", "data-day", "data-date"};
    for (int at = 0; at < outline->view->count; at++) {
        for (gsize i = 0; view_runs(outline->view, at) == 1 &&
                          view_text_length(outline->view, at) < 6 && i < G_N_ELEMENTS(attributes);
             i++) {
            Moment moment;
            if (moment_read(view_attribute(outline->view, at, attributes[i]), DATE_ORDER_UNKNOWN,
                            &moment) == MOMENT_READ &&
                moment_fits(moment, wanted))
                return outline_text((Outline *)outline, view_first_run(outline->view, at));
        }
    }
    return NULL;
}

/* The days of a month are those from its first 1 on, which leaves out its neighbours'. */
static Thing *find_day(Outline *outline, const Month *month, int day)
{
    g_autofree char *wanted = g_strdup_printf("%d", day);
    const Line *first = first_day_after(outline, month->caption);
    for (const Line *line = first + day - 1;
         line < first + 40 && line < &g_array_index(outline->lines, Line, outline->lines->len);
         line++) {
        g_autofree char *text = line_text(outline, line);
        if (g_str_equal(text, wanted))
            return outline_line(outline, line);
    }
    return NULL;
}

/* The buttons for years stand outside those for months, and say so if they say anything. */
static Thing *find_turner(Finder *finder, const Month *month, gboolean forwards)
{
    const Outline *outline = finder->outline;
    const View *view = outline->view;
    int calendar = view_common_ancestor(view, month->caption->first,
                                        first_day_after(outline, month->caption)->first);
    for (int depth = 0; depth < 4 && calendar > 0;
         calendar = view_parent(view, calendar), depth++) {
        for (int at = calendar; at < view_end(view, calendar); at++) {
            Thing *button = outline->at[at];
            if (!thing_is(button, BUTTONS) || view_text_length(view, at) > 16)
                continue;
            g_autofree char *identifiers = view_identifiers(view, at);
            g_autofree char *words = g_strjoin(" ", thing_name(button), identifiers, NULL);
            if ((text_mentions(words, forwards ? "next" : "previous") ||
                 key_is(thing_name(button), forwards ? "›|>" : "‹|<")) &&
                !text_mentions(words, "year") && !text_mentions(words, "super") &&
                !text_mentions(identifiers, "d arrow"))
                return button;
        }
    }
    return NULL;
}

static Move confirm(Intent *intent, Finder *finder, Moment wanted)
{
    const Thing *field = intent_thing(intent, finder);
    g_autofree char *held =
        thing_is(field, KINDS_VALUED) ? thing_value(finder->outline, field) : NULL;
    intent->leaves_open = TRUE;
    g_autofree char *day = g_strdup_printf("%04d-%02d-%02d", wanted.year, wanted.month, wanted.day);
    Moment shown;
    return held == NULL || (*held != '\0' &&
                            (moment_read(held, DATE_ORDER_UNKNOWN, &shown) == MOMENT_NONE ||
                             value_is(held, day, DATE_ORDER_UNKNOWN) != TRUTH_FALSE))
               ? MOVE_IS_DONE
               : move_wait(PB_CAUSE_ACTION, "The day was pressed, but the %s holds \"%s\".",
                           intent->target, held);
}

static Move next_calendar(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    Moment wanted;
    moment_read(intent_value(intent), outline->date_order, &wanted);
    if (intent->stage == PICKED)
        return confirm(intent, finder, wanted);
    g_autoptr(GArray) months = find_months(outline);
    Thing *field = intent_thing(intent, finder);
    gboolean is_in_popup =
        months->len > 0 &&
        outline_around(outline, g_array_index(months, Month, 0).caption->first, KIND_POPUP) != NULL;
    if (intent->stage == 0 && field != NULL &&
        (months->len == 0 || (is_in_popup && !view_node(outline->view, field->handle)->focused &&
                              thing_state(outline, field, STATE_EXPANDED) != TRUTH_TRUE)))
        return move_act(intent, action_new(PB_VERB_CLICK, outline, field, NULL), 1);
    Thing *day = find_labelled_day(outline, wanted);
    int distance = 0;
    for (guint i = 0; day == NULL && i < months->len; i++) {
        const Month *month = &g_array_index(months, Month, i);
        distance = (wanted.year - month->moment.year) * 12 + wanted.month - month->moment.month;
        day = distance == 0 ? find_day(outline, month, wanted.day) : NULL;
    }
    if (day != NULL)
        return move_act(intent, action_new(PB_VERB_CLICK, outline, day, NULL), PICKED);
    Thing *turner =
        distance != 0 ? find_turner(finder, &g_array_index(months, Month, 0), distance > 0) : NULL;
    if (turner != NULL && intent->stage < MAX_TURNS && ABS(distance) < MAX_TURNS)
        return move_act(intent, action_new(PB_VERB_CLICK, outline, turner, NULL),
                        intent->stage + 1);
    if (months->len == 0 && field != NULL && view_node(outline->view, field->handle)->editable &&
        intent->stage == 1)
        return move_act(
            intent, action_at_handle(PB_VERB_FILL, outline, field, intent_value(intent)), PICKED);
    return move_wait(PB_CAUSE_ACTION, "No calendar shows %s, or turns to it.",
                     intent_value(intent));
}

Intent *plan_calendar(Finder *finder, const Thing *field, const char *value)
{
    return intent_new(next_calendar, finder->outline, field, value);
}
