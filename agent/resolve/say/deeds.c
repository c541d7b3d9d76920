#include "agent/resolve/say/deeds.h"

#include "agent/resolve/evaluate/verdict.h"
#include "agent/resolve/ground/locators/selector.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MAX_COMPANY 200

static PbSelector *select_node(const Finder *finder, int node, const char *avoided)
{
    const Memory *memory = finder->memory;
    g_autofree char *words = g_strjoin(" ", memory->step, memory->name, NULL);
    g_autofree char *said = text_key(words, -1);
    return selector_of(finder->outline->view, node, (SelectorUse){said, avoided});
}

/* A checkbox that the page hides, to draw its own, is given the box of its label. */
static int pressed_for(const View *view, int node)
{
    const PbNode *input = view_node(view, node);
    for (int at = 0; view_has_role(view, node, "checkbox|radio") && at < view->count; at++) {
        const PbNode *label = view_node(view, at);
        if (label->controls == input->ref && view_has_role(view, at, "label") &&
            label->box->x == input->box->x && label->box->width == input->box->width)
            return at;
    }
    return node;
}

static void add_company(PbDeed *deed, const View *view)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int at = 0; at < view->count && deed->n_company < MAX_COMPANY; at++) {
        const char *name = selector_name_of(view, at);
        if (g_str_equal(view_node(view, at)->role, deed->element->role) && *name != '\0' &&
            g_hash_table_add(seen, (gpointer)name))
            APPEND(deed, company, g_strdup(name));
    }
}

PbDeed *deed_of_action(const Finder *finder, const PbAction *action)
{
    const View *view = finder->outline->view;
    if (finder->memory->deeds == NULL || action->verb == PB_VERB_INSPECT)
        return NULL;
    PbDeed *deed = pb_deed_new();
    set_text(&deed->verb, enum_word(&pb_verb__descriptor, action->verb));
    set_text(&deed->value, action->text);
    deed->number = (guint32)CLAMP(action->number, 0, G_MAXUINT32);
    for (gsize i = 0; i < action->n_arguments; i++)
        APPEND(deed, arguments, g_strdup(action->arguments[i]));
    for (gsize i = 0; i < action->n_pairs; i++) {
        APPEND(deed, arguments, g_strdup(action->pairs[i]->name));
        APPEND(deed, arguments, g_strdup(action->pairs[i]->value));
    }
    for (gsize i = 0; i < action->n_others; i++) {
        int other = view_find_ref(view, action->others[i]);
        if (other != NO_NODE && action->verb == PB_VERB_SELECT)
            APPEND(deed, arguments, g_strdup(view_node(view, other)->name));
        else if (other != NO_NODE && deed->onto == NULL)
            deed->onto = select_node(finder, other, NULL);
    }
    int node = action->ref != 0 ? view_find_ref(view, action->ref) : NO_NODE;
    if (node != NO_NODE) {
        deed->element = select_node(finder, pressed_for(view, node), NULL);
        add_company(deed, view);
    }
    return deed;
}

/* Takes @element. */
static void explain(PbDeed *deed, const char *verb, PbSelector *element, const char *value)
{
    set_text(&deed->verb, verb);
    set_text(&deed->value, value);
    deed->element = element;
}

static int occurrences(const char *text, const char *words)
{
    g_autofree char *haystack = text_fold(text, -1), *needle = text_fold(words, -1);
    int count = 0;
    for (const char *at = haystack; *needle != '\0' && (at = text_find_words(at, needle)); at++)
        count++;
    return count;
}

/* Returns: the element that a place is, or the nearest around it. */
static int element_of(const Outline *outline, const Thing *place)
{
    return place == NULL
               ? 0
               : view_common_ancestor(outline->view, place->from, MAX(place->to - 1, place->from));
}

