/* Says actions and claims as Deeds, for a script to repeat, while Memory.deeds asks for that. */
#pragma once

#include "agent/resolve/evaluate/verdict.h"

/* Returns: (transfer full) (nullable): NULL if nothing is being recorded. */
PbDeed *deed_of_action(const Finder *finder, const PbAction *action);

/* Adds a Deed for a claim that holds. One that cannot be put so is "unknown", with @words. */
void deed_add_claim(const Finder *finder, const Case *grounded, const Thing *witness,
                    const char *words);

/* No script repeats an errand, so it is "unknown" too. */
void deed_add_errand(const Memory *memory, const char *words);
