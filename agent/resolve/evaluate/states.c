/* The state that a thing is in, and its attributes. */
#include "agent/resolve/evaluate/trial.h"
#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static gboolean offers(const Outline *outline, const Thing *field, const char *word)
{
    for (guint i = 0; i < thing_part_count(field); i++)
        if (text_is_value(thing_name(thing_part(field, i)), word))
            return TRUE;
    g_autofree char *value = thing_value(outline, field);
    return text_is_value(value, word);
}

static Verdict judge_emptiness(const Trial *trial, const Thing *place)
{
    g_autofree char *said = g_strconcat(thing_name(place), " is empty", NULL);
    Choice sign =
        choose(trial->finder, ground_label(trial->finder, finder_words(trial->finder, said, FALSE)),
               (Want){KIND_TEXT});
    if (sign.matches->len > 0 && sign.rank.tier <= TIER_NEAR && *thing_name(place) != '\0')
        return verdict_new(TRUTH_TRUE, choice_thing(&sign, 0), "that it says so");
    const Thing *collection = outline_main_collection(trial->outline, place);
    if (collection != NULL && thing_part_count(collection) > 0 && place != trial->outline->page &&
        !place_says_empty(trial->outline, place))
        return verdict_new(TRUTH_FALSE, collection, "%u items", thing_part_count(collection));
    gboolean is_empty = (collection == NULL || thing_part_count(collection) == 0) &&
                        place_shows_its_items(trial->outline, place);
    return verdict_new(is_empty ? TRUTH_TRUE : TRUTH_UNKNOWN, place,
                       is_empty ? "no items" : "no list that is surely its own");
}

/* A value that is a tick, a cross, or a yes or no in words or as a picture's name. */
static Truth read_flag(const Outline *outline, const Thing *value)
{
    const Thing *sign = view_runs(outline->view, value->node) == 0
                            ? outline_sole(outline, value, KIND_ICON | KIND_IMAGE)
                            : NULL;
    if (sign != NULL && thing_has_name(sign, "check") != thing_has_name(sign, "close"))
        return truth_of(thing_has_name(sign, "check"));
    g_autofree char *text = sign != NULL ? g_strdup(thing_name(sign)) : thing_value(outline, value),
                    *key = text_key(text, -1);
    const char *truth = lexicon_value("truths", key);
    return truth == NULL ? TRUTH_UNKNOWN : truth_of(g_str_equal(truth, "on"));
}

/* "Enabled", "available" and "closed" are also said of a setting, a room and a ticket. */
static gboolean may_be_status(const Trial *trial, const Thing *thing, State state, const char *word)
{
    const Outline *outline = trial->outline;
    if (state == STATE_DISABLED && key_is(word, "available|unavailable"))
        return !thing_is(thing,
                         KIND_BUTTON | KIND_OPTION | KIND_MENU_ITEM | KINDS_FIELD | KIND_TAB);
    if (state == STATE_DISABLED && key_is(word, "enabled|disabled") &&
        thing_is(thing, KIND_SELECT | KIND_GROUP)) {
        g_autofree char *value = thing_value(outline, thing), *key = text_key(value, -1);
        return !view_node(outline->view, thing->handle)->disabled &&
               (lexicon_has("truths", key) || key_is(key, "never|none"));
    }
    g_autofree char *line = line_text(outline, outline_line_at(outline, thing->from)),
                    *key = text_key(line, -1);
    return state == STATE_EXPANDED && key_is(word, "open|closed") &&
           (text_find_words(key, "open") != NULL || text_find_words(key, "closed") != NULL) &&
           !g_str_has_prefix(key, "open ");
}

