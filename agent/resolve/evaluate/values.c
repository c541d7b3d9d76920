/* What a thing holds. */
#include "agent/resolve/evaluate/trial.h"
#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/relative_dates.h"
#include "agent/resolve/text/text.h"

static Truth compare_bound(const Trial *trial, const char *found)
{
    const PbClaim *claim = trial->claim;
    int sign = 0, upper = 0;
    Moment moment;
    if (!value_compare(found, claim->value->text, trial->outline->date_order, &sign) ||
        (g_str_equal(claim->topic, "date") &&
         moment_read(found, DATE_MONTH_FIRST, &moment) == MOMENT_NONE) ||
        (claim->limit != NULL &&
         !value_compare(found, claim->limit->text, trial->outline->date_order, &upper)))
        return TRUTH_UNKNOWN;
    return truth_of(claim->comparison == PB_COMPARISON_MORE       ? sign > 0
                    : claim->comparison == PB_COMPARISON_LESS     ? sign < 0
                    : claim->comparison == PB_COMPARISON_AT_LEAST ? sign >= 0
                    : claim->comparison == PB_COMPARISON_AT_MOST  ? sign <= 0
                                                                  : sign * upper <= 0);
}

static Truth compare_part(const Trial *trial, const char *found, const char *wanted)
{
    Truth whole = value_is(found, wanted, trial->outline->date_order);
    Truth part = text_asserts(found, wanted);
    /* "A-" does not show A, nor "($50)" 50. */
    if (whole == TRUTH_TRUE ||
        (whole == TRUTH_FALSE && (strlen(found) == strlen(wanted) + 1 || text_is_amount(found)) &&
         (strlen(wanted) == 1 || text_is_amount(wanted))))
        return whole;
    if (text_is_identifier(wanted) && strstr(found, wanted) != NULL)
        return part;
    g_autofree char *found_key = text_key(found, -1), *wanted_key = text_key(wanted, -1);
    return part == TRUTH_TRUE                                   ? part
           : text_asserts(found_key, wanted_key) == TRUTH_FALSE ? truth_or(part, whole)
           : strpbrk(wanted, "@+|/\\=<>*") == NULL ? text_asserts(found_key, wanted_key)
                                                   : TRUTH_UNKNOWN;
}

/* A date is compared with the day that "tomorrow" is. */
static gboolean compare_relative(const Trial *trial, const char *found, Truth *truth)
{
    g_autofree char *day =
        date_from_relative(trial->claim->value->text, trial->outline->view->screen->today);
    if (day == NULL || moment_read(found, trial->outline->date_order, &(Moment){0}) == MOMENT_NONE)
        return FALSE;
    PbWords value = *trial->claim->value;
    PbClaim claim = *trial->claim;
    Trial own = *trial;
    value.text = day;
    claim.value = &value;
    own.claim = &claim;
    *truth = compare_text(&own, found);
    return TRUE;
}

Truth compare_text(const Trial *trial, const char *found)
{
    const PbClaim *claim = trial->claim;
    Truth relative = TRUTH_UNKNOWN;
    if (compare_relative(trial, found, &relative))
        return relative;
    char *(*const normal)(const char *, gssize) = claim->exactly ? text_tidy : text_fold;
    g_autofree char *had = normal(found, -1), *wanted = normal(claim->value->text, -1);
    if (claim->comparison >= PB_COMPARISON_MORE)
        return compare_bound(trial, found);
    if (claim->comparison == PB_COMPARISON_IS)
        return claim->exactly ? truth_of(g_str_equal(had, wanted))
                              : value_is(found, claim->value->text, trial->outline->date_order);
    if (*wanted == '\0')
        return TRUTH_UNKNOWN;
    if (claim->comparison == PB_COMPARISON_CONTAINS)
        return compare_part(trial, had, wanted);
    return truth_of(claim->comparison == PB_COMPARISON_STARTS ? g_str_has_prefix(had, wanted)
                                                              : g_str_has_suffix(had, wanted));
}

