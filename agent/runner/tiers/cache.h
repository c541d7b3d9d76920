/* The running test's cache: what it came with, and what it will keep if it passes. */
#pragma once

#include "agent/runner/tiers/handover.h"

typedef struct {
    GPtrArray *plans; /* Each an array of PbOrder, with this run's values filled in. */
    gboolean judged;  /* It needed a model's judgement last time. */
} Cached;

/* Entries that are damaged, or would not pass as a model's answer, are left out. */
Cached cache_find(const Handover *handover);
void cached_clear(Cached *cached);

/* Notes the orders that have completed the clause. */
void cache_learn(const Handover *handover);

/* Reports what the test should keep. Call it only after a pass. */
void cache_save(RunningTest *test);

/* Returns: (nullable): its one order, if @plan only says what some words mean. It may be NULL. */
const PbOrder *cached_choice(const GPtrArray *plan);
