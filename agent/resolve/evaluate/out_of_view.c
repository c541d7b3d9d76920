#include "agent/resolve/evaluate/out_of_view.h"

static gboolean is_by_position(const PbRef *ref)
{
    for (gsize i = 0; ref != NULL && i < ref->n_readings; i++)
        if (is_by_position(ref->readings[i]))
            return TRUE;
    return ref != NULL &&
           (ref->ordinal != 0 || is_by_position(ref->inner) || is_by_position(ref->anchor));
}

static gboolean is_of_whole_list(const PbClaim *claim)
{
    return claim->quantity != NULL || claim->amount != NULL || claim->only ||
           claim->predicate == PB_PREDICATE_SORTED || is_by_position(claim->subject) ||
           is_by_position(claim->object);
}

static gboolean is_never_in_a_list(const Case *grounded)
{
    const PbClaim *claim = grounded->claim;
    if (claim->predicate == PB_PREDICATE_FACT || claim->predicate == PB_PREDICATE_EVENT)
        return TRUE;
    const Found *found = claim->predicate == PB_PREDICATE_SHOWN && grounded->subjects->len == 1
                             ? SUBJECT_AT(grounded, 0)->things.found
                             : NULL;
    return found != NULL && found->sought != 0 &&
           (found->sought & ~(KINDS_OVERLAY | KIND_SPINNER | KIND_PAGE)) == 0;
}

MissingRows missing_rows(const Outline *outline, const Case *grounded, const Verdict *verdict)
{
    const View *view = outline->view;
    if (*view->screen->platform == '\0' || is_never_in_a_list(grounded))
        return NO_ROWS_MISSING;
    gboolean is_of_list = is_of_whole_list(grounded->claim);
    if (!is_of_list && (!verdict->rests_on_absence || verdict->truth != TRUTH_TRUE))
        return NO_ROWS_MISSING;
    const Thing *place =
        verdict->witness != NULL && (!is_of_list || thing_is(verdict->witness, KINDS_COLLECTION))
            ? verdict->witness
            : outline->page;
    MissingRows missing = NO_ROWS_MISSING;
    for (int at = place->to - 1; at >= 0; at = at > place->from ? at - 1 : view_parent(view, at)) {
        const char *undrawn = view_attribute(view, at, "undrawn");
        if (g_str_equal(undrawn, "unreachable rows"))
            return ROWS_OUT_OF_REACH;
        if (g_str_equal(undrawn, "rows"))
            missing = ROWS_TO_SCROLL_THROUGH;
    }
    return missing;
}
