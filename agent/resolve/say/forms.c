#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

/* On a larger page, checking that words read back would slow every step. */
#define LARGEST_PAGE_REREAD 3000

char *say_ref(const Saying *saying, const PbRef *ref)
{
    if (ref == NULL || ref->end == 0)
        return g_strdup(ref != NULL && *ref->kind != '\0' ? ref->kind : "it");
    g_autofree char *written = g_strndup(saying->sentence + ref->start, ref->end - ref->start);
    return sentence_plain(written);
}

static char *say_found(const Saying *saying, const Thing *thing, const PbRef *ref)
{
    if (thing == NULL)
        return say_ref(saying, ref);
    char *words = saying->finder->outline->view->count <= LARGEST_PAGE_REREAD && !thing->departed
                      ? say_thing(saying->finder, thing)
                      : NULL;
    if (words != NULL || (ref != NULL && ref->end > 0))
        return words != NULL ? words : say_ref(saying, ref);
    g_autofree char *described = thing_describe(saying->finder->outline, thing);
    return g_strconcat("the ", described, NULL);
}

static char *say_choice(const Saying *saying, const Choice *choice, const PbRef *ref,
                        gboolean is_sought)
{
    if (choice == NULL)
        return say_ref(saying, ref);
    g_autofree char *written = say_ref(saying, ref);
    const PbWords *name = choice->found->name;
    /* "It" and "the task" are said by the name that they stand for. */
    gboolean refers_back = name != NULL && strcasestr(written, name->text) == NULL &&
                           strchr(written, ' ') == strrchr(written, ' ');
    if (is_sought && name != NULL &&
        (refers_back || g_str_equal(written, name->text) || ref == NULL || ref->end == 0))
        return say_quoted(name->text);
    return choice->matches->len == 1 && !is_sought ? say_found(saying, choice_thing(choice, 0), ref)
                                                   : g_steal_pointer(&written);
}

static const char *const comparisons[] = {
    "", "", "", "", "more than ", "less than ", "at least ", "at most ", "between "};

static void add_quantity(GString *words, const PbQuantity *quantity)
{
    if (quantity == NULL)
        return;
    if (quantity->every)
        g_string_append(words, "each of ");
    else if (quantity->than != NULL)
        g_string_append_printf(words, "%d %s than %s of ", quantity->number,
                               quantity->fewer ? "fewer" : "more", quantity->than->text);
    else if (quantity->number == 0 && quantity->comparison == PB_COMPARISON_IS)
        g_string_append(words, "no ");
    else
        g_string_append_printf(words, "%s%d ",
                               quantity->comparison == PB_COMPARISON_IS
                                   ? "exactly "
                                   : comparisons[quantity->comparison],
                               quantity->number);
}

static void add_taken(GString *words, const char *before, char *text)
{
    g_string_append(g_string_append(words, before), text);
    g_free(text);
}

/* @verb is "be", or one that takes an "s". */
static void add_verb(GString *words, const Saying *saying, const PbClaim *claim, const char *verb)
{
    gboolean is_be = g_str_equal(verb, "be");
    gboolean is_plural =
        claim->n_others > 0 ||
        (claim->quantity != NULL && !claim->quantity->every && claim->quantity->number != 1);
    if (saying->expects)
        g_string_append_printf(words, " %sto %s", claim->negated ? "not " : "", verb);
    else if (is_be)
        g_string_append_printf(words, " %s%s", is_plural ? "are" : "is",
                               claim->negated ? " not" : "");
    else if (claim->negated)
        g_string_append_printf(words, " %s not %s", is_plural ? "do" : "does", verb);
    else
        g_string_append_printf(words, " %s%s",
                               !is_plural && g_str_equal(verb, "have") ? "ha" : verb,
                               is_plural ? "" : "s");
}

static void add_comparison(GString *words, const Saying *saying, const PbClaim *claim)
{
    static const char *const verbs[] = {"be", "contain", "start", "end"};
    add_verb(words, saying, claim,
             claim->comparison <= PB_COMPARISON_ENDS ? verbs[claim->comparison] : "be");
    g_string_append_printf(words, " %s%s%s",
                           claim->comparison == PB_COMPARISON_STARTS ||
                                   claim->comparison == PB_COMPARISON_ENDS
                               ? "with "
                               : "",
                           claim->exactly ? "exactly " : "", comparisons[claim->comparison]);
    add_taken(words, "",
              claim->comparison <= PB_COMPARISON_ENDS ? say_quoted(claim->value->text)
                                                      : g_strdup(claim->value->text));
    if (claim->comparison == PB_COMPARISON_BETWEEN)
        g_string_append_printf(words, " and %s", claim->limit->text);
}

