/* Which elements came up only because the pointer was over another, or the page was scrolled. A
 * step on one of them needs a step before it. */
#pragma once

#include "agent/runner/live/live_page.h"

typedef struct Reveals Reveals;

Reveals *reveals_new(void);
void reveals_free(Reveals *reveals);

void reveals_note_input(Reveals *reveals, const PbInput *input);
void reveals_note_look(Reveals *reveals, const LivePage *live, Wording *page);
/* After an action, what is there no longer needs bringing up. */
void reveals_forget(Reveals *reveals);

/* Returns: (transfer full): of PbProposal, the steps that bring @target up. */
GPtrArray *reveals_word(const Reveals *reveals, const Spot *target);
