#include "agent/resolve/actions/gestures.h"

#include "agent/resolve/english/text.h"
#include "common/clock.h"

#define DIRECTIONS "up|down|left|right"
#define MAX_SWIPES 30

static gboolean is_device(const Context *context)
{
    return *context->view->screen->platform != '\0';
}

/* For words that mean nothing else on the web. */
static gboolean needs_device(Context *context)
{
    if (!is_device(context))
        context_miss(context, NEAR_TARGET, PB_CAUSE_TEST,
                     "That is a gesture, which needs an android or ios target.");
    return is_device(context);
}

/* With no words, or "the screen", it has no target. Returns: (transfer full) (nullable) */
static PbAction *aim_at(Context *context, Span words, PbVerb verb, const char *text)
{
    Span bare = words;
    span_eat(&bare, DETERMINERS);
    Match match = {NO_NODE};
    if (!span_is_empty(words) && !span_is(bare, WHOLE_PAGE) &&
        !find_one(context, words, WANT_ANYTHING, &match))
        return NULL;
    return action_new(verb, context->view, match.node, text);
}

/* Takes @action, which may be NULL. */
static Intent *act(Context *context, PbAction *action, gint64 number)
{
    if (action == NULL)
        return NULL;
    action->number = number;
    return intent_to_act(context->view, action);
}

static gboolean read_whole_count(Span words, int *count)
{
    return span_eat_count(&words, count) && span_is_empty(words);
}

/* No words leave @duration_ms as it is. */
static gboolean read_duration(Span words, gint64 *duration_ms)
{
    if (span_is_empty(words))
        return TRUE;
    int count = 1;
    gboolean counted = span_eat(&words, "a|an") || span_eat_count(&words, &count);
    g_autofree char *unit = span_text(words);
    g_autofree char *text = counted ? g_strdup_printf("%d %s", count, unit) : g_strdup(unit);
    return *unit != '\0' && g_ascii_isalpha(unit[strlen(unit) - 1]) &&
           duration_parse(text, duration_ms, NULL) && *duration_ms > 0;
}

Intent *read_gesture(Context *context, const Slots *slots, const Form *form)
{
    return is_device(context) ? read_plain(context, slots, form) : NULL;
}

/* "Tap the Back button" means the app's own if it has one. */
Intent *read_device_button(Context *context, const Slots *slots, const Form *form)
{
    g_auto(Label) label = label_from_text(form->text, FALSE);
    g_autoptr(GArray) own = matches_new();
    if (!is_device(context))
        return NULL;
    match_label(context, &label, NULL, WANT_PRESSABLE, own);
    for (guint i = 0; i < own->len; i++)
        if (g_array_index(own, Match, i).score >= SCORE_SURE)
            return NULL;
    return read_plain(context, slots, form);
}

Intent *read_keycode(Context *context, const Slots *slots, const Form *form)
{
    int code = 0;
    if (!read_whole_count(slots->value, &code) || !needs_device(context))
        return NULL;
    return act(context, action_new(form->detail, context->view, NO_NODE, form->text), code);
}

int swiped_node(const View *view, int node, const char *direction)
{
    int row = view_is_field(view, node) ? NO_NODE : item_around(view, node, NULL);
    return row != NO_NODE && key_is(direction, "left|right") ? row : node;
}

Intent *read_swipe(Context *context, const Slots *slots, const Form *form)
{
    static const char *const away_from[][2] = {
        {"left", "right"}, {"right", "left"}, {"top", "down"}, {"bottom", "up"}};
    const View *view = context->view;
    gboolean from_edge = form->text != NULL;
    const char *direction = span_is(slots->value, DIRECTIONS) ? slots->value.from->word : NULL;
    for (gsize i = 0; from_edge && i < G_N_ELEMENTS(away_from); i++)
        if (span_is(slots->other, away_from[i][0]) &&
            (span_is_empty(slots->value) || g_strcmp0(direction, away_from[i][1]) == 0))
            direction = away_from[i][1];
    int times = 1;
    if (direction == NULL || (from_edge && !span_is(slots->other, "left|right|top|bottom")) ||
        (!from_edge && !span_is_empty(slots->other) &&
         (!read_whole_count(slots->other, &times) || times < 1 || times > MAX_SWIPES)) ||
        !needs_device(context))
        return NULL;
    g_autoptr(PbAction) action = aim_at(context, slots->target, form->detail, direction);
    if (action == NULL)
        return NULL;
    if (action->ref != 0)
        action->ref =
            view_node(view, swiped_node(view, view_find_ref(view, action->ref), direction))->ref;
    if (from_edge)
        APPEND(action, arguments, g_strdup(form->text));
    Intent *intent = intent_to_act(context->view, message_copy(action));
    while (--times > 0)
        intent_add_action(intent, message_copy(action));
    return intent;
}

Intent *read_long_press(Context *context, const Slots *slots, const Form *form)
{
    gint64 held_ms = 0;
    if (!read_duration(slots->value, &held_ms) || !needs_device(context))
        return NULL;
    Match match;
    if (!find_one(context, slots->target, WANT_CLICKED, &match))
        return NULL;
    return act(context, action_new(form->detail, context->view, match.node, NULL), held_ms);
}

/* The form's detail is the scale, in percent. */
Intent *read_pinch(Context *context, const Slots *slots, const Form *form)
{
    if (!is_device(context))
        return NULL;
    return act(context, aim_at(context, slots->target, PB_VERB_PINCH, NULL), form->detail);
}