static void add_browser_claim(GString *words, const Saying *saying, const PbClaim *claim)
{
    static const char *const events[][2] = {{"download", "a download"},
                                            {"console", "a console message"},
                                            {"request", "a request"},
                                            {"failure", "a failed request"},
                                            {"cookie", "a cookie"},
                                            {"tabs", "browser tabs"},
                                            {"load", "a page that has loaded"}};
    gboolean is_fact = claim->predicate == PB_PREDICATE_FACT;
    add_quantity(words, claim->quantity);
    for (gsize i = 0; !is_fact && i < G_N_ELEMENTS(events); i++)
        g_string_append(words, g_str_equal(claim->topic, events[i][0]) ? events[i][1] : "");
    if (is_fact)
        g_string_append_printf(words, "the %s",
                               g_str_equal(claim->topic, "url")          ? "URL"
                               : g_str_has_suffix(claim->topic, "title") ? "title"
                                                                         : claim->topic);
    if (claim->key != NULL)
        add_taken(words, " ", say_quoted(claim->key->text));
    if (is_fact) {
        add_comparison(words, saying, claim);
        return;
    }
    if (claim->value != NULL)
        add_taken(words, " with ", say_quoted(claim->value->text));
    add_verb(words, saying, claim, "be");
    g_string_append(words, " there");
}

static const Choice *subject_of(const Case *grounded, guint index)
{
    return grounded != NULL && index < grounded->subjects->len
               ? &SUBJECT_AT(grounded, index)->things
               : NULL;
}

static void add_predicate(GString *words, const Saying *saying, const PbClaim *claim,
                          const Choice *inner)
{
    PbPredicate predicate = claim->predicate;
    if (predicate == PB_PREDICATE_VALUE) {
        add_comparison(words, saying, claim);
        return;
    }
    add_verb(words, saying, claim,
             predicate == PB_PREDICATE_HAS         ? (claim->amount != NULL ? "have" : "show")
             : predicate == PB_PREDICATE_ATTRIBUTE ? "have"
                                                   : "be");
    if (predicate == PB_PREDICATE_HAS) {
        g_string_append(words, claim->only ? " only " : " ");
        add_quantity(words, claim->amount);
        add_taken(words, "", say_choice(saying, inner, claim->object, TRUE));
        for (gsize i = 0; g_str_equal(claim->topic, "objects") && i < claim->n_others; i++)
            add_taken(words, " and ", say_ref(saying, claim->others[i]));
    } else if (predicate == PB_PREDICATE_ORDER && claim->object != NULL) {
        add_taken(words, key_is(claim->topic, "after|below") ? " drawn after " : " drawn before ",
                  say_ref(saying, claim->object));
    } else if (predicate == PB_PREDICATE_ORDER) {
        g_string_append_printf(words, claim->amount != NULL ? " at place %d" : " in that order",
                               claim->amount != NULL ? claim->amount->number : 0);
    } else if (predicate == PB_PREDICATE_SORTED) {
        g_string_append_printf(words, " sorted%s",
                               *claim->topic == 'u'   ? " ascending"
                               : *claim->topic == 'd' ? " descending"
                                                      : "");
        if (claim->field != NULL)
            add_taken(words, " by ", say_ref(saying, claim->field));
    } else if (predicate == PB_PREDICATE_ATTRIBUTE) {
        g_string_append_printf(words, " %s", claim->key->text);
        if (claim->value != NULL)
            add_taken(words, "=", say_quoted(claim->value->text));
    } else {
        g_string_append_printf(words, " %s",
                               predicate == PB_PREDICATE_STATE    ? claim->value->text
                               : predicate == PB_PREDICATE_LISTED ? "listed"
                                                                  : "shown");
    }
}

char *say_claim(const Saying *saying, const PbClaim *claim, const Case *grounded)
{
    static const char *const relations[] = {" in ", " in ", " for ", " next to ", " under "};
    GString *words = g_string_new(NULL);
    PbPredicate predicate = claim->predicate;
    if (predicate == PB_PREDICATE_FACT || predicate == PB_PREDICATE_EVENT) {
        add_browser_claim(words, saying, claim);
        return g_string_free(words, FALSE);
    }
    gboolean is_sought = predicate == PB_PREDICATE_SHOWN || predicate == PB_PREDICATE_LISTED ||
                         predicate == PB_PREDICATE_ORDER || claim->quantity != NULL;
    const GArray *inners = subject_of(grounded, 0) != NULL ? SUBJECT_AT(grounded, 0)->inner : NULL;
    const Choice *inner =
        inners != NULL && inners->len > 0 ? &g_array_index(inners, Choice, 0) : NULL;
    g_string_append(words, claim->only && predicate != PB_PREDICATE_HAS ? "only "
                           : claim->exactly && is_sought                ? "exactly "
                                                                        : "");
    if (claim->field != NULL && predicate != PB_PREDICATE_SORTED) {
        add_taken(words, "", say_choice(saying, inner, claim->field, TRUE));
        g_string_append(words, " of ");
    }
    add_quantity(words, claim->quantity);
    add_taken(words, "",
              predicate == PB_PREDICATE_SAID
                  ? say_quoted(claim->value->text)
                  : say_choice(saying, subject_of(grounded, 0), claim->subject, is_sought));
    for (gsize i = 0; !g_str_equal(claim->topic, "objects") && i < claim->n_others; i++)
        add_taken(words, i + 1 < claim->n_others ? ", " : " and ",
                  say_choice(saying, subject_of(grounded, i + 1), claim->others[i], is_sought));
    add_predicate(words, saying, claim, inner);
    if (claim->anchor != NULL)
        add_taken(words, relations[MIN(claim->relation, PB_RELATION_UNDER)],
                  say_ref(saying, claim->anchor));
    return g_string_free(
        g_string_append(words, g_str_equal(claim->topic, "in-view") ? " on screen" : ""), FALSE);
}

