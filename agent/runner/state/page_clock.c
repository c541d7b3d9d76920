#include "agent/runner/state/page_clock.h"

#include "common/clock.h"

/* The start of the year 9000. */
#define LATEST_MS G_GINT64_CONSTANT(221845392000000)

PageClock page_clock_new(const char *zone)
{
    PageClock clock = {0};
    page_clock_set_zone(&clock, zone);
    return clock;
}

void page_clock_clear(PageClock *clock)
{
    g_clear_pointer(&clock->zone, g_time_zone_unref);
}

void page_clock_set_zone(PageClock *clock, const char *zone)
{
    page_clock_clear(clock);
    clock->zone = *zone != '\0' ? g_time_zone_new_identifier(zone) : NULL;
    if (clock->zone == NULL)
        clock->zone = g_time_zone_new_local();
}

GDateTime *page_clock_now(const PageClock *clock)
{
    gint64 now_ms = MIN(clock->ms + (clock->frozen ? 0 : wall_clock_ms()), LATEST_MS);
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) now = g_date_time_add(epoch, now_ms * 1000);
    return g_date_time_to_timezone(now, clock->zone);
}

char *page_clock_today(const PageClock *clock)
{
    g_autoptr(GDateTime) now = page_clock_now(clock);
    return g_date_time_format(now, "%F");
}

PbAction *page_clock_action(const PageClock *clock, gint64 skipped_ms)
{
    PbAction *action = pb_action_new();
    action->verb = PB_VERB_SET_CLOCK;
    action->number = clock->ms;
    set_text(&action->text, clock->frozen ? "frozen" : "");
    APPEND(action, arguments, g_strdup_printf("%" G_GINT64_FORMAT, skipped_ms));
    return action;
}
