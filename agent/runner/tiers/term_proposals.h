#pragma once

#include "agent/runner/tiers/handover.h"

/* Adds a term to the step's result, if what was done for the clause shows what its words mean.
 * @before is the page that it began on. */
void propose_term(const Handover *handover, const PbScreen *before);