/* %t is the target, %o the other, %v the values and %d the option. */
static const char *pattern_of(const Task *task)
{
    static const char *const patterns[] = {
        [PB_ACT_GO] = "open %t",
        [PB_ACT_CHOOSE] = "select %t",
        [PB_ACT_SORT] = "sort by %t %d",
        [PB_ACT_FILTER] = "filter by %v",
        [PB_ACT_SEARCH] = "search for %v in %t",
        [PB_ACT_SUBMIT] = "submit the form",
        [PB_ACT_CLOSE] = "close %t",
        [PB_ACT_CONFIRM] = "answer the dialog",
        [PB_ACT_LABEL] = "press the control called %v",
        [PB_ACT_ADD] = "type %v into %t and press Enter",
        [PB_ACT_PATH] = "open %v in turn",
        [PB_ACT_UPLOAD] = "upload %v to %t",
        [PB_ACT_SCROLL_TO] = "scroll to %t",
        [PB_ACT_READ] = "keep the value of %t",
        [PB_ACT_SWITCH_TAB] = "switch to the %v tab",
        [PB_ACT_FILL_FORM] = "fill in the fields and submit their form",
        [PB_ACT_SELECT_ALL] = "set all the rows to %d",
        [PB_ACT_TURN_PAGE] = "turn the page",
        [PB_ACT_INTRODUCE] = "go on with the next lines",
        [PB_ACT_FIND] = "find and click %t",
        [PB_ACT_SUGGESTION] = "pick a suggestion that starts with %v",
        [PB_ACT_RENAME] = "click %t and change the name to %v",
    };
    const char *option = task->option;
    switch (task->act) {
    case PB_ACT_SET:
        return g_str_equal(option, "calendar") ? "pick %v in the calendar"
               : task->target == NULL && task->instruction->target == NULL ? "type %v"
               : g_str_equal(option, "append")                             ? "append %v to %t"
               : g_str_equal(option, "remove")                             ? "remove %v from %t"
               : g_str_equal(option, "add")                                ? "add %v to %t"
               : g_str_equal(option, "type")                               ? "type %v into %t"
                                                                           : "set %t to %v";
    case PB_ACT_FILL_FORM:
        return g_str_equal(option, "only") ? "set each of the boxes named" : patterns[task->act];
    case PB_ACT_SELECT_ALL:
        return g_str_equal(option, "none") ? "choose nothing" : patterns[task->act];
    case PB_ACT_TOGGLE:
        return *option == '\0' ? "toggle %t" : "turn %d %t";
    case PB_ACT_STEP:
        return *option == '\0' ? "increase %t by %v" : "decrease %t by %v";
    case PB_ACT_EXPAND:
        return g_str_equal(option, "on") ? "expand %t" : "collapse %t";
    case PB_ACT_DRAG:
        return *option == '\0' ? "drag %t to %o" : "drag %t %d %o";
    default:
        return patterns[task->act];
    }
}

static void add_values(GString *words, const Task *task)
{
    if (task->value != NULL)
        add_taken(words, "", say_quoted(task->value));
    for (gsize i = 0; task->value == NULL && i < task->instruction->n_values; i++)
        add_taken(words, i > 0 ? ", " : "", say_quoted(task->instruction->values[i]->text));
    if (task->value == NULL && task->instruction->n_values == 0)
        g_string_append(words, "1");
}

char *say_task(const Saying *saying, const Task *task)
{
    const PbInstruction *instruction = task->instruction;
    GString *words = g_string_new(NULL);
    gboolean has_target = task->target != NULL || instruction->target != NULL;
    const char *pattern = has_target ? (task->verb == PB_VERB_PRESS_KEY ? " %v in %t" : " %t")
                          : task->value != NULL ? " %v"
                                                : " %d";
    if (task->act == PB_ACT_PLAIN || task->act == PB_ACT_PRESS)
        g_strdelimit(g_string_append(words, task->verb != PB_VERB_UNSPECIFIED
                                                ? enum_word(&pb_verb__descriptor, task->verb)
                                                : "click")
                         ->str,
                     "_", ' ');
    else
        pattern = pattern_of(task);
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at != '%')
            g_string_append_c(words, *at);
        else if (*++at == 't')
            add_taken(words, "", say_found(saying, task->target, instruction->target));
        else if (*at == 'o')
            add_taken(words, "", say_found(saying, task->other, instruction->other));
        else if (*at == 'v')
            add_values(words, task);
        else
            g_string_append(words, task->act != PB_ACT_SORT ? task->option
                                   : *task->option == 'u'   ? "ascending"
                                   : *task->option == 'd'   ? "descending"
                                                            : "");
    }
    if (task->in_menu != NULL)
        add_taken(words, " and then ", say_quoted(task->in_menu->text));
    return g_strchomp(g_string_free(words, FALSE));
}