Intent *read_multi_tap(Context *context, const Slots *slots, const Form *form)
{
    int fingers = 0;
    if (!read_whole_count(slots->value, &fingers) || fingers < 2 || fingers > 5 ||
        !needs_device(context))
        return NULL;
    return act(context, aim_at(context, slots->target, form->detail, NULL), fingers);
}

Intent *read_tap_point(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *text = span_text(slots->value);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\(?(?:x ?=? ?)?(\\d+)(?:, ?| and | )(?:y ?=? ?)?(\\d+)\\)?$", text, 0, 0);
    if (g_strv_length(parts) != 4 || !needs_device(context))
        return NULL;
    PbAction *action = action_new(form->detail, context->view, NO_NODE, NULL);
    APPEND(action, pairs, pair_new("x", parts[1]));
    APPEND(action, pairs, pair_new("y", parts[2]));
    return act(context, action, 0);
}

static char *one_token_matching(Span words, const char *pattern)
{
    g_autofree char *text = span_text(words);
    return words.to - words.from == 1 && g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0)
               ? g_steal_pointer(&text)
               : NULL;
}

Intent *read_deep_link(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *url = one_token_matching(
        slots->value, "^([a-z][a-z0-9+.-]*://|(tel|sms|mailto|geo):|\\[secret:)");
    if (url == NULL || !is_device(context))
        return NULL;
    return act(context, action_new(form->detail, context->view, NO_NODE, url), 0);
}

Intent *read_app(Context *context, const Slots *slots, const Form *form)
{
    gint64 away_ms = 0;
    if (!is_device(context) || !read_duration(slots->value, &away_ms))
        return NULL;
    return act(context, action_new(PB_VERB_APP, context->view, NO_NODE, form->text), away_ms);
}

Intent *read_app_by_id(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *id = one_token_matching(slots->value, "^[a-z][\\w-]*(\\.[\\w-]+)+$");
    if (id == NULL || !is_device(context))
        return NULL;
    PbAction *action = action_new(PB_VERB_APP, context->view, NO_NODE, form->text);
    APPEND(action, arguments, g_steal_pointer(&id));
    return act(context, action, 0);
}

Intent *read_wheel_step(Context *context, const Slots *slots, const Form *form)
{
    Match match;
    if (!is_device(context) || !find_one(context, slots->target, WANT_FIELD, &match) ||
        !view_node(context->view, match.node)->assigned ||
        view_has_role(context->view, match.node, "slider"))
        return NULL;
    PbAction *action = action_new(form->detail, context->view, match.node, NULL);
    APPEND(action, arguments, g_strdup(form->text));
    return act(context, action, 0);
}

static int fingerprint(const View *view)
{
    guint sum = g_str_hash(view->text->str);
    for (int node = 0; node < view->count; node++)
        if (view_node(view, node)->box != NULL)
            sum = sum * 31 +
                  (guint)(int)(view_node(view, node)->box->x + view_node(view, node)->box->y);
    return (int)sum;
}

static const char *opposite_of(const char *direction)
{
    return key_is(direction, "up")     ? "down"
           : key_is(direction, "down") ? "up"
           : key_is(direction, "left") ? "right"
                                       : "left";
}

/* A device shows only what is in view, so this goes a screenful at a time until nothing moves, and
 * then the other way. The stage counts swipes, from MAX_SWIPES + 1 on the way back. */
static Move next_swipe_search(Intent *intent, Context *context)
{
    g_autoptr(GArray) tokens = tokens_of(intent->value);
    g_autoptr(GArray) matches = find_all(context, span_of(tokens), WANT_ANYTHING);
    g_hash_table_remove_all(context->gathered);
    if (matches->len > 0)
        return MOVE_IS_DONE;
    int stage = intent->stage;
    gboolean stuck = stage > 0 && intent->wanted == fingerprint(context->view);
    if (stuck && stage <= MAX_SWIPES)
        stage = MAX_SWIPES;
    else if (stuck || stage == 3 * MAX_SWIPES) {
        g_autofree char *plain = sentence_plain(intent->value);
        return move_wait(PB_CAUSE_ACTION, "Scrolling both ways did not bring up %s.", plain);
    }
    intent->wanted = fingerprint(context->view);
    const char *direction = stage < MAX_SWIPES ? intent->parts[0] : opposite_of(intent->parts[0]);
    return move_act(intent, action_new(PB_VERB_SCROLL, context->view, NO_NODE, direction),
                    stage + 1);
}

/* To swipe up is to scroll down, which the form's detail says. */
Intent *read_swipe_search(Context *context, const Slots *slots, const Form *form)
{
    Span bare = slots->target;
    span_eat(&bare, DETERMINERS);
    gboolean said = !span_is_empty(slots->value);
    if (!is_device(context) || (said && !span_is(slots->value, DIRECTIONS)) ||
        span_starts(bare, "top_of|bottom_of|end_of|start_of") ||
        span_is(bare, "top|bottom|end|start") ||
        span_until_hard_boundary(slots->target).to != slots->target.to)
        return NULL;
    const char *direction = !said                           ? "down"
                            : form->detail == PB_VERB_SWIPE ? opposite_of(slots->value.from->word)
                                                            : slots->value.from->word;
    Intent *intent = intent_new(next_swipe_search, context->view, NO_NODE, "scroll into view");
    intent->value = span_source(slots->target);
    intent->parts = g_strdupv((char *[]){(char *)direction, NULL});
    return intent;
}
