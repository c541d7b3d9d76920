#include "agent/runner/errands/surroundings.h"

#include "agent/resolve/text/dates.h"
#include "agent/resolve/text/relative_dates.h"
#include "common/clock.h"

#define LARGEST_VIEWPORT 10000

static PbFailure *perform(RunningErrand *run, const PbAction *action)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *answer = NULL;
    if (!step_act(run->step, action, &answer, &error))
        return failure_from_error(error);
    APPEND(run->record, actions, message_copy(action));
    Session *session = run->test->session;
    session->changes_followed = ++run->job->surroundings_changes;
    session->skipped_ms = run->job->clock.skipped_ms;
    if (action->verb == PB_VERB_EMULATE)
        g_datalist_set_data_full(&session->settings, action->text, message_copy(action),
                                 message_free);
    return NULL;
}

static gboolean is_within(const char *text, double least, double most)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && number >= least && number <= most;
}

/* Returns: (nullable): what to write instead. */
static const char *find_fault(const PbAction *action)
{
    char **values = action->arguments;
    gboolean is_pair = action->n_arguments == 2;
    if (g_str_equal(action->text, "viewport"))
        return is_pair && is_within(values[0], 1, LARGEST_VIEWPORT) &&
                       is_within(values[1], 1, LARGEST_VIEWPORT)
                   ? NULL
                   : "a width and a height of up to 10000, such as 390x844";
    if (g_str_equal(action->text, "position"))
        return is_pair && is_within(values[0], -90, 90) && is_within(values[1], -180, 180)
                   ? NULL
                   : "a latitude and a longitude, such as 53.8, -1.55";
    if (g_str_equal(action->text, "locale"))
        return g_regex_match_simple("^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$", values[0], 0, 0)
                   ? NULL
                   : "a language tag, such as de-DE";
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(values[0]);
    return g_str_equal(action->text, "timezone") && zone == NULL
               ? "an IANA zone, such as Europe/Berlin"
               : NULL;
}

PbFailure *surroundings_emulate(RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    g_autoptr(PbAction) action = pb_action_new();
    action->verb = PB_VERB_EMULATE;
    set_text(&action->text, errand->aspect);
    g_auto(GStrv) parts = g_regex_split_simple("(?<=\\d) ?[x×,] ?", errand->value->text, 0, 0);
    APPEND(action, arguments, g_strdup(parts[0] != NULL ? parts[0] : ""));
    for (char **part = parts + (parts[0] != NULL); *part != NULL; part++)
        APPEND(action, arguments, g_strdup(*part));
    if (errand->limit != NULL)
        APPEND(action, arguments, g_strdup(errand->limit->text));
    if (find_fault(action) != NULL)
        return failure_new(PB_CAUSE_TEST, "That is not a %s. Write %s.", errand->aspect,
                           find_fault(action));
    PbFailure *failure = perform(run, action);
    if (failure == NULL && g_str_equal(errand->aspect, "timezone"))
        page_clock_set_zone(&run->job->clock, errand->value->text);
    return failure;
}

/* Returns: (transfer full) (nullable) */
static GDateTime *read_time(const PageClock *clock, const char *written)
{
    g_autoptr(GDateTime) now = page_clock_now(clock);
    GTimeZone *zone = g_date_time_get_timezone(now);
    g_autofree char *today = g_date_time_format(now, "%F");
    g_autofree char *fixed = date_from_relative(written, today);
    const char *text = fixed != NULL ? fixed : written;
    GDateTime *exact = g_regex_match_simple(":\\d\\d:\\d\\d", text, 0, 0)
                           ? g_date_time_new_from_iso8601(text, zone)
                           : NULL;
    Moment at;
    if (exact != NULL || moment_read(text, DATE_ORDER_UNKNOWN, &at) != MOMENT_READ)
        return exact;
    if (at.month == 0)
        g_date_time_get_ymd(now, &at.year, &at.month, &at.day);
    return at.year != 0 && at.day != 0
               ? g_date_time_new(zone, at.year, at.month, at.day, MAX(at.hour, 0), at.minute, 0)
               : NULL;
}

PbFailure *surroundings_time(RunningErrand *run)
{
    const PbErrand *errand = run->errand;
    PageClock *clock = &run->job->clock;
    g_autoptr(GDateTime) time =
        errand->value != NULL ? read_time(clock, errand->value->text) : page_clock_now(clock);
    if (time == NULL)
        return failure_new(PB_CAUSE_TEST,
                           "\"%s\" is not a time. Write one like 2031-03-03 10:00, or tomorrow at "
                           "9:30.",
                           errand->value->text);
    /* Timers that the page is still setting must be there to fire. */
    PbFailure *failure = execution_look(run->execution);
    if (failure != NULL)
        return failure;
    gint64 time_ms = g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
    if (!g_str_equal(errand->aspect, "advance"))
        clock->frozen = g_str_equal(errand->aspect, "freeze");
    clock->ms = time_ms + errand->duration_ms - (clock->frozen ? 0 : wall_clock_ms());
    clock->skipped_ms += errand->duration_ms;
    g_autoptr(PbAction) action = page_clock_action(clock, errand->duration_ms);
    g_autoptr(GDateTime) now = g_date_time_add(time, errand->duration_ms * 1000);
    g_autofree char *shown = g_date_time_format(now, "%F %T %Z");
    set_textf(&run->record->witness, "the page's clock: %s", shown);
    return perform(run, action);
}
