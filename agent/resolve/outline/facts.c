#include "agent/resolve/outline/facts.h"

#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define DEEPEST_WRAPPER 4
#define PEERS_SOUGHT 40

static const char *const state_words[] = {"checked",  "selected",  "disabled", "expanded",
                                          "empty",    "invalid",   "required", "focused",
                                          "editable", "completed", "masked",   "shown"};

State state_named(const char *word, gboolean *opposite)
{
    *opposite = *word == '!';
    State state = STATE_CHECKED;
    while (state < STATE_SHOWN && !g_str_equal(state_words[state], word + *opposite))
        state++;
    return state;
}

const char *state_word(State state)
{
    return state_words[state];
}

static Truth truth_of_toggle(PbToggle toggle)
{
    return toggle == PB_TOGGLE_UNSPECIFIED ? TRUTH_UNKNOWN : truth_of(toggle == PB_TOGGLE_ON);
}

/* A wrapper's class or state is that of the one control in it. A menu's entry also wraps its
 * submenu. */
static int wrapper_of(const View *view, int node, int inner)
{
    int parent = view_parent(view, node);
    return parent > 0 && view_fields(view, parent) == view_fields(view, inner) &&
                   (view_runs(view, parent) == view_runs(view, inner) ||
                    (view_has_tag(view, parent, "li") &&
                     view_first_run(view, parent) == view_first_run(view, inner)))
               ? parent
               : NO_NODE;
}

static Truth read_state(const View *view, int node, gsize offset, guint on, guint off)
{
    Truth hinted = TRUTH_UNKNOWN;
    for (int at = node, depth = 0; at != NO_NODE && depth < DEEPEST_WRAPPER;
         at = wrapper_of(view, at, node), depth++) {
        PbToggle stated = offset != 0 ? G_STRUCT_MEMBER(PbToggle, view_node(view, at), offset) : 0;
        if (stated != PB_TOGGLE_UNSPECIFIED)
            return truth_of_toggle(stated);
        if (hinted == TRUTH_UNKNOWN && view_marks(view, at, on | off))
            hinted = truth_of(!view_marks(view, at, off));
    }
    return hinted;
}

Thing *thing_tick(const Outline *outline, const Thing *thing)
{
    if (thing_is(thing, KINDS_TICKED))
        return (Thing *)thing;
    if (!thing_is(thing, KIND_ITEM | KIND_CARD | KIND_TREE_ITEM | KIND_OPTION | KIND_MENU_ITEM |
                             KIND_CELL | KIND_COLUMN_HEADER))
        return NULL;
    Thing own = *thing;
    for (int at = thing->from + 1; at < own.to; at++)
        if (thing_is(outline->at[at], KIND_TREE_ITEM))
            own.to = at;
    own.from++;
    Thing *box = outline_sole(outline, &own, KIND_CHECKBOX | KIND_RADIO);
    box = box != NULL ? box : outline_sole(outline, &own, KINDS_TICKED);
    /* Under a label of its own, it is one of the card's settings. */
    if (box != NULL && thing_is(thing, KIND_CARD) && box->label != NO_NODE &&
        view_closest(outline->view, box->label, "label") != NO_NODE &&
        outline_around(outline, view_first_run(outline->view, thing->node), KIND_HEADING) != NULL &&
        !view_on_same_line(outline->view, box->label, view_first_run(outline->view, thing->node)))
        return NULL;
    /* Under a header such as "Administrator", it is one of the row's values. */
    const Thing *cell = box != NULL && thing_is(thing, KIND_ROW)
                            ? outline_around(outline, box->node, KIND_CELL)
                            : NULL;
    g_autofree char *header =
        text_key(cell != NULL && cell->column != NULL ? thing_name(cell->column) : "", -1);
    return !text_has_words(header) || cell == thing_part(thing, 0) ||
                   view_runs(outline->view, cell->column->node) == 0 ||
                   lexicon_has_any("tick-columns", header)
               ? box
               : NULL;
}

gboolean tick_selects(const Outline *outline, const Thing *tick)
{
    const Thing *cell = outline_around(outline, tick->node, KIND_CELL);
    return !thing_is(tick, KIND_SWITCH) &&
           (g_ascii_strncasecmp(thing_name(tick), "select ", strlen("select ")) == 0 ||
            (cell != NULL && cell->column != NULL &&
             view_runs(outline->view, cell->column->node) == 0));
}