static void explain_text(const Finder *finder, PbDeed *deed, const Thing *place, const char *text,
                         gboolean whole)
{
    const Outline *outline = finder->outline;
    int outer = element_of(outline, place);
    g_autofree char *all = view_text(outline->view, outer),
                    *meant = thing_text(outline, place != NULL ? place : outline->page);
    int count = occurrences(all, text);
    /* Otherwise a script would judge by text outside the place. */
    if (count == occurrences(meant, text) && !thing_is(place, KIND_COLUMN))
        explain(deed, whole && count > 0 ? "item" : "text", select_node(finder, outer, text), text);
}

static void explain_missing(const Finder *finder, PbDeed *deed, const Found *found)
{
    static const struct {
        Kinds kinds;
        const char *role;
    } roles[] = {{KIND_BUTTON, "button"},     {KIND_LINK, "link"},       {KIND_TAB, "tab"},
                 {KIND_CHECKBOX, "checkbox"}, {KIND_TEXTBOX, "textbox"}, {KIND_DIALOG, "dialog"},
                 {KIND_HEADING, "heading"}};
    /* A page may mark the others by class alone, and then no role would ever be found. */
    for (gsize i = 0; i < G_N_ELEMENTS(roles) && deed->element == NULL; i++) {
        if (!(found->sought & roles[i].kinds))
            continue;
        explain(deed, "shown", select_node(finder, element_of(finder->outline, found->within), ""),
                "");
        set_text(&selector_add_hop(deed->element, "role", roles[i].role)->name,
                 found->name != NULL ? found->name->text : "");
    }
}

static void explain_count(const Finder *finder, PbDeed *deed, const Choice *things,
                          const PbQuantity *quantity)
{
    const View *view = finder->outline->view;
    const Thing *list = things->collection != NULL ? things->collection : things->found->within;
    int first = things->matches->len > 0 ? choice_thing(things, 0)->node : NO_NODE;
    double wanted = 0;
    if (!(things->found->sought & KINDS_ENTRY) ||
        (first == NO_NODE && !thing_is(list, KINDS_COLLECTION)) ||
        !quantity_number(quantity, &wanted))
        return;
    gboolean is_table = list != NULL && view_has_tag(view, list->node, "table");
    g_autoptr(PbSelector) element = select_node(
        finder, first == NO_NODE || is_table ? list->node : view_parent(view, first), "");
    if (is_table)
        selector_add_hop(element, "tag", "tbody");
    selector_add_hop(element, "child",
                     first != NO_NODE ? view_attribute(view, first, "tag")
                     : is_table       ? "tr"
                                      : "li");
    g_autoptr(GArray) found = selector_find(view, element);
    g_autofree char *number = g_strdup_printf("%g", wanted);
    /* A table's header may be among its body's rows. */
    if (found->len != things->matches->len && !(is_table && found->len == things->matches->len + 1))
        return;
    explain(deed, "count", g_steal_pointer(&element), number);
    set_text(&deed->comparison, quantity->comparison != PB_COMPARISON_IS
                                    ? enum_word(&pb_comparison__descriptor, quantity->comparison)
                                    : "is");
    deed->number = found->len - things->matches->len;
}

static void explain_page(const Finder *finder, PbDeed *deed, const char *name)
{
    const View *view = finder->outline->view;
    for (int at = 0; at < view->count && deed->element == NULL; at++)
        if (view_has_role(view, at, "heading") && occurrences(view_node(view, at)->name, name) > 0)
            explain(deed, "shown", select_node(finder, at, NULL), "");
    gboolean in_title = occurrences(view->screen->title, name) > 0;
    g_autofree char *url = g_ascii_strdown(view->screen->url, -1),
                    *part = g_ascii_strdown(name, -1);
    if (deed->element == NULL && (in_title || strstr(url, part) != NULL)) {
        explain(deed, in_title ? "title" : "url", NULL, in_title ? name : part);
        set_text(&deed->comparison, "contains");
    }
}