Verdict judge_state(const Trial *trial, const Thing *thing)
{
    const Outline *outline = trial->outline;
    const PbWords *word = trial->claim->value;
    g_autofree char *key = text_fold(word->text, -1);
    gboolean opposite = FALSE;
    State state = state_named(lexicon_value("states", key), &opposite);
    const Thing *inner = thing_is(thing, KIND_CELL | KIND_PAIR) && state != STATE_EMPTY &&
                                 view_runs(outline->view, thing->node) == 0
                             ? outline_sole(outline, thing, KINDS_CONTROL)
                             : NULL;
    thing = inner != NULL ? inner : thing;

    Truth flag = state == STATE_CHECKED && thing_is(thing, KIND_CELL | KIND_PAIR)
                     ? read_flag(outline, thing)
                     : TRUTH_UNKNOWN;
    if (flag != TRUTH_UNKNOWN)
        return verdict_new(opposite ? truth_not(flag) : flag, thing,
                           flag == TRUTH_TRUE ? "yes" : "no");
    gboolean is_item = thing_is(thing, KIND_ITEM | KIND_CARD | KIND_PAGE) &&
                       !thing_is(thing, KINDS_PRESSED | KIND_STEP);
    /* "Open", "Active" and "Disabled" are also what a status says. */
    if (state != STATE_EMPTY &&
        (thing_is(thing, KIND_PAIR | KIND_CELL | KIND_BADGE) &&
                 !thing_is(thing, KINDS_CONTROL & ~KIND_CLICKABLE)
             ? TRUE
         : thing_is(thing, KINDS_VALUED)
             ? offers(outline, thing, word->text) ||
                   (word->is_name && thing_is(thing, KIND_SELECT | KIND_GROUP))
             : is_item && (!lexicon_has("item-states", key) ||
                           (thing != outline->page && compare_parts(trial, thing) == TRUTH_TRUE))))
        return judge_value(trial, thing);
    if (thing->doubtful)
        return verdict_new(TRUTH_UNKNOWN, thing, "a text that may not be its value");
    Verdict verdict = {0};
    if (state == STATE_EMPTY && !thing_is(thing, HOLDERS | KINDS_COLLECTION) &&
        thing_is(thing, KINDS_CONTAINER)) {
        verdict = judge_emptiness(trial, thing);
    } else if (state == STATE_EMPTY && thing_is(thing, HOLDERS)) {
        g_autofree char *value = thing_value(outline, thing);
        verdict = verdict_quoting(thing_state(outline, thing, state), thing,
                                  view_node(outline->view, thing->handle)->concealed ? "a password"
                                                                                     : value);
    } else {
        /* A switch is enabled when it can be used, but people also say so when it is on. */
        Truth truth = thing_state(outline, thing, state);
        Truth is_on = thing_is(thing, KINDS_TICKED) ? thing_state(outline, thing, STATE_CHECKED)
                                                    : TRUTH_UNKNOWN;
        if (truth != TRUTH_UNKNOWN && may_be_status(trial, thing, state, key))
            return verdict_new(TRUTH_UNKNOWN, thing,
                               "a control whose state may not be what is meant");
        if (state == STATE_DISABLED && truth == TRUTH_FALSE && is_on == TRUTH_FALSE &&
            thing_is(thing, KIND_SWITCH | KIND_CHECKBOX) && !g_str_equal(key, "clickable") &&
            (thing_is(thing, KIND_SWITCH) || opposite))
            return verdict_new(
                TRUTH_UNKNOWN, thing,
                "that it is off but can be used; write \"on\", \"off\" or \"clickable\"");
        verdict = truth == TRUTH_UNKNOWN
                      ? verdict_new(truth, thing, "nothing that tells whether it is %s",
                                    state_word(state))
                      : verdict_new(truth, thing, "that it is %s%s",
                                    truth == TRUTH_TRUE ? "" : "not ", state_word(state));
    }
    verdict.rests_on_absence =
        state == STATE_EMPTY && !thing_is(thing, HOLDERS) && verdict.truth == TRUTH_TRUE;
    verdict.truth = opposite ? truth_not(verdict.truth) : verdict.truth;
    return verdict;
}

static gboolean is_same_address(const char *base, const char *a, const char *b)
{
    GUriFlags flags = G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED;
    g_autofree char *first = g_uri_resolve_relative(base, a, flags, NULL);
    g_autofree char *second = g_uri_resolve_relative(base, b, flags, NULL);
    return first != NULL && g_strcmp0(first, second) == 0;
}

Verdict judge_attribute(const Trial *trial, const Thing *thing)
{
    const View *view = trial->outline->view;
    const PbClaim *claim = trial->claim;
    g_auto(GStrv) parts = g_strsplit(claim->key->text, "=", 2);
    g_autofree char *name = g_ascii_strdown(parts[0], -1);
    const char *given = claim->value != NULL ? claim->value->text : parts[1];
    gboolean is_quoted = claim->value == NULL && given != NULL && (*given == '"' || *given == '\'');
    g_autofree char *wanted = is_quoted ? g_strndup(given + 1, strlen(given) - 2) : g_strdup(given);
    int node = view_is_run(view, thing->handle) && view_has_role(view, thing->handle, "text")
                   ? view_parent(view, thing->handle)
                   : thing->handle;
    /* The Screen does not carry these, and markup is rarely what a row or a message "has". */
    gboolean has = view_has_attribute(view, node, name);
    if (key_is(name, "style|d") || g_str_has_prefix(name, "on") ||
        (!has && !thing_is(thing, KINDS_CONTROL | KIND_IMAGE) && !g_str_has_prefix(name, "aria-") &&
         !g_str_has_prefix(name, "data-")))
        return verdict_new(TRUTH_UNKNOWN, thing, "no %s that can be read", name);
    const char *value = view_attribute(view, node, name);
    g_auto(GStrv) classes = g_strsplit_set(value, " \t\n", -1);
    gboolean holds =
        has &&
        (wanted == NULL || g_str_equal(value, wanted) ||
         (g_str_equal(name, "class") && g_strv_contains((const char *const *)classes, wanted)) ||
         (g_str_equal(name, "placeholder") && text_is_value(value, wanted)) ||
         (g_str_equal(claim->topic, "address") &&
          is_same_address(view->screen->url, value, wanted)));
    return has ? verdict_quoting(truth_of(holds), thing, value)
               : verdict_new(TRUTH_FALSE, thing, "no %s", name);
}