gboolean tick_may_complete(const Outline *outline, const Thing *tick)
{
    const Thing *item = outline_around(outline, tick->node, KIND_ITEM);
    g_autofree char *key = text_key(thing_name(tick), -1);
    gboolean has_own_label =
        item != NULL && tick->label != NO_NODE &&
        view_first_run(outline->view, tick->label) != view_first_run(outline->view, item->node);
    return lexicon_has_any("completing", key) || (!has_own_label && !tick_selects(outline, tick));
}

static Truth is_checked(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    PbToggle stated = view_node(view, thing->node)->checked;
    const Thing *tick = thing_tick(outline, thing);
    if (stated != PB_TOGGLE_UNSPECIFIED || tick == NULL)
        return stated == PB_TOGGLE_UNSPECIFIED && thing_is(thing, KIND_BUTTON | KIND_CLICKABLE)
                   ? read_state(view, thing->node, 0, MARK_CHECKED, MARK_UNCHECKED)
                   : truth_of_toggle(stated);
    Truth truth =
        read_state(view, tick->node, offsetof(PbNode, checked), MARK_CHECKED, MARK_UNCHECKED);
    return truth == TRUTH_UNKNOWN && tick->inferred ? TRUTH_FALSE : truth;
}

static Truth is_marked_selected(const View *view, int node)
{
    Truth truth = read_state(view, node, offsetof(PbNode, selected), MARK_SELECTED, 0);
    for (int at = node + 1; truth == TRUTH_UNKNOWN && at < MIN(view_end(view, node), node + 6);
         at++)
        if (view_node(view, at)->selected == PB_TOGGLE_ON ||
            (view_marks(view, at, MARK_SELECTED) &&
             view_first_run(view, at) == view_first_run(view, node)))
            return TRUTH_TRUE;
    return truth;
}

/* With no mark of its own, it is not the chosen one if another of its row is. */
static gboolean has_selected_peer(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    int unit = thing->node;
    for (int at; (at = wrapper_of(view, unit, thing->node)) != NO_NODE;)
        unit = at;
    int parent = view_parent(view, unit), seen = 0;
    for (int at = parent + 1;
         parent != NO_NODE && at < view_end(view, parent) && seen < PEERS_SOUGHT;
         at = view_end(view, at), seen++)
        if (at != unit && is_marked_selected(view, at) == TRUTH_TRUE)
            return TRUE;
    return FALSE;
}

static gboolean is_part_of_value(const Outline *outline, const Thing *thing, int run);