/* "Is correct" and "is red" describe a value. Only words that could be one make a claim false. */
static gboolean may_be_value(const Trial *trial)
{
    const PbWords *value = trial->claim->value;
    g_autofree char *key = text_key(value->text, -1);
    g_autofree char *day = date_from_relative(value->text, trial->outline->view->screen->today);
    return value->quoted || day != NULL || trial->claim->comparison >= PB_COMPARISON_STARTS ||
           (value->is_name && !(value->has_structure && lexicon_has_any("structure", key)) &&
            !value->describes) ||
           (strpbrk(value->text, "@/_=") != NULL && !value->has_structure) ||
           memory_has_seen(trial->finder->memory, value->text);
}

/* "Oak and Ash", of a field that holds several. */
static gboolean is_all_of(const Trial *trial, const GPtrArray *values)
{
    g_auto(GStrv) wanted = g_regex_split_simple(",? and |, ", trial->claim->value->text, 0, 0);
    guint held = 0;
    for (char **each = wanted; *each != NULL; each++)
        for (guint i = 0; i < values->len; i++)
            held += text_is_value(values->pdata[i], *each);
    return held == g_strv_length(wanted) &&
           (held == values->len || trial->claim->comparison == PB_COMPARISON_CONTAINS);
}

static Truth compare_line(const Trial *trial, const Thing *thing, const char *line,
                          gboolean is_first)
{
    const PbWords *value = trial->claim->value;
    const char *note = g_str_has_suffix(line, ")") ? strstr(line, " (") : NULL;
    g_autofree char *bare =
        note != NULL && (text_is_aside(note) ||
                         (g_ascii_isdigit(*line) && strpbrk(note, "0123456789") != NULL))
            ? g_strndup(line, note - line)
            : NULL;
    if (bare != NULL && compare_text(trial, bare) == TRUTH_TRUE)
        return TRUTH_TRUE;
    /* A row that says "Locked by Bo at noon" is "locked by Bo". */
    g_autofree char *had = text_fold(line, -1), *wanted = text_fold(value->text, -1);
    if (trial->claim->comparison == PB_COMPARISON_IS && thing_is(thing, KIND_ITEM | KIND_SECTION) &&
        strstr(wanted, "by ") != NULL && (g_str_has_prefix(had, wanted) || is_first) &&
        value->has_structure && text_asserts(had, wanted) == TRUTH_TRUE)
        return TRUTH_TRUE;
    g_auto(GStrv) parts = g_regex_split_simple("\\s[—·•|]\\s|(?<=\\pL), (?=\\p{Sc})",
                                               thing_is(thing, KIND_ITEM) ? line : "", 0, 0);
    for (guint i = 0; g_strv_length(parts) > 1 && parts[i] != NULL; i++)
        if (compare_text(trial, parts[i]) == TRUTH_TRUE)
            return TRUTH_TRUE;
    return compare_text(trial, line);
}

/* A link inside a sentence is no value: "Waiting for Ann". */
static gboolean follows_plain_words(const Outline *outline, const Thing *whole, const Thing *part)
{
    const View *view = outline->view;
    int first = view_first_run(view, part->node);
    for (int run = first != NO_NODE ? MAX(outline_line_at(outline, first)->first, whole->from) : 0;
         run < first; run++) {
        g_autofree char *key =
            view_is_run(view, run) ? text_key(view_node(view, run)->name, -1) : NULL;
        if (key != NULL && text_has_words(key) && !g_str_equal(key, "and") &&
            outline_around(outline, run, KIND_LINK | KIND_BADGE | KIND_HEADING) == NULL &&
            (!thing_is(part, KIND_BADGE) || lexicon_has_any("denials", key)) &&
            (whole->label == NO_NODE || !view_contains(view, whole->label, run)))
            return TRUE;
    }
    return FALSE;
}

