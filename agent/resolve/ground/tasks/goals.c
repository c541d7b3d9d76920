/* Binds what names a goal, and leaves the control unsaid: search, filter, sort, add, turn a page.
 */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/pagers.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define WANT_TEXTBOX ((Want){KIND_TEXTBOX, .acts = TRUE})

/* What is searched, sorted or filtered must be what the page lists. */
static gboolean is_about(const Binding *binding, const PbRef *ref)
{
    Want want = {KINDS_COLLECTION | KIND_ITEM | KIND_PAGE | KIND_SECTION, .counts = TRUE};
    if (ref == NULL)
        return TRUE;
    Choice choice = choose(binding->finder, ground_ref(binding->finder, ref, want), want);
    const char *words = ref_words(ref);
    return choice.matches->len > 0 ||
           (words != NULL &&
            surroundings_mention(binding->finder, binding->finder->outline->page, words));
}

static Thing *find_search_box(const Binding *binding, const char *about)
{
    Outline *outline = binding->finder->outline;
    Found *boxes = found_new(binding->finder);
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (!thing_is(thing, KIND_TEXTBOX))
            continue;
        g_autoptr(GString) names = g_string_new(NULL);
        for (guint j = 0; thing->names != NULL && j < thing->names->len; j++)
            g_string_append_printf(names, " %s", g_array_index(thing->names, Name, j).text);
        g_autofree char *key = text_key(names->str, -1);
        if ((!thing_is(thing, KIND_SEARCH) && !lexicon_has_any("searching", key)) ||
            text_find_words(key, "replace") != NULL)
            continue;
        /* The page's own box comes before the site's, if the sentence says what is searched. */
        gboolean is_sites = outline_around(outline, thing->node,
                                           KIND_HEADER | KIND_SIDEBAR | KIND_NAVIGATION) != NULL;
        if (is_sites && (about != NULL || binding->instruction->act == PB_ACT_FILTER) &&
            search_is_of_other_things(thing, about))
            continue;
        Match match = {thing, .misfit = about != NULL && text_mentions(key, about)
                                            ? 0
                                            : 1 + is_sites + !thing_is(thing, KIND_SEARCH)};
        g_array_append_val(boxes->matches, match);
    }
    const Found *found =
        binding->task->place != NULL
            ? ground_narrow(binding->finder, boxes, PB_RELATION_IN, binding->task->place)
            : boxes;
    Thing *placed =
        binding->task->place != NULL
            ? bind_quietly(binding, ground_ref(binding->finder, binding->task->place, WANT_TEXTBOX),
                           WANT_TEXTBOX)
            : NULL;
    Thing *box = placed != NULL ? placed : bind_found(binding, found, NULL, WANT_TEXTBOX);
    if (box == NULL && binding->miss->nearness < NEAR_CHOICE)
        miss_for(binding->miss, NEAR_WORDS, "The page has no search box.", NULL);
    return box;
}

gboolean bind_search(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    const char *about = ref_words(instruction->other);
    task->act = PB_ACT_SEARCH;
    task->rank.cost += instruction->value->has_structure;
    task->rank.loose = instruction->value->has_structure && instruction->target == NULL;
    task->target = instruction->target != NULL
                       ? bind_ref(binding, instruction->target, WANT_TEXTBOX)
                       : find_search_box(binding, about);
    task->named = NULL;
    return task->target != NULL &&
           (is_about(binding, instruction->other) ||
            (about != NULL && text_mentions(thing_name(task->target), about)));
}