static Truth is_selected(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    Truth checked = is_checked(outline, thing);
    if (thing_is(thing, KINDS_TICKED) ||
        view_node(view, thing->node)->checked != PB_TOGGLE_UNSPECIFIED)
        return checked;
    if (thing_is(thing, KIND_TEXT | KIND_BADGE) &&
        thing_is(outline_around(outline, thing->node, KIND_SELECT | KIND_POPUP), KIND_SELECT))
        return truth_of(is_part_of_value(outline, outline_around(outline, thing->node, KIND_SELECT),
                                         thing->node));
    if (!thing_is(thing, KINDS_PRESSED | KIND_CLICKABLE | KINDS_ENTRY | KIND_STEP | KIND_CELL |
                             KIND_TEXT | KIND_BADGE))
        return TRUTH_UNKNOWN;
    Truth truth = is_marked_selected(view, thing->node);
    if (truth != TRUTH_UNKNOWN || checked != TRUTH_UNKNOWN)
        return checked == TRUTH_TRUE || truth == TRUTH_UNKNOWN ? checked : truth;
    return has_selected_peer(outline, thing) ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

static Truth is_disabled(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    const PbNode *element = view_node(view, thing->handle);
    if (element->disabled || view_node(view, thing->node)->disabled ||
        read_state(view, thing->from, 0, MARK_DISABLED, 0) == TRUTH_TRUE)
        return TRUTH_TRUE;
    if (thing_is(thing, KIND_GROUP | KIND_SEGMENTS))
        return thing_state(outline, thing_part(thing, 0), STATE_DISABLED);
    /* A style alone may keep the pointer from it. */
    gboolean is_inert =
        thing_is(thing, KIND_BUTTON | KIND_LINK) &&
        (element->inert || (view_has_tag(view, thing->node, "a") &&
                            !view_has_attribute(view, thing->node, "href") && !element->pointer));
    return thing_is(thing, KINDS_CONTROL) && !is_inert ? TRUTH_FALSE : TRUTH_UNKNOWN;
}

static Truth is_expanded(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    if (thing_is(thing, KINDS_OVERLAY))
        return truth_of(!view_node(view, thing->node)->transparent);
    Truth truth =
        read_state(view, thing->handle, offsetof(PbNode, expanded), MARK_EXPANDED, MARK_COLLAPSED);
    if (truth != TRUTH_UNKNOWN || thing_is(thing, KINDS_FIELD | KIND_BUTTON | KIND_LINK))
        return truth;
    int title = thing->label != NO_NODE ? thing->label : thing->node;
    for (int at = title, depth = 0; at > 0 && depth < DEEPEST_WRAPPER;
         at = view_parent(view, at), depth++)
        if (view_node(view, at)->expanded != PB_TOGGLE_UNSPECIFIED &&
            view_first_run(view, at) == view_first_run(view, title))
            return truth_of_toggle(view_node(view, at)->expanded);
    const Thing *opener = outline_sole(outline, thing, KIND_OPENER);
    return opener != NULL && !opens_menu(outline, opener)
               ? truth_of_toggle(view_node(view, opener->node)->expanded)
               : TRUTH_UNKNOWN;
}

Thing *message_about(const Outline *outline, const Thing *field, guint tone)
{
    for (int at = MAX(field->from - 12, 0); at < MIN(outline->view->count, field->to + 40); at++)
        if (thing_is(outline->at[at], KIND_MESSAGE) && outline->at[at]->holder == field &&
            (tone == 0 || outline->at[at]->tone == tone))
            return outline->at[at];
    return NULL;
}

/* An error may name the field from afar, or stand after it with nothing to mark it. */
static gboolean may_be_complained_of(const Outline *outline, const Thing *field)
{
    g_autofree char *name = text_key(thing_name(field), -1),
                    *next = line_text(outline, outline_line_at(outline, field->to)),
                    *after = text_key(next, -1);
    for (guint i = 0; *name != '\0' && i < outline->things->len; i++) {
        const Thing *message = outline->things->pdata[i];
        g_autofree char *text = thing_is(message, KIND_MESSAGE) && message->tone == MARK_ERROR &&
                                        message->holder == NULL
                                    ? thing_text(outline, message)
                                    : NULL;
        g_autofree char *key = text != NULL ? text_key(text, -1) : NULL;
        if (key != NULL && text_find_words(key, name) != NULL)
            return TRUE;
    }
    return lexicon_has_any("failings", after);
}

static Truth is_invalid(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    if (!thing_is(thing, KINDS_FIELD))
        return TRUTH_UNKNOWN;
    if (view_node(view, thing->handle)->invalid ||
        read_state(view, thing->from, 0, MARK_ERROR, 0) == TRUTH_TRUE)
        return TRUTH_TRUE;
    /* A form may put its errors between the label and the field. */
    for (int at = thing->label != NO_NODE ? view_end(view, thing->label) : thing->from;
         at < thing->from; at++)
        if (view_runs(view, at) > 0 && view_text_length(view, at) > 2 &&
            (view_marks(view, at, MARK_ERROR) ||
             tone_of_colour(view_node(view, at)->ink) == MARK_ERROR))
            return TRUTH_UNKNOWN;
    return message_about(outline, thing, MARK_ERROR) != NULL ? TRUTH_TRUE
           : may_be_complained_of(outline, thing)            ? TRUTH_UNKNOWN
                                                             : TRUTH_FALSE;
}

static Truth is_required(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    if (!thing_is(thing, KINDS_FIELD))
        return TRUTH_UNKNOWN;
    g_autofree char *label = thing->label != NO_NODE
                                 ? line_text(outline, outline_line_at(outline, thing->label))
                                 : g_strdup("");
    if (strcasestr(label, "optional") != NULL && !view_node(view, thing->handle)->required)
        return TRUTH_FALSE;
    return truth_of(
        view_node(view, thing->handle)->required || strchr(label, '*') != NULL ||
        strchr(thing_name(thing), '*') != NULL || strcasestr(label, "required") != NULL ||
        (thing_part_count(thing) > 0 && view_node(view, thing_part(thing, 0)->node)->required) ||
        (thing->label != NO_NODE &&
         read_state(view, thing->label, 0, MARK_REQUIRED, 0) == TRUTH_TRUE));
}

gboolean run_is_struck(const View *view, int run)
{
    for (int at = view_parent(view, run), depth = 0; at > 0 && depth < 3;
         at = view_parent(view, at), depth++)
        if (view_node(view, at)->struck || view_has_tag(view, at, "del|s|strike"))
            return TRUE;
    return FALSE;
}

static Truth is_completed(const Outline *outline, const Thing *thing)
{
    int run = view_first_run(outline->view, thing->node);
    if (read_state(outline->view, thing->node, 0, MARK_COMPLETED, 0) == TRUTH_TRUE ||
        (run != NO_NODE && run_is_struck(outline->view, run)))
        return TRUTH_TRUE;
    if (thing_is(thing, KIND_STEP))
        return is_selected(outline, thing) == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_UNKNOWN;
    const Thing *tick = thing_tick(outline, thing);
    return thing_is(thing, KIND_ROW) || (tick != NULL && !tick_may_complete(outline, tick))
               ? TRUTH_UNKNOWN
               : is_checked(outline, thing);
}

static gboolean says_nothing_found(const Outline *outline, const Thing *list)
{
    g_autofree char *text = thing_text(outline, list);
    return text_says_empty(text);
}

static Truth is_empty(const Outline *outline, const Thing *thing)
{
    if (thing_is(thing, KINDS_COLLECTION) && !thing_is(thing, KINDS_VALUED))
        return thing_part_count(thing) == 1 && view_runs(outline->view, thing->node) == 1 &&
                       says_nothing_found(outline, thing)
                   ? TRUTH_UNKNOWN
                   : truth_of(thing_part_count(thing) == 0);
    if (!thing_is(thing, KINDS_VALUED | KIND_CELL | KIND_PAIR))
        return TRUTH_UNKNOWN;
    g_autofree char *value = thing_value(outline, thing);
    if (view_node(outline->view, thing->handle)->concealed)
        return TRUTH_FALSE;
    g_autofree char *key = text_key(value, -1);
    if ((lexicon_has("placeholders", key) || says_nothing_found(outline, thing)) &&
        !thing_is(thing, KIND_TEXTBOX))
        return TRUTH_UNKNOWN;
    /* A picture is a value too. */
    for (int at = thing->from; *value == '\0' && !thing_is(thing, KINDS_VALUED) && at < thing->to;
         at++)
        if (thing_is(outline->at[at],
                     KIND_IMAGE | KIND_ICON | KIND_PROGRESS | KINDS_PRESSED | KINDS_TICKED) ||
            view_has_tag(outline->view, at, "svg|img|canvas"))
            return TRUTH_UNKNOWN;
    return *value == '\0'                                           ? TRUTH_TRUE
           : text_has_words(value) || thing_is(thing, KINDS_VALUED) ? TRUTH_FALSE
                                                                    : TRUTH_UNKNOWN;
}

Truth thing_state(const Outline *outline, const Thing *thing, State state)
{
    const PbNode *element = view_node(outline->view, thing->handle);
    switch (state) {
    case STATE_CHECKED:
        return is_checked(outline, thing);
    case STATE_SELECTED:
        return is_selected(outline, thing);
    case STATE_DISABLED:
        return is_disabled(outline, thing);
    case STATE_EXPANDED:
        return is_expanded(outline, thing);
    case STATE_EMPTY:
        return is_empty(outline, thing);
    case STATE_INVALID:
        return is_invalid(outline, thing);
    case STATE_REQUIRED:
        return is_required(outline, thing);
    case STATE_FOCUSED:
        return thing_is(thing, KINDS_CONTROL) ? truth_of(element->focused) : TRUTH_UNKNOWN;
    case STATE_EDITABLE:
        return thing_is(thing, KIND_TEXTBOX) ? truth_of(element->editable && !element->disabled)
                                             : TRUTH_UNKNOWN;
    case STATE_COMPLETED:
        return is_completed(outline, thing);
    case STATE_MASKED:
        return thing_is(thing, KIND_TEXTBOX) ? truth_of(thing_is(thing, KIND_PASSWORD))
                                             : TRUTH_UNKNOWN;
    case STATE_SHOWN:
        break;
    }
    /* A field that is itself unseen may lie over what is drawn for it. */
    return truth_of(
        !view_node(outline->view, thing->node)->transparent ||
        (thing_is(thing, KINDS_FIELD) &&
         !view_node(outline->view, MAX(view_parent(outline->view, thing->node), 0))->transparent));
}

static gboolean is_part_of_value(const Outline *outline, const Thing *thing, int run)
{
    const View *view = outline->view;
    gboolean is_select = thing_is(thing, KIND_SELECT | KIND_OPENER);
    for (int at = run; at >= thing->from; at = view_parent(view, at)) {
        const Thing *around = outline->at[at];
        if (at == thing->label &&
            !thing_is(thing, KIND_SECTION | KIND_CARD | KIND_PAGE | KINDS_OVERLAY))
            return FALSE;
        if (is_select &&
            (view_marks(view, at, MARK_PLACEHOLDER) ||
             (at == run && g_str_equal(view_node(view, run)->name, "×")) ||
             view_has_role(view, at, "label|legend") ||
             (around != thing && thing_is(around, KIND_POPUP | KIND_OPTION | KIND_ICON))))
            return FALSE;
    }
    return !thing_is(thing, KIND_PAIR | KIND_CELL) || !run_is_struck(view, run) ||
           view_runs(view, thing->node) == 1;
}

static void add_lines(const Outline *outline, const Thing *thing, GPtrArray *values)
{
    const View *view = outline->view;
    for (const Line *line = outline_line_at(outline, thing->from); line->first < thing->to;
         line++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int at = MAX(line->first, thing->from); at <= MIN(line->last, thing->to - 1); at++) {
            guint start = view->index[at].text_start, end = view->index[at + 1].text_start;
            if (!view_is_run(view, at) || is_part_of_value(outline, thing, at))
                g_string_append_len(text, view->text->str + start, end - start);
        }
        g_autofree char *tidy = text_tidy(text->str, -1);
        if (*tidy != '\0')
            g_ptr_array_add(values, g_steal_pointer(&tidy));
    }
}