Truth compare_parts(const Trial *trial, const Thing *thing)
{
    const Outline *outline = trial->outline;
    g_autoptr(GPtrArray) values = thing_values(outline, thing);
    Truth best = TRUTH_FALSE;
    for (guint i = 0; i < values->len && best != TRUTH_TRUE; i++)
        best = truth_or(best, compare_line(trial, thing, values->pdata[i], i == 0));
    for (int at = thing->from; thing->value == NULL && at < thing->to && best != TRUTH_TRUE; at++) {
        const Thing *part = outline->at[at];
        if (part == thing || !thing_is(part, KIND_LINK | KIND_BADGE | KINDS_VALUED) ||
            view_node(outline->view, at)->offered || follows_plain_words(outline, thing, part))
            continue;
        g_autofree char *text = thing_value(outline, part);
        if (*text != '\0')
            best = truth_or(best, compare_text(trial, text));
    }
    return best;
}

/* The button "Done" of a task does not say that it is. */
static gboolean is_command(const Outline *outline, const Thing *thing, const Line *line)
{
    const Thing *control = outline_around(outline, line->last, KIND_BUTTON | KIND_LINK),
                *cell = outline_around(outline, line->last, KIND_CELL);
    gboolean is_headed = cell != NULL && cell->column != NULL && *thing_name(cell->column) != '\0';
    return thing_is(thing, KINDS_ENTRY) && control != NULL &&
           control->from > view_first_run(outline->view, thing->node) &&
           control->from <= line->first && !thing_is(control, KIND_OPENER | KIND_BADGE) &&
           (cell != NULL ? !is_headed && strchr(thing_name(control), ' ') == NULL
                         : thing_is(control, KIND_BUTTON));
}

/* Whether @thing has the value other than as a choice, a step to come, an offer or a reply. */
static gboolean is_its_own(const Trial *trial, const Thing *thing)
{
    const Outline *outline = trial->outline;
    const View *view = outline->view;
    gboolean is_offered = FALSE, is_seen = FALSE;
    for (const Line *line = outline_line_at(outline, thing->from); line->first < thing->to;
         line++) {
        g_autofree char *text = line_text(outline, line);
        int run = MAX(line->first, thing->from);
        const Thing *inner = outline_around(outline, run, KIND_ITEM | KIND_STEP),
                    *field = outline_field_of_label(outline, run);
        gboolean is_nested =
            inner != NULL && inner->from > thing->from && !thing_is(inner, KIND_BADGE);
        g_autofree char *key = text_key(text, -1);
        gboolean is_other =
            is_offered || is_command(outline, thing, line) ||
            (!thing_is(thing, KINDS_ENTRY | HOLDERS) && line->last - line->first > 4 &&
             outline_around(outline, run, KIND_BADGE) != NULL) ||
            (run_is_struck(view, run) && view_first_run(view, thing->node) != run) ||
            (thing_is(thing, KIND_ITEM) && !thing_is(thing, KIND_ROW) &&
             line->first > view_first_run(view, thing->node) && lexicon_has_any("relating", key)) ||
            outline_is_reply(outline, thing, run) ||
            (is_nested &&
             (thing_is(inner, KIND_STEP) ||
              view_has_tag(view, view_parent(view, inner->node), "ol")) &&
             thing_state(outline, inner, STATE_SELECTED) != TRUTH_TRUE) ||
            (thing_is(field, KIND_RADIO) &&
             thing_state(outline, field, STATE_CHECKED) != TRUTH_TRUE);
        if (text_mentions(text, trial->claim->value->text)) {
            if (!is_other)
                return TRUE;
            is_seen = TRUE;
        }
        is_offered = !thing_is(thing, KINDS_ENTRY) && line->first >= thing->from &&
                     g_str_has_suffix(text, ":");
    }
    return !is_seen;
}

