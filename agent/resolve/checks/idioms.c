#include "agent/resolve/checks/idioms.h"

#include "agent/resolve/checks/browser_claims.h"
#include "agent/resolve/checks/presence.h"
#include "agent/resolve/checks/quantities.h"
#include "agent/resolve/checks/sequence.h"
#include "agent/resolve/checks/sorting.h"

#define IS "is|are|should_be|must_be|is_still|is_now|are_now"
#define IS_NOT "is_not|are_not|should_not_be|is_no_longer|are_no_longer"
#define SHOWN "[shown|displayed|listed|placed|visible]"
#define COMES "appears|appear|comes|come|should_appear|should_come|now_appears"
#define COMES_NOT "does_not|do_not|should_not appear|come"
#define WHERE "before|after|above|below|under|beneath|underneath"
#define IN_ORDER "in that|this order"

typedef Intent *Judge(Context *context, const Slots *slots, gboolean negated);

typedef struct {
    const char *pattern;
    Judge *judge;
    gboolean negated;
} Idiom;

static const Idiom idioms[] = {
    {"{t} " IS_NOT " sorted|ordered {v}", sorting_check, TRUE},
    {"{t} " IS " sorted|ordered {v}", sorting_check},
    {"{t} " IS " sorted", sorting_check},
    {"{t} " IS_NOT " " SHOWN " " WHERE " {v}", sequence_pair_check, TRUE},
    {"{t} " COMES_NOT " " WHERE " {v}", sequence_pair_check, TRUE},
    {"{t} " IS " " SHOWN " " WHERE " {v}", sequence_pair_check},
    {"{t} " COMES " " WHERE " {v}", sequence_pair_check},
    {"{t} " IS " " SHOWN " " IN_ORDER, sequence_list_check},
    {"{t} " COMES " " IN_ORDER, sequence_list_check},
    {"{t} " IS_NOT " between {v} and {o}", range_check, TRUE},
    {"{t} " IS " between {v} and {o}", range_check},
    {"{t} show|shows|have|has|contain|contains {v}", entries_check},
    {"{t} appears|should_appear|is_shown|is_listed|is_displayed {v}", times_check},
    {"{t} points_to|links_to|leads_to|goes_to|should_point_to {v}", destination_check},
    {"{v} " IS_NOT " the {t}", sequence_place_check, TRUE},
    {"{v} " IS " the {t}", sequence_place_check},
    {"the {t} " IS_NOT " {v}", sequence_place_check, TRUE},
    {"the {t} " IS " {v}", sequence_place_check},
};

typedef struct {
    Context *context;
    const Idiom *idiom;
    Intent *intent;
} Attempt;

static gboolean try_slots(const Slots *slots, gpointer data)
{
    Attempt *attempt = data;
    attempt->intent = attempt->idiom->judge(attempt->context, slots, attempt->idiom->negated);
    return attempt->intent != NULL;
}

Intent *idiom_check(Context *context, Span claim)
{
    Attempt attempt = {context};
    for (gsize i = 0; attempt.intent == NULL && i < G_N_ELEMENTS(idioms); i++) {
        attempt.idiom = &idioms[i];
        pattern_match(idioms[i].pattern, claim, try_slots, &attempt);
    }
    Intent *refusal = attempt.intent != NULL ? refuse_if_incomplete(context) : NULL;
    if (refusal != NULL)
        intent_free(attempt.intent);
    return refusal != NULL ? refusal : attempt.intent;
}