static void add_chosen(const Outline *outline, const Thing *holder, GPtrArray *values)
{
    const View *view = outline->view;
    for (guint i = 0; i < thing_part_count(holder); i++) {
        const Thing *part = thing_part(holder, i);
        g_autofree char *key = text_key(thing_name(part), -1);
        key[strcspn(key, " ")] = '\0';
        gboolean is_prompt = i == 0 && thing_is(holder, KIND_SELECT) &&
                             (lexicon_has("prompts", key) || !text_has_words(key) ||
                              g_str_has_prefix(thing_name(part), "-")) &&
                             key_is(*view_attribute(view, part->node, "value") != '\0'
                                        ? view_attribute(view, part->node, "value")
                                        : "0",
                                    "0|-1|none|null");
        if (is_selected(outline, part) == TRUTH_TRUE && !is_prompt)
            g_ptr_array_add(values, g_strdup(thing_name(part)));
    }
}

static char *stars_of(const Outline *outline, const Thing *rating)
{
    const View *view = outline->view;
    int stars = 0;
    double amount = 0;
    for (int at = rating->from; at < rating->to; at++) {
        const PbNode *element = view_node(view, at);
        if (text_read_amount(at == rating->node ? element->value : "", &amount, NULL) ||
            (element->checked == PB_TOGGLE_ON && view_has_tag(view, at, "input") &&
             text_read_amount(view_attribute(view, at, "value"), &amount, NULL)))
            return g_strdup_printf("%g stars", amount);
        stars += view_marks(view, at, MARK_STAR_ON);
    }
    return g_strdup_printf("%d stars", stars);
}