/* A field holds 80, and its label or its frame has the "£". */
static gboolean has_unit_beside(const Trial *trial, const Thing *field, const char *value)
{
    const View *view = trial->outline->view;
    g_autofree char *unit = NULL;
    double wanted = 0, held = 0;
    if (!text_is_amount(trial->claim->value->text) ||
        !text_read_amount(trial->claim->value->text, &wanted, &unit) ||
        !text_read_amount(value, &held, NULL) || held != wanted || *unit == '\0')
        return FALSE;
    if (field->column != NULL) {
        g_autofree char *header = text_key(thing_name(field->column), -1);
        return text_find_words(header, unit) != NULL;
    }
    const NodeIndex *index = view->index;
    int from = field->from, to = field->to;
    while (from > 0 && index[from - 1].fields == index[field->from].fields &&
           index[field->from].runs - index[from - 1].runs <= 3)
        from--;
    while (to < view->count && index[to + 1].fields == index[field->to].fields &&
           index[to + 1].runs - index[field->to].runs <= 1)
        to++;
    g_autofree char *text = view_text_between(view, from, to), *folded = text_fold(text, -1);
    return text_has_words(unit) ? text_find_words(folded, unit) != NULL
                                : strstr(folded, unit) != NULL;
}

/* What stands between the parts of a trail is often drawn by a style sheet. */
static Truth compare_trail(const Trial *trial, const char *trail)
{
    g_autofree char *had = text_key(trail, -1), *wanted = text_key(trial->claim->value->text, -1);
    return g_str_equal(had, wanted) || (trial->claim->comparison == PB_COMPARISON_CONTAINS &&
                                        text_find_words(had, wanted) != NULL)
               ? TRUTH_TRUE
               : compare_text(trial, trail);
}

/* "Extra Large" is another choice than Large. */
static gboolean ends_longer_name(const char *choice, const char *words)
{
    const char *at = strcasestr(choice, words);
    return at != NULL && at > choice + 1 && at[-1] == ' ' && g_ascii_isalpha(at[-2]) &&
           g_ascii_isalpha(*words);
}

/* Whether an item has the value only as that of something else: "Ann is Active" is about her name
 * or her status, and not about her "Previous status" or her manager. */
static gboolean is_value_of_something_else(const Trial *trial, const Thing *item)
{
    const Outline *outline = trial->outline;
    const char *wanted = trial->claim->value->text;
    gboolean is_figure = strpbrk(wanted, "0123456789") != NULL, is_headed = FALSE;
    guint figures = 0;
    g_autofree char *key = text_key(wanted, -1);
    for (guint i = 0; thing_is(item, KIND_ROW) && i < thing_part_count(item); i++) {
        const Thing *cell = thing_part(item, i);
        g_autofree char *column =
            text_key(cell->column != NULL ? thing_name(cell->column) : "", -1);
        g_autofree char *held = thing_value(outline, cell);
        figures += text_is_amount(wanted)
                       ? text_is_amount(held) && !text_is_key_of_item(outline, cell)
                       : moment_read(held, DATE_MONTH_FIRST, &(Moment){0}) != MOMENT_NONE;
        is_headed |= *column != '\0';
        if ((compare_parts(trial, cell) == TRUTH_TRUE || text_has_segment(held, key)) &&
            (*column == '\0' || text_is_key_of_item(outline, cell) ||
             lexicon_has("naming-columns", column) || lexicon_has("describing-columns", column) ||
             (text_is_amount(held) && lexicon_has("price-columns", column))))
            return FALSE;
    }
    if (is_headed)
        return !is_figure || figures > 1;
    for (const Line *line = outline_line_at(outline, item->from); line->first < item->to; line++) {
        const Thing *pair = outline_pair(trial->outline, outline_line(trial->outline, line)->node);
        g_autofree char *label = pair != NULL ? text_key(thing_name(pair), -1) : NULL;
        if (pair != NULL && (!pair->inferred || g_str_has_suffix(thing_name(pair), ":")) &&
            !lexicon_has("describing-columns", label) && !lexicon_has("price-columns", label) &&
            compare_parts(trial, pair) == TRUTH_TRUE)
            return TRUE;
    }
    return FALSE;
}

