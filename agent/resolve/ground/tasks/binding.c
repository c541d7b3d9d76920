#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/text/lexicon.h"

#define MOST_RUNS_IN_BAR 24

typedef gboolean (*Preference)(const Finder *finder, const GArray *rivals, const Thing *thing);

static gboolean is_enabled(const Finder *finder, G_GNUC_UNUSED const GArray *rivals,
                           const Thing *thing)
{
    return !view_node(finder->outline->view, thing->handle)->disabled ||
           outline_item_around(finder->outline, thing->node) != NULL;
}

/* Nobody means the link to where they already are. */
static gboolean leads_elsewhere(const Finder *finder, G_GNUC_UNUSED const GArray *rivals,
                                const Thing *thing)
{
    const View *view = finder->outline->view;
    const char *href = view_attribute(view, thing->node, "href");
    g_autofree char *url =
        *href != '\0' && *href != '#'
            ? g_uri_resolve_relative(view->screen->url, href,
                                     G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL)
            : NULL;
    return url == NULL ||
           strncmp(url, view->screen->url,
                   MAX(strcspn(url, "?#"), strcspn(view->screen->url, "?#"))) != 0 ||
           (strchr(url, '?') != NULL && !g_str_equal(url, view->screen->url));
}

/* "The field" is the one being typed in. */
static gboolean has_focus(const Finder *finder, const GArray *rivals, const Thing *thing)
{
    return MATCH_AT(rivals, 0)->label == NULL && thing_is(thing, KIND_TEXTBOX) &&
           view_node(finder->outline->view, thing->handle)->focused &&
           view_node(finder->outline->view, thing->handle)->ref != finder->memory->last_field;
}

/* After a field, its own form's button is meant. */
static gboolean is_nearest_to_field(const Finder *finder, const GArray *rivals, const Thing *thing)
{
    const View *view = finder->outline->view;
    int field = view_find_ref(view, finder->memory->last_field);
    if (field == NO_NODE || !thing_is(thing, KIND_BUTTON | KINDS_FIELD))
        return FALSE;
    int around = view_common_ancestor(view, field, thing->node);
    const Thing *item = outline_item_around(finder->outline, thing->node);
    for (guint i = 0; i < rivals->len; i++)
        if (MATCH_AT(rivals, i)->thing != thing &&
            view_contains(view, around, MATCH_AT(rivals, i)->thing->node))
            return FALSE;
    return item == NULL || item->holder->inferred || thing_holds_node(finder->outline, item, field);
}

static gboolean lead_to_one_place(const Outline *outline, const GArray *rivals)
{
    const char *first = NULL;
    for (guint i = 0; i < rivals->len; i++) {
        const Thing *link = outline_around(outline, MATCH_AT(rivals, i)->thing->node, KIND_LINK);
        const char *href = link != NULL ? view_attribute(outline->view, link->node, "href") : "";
        if (strlen(href) < 2 && !g_str_equal(href, "/"))
            return FALSE;
        if (g_str_has_prefix(href, "javascript") || g_str_equal(href, "#!") ||
            (first != NULL && !g_str_equal(href, first)))
            return FALSE;
        first = href;
    }
    return TRUE;
}

/* A list often has the same bar above and below it. */
static gboolean are_mirrored(const Finder *finder, const GArray *rivals)
{
    const Outline *outline = finder->outline;
    const Thing *above = MATCH_AT(rivals, 0)->thing,
                *below = MATCH_AT(rivals, rivals->len - 1)->thing;
    const Thing *list = rivals->len == 2 ? outline_main_collection(outline, outline->page) : NULL;
    const View *view = outline->view;
    int form = view_closest(view, above->node, "form");
    return list != NULL && above->to <= list->from && below->from >= list->to &&
           above->kinds == below->kinds && g_str_equal(thing_name(above), thing_name(below)) &&
           thing_part_count(above) == thing_part_count(below) &&
           form == view_closest(view, below->node, "form") &&
           view->index[list->from].runs - view->index[above->to].runs < MOST_RUNS_IN_BAR &&
           view->index[below->from].runs - view->index[list->to].runs < MOST_RUNS_IN_BAR &&
           (form != NO_NODE || outline_around(outline, above->node, KIND_PAGER) != NULL);
}

static void settle_rivals(const Finder *finder, GArray *rivals)
{
    static const Preference preferences[] = {is_enabled, leads_elsewhere, has_focus,
                                             is_nearest_to_field};
    for (gsize i = 0; i < G_N_ELEMENTS(preferences) && rivals->len > 1 && rivals->len < 50; i++) {
        if (lead_to_one_place(finder->outline, rivals))
            break;
        g_autoptr(GArray) kept = matches_new();
        for (guint j = 0; j < rivals->len; j++)
            if (preferences[i](finder, rivals, MATCH_AT(rivals, j)->thing))
                g_array_append_val(kept, *MATCH_AT(rivals, j));
        if (kept->len > 0)
            g_array_append_vals(g_array_set_size(rivals, 0), kept->data, kept->len);
    }
    if (rivals->len > 1 &&
        (lead_to_one_place(finder->outline, rivals) || are_mirrored(finder, rivals)))
        g_array_set_size(rivals, 1);
}

Thing *bind_found(const Binding *binding, const Found *found, const PbRef *ref, Want want)
{
    Choice choice = choose(binding->finder, found, want);
    settle_rivals(binding->finder, choice.matches);
    if (choice.matches->len != 1) {
        miss_choice(binding->miss, ref, want, choice);
        return NULL;
    }
    Task *task = binding->task;
    task->rank = rank_worst(task->rank, choice.rank);
    task->named = task->named != NULL ? task->named : MATCH_AT(choice.matches, 0);
    return choice_thing(&choice, 0);
}

Thing *bind_ref(const Binding *binding, const PbRef *ref, Want want)
{
    return bind_found(
        binding, ground_ref_in(binding->finder, ref, want, PB_RELATION_IN, binding->task->place),
        ref, want);
}

Thing *bind_quietly(const Binding *binding, const Found *found, Want want)
{
    Binding quiet = *binding;
    quiet.miss = &(Miss){0};
    return bind_found(&quiet, found, NULL, want);
}

const Found *find_label(const Binding *binding, const char *text, gboolean quoted)
{
    const Found *found = ground_label(binding->finder, finder_words(binding->finder, text, quoted));
    return binding->task->place != NULL
               ? ground_narrow(binding->finder, found, PB_RELATION_IN, binding->task->place)
               : found;
}

gboolean bind_press(const Binding *binding, Thing *target)
{
    binding->task->act = PB_ACT_PRESS;
    binding->task->value = NULL;
    binding->task->target = target;
    return target != NULL;
}

const char *ref_words(const PbRef *ref)
{
    for (gsize i = 0; ref != NULL && i < ref->n_readings; i++) {
        const char *words = ref->readings[i]->anchor == NULL && ref->readings[i]->ordinal == 0
                                ? ref_words(ref->readings[i])
                                : NULL;
        if (words != NULL && !lexicon_has_any("articles", words))
            return words;
    }
    return ref == NULL || ref->n_readings > 0       ? NULL
           : ref->inner != NULL                     ? ref_words(ref->inner)
           : ref->name == NULL && ref->noun != NULL ? ref->noun->text
           : ref->name != NULL && ref->noun == NULL ? ref->name->text
                                                    : NULL;
}