static char *join_segments(const Outline *outline, const Thing *whole)
{
    if (thing_is(whole, KIND_DATE)) {
        g_autofree char *text = view_text_between(outline->view, thing_part(whole, 0)->from,
                                                  thing_part(whole, whole->parts->len - 1)->to);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        g_autofree char *joined = g_strjoinv("", lines);
        if (strpbrk(joined, "0123456789") != NULL)
            return text_tidy(joined, -1);
    }
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < whole->parts->len; i++) {
        const char *value = view_node(outline->view, thing_part(whole, i)->node)->value;
        if (!thing_is(whole, KIND_DATE) || strpbrk(value, "0123456789") != NULL)
            g_string_append_printf(joined, "%s%s",
                                   joined->len > 0 && thing_is(whole, KIND_DATE) ? "/" : "", value);
    }
    return g_string_free(joined, FALSE);
}

static gboolean is_percentage(const View *view, const Thing *thing)
{
    const char *most = view_attribute(
        view, thing->handle,
        view_has_tag(view, thing->handle, "progress|meter") ? "max" : "aria-valuemax");
    return thing_is(thing, KIND_PROGRESS) &&
           (g_str_equal(most, "100") ||
            (*most == '\0' && !view_has_tag(view, thing->handle, "progress|meter")));
}