static Verdict judge_held(const Trial *trial, const Thing *thing)
{
    const Outline *outline = trial->outline;
    if (view_node(outline->view, thing->handle)->concealed)
        return verdict_new(TRUTH_UNKNOWN, thing, "a password, which is never read");
    g_autofree char *value = thing_value(outline, thing);
    g_autoptr(GPtrArray) values = thing_values(outline, thing);
    Truth truth =
        thing_is(thing, KIND_BREADCRUMB) ? compare_trail(trial, value) : compare_text(trial, value);
    if (g_str_equal(view_attribute(outline->view, thing->handle, "undrawn"), "lines") &&
        !(truth == TRUTH_TRUE && trial->claim->comparison == PB_COMPARISON_CONTAINS))
        return verdict_new(TRUTH_UNKNOWN, thing, "an editor that draws only some of its lines");
    /* What is selected is a whole option, and a version is no amount. */
    if (key_is(trial->claim->topic, "value-first|chosen") &&
        thing_is(thing, KIND_SELECT | KIND_GROUP)) {
        truth = TRUTH_FALSE;
        for (guint i = 0; i < values->len; i++)
            truth = truth_or(
                truth, value_is(values->pdata[i], trial->claim->value->text, outline->date_order));
    }
    if (truth == TRUTH_TRUE && thing_is(thing, KIND_SELECT | KIND_GROUP) && values->len == 1 &&
        trial->claim->comparison == PB_COMPARISON_CONTAINS &&
        ends_longer_name(value, trial->claim->value->text))
        truth = TRUTH_UNKNOWN;
    if (truth == TRUTH_TRUE && trial->claim->comparison == PB_COMPARISON_IS &&
        g_regex_match_simple("version|build|release",
                             thing_name(thing->column != NULL ? thing->column : thing),
                             G_REGEX_CASELESS, 0) &&
        text_is_amount(value))
        return verdict_quoting(truth_of(text_find_words(value, trial->claim->value->text) != NULL),
                               thing, value);
    gboolean is_set = thing_is(thing, KIND_SELECT | KIND_GROUP) && values->len > 1;
    if ((is_set && trial->claim->comparison <= PB_COMPARISON_CONTAINS &&
         is_all_of(trial, values)) ||
        (truth != TRUTH_TRUE && !thing_is(thing, KINDS_VALUED) &&
         trial->claim->comparison == PB_COMPARISON_IS &&
         compare_parts(trial, thing) == TRUTH_TRUE && is_its_own(trial, thing)))
        truth = TRUTH_TRUE;
    /* A field holds what it holds. Only a text may be another way to write the value. */
    else if (truth == TRUTH_UNKNOWN && thing_is(thing, KIND_TEXTBOX) &&
             !thing_is(thing, KIND_SELECT | KIND_DATE) &&
             trial->claim->comparison == PB_COMPARISON_IS && strchr(value, ',') == NULL &&
             strpbrk(trial->claim->value->text, "0123456789") == NULL)
        truth = TRUTH_FALSE;
    if (truth == TRUTH_UNKNOWN && thing_is(thing, KINDS_VALUED | KIND_CELL) &&
        trial->claim->comparison <= PB_COMPARISON_CONTAINS && has_unit_beside(trial, thing, value))
        truth = TRUTH_TRUE;
    const char *worded = view_attribute(outline->view, thing->handle, "aria-valuetext");
    if (truth != TRUTH_TRUE && *worded != '\0' && compare_text(trial, worded) == TRUTH_TRUE)
        truth = TRUTH_TRUE;
    if (truth == TRUTH_FALSE && thing_is(thing, KIND_PAIR) && thing->inferred &&
        thing->value == NULL) {
        /* The value may be another text of the same tile. */
        int tile = view_parent(outline->view, thing->from);
        g_autofree char *raw =
            view_runs(outline->view, tile) <= 6 ? view_text(outline->view, tile) : g_strdup("");
        g_autofree char *around = text_fold(raw, -1),
                        *wanted = text_fold(trial->claim->value->text, -1);
        if (thing->doubtful || text_asserts(around, wanted) == TRUTH_TRUE)
            truth = TRUTH_UNKNOWN;
    }
    if (g_str_equal(trial->claim->topic, "terse") && truth != TRUTH_TRUE &&
        thing_is(thing, KINDS_VALUED))
        return verdict_new(
            TRUTH_UNKNOWN, thing,
            "a field without that value, so this may be meant to fill it; write \"Set\" or \"Verify\"");
    if (*value == '\0' && thing_is(thing, KIND_SLIDER | KIND_PROGRESS))
        return verdict_new(TRUTH_UNKNOWN, thing, "no value that can be read");
    const Thing *tick = thing_is(thing, KIND_CELL | KIND_PAIR) && *value == '\0'
                            ? outline_sole(outline, thing, KINDS_TICKED | KIND_IMAGE | KIND_ICON)
                            : NULL;
    return verdict_quoting(tick != NULL ? TRUTH_UNKNOWN : truth, thing, value);
}

