/* Drag, upload and scroll. */
#include "agent/resolve/actions/forms.h"

Intent *read_drag(Context *context, const Slots *slots, const Form *form)
{
    const View *view = context->view;
    Match source, place;
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    if (fields->len > 0 || !find_one(context, slots->target, WANT_ANYTHING, &source))
        return NULL;
    g_autoptr(GArray) regions = find_all(context, slots->other, WANT_REGION);
    if (!find_one(context, slots->other, regions->len > 0 ? WANT_REGION : WANT_ANYTHING, &place))
        return NULL;
    /* A column known by its heading takes drops in the element that holds both. */
    int drop = place.node;
    if (place.region.column == NO_NODE && place.region.to > view_end(view, drop) &&
        view_parent(view, drop) > 0 && view_end(view, view_parent(view, drop)) == place.region.to &&
        !view_contains(view, view_parent(view, drop), source.node))
        drop = view_parent(view, drop);
    g_autofree char *name = span_text(source.label);
    context_name(context, NULL, name);
    PbAction *action = action_new(form->detail, view, source.node, NULL);
    APPEND(action, others, view_node(view, drop)->ref);
    return intent_to_act(view, action);
}

Intent *read_upload(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) paths = span_split_list(slots->value);
    for (guint i = 0; i < paths->len; i++) {
        Span path = g_array_index(paths, Span, i);
        if (path.to - path.from != 1 ||
            (!span_is_literal(path) && strchr(path.from->text, '.') == NULL))
            return NULL;
    }
    g_autoptr(GArray) matches = find_all(context, slots->target, WANT_FIELD);
    if (matches->len == 0 && !span_is_empty(slots->target)) {
        g_array_unref(matches);
        matches = find_all(context, slots->target, WANT_CLICKED);
    }
    for (int at = context->scope.from; span_is_empty(slots->target) && at < context->scope.to; at++)
        if (g_str_equal(view_attribute(view, at, "type"), "file"))
            matches_add(matches, view, at, SCORE_WHOLE);
    Match match;
    if (!span_is_empty(context->following) ||
        !choose_one(context, span_is_empty(slots->target) ? slots->value : slots->target, matches,
                    &match))
        return NULL;
    PbAction *action = action_new(PB_VERB_UPLOAD, view, match.node, NULL);
    for (guint i = 0; i < paths->len; i++)
        APPEND(action, arguments, span_text(g_array_index(paths, Span, i)));
    return intent_to_act(view, action);
}

/* Scrolls on while the page loads more, since the target may not exist yet. */
static Move next_scroll_search(Intent *intent, Context *context)
{
    g_autoptr(GArray) tokens = tokens_of(intent->value);
    g_autoptr(GArray) matches = find_all(context, span_of(tokens), WANT_ANYTHING);
    g_hash_table_remove_all(context->gathered);
    if (intent->stage < 0)
        return MOVE_IS_DONE;
    if (matches->len > 0)
        return move_act(intent,
                        action_new(PB_VERB_SCROLL_TO, context->view,
                                   g_array_index(matches, Match, 0).node, NULL),
                        -1);
    if (intent->stage < 30 &&
        (intent->stage == 0 || intent->wanted != (int)context->view->text->len)) {
        intent->wanted = (int)context->view->text->len;
        return move_act(intent, action_new(PB_VERB_SCROLL, context->view, NO_NODE, "bottom"),
                        intent->stage + 1);
    }
    g_autofree char *plain = sentence_plain(intent->value);
    return move_wait(PB_CAUSE_ACTION, "Scrolling did not bring up %s.", plain);
}

Intent *read_scroll(Context *context, const Slots *slots, const Form *form)
{
    if (form->detail == PB_VERB_SCROLL_TO) {
        if (span_until_hard_boundary(slots->target).to != slots->target.to)
            return NULL;
        Intent *intent = intent_new(next_scroll_search, context->view, NO_NODE, "scroll into view");
        intent->value = span_source(slots->target);
        return intent;
    }
    Match match = {NO_NODE};
    if ((form->text == NULL && !span_is(slots->value, "up|down|left|right")) ||
        (!span_is_empty(slots->target) && !find_one(context, slots->target, WANT_REGION, &match)))
        return NULL;
    return intent_to_act(context->view,
                         action_new(PB_VERB_SCROLL, context->view, match.node,
                                    form->text != NULL ? form->text : slots->value.from->word));
}