GPtrArray *thing_values(const Outline *outline, const Thing *thing)
{
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    const char *held = view_node(outline->view, thing->handle)->value;
    const Thing *inner =
        thing_is(thing, KIND_CELL | KIND_PAIR) ? outline_sole(outline, thing, KINDS_VALUED) : NULL;
    thing = inner != NULL ? inner : thing;
    held = inner != NULL ? view_node(outline->view, inner->handle)->value : held;
    if (thing->value != NULL)
        g_ptr_array_add(values, g_strdup(thing->value));
    else if (thing_is(thing, KIND_RATING))
        g_ptr_array_add(values, stars_of(outline, thing));
    else if (thing_is(thing, KIND_SEGMENTS))
        g_ptr_array_add(values, join_segments(outline, thing));
    else if (thing_is(thing, KIND_GROUP | KIND_SELECT) && thing_part_count(thing) > 0)
        add_chosen(outline, thing, values);
    else if (thing_is(thing, KIND_SELECT) ||
             !thing_is(thing, KIND_TEXTBOX | KIND_SLIDER | KIND_FILE | KIND_PROGRESS) ||
             (*held == '\0' && !thing_is(thing, KIND_TEXTBOX | KIND_FILE)))
        add_lines(outline, thing, values);
    /* Beside its chips, a list's input holds only what is being looked for. */
    gboolean is_query = thing_is(thing, KIND_SELECT) && values->len > 0 &&
                        view_node(outline->view, thing->handle)->editable;
    if (*held != '\0' && !is_query && thing->value == NULL && thing_part_count(thing) == 0 &&
        thing_is(thing, KINDS_VALUED | KIND_PROGRESS))
        g_ptr_array_add(values,
                        g_strconcat(held, is_percentage(outline->view, thing) ? "%" : "", NULL));
    return values;
}

char *thing_value(const Outline *outline, const Thing *thing)
{
    g_autoptr(GPtrArray) values = thing_values(outline, thing);
    g_ptr_array_add(values, NULL);
    return g_strjoinv(thing_is(thing, KIND_SELECT | KIND_GROUP) ? ", " : " ",
                      (char **)values->pdata);
}

gboolean opens_menu(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    return thing_is(thing, KIND_OPENER) &&
           (view_has_attribute(view, thing->node, "aria-haspopup") ||
            view_hints(view, thing->node, KIND_OPENER) || thing_has_name(thing, "more"));
}

int column_direction(const Outline *outline, const Thing *column)
{
    const View *view = outline->view;
    const char *stated = view_attribute(view, column->node, "aria-sort");
    if (*stated != '\0')
        return g_str_equal(stated, "ascending") - g_str_equal(stated, "descending");
    return 0;
}

gboolean thing_is_blocked(const Outline *outline, const Thing *thing)
{
    const View *view = outline->view;
    if (view->modal == NO_NODE || view_contains(view, view->modal, thing->node) ||
        view_contains(view, thing->node, view->modal))
        return FALSE;
    const Thing *popup = outline_around(outline, thing->node,
                                        KIND_POPUP | KIND_MESSAGE | KIND_OPTION | KIND_CALENDAR);
    return popup == NULL && !(thing->node > view->modal &&
                              outline_around(outline, thing->node, KINDS_OVERLAY) != NULL);
}