/* What stands beside the page's heading, or is its "status". */
static Truth compare_subject(const Trial *trial)
{
    Outline *outline = trial->outline;
    Truth best = TRUTH_UNKNOWN;
    int heading = outline->page->label;
    g_autofree char *title = heading != NO_NODE ? view_text(outline->view, heading) : NULL;
    if (title != NULL && compare_text(trial, title) == TRUTH_TRUE)
        return TRUTH_TRUE;
    int badges = 0;
    for (int at = heading; at != NO_NODE && at < outline->view->count &&
                           outline->view->index[at].runs <
                               outline->view->index[view_end(outline->view, heading)].runs + 4;
         at++) {
        g_autofree char *text =
            thing_is(outline->at[at], KIND_BADGE) && outline_item_around(outline, at) == NULL
                ? thing_text(outline, outline->at[at])
                : NULL;
        best = text != NULL && compare_text(trial, text) == TRUTH_TRUE ? TRUTH_TRUE : best;
        badges += text != NULL;
    }
    /* A row of them may be the stages, of which only some are reached. */
    return badges > 2 ? TRUTH_UNKNOWN : best;
}

/* A card that shows "25%" may well be "25% complete". */
static gboolean has_first_word(const char *text, const char *value)
{
    g_autofree char *had = text_fold(text, -1),
                    *first = text_fold(value, (gssize)strcspn(value, " "));
    return g_ascii_isdigit(*first) && text_find_words(had, first) != NULL;
}

static gboolean is_only_elsewhere(const Trial *trial, const Thing *collection)
{
    const GArray *named = names_find(trial->finder->names, trial->claim->value);
    gboolean is_shown = FALSE;
    for (guint i = 0; i < named->len; i++) {
        const Thing *text = MATCH_AT(named, i)->thing;
        for (guint j = 0; j < MIN(thing_part_count(collection), 500); j++)
            if (thing_holds(trial->outline, thing_part(collection, j), text))
                return FALSE;
        is_shown |= thing_is(text, KIND_TEXT) && MATCH_AT(named, i)->tier <= TIER_NEAR;
    }
    return is_shown;
}

