#include "agent/resolve/deeds.h"

#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/selector.h"

#define MAX_COMPANY 200

static PbSelector *select_node(const Context *context, int node, const char *avoided)
{
    const Memory *memory = context->memory;
    g_autofree char *words = g_strjoin(" ", memory->step, memory->name, NULL);
    g_autofree char *said = text_key(words, -1);
    return selector_of(context->view, node, (SelectorUse){said, avoided});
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

PbDeed *deed_of_action(const Context *context, const PbAction *action)
{
    const View *view = context->view;
    if (context->memory->deeds == NULL || action->verb == PB_VERB_INSPECT)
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
            deed->onto = select_node(context, other, NULL);
    }
    int node = action->ref != 0 ? view_find_ref(view, action->ref) : NO_NODE;
    if (node != NO_NODE) {
        deed->element = select_node(context, pressed_for(view, node), NULL);
        add_company(deed, view);
    }
    return deed;
}

void deed_begin_check(const Context *context, const char *words)
{
    if (context->memory->deeds == NULL)
        return;
    PbDeed *deed = pb_deed_new();
    deed->is_check = TRUE;
    set_text(&deed->verb, "unknown");
    set_text(&deed->value, words);
    g_ptr_array_add(context->checks, deed);
}

void sought_clear(Sought *sought)
{
    g_free(sought->text);
}

static gboolean is_recorded(const Context *context, const Intent *verdict)
{
    return context->memory->deeds != NULL && verdict_holds(verdict);
}

/* Takes @element. */
static PbDeed *explain(const Context *context, const char *verb, PbSelector *element,
                       const char *value, Expectation expectation)
{
    static const char *const comparisons[] = {"is",   "contains", "starts",   "ends",
                                              "more", "less",     "at_least", "at_most"};
    PbDeed *deed = context->checks->pdata[context->checks->len - 1];
    set_text(&deed->verb, verb);
    set_text(&deed->value, value);
    set_text(&deed->comparison, comparisons[expectation.comparison]);
    deed->element = element;
    deed->negated = expectation.negated;
    deed->exactly = expectation.exactly;
    return deed;
}

/* The smallest element that holds all the text of the scope. */
static int scope_element(const Context *context)
{
    const View *view = context->view;
    Region scope = context->scope;
    int outer = NO_NODE;
    if (!scope.content_only && scope.column == NO_NODE && view_end(view, scope.from) == scope.to)
        return scope.from;
    for (int at = scope.from; scope.content_only && at < scope.to; at++)
        if (view_has_role(view, at, "main"))
            return at;
    for (int at = scope.from; at < scope.to; at++)
        if (region_has(view, scope, at))
            outer = outer == NO_NODE ? at : view_common_ancestor(view, outer, at);
    return MAX(outer, 0);
}

static int occurrences(const char *text, const char *words)
{
    g_autofree char *haystack = text_fold(text, -1), *needle = text_fold(words, -1);
    int count = 0;
    for (const char *at = haystack; *needle != '\0' && (at = text_find_words(at, needle)); at++)
        count++;
    return count;
}

static void explain_text(const Context *context, const Sought *sought, Expectation expectation)
{
    int outer = scope_element(context);
    g_autofree char *all = view_text(context->view, outer);
    g_autofree char *meant = region_text(context->view, context->scope);
    int count = occurrences(all, sought->text);
    /* Otherwise a script would judge by text outside the scope. */
    if (count == occurrences(meant, sought->text))
        explain(context, sought->whole && count > 0 ? "item" : "text",
                select_node(context, outer, sought->text), sought->text, expectation);
}

static void explain_missing_kind(const Context *context, const Sought *sought)
{
    const char *roles = sought->kind->roles;
    gboolean is_error = sought->kind == kind_named("error");
    /* A page may mark the others by class alone, and then no role would ever be found. */
    if (!is_error && !(sought->kind->traits & (KIND_PRESSED | KIND_FIELD)) &&
        !g_str_has_prefix(roles, "dialog") && !g_str_has_prefix(roles, "heading") &&
        !g_str_has_prefix(roles, "checkbox"))
        return;
    g_autofree char *role = g_strndup(roles, strcspn(roles, "|"));
    if (*role == '\0')
        return;
    PbSelector *element = select_node(context, scope_element(context), "");
    if (!is_error)
        set_text(&selector_add_hop(element, "role", role)->name, sought->text);
    explain(context, is_error ? "error" : "shown", element, "", (Expectation){.negated = TRUE});
}

Intent *deed_for_presence(const Context *context, Intent *verdict, int node, const Sought *sought,
                          gboolean absent)
{
    if (!is_recorded(context, verdict))
        return verdict;
    if (sought->kind == NULL && sought->text != NULL)
        explain_text(context, sought, (Expectation){.negated = absent, .exactly = sought->exactly});
    else if (sought->kind == kind_named("error") && !absent)
        explain(context, "error", select_node(context, scope_element(context), ""), "",
                (Expectation){0});
    else if (node != NO_NODE)
        explain(context, "shown", select_node(context, node, NULL), "", (Expectation){0});
    else if (absent && sought->kind != NULL)
        explain_missing_kind(context, sought);
    return verdict;
}

