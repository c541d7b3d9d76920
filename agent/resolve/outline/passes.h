/* The steps of outline_new(), in their order. Each may rely on those before it. */
#pragma once

#include "agent/resolve/outline/things.h"

void find_controls(Outline *outline);
void find_composites(Outline *outline);
void find_regions(Outline *outline);
void find_calendars(Outline *outline);
void find_tables(Outline *outline);
void find_messages(Outline *outline);
void find_lists(Outline *outline);
void name_controls(Outline *outline);
void name_icons(Outline *outline);
void name_arrows(Outline *outline);
void name_regions(Outline *outline);

/* For tables and lists. */
void note_if_partial(const Outline *outline, Thing *collection);