static void explain_presence(const Finder *finder, PbDeed *deed, const PbClaim *claim,
                             const Choice *things, const PbQuantity *quantity)
{
    const Found *found = things->found;
    const Match *first = things->matches->len > 0 ? MATCH_AT(things->matches, 0) : NULL;
    gboolean is_none = quantity != NULL && quantity->number == 0 &&
                       quantity->comparison == PB_COMPARISON_IS && !(found->sought & KINDS_ENTRY);
    deed->negated ^= is_none;
    if (quantity != NULL && !is_none)
        explain_count(finder, deed, things, quantity);
    else if (found->sought == KIND_PAGE && !deed->negated && found->name != NULL)
        explain_page(finder, deed, found->name->text);
    else if (found->tone == MARK_ERROR && found->name == NULL)
        explain(deed, "error", select_node(finder, element_of(finder->outline, found->within), ""),
                "");
    else if (found->name != NULL &&
             (found->sought & ~(KIND_TEXT | KIND_MESSAGE | KINDS_ENTRY)) == 0 &&
             (first == NULL || first->thing->departed ||
              view_runs(finder->outline->view, first->thing->node) > 0))
        explain_text(finder, deed, found->within, found->name->text,
                     first != NULL && first->tier == TIER_EXACT &&
                         (first->noun != NULL || claim->predicate == PB_PREDICATE_LISTED));
    else if (first != NULL && !first->thing->departed)
        explain(deed, "shown", select_node(finder, first->thing->handle, NULL), "");
    else if (first == NULL)
        explain_missing(finder, deed, found);
}

static void explain_value(const Finder *finder, PbDeed *deed, const PbClaim *claim,
                          const Thing *thing)
{
    const View *view = finder->outline->view;
    const char *expected = claim->value->text;
    gboolean is_plain = claim->comparison == PB_COMPARISON_IS && !claim->negated;
    if (thing->value != NULL || view_has_role(view, thing->node, "text")) {
        /* "Total: $18.50" has no element for the value alone. */
        g_autofree char *line = thing_text(finder->outline, thing);
        if (is_plain && thing->value != NULL && !thing->departed)
            explain(deed, "text", select_node(finder, 0, expected), line);
    } else if (thing_is(thing, KIND_ITEM | KIND_CARD) && !thing_is(thing, KINDS_VALUED)) {
        if (claim->comparison <= PB_COMPARISON_CONTAINS)
            explain_text(finder, deed, thing, expected, TRUE);
    } else if (!thing_is(thing, KIND_GROUP | KIND_SEGMENTS | KIND_RATING | KINDS_TICKED |
                                    KIND_PAGE | KIND_SECTION) &&
               claim->limit == NULL &&
               !(thing_is(thing, KIND_SELECT) && thing->from != thing->handle)) {
        const Thing *inner = thing_is(thing, KIND_CELL | KIND_PAIR)
                                 ? outline_sole(finder->outline, thing, KINDS_VALUED)
                                 : NULL;
        int node = inner != NULL ? inner->handle : thing->handle;
        g_autofree char *text = view_text(view, node);
        gboolean is_date = g_str_equal(view_attribute(view, node, "type"), "date") && is_plain;
        explain(deed, "value", select_node(finder, node, view_is_field(view, node) ? "" : text),
                is_date ? view_node(view, node)->value : expected);
    }
}

/* Whether the markup itself says so. We also go by classes and nearby messages; a script cannot. */
static gboolean is_stated(const View *view, int node, const char *state, gboolean on)
{
    const PbNode *element = view_node(view, node);
    if (g_str_equal(state, "checked"))
        return element->checked != PB_TOGGLE_UNSPECIFIED;
    if (g_str_equal(state, "selected"))
        return element->selected != PB_TOGGLE_UNSPECIFIED || !on;
    if (g_str_equal(state, "expanded"))
        return *view_attribute(view, node, "aria-expanded") != '\0';
    if (g_str_equal(state, "empty"))
        return key_is(view_attribute(view, node, "tag"), "input|textarea|select");
    return g_str_equal(state, "disabled")   ? !element->disabled == !on
           : g_str_equal(state, "invalid")  ? !element->invalid == !on
           : g_str_equal(state, "required") ? !element->required == !on
                                            : key_is(state, "focused|editable");
}