/* "Total: $18.50" is a label and a value side by side, with no element for the value alone. */
static void explain_labelled(const Context *context, int label, const char *expected,
                             Expectation expectation)
{
    const View *view = context->view;
    g_autofree char *line = view_text(view, label);
    line[strcspn(line, ":=0123456789$€£")] = '\0';
    g_autofree char *both = g_strjoin(" ", g_strstrip(line), expected, NULL);
    g_autofree char *all = region_text(view, context->scope);
    g_autofree char *all_key = text_key(all, -1), *both_key = text_key(both, -1);
    if (expectation.comparison == COMPARE_IS && !expectation.negated &&
        text_find_words(all_key, both_key) != NULL)
        explain(context, "text", select_node(context, scope_element(context), expected), both,
                expectation);
}

Intent *deed_for_value(const Context *context, Intent *verdict, int node, const char *subject,
                       const char *expected, Expectation expectation)
{
    const View *view = context->view;
    if (!is_recorded(context, verdict))
        return verdict;
    if (node == NO_NODE) {
        if (g_str_equal(subject, "the URL") || g_str_equal(subject, "the title"))
            explain(context, g_str_equal(subject, "the URL") ? "url" : "title", NULL, expected,
                    expectation);
    } else if (view_has_role(view, node, "text")) {
        explain_labelled(context, node, expected, expectation);
    } else if (!view_has_role(view, node, "radiogroup|group")) {
        gboolean is_date = g_str_equal(view_attribute(view, node, "type"), "date") &&
                           expectation.comparison == COMPARE_IS && !expectation.negated;
        g_autofree char *text = view_text(view, node);
        explain(context, "value", select_node(context, node, view_is_field(view, node) ? "" : text),
                is_date ? view_node(view, node)->value : expected, expectation);
    }
    return verdict;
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

Intent *deed_for_state(const Context *context, Intent *verdict, int node, const char *state,
                       gboolean on)
{
    if (!is_recorded(context, verdict))
        return verdict;
    g_autofree char *first = g_strndup(state, strcspn(state, "|"));
    gboolean is_checkable = view_node(context->view, node)->checked != PB_TOGGLE_UNSPECIFIED;
    const char *word = is_checkable && key_is(first, "selected|completed") ? "checked" : first;
    if (is_stated(context->view, node, word, on))
        explain(context, "state", select_node(context, node, NULL), word,
                (Expectation){.negated = !on});
    return verdict;
}

Intent *deed_for_count(const Context *context, Intent *verdict, int list, const GArray *entries,
                       int expected, Expectation expectation)
{
    const View *view = context->view;
    if (!is_recorded(context, verdict) || entries == NULL || (entries->len == 0 && list == NO_NODE))
        return verdict;
    int first = entries->len > 0 ? g_array_index(entries, int, 0) : NO_NODE;
    gboolean is_table = list != NO_NODE && g_str_equal(view_attribute(view, list, "tag"), "table");
    int holder = first == NO_NODE || is_table ? list : view_parent(view, first);
    g_autoptr(PbSelector) element = select_node(context, holder, "");
    if (is_table)
        selector_add_hop(element, "tag", "tbody");
    selector_add_hop(element, "child",
                     first != NO_NODE ? view_attribute(view, first, "tag")
                     : is_table       ? "tr"
                                      : "li");
    g_autoptr(GArray) found = selector_find(view, element);
    g_autofree char *number = g_strdup_printf("%d", expected);
    /* A table's header may be among its body's rows. */
    if (found->len == entries->len || (is_table && found->len == entries->len + 1))
        explain(context, "count", g_steal_pointer(&element), number, expectation)->number =
            found->len - entries->len;
    return verdict;
}

Intent *deed_for_page(const Context *context, Intent *verdict, const char *name, gboolean negated)
{
    const View *view = context->view;
    if (!is_recorded(context, verdict) || negated)
        return verdict;
    for (int at = 0; at < view->count; at++) {
        if (view_has_role(view, at, "heading") &&
            occurrences(view_node(view, at)->name, name) > 0) {
            explain(context, "shown", select_node(context, at, NULL), "", (Expectation){0});
            return verdict;
        }
    }
    gboolean in_title = occurrences(view->screen->title, name) > 0;
    g_autofree char *url = g_ascii_strdown(view->screen->url, -1),
                    *part = g_ascii_strdown(name, -1);
    if (in_title || strstr(url, part) != NULL)
        explain(context, in_title ? "title" : "url", NULL, in_title ? name : part,
                (Expectation){COMPARE_CONTAINS});
    return verdict;
}
