/* The time as a job's pages have it. */
#pragma once

#include "proto/message.h"

typedef struct {
    GTimeZone *zone;
    gboolean frozen;
    gint64 ms;         /* The time if it is frozen, and else how far it is ahead. */
    gint64 skipped_ms; /* All that it has been advanced by. */
} PageClock;

/* @zone is "" for this machine's. */
PageClock page_clock_new(const char *zone);
void page_clock_clear(PageClock *clock);
void page_clock_set_zone(PageClock *clock, const char *zone);

/* Return: (transfer full) */
GDateTime *page_clock_now(const PageClock *clock);
/* Such as "2031-03-03". */
char *page_clock_today(const PageClock *clock);
/* What gives a browser this time, after @skipped_ms have passed at once. */
PbAction *page_clock_action(const PageClock *clock, gint64 skipped_ms);