static Verdict judge_whole(const Trial *trial, const Thing *thing)
{
    if (thing == trial->outline->page)
        return compare_subject(trial) == TRUTH_TRUE
                   ? verdict_quoting(TRUTH_TRUE, thing, trial->claim->value->text)
                   : verdict_new(TRUTH_UNKNOWN, NULL, "nothing beside the page's heading says so");
    g_autofree char *text = thing_text(trial->outline, thing);
    Truth truth = compare_parts(trial, thing);
    if (truth != TRUTH_TRUE && lexicon_has("item-marks", trial->claim->value->text) &&
        thing->holder != NULL) {
        /* Only if some item has the mark is it known how this list draws it. */
        gboolean is_drawn = FALSE;
        for (guint i = 0; i < MIN(thing_part_count(thing->holder), 500); i++)
            is_drawn |= thing_has_name(thing_part(thing->holder, i), trial->claim->value->text);
        return verdict_quoting(is_drawn ? truth_of(thing_has_name(thing, trial->claim->value->text))
                                        : TRUTH_UNKNOWN,
                               thing, text);
    }
    /* A number could be any of its fields, and so says nothing without its label. */
    gboolean is_vague = text_is_amount(trial->claim->value->text) && thing_part_count(thing) > 2 &&
                        g_ascii_isdigit(*trial->claim->value->text) &&
                        trial->claim->comparison == PB_COMPARISON_IS && truth == TRUTH_TRUE &&
                        strlen(trial->claim->value->text) < 3;
    gboolean may_be_worded_otherwise = strchr(trial->claim->value->text, ' ') != NULL &&
                                       !trial->claim->value->quoted &&
                                       has_first_word(text, trial->claim->value->text);
    /* If no item of its list has the words, and the page does, another list may be meant. */
    is_vague |= truth == TRUTH_TRUE && trial->claim->comparison != PB_COMPARISON_CONTAINS &&
                strstr(trial->claim->value->text, " by ") == NULL &&
                is_value_of_something_else(trial, thing);
    is_vague |= truth == TRUTH_TRUE && trial->claim->comparison == PB_COMPARISON_IS &&
                !is_its_own(trial, thing);
    is_vague |= truth == TRUTH_FALSE && thing->holder != NULL && thing->holder->inferred &&
                is_only_elsewhere(trial, thing->holder);
    return verdict_quoting(
        is_vague || (truth == TRUTH_FALSE &&
                     (may_be_worded_otherwise || !thing_is(thing, KIND_ITEM | KIND_CARD)))
            ? TRUTH_UNKNOWN
            : truth,
        thing, text);
}

static Verdict judge_gist(const Trial *trial, const Thing *thing)
{
    const Thing *witness = find_retelling(trial->outline, thing, trial->claim->value->text);
    if (witness == NULL && !thing_is(thing, KIND_MESSAGE | KIND_TOOLTIP | KINDS_OVERLAY))
        return verdict_new(TRUTH_UNKNOWN, NULL, "no text in nearly those words");
    g_autofree char *text = thing_text(trial->outline, witness != NULL ? witness : thing);
    return verdict_quoting(witness != NULL ? TRUTH_TRUE : TRUTH_UNKNOWN,
                           witness != NULL ? witness : thing, text);
}

Verdict judge_value(const Trial *trial, const Thing *thing)
{
    if (g_str_equal(trial->claim->topic, "gist")) {
        return judge_gist(trial, thing);
    }
    if (thing_is(thing, KINDS_TICKED)) {
        g_autofree char *key = text_key(trial->claim->value->text, -1);
        const char *wanted = lexicon_value("truths", key);
        Truth checked = thing_state(trial->outline, thing, STATE_CHECKED);
        return verdict_new(wanted == NULL              ? TRUTH_UNKNOWN
                           : g_str_equal(wanted, "on") ? checked
                                                       : truth_not(checked),
                           thing, "that it is %s", checked == TRUTH_TRUE ? "on" : "off");
    }
    gboolean is_whole = thing_is(thing, KIND_ITEM | KIND_CARD | KIND_PAGE | KIND_SECTION) &&
                        !thing_is(thing, HOLDERS | KINDS_PRESSED | KIND_MESSAGE);
    Verdict verdict = is_whole ? judge_whole(trial, thing) : judge_held(trial, thing);
    if (verdict.truth == TRUTH_FALSE && !may_be_value(trial) &&
        !(is_whole && lexicon_has("item-marks", trial->claim->value->text)))
        verdict.truth = TRUTH_UNKNOWN;
    return verdict;
}