gboolean bind_filter(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    if (!is_about(binding, instruction->other))
        return FALSE;
    if (instruction->target != NULL) {
        task->act = PB_ACT_SET;
        task->option = "choose";
        if (bind_set(binding))
            return TRUE;
        /* "Filter by Status", where the list is labelled "Filter by status". */
        const char *words = ref_words(instruction->target);
        g_autofree char *label = g_strconcat("filter by ", words, NULL);
        task->act = PB_ACT_SET;
        task->value = instruction->value->text;
        return words != NULL &&
               (task->target = bind_quietly(binding, find_label(binding, label, FALSE),
                                            (Want){KINDS_VALUED, .acts = TRUE})) != NULL;
    }
    const Found *all = find_label(binding, task->value, instruction->value->quoted);
    Found *filters = found_like(binding->finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        const Thing *item =
            outline_item_around(binding->finder->outline, MATCH_AT(all->matches, i)->thing->node);
        const Thing *control = MATCH_AT(all->matches, i)->thing;
        g_autofree char *label = text_key(thing_name(control), -1);
        gboolean is_action = thing_is(control, KIND_BUTTON) && lexicon_has("menu-verbs", label);
        if (MATCH_AT(all->matches, i)->tier <= TIER_NEAR && !is_action &&
            (item == NULL || view_runs(binding->finder->outline->view, item->node) <= 2))
            g_array_append_val(filters->matches, *MATCH_AT(all->matches, i));
    }
    task->target =
        bind_found(binding, filters, NULL, (Want){KINDS_PRESSED | KINDS_TICKED, .acts = TRUE});
    if (task->target != NULL) {
        task->act = PB_ACT_CHOOSE;
        task->value = NULL;
        return TRUE;
    }
    /* Words that are neither quoted nor one name may be a field and its value. */
    return binding->miss->nearness < NEAR_CHOICE &&
           (instruction->value->quoted || strchr(task->value, ' ') == NULL) && bind_search(binding);
}

gboolean bind_sort(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    if (!is_about(binding, instruction->other))
        return FALSE;
    if (instruction->target != NULL)
        return (task->target = bind_ref(binding, instruction->target,
                                        (Want){KIND_COLUMN, .acts = TRUE})) != NULL;
    task->act = PB_ACT_SET;
    task->option = "choose";
    task->target = bind_found(binding, find_label(binding, "sort", FALSE), NULL,
                              (Want){KIND_SELECT | KIND_GROUP, KIND_OPENER, .acts = TRUE});
    task->rank.band = 0;
    return task->target != NULL;
}

gboolean bind_add(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    const char *noun = binding->instruction->second->text;
    Thing *field = bind_quietly(binding, find_label(binding, noun, FALSE), WANT_TEXTBOX);
    Thing *sole = outline_sole(outline, outline->page, KIND_TEXTBOX);
    if (field == NULL && sole != NULL && !thing_is(sole, KIND_SEARCH) &&
        surroundings_mention(binding->finder, sole, noun))
        field = sole;
    g_autofree char *label = text_key(field != NULL ? thing_name(field) : "", -1);
    field = lexicon_has_any("searching", label) ? NULL : field;
    binding->task->target = field;
    binding->task->named = NULL;
    return field != NULL ||
           miss_for(binding->miss, NEAR_WORDS, "The page has no field for a new one.", NULL);
}

static gboolean bind_month_turn(const Binding *binding)
{
    const char *way = *binding->task->option == 'n' ? "next" : "previous";
    g_autofree char *words = g_strconcat(way, " month", NULL);
    const Outline *outline = binding->finder->outline;
    Found *buttons = found_new(binding->finder);
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *button = outline->things->pdata[i];
        if (thing_is(button, BUTTONS) &&
            (text_mentions(thing_name(button), words) ||
             (thing_has_name(button, way) &&
              outline_around(outline, button->node, KIND_CALENDAR) != NULL)))
            g_array_append_vals(
                buttons->matches,
                &(Match){button, .misfit = !text_mentions(thing_name(button), words)}, 1);
    }
    binding->task->option = "";
    return bind_press(binding, bind_found(binding, buttons, NULL, WANT_BUTTON));
}

gboolean bind_turn_page(const Binding *binding)
{
    Task *task = binding->task;
    if (!is_about(binding, task->place))
        return FALSE;
    if (g_str_has_suffix(task->option, "month"))
        return bind_month_turn(binding);
    g_autofree char *page = *task->option != '\0' ? g_strdup(task->option)
                            : task->number == -1
                                ? g_strdup("last")
                                : g_strdup_printf("%" G_GINT64_FORMAT, task->number);
    task->number = 0;
    task->option = "";
    if (bind_press(binding, bind_found(binding, find_page_links(binding->finder, page, FALSE), NULL,
                                       WANT_BUTTON)) ||
        binding->miss->nearness == NEAR_CHOICE)
        return task->target != NULL;
    return miss_for(binding->miss, NEAR_WORDS, "No pager leads to that page.", NULL);
}