static void explain_state(const Finder *finder, PbDeed *deed, const PbClaim *claim,
                          const Thing *thing)
{
    const Outline *outline = finder->outline;
    if (thing_is(thing, KIND_PAIR | KIND_CELL)) {
        explain_value(finder, deed, claim, thing);
        return;
    }
    g_autofree char *key = text_fold(claim->value->text, -1);
    gboolean opposite = FALSE;
    State state = state_named(lexicon_value("states", key), &opposite);
    const Thing *tick =
        state == STATE_CHECKED || state == STATE_SELECTED || state == STATE_COMPLETED
            ? thing_tick(outline, thing)
            : NULL;
    int node = tick != NULL ? tick->node : thing->handle;
    const char *word = state_word(tick != NULL ? STATE_CHECKED : state);
    gboolean on = opposite == claim->negated;
    if (thing_state(outline, thing, state) != truth_of(on) ||
        !is_stated(outline->view, node, word, on))
        return;
    explain(deed, "state", select_node(finder, node, NULL), word);
    deed->negated = !on;
}

static void explain_subject(const Finder *finder, PbDeed *deed, const PbClaim *claim,
                            const Subject *subject, const Thing *witness)
{
    if (claim->predicate == PB_PREDICATE_SHOWN || claim->predicate == PB_PREDICATE_LISTED ||
        claim->predicate == PB_PREDICATE_SAID) {
        explain_presence(finder, deed, claim, &subject->things, claim->quantity);
        return;
    }
    const Choice *inner = subject->inner != NULL && subject->inner->len == 1
                              ? &g_array_index(subject->inner, Choice, 0)
                              : NULL;
    const Choice *judged = claim->field != NULL ? inner : &subject->things;
    /* "The heading is Oak" holds of any one of several. */
    if (claim->predicate == PB_PREDICATE_VALUE && claim->field == NULL && claim->quantity == NULL &&
        !claim->negated && subject->things.found->indefinite && witness != NULL &&
        subject->things.matches->len > 1)
        explain_value(finder, deed, claim, witness);
    if (claim->quantity != NULL || judged == NULL || judged->matches->len != 1)
        return;
    if (claim->predicate == PB_PREDICATE_HAS && inner != NULL)
        explain_presence(finder, deed, claim, inner, claim->amount);
    else if (claim->predicate == PB_PREDICATE_VALUE)
        explain_value(finder, deed, claim, choice_thing(judged, 0));
    else if (claim->predicate == PB_PREDICATE_STATE)
        explain_state(finder, deed, claim, choice_thing(judged, 0));
}

void deed_add_claim(const Finder *finder, const Case *grounded, const Thing *witness,
                    const char *words)
{
    const PbClaim *claim = grounded->claim;
    for (guint i = 0; finder->memory->deeds != NULL && i < MAX(grounded->subjects->len, 1); i++) {
        PbDeed *deed = pb_deed_new();
        g_ptr_array_add(finder->memory->deeds, deed);
        deed->is_check = TRUE;
        deed->negated = claim->negated;
        deed->exactly = claim->exactly;
        explain(deed, "unknown", NULL, words);
        set_text(&deed->comparison, claim->comparison != PB_COMPARISON_IS
                                        ? enum_word(&pb_comparison__descriptor, claim->comparison)
                                        : "is");
        if (claim->predicate == PB_PREDICATE_FACT &&
            (g_str_equal(claim->topic, "url") || g_str_has_suffix(claim->topic, "title")))
            explain(deed, g_str_equal(claim->topic, "url") ? "url" : "title", NULL,
                    claim->value->text);
        else if (i < grounded->subjects->len && !claim->only && *claim->topic == '\0')
            explain_subject(finder, deed, claim, SUBJECT_AT(grounded, i),
                            grounded->subjects->len == 1 ? witness : NULL);
    }
}

void deed_add_errand(const Memory *memory, const char *words)
{
    if (memory->deeds == NULL)
        return;
    PbDeed *deed = pb_deed_new();
    deed->is_check = TRUE;
    explain(deed, "unknown", NULL, words);
    g_ptr_array_add(memory->deeds, deed);
}
