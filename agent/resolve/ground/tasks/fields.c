/* Binds what sets a value, picks a choice or ticks a box. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define CHOICES (KIND_OPTION | KINDS_TICKED | KIND_TAB | KIND_MENU_ITEM | KIND_TREE_ITEM)
#define WANT_CHOICE \
    ((Want){CHOICES, BUTTONS | KIND_TEXT | KINDS_ENTRY | KINDS_VALUED | KIND_STEP, \
            KINDS_ENTRY | KIND_STEP, .acts = TRUE})

static Thing *field_with_focus(const Outline *outline)
{
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KIND_TEXTBOX) && view_node(outline->view, thing->handle)->focused)
            return thing;
    }
    return NULL;
}

/* "In the Name field, enter Noor", or "Type north". */
static gboolean bind_unnamed_field(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    Want want = {KINDS_VALUED, .acts = TRUE};
    if (g_str_equal(instruction->argument, "name")) {
        g_autofree char *label = g_strconcat(instruction->second->text, " name", NULL);
        task->target = bind_quietly(binding, find_label(binding, label, FALSE), want);
        if (task->target == NULL &&
            surroundings_mention(binding->finder, outline->page, instruction->second->text))
            for (char *const *name = (char *const[]){"name", "title", NULL};
                 *name != NULL && task->target == NULL; name++)
                task->target = bind_quietly(binding, find_label(binding, *name, FALSE), want);
        return task->target != NULL && task->rank.tier <= TIER_NEAR;
    }
    if (instruction->second != NULL)
        return (task->target =
                    bind_found(binding, find_label(binding, instruction->second->text, FALSE), NULL,
                               want)) != NULL;
    if (task->place != NULL) {
        task->option = "type";
        task->target =
            bind_found(binding, ground_ref(binding->finder, task->place, want), task->place, want);
        Thing *around = task->target == NULL
                            ? bind_quietly(binding, ground_ref(binding->finder, task->place, want),
                                           (Want){KINDS_CONTAINER})
                            : NULL;
        task->target = around != NULL ? outline_sole(outline, around, KIND_TEXTBOX) : task->target;
        return task->target != NULL;
    }
    /* "Type password" names a field, and gives no value. */
    if (!instruction->value->quoted &&
        choose(binding->finder, find_label(binding, task->value, FALSE), want).rank.tier <=
            TIER_NEAR &&
        choose(binding->finder, find_label(binding, task->value, FALSE), want).matches->len > 0)
        return FALSE;
    task->rank.loose = !instruction->value->quoted;
    if (field_with_focus(outline) != NULL)
        return TRUE;
    const Thing *dialog =
        outline->view->modal != NO_NODE && outline->at[outline->view->modal] != NULL
            ? outline->at[outline->view->modal]
            : outline->page;
    task->target = outline_sole(outline, dialog, KIND_TEXTBOX);
    for (int at = 2; task->target == NULL && at < outline->view->count; at++)
        if (view_node(outline->view, at)->focused && !view_has_tag(outline->view, at, "body") &&
            instruction->value->quoted)
            return TRUE;
    return task->target != NULL ||
           miss_for(binding->miss, NEAR_WORDS,
                    "No field has the focus. Name the field to type into.", NULL);
}

static gboolean takes_value(const Binding *binding, const Thing *field)
{
    Task *task = binding->task;
    const Outline *outline = binding->finder->outline;
    g_autofree char *key = text_key(task->value != NULL ? task->value : "", -1);
    if (thing_is(field, KINDS_TICKED)) {
        task->act = PB_ACT_TOGGLE;
        task->option = lexicon_value("truths", key);
        task->value = NULL;
        return task->option != NULL;
    }
    if (thing_is(field, KIND_SLIDER | KIND_RATING | KIND_COUNTER) ||
        (view_has_role(outline->view, field->handle, "spinbutton") &&
         !thing_is(field, KIND_SEGMENTS))) {
        const char *figure = lexicon_value("numbers", key);
        task->value = figure != NULL ? figure : task->value;
        if (!thing_is(field, KIND_TEXTBOX) &&
            (task->value == NULL || !text_read_amount(task->value, &(double){0}, NULL)))
            return FALSE;
    }
    if (g_str_equal(binding->instruction->argument, "rating") &&
        thing_is(field, KIND_TEXTBOX | KIND_COUNTER) &&
        !g_regex_match_simple("rat|score|star", thing_name(field), G_REGEX_CASELESS, 0))
        return FALSE;
    /* "Delivery" is short for "Delivery date" only if it is given a date. */
    if (task->rank.tier == TIER_PART && task->value != NULL && *task->value != '\0' &&
        strcasestr(thing_name(field), " date") != NULL &&
        strpbrk(task->value, "0123456789") == NULL)
        return FALSE;
    /* "Select all the text in Notes" gives Notes no value. */
    const PbWords *value = binding->instruction->value;
    if (value != NULL && g_str_equal(task->option, "choose") && !value->is_name &&
        (value->leans || value->describes) && thing_is(field, KIND_TEXTBOX) &&
        !thing_is(field, KIND_SELECT | KIND_DATE))
        return FALSE;
    gboolean is_many = binding->instruction->n_values > 1 || key_is(task->option, "add|remove");
    g_autofree char *held = is_many ? thing_value(outline, field) : NULL;
    /* To add the first to a plain field is to fill it. */
    if (is_many && thing_is(field, KIND_TEXTBOX) && !thing_is(field, KIND_SELECT) &&
        *held == '\0' && g_str_equal(task->option, "add") && task->value != NULL) {
        task->option = "type";
        task->rank.cost += 2;
    } else if (is_many && !thing_is(field, KIND_SELECT | KIND_GROUP | KIND_OPENER))
        return FALSE;
    /* "Type the code 1234" says what the value is, which the field must agree with. */
    const PbWords *sort = g_str_equal(task->option, "type") && binding->instruction->target != NULL
                              ? binding->instruction->second
                              : NULL;
    if (sort != NULL && !sort->quoted && !lexicon_has_any("value-nouns", sort->text) &&
        !lexicon_has("sorts", sort->text) && !texts_share_a_word(thing_name(field), sort->text))
        return FALSE;
    if (binding->instruction->second == NULL || !g_str_equal(task->option, "choose") ||
        binding->instruction->target == NULL)
        return TRUE;
    task->other = outline_end_of_range(outline, field);
    g_autofree char *before = thing_value(outline, field);
    return task->other != NULL || text_is_value(before, binding->instruction->second->text) ||
           miss_for(binding->miss, NEAR_TARGET,
                    "The %s does not hold the value that it is to be changed from.", field);
}

static gboolean bind_each(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Want want = {KIND_TEXTBOX, .acts = TRUE};
    GArray *all = found_new(binding->finder)->matches;
    const PbRef *const refs[] = {instruction->target, instruction->other};
    for (gsize i = 0; i < G_N_ELEMENTS(refs) && refs[i] != NULL; i++) {
        const Found *found =
            ground_ref_in(binding->finder, refs[i], want, PB_RELATION_IN, binding->task->place);
        Choice choice = choose(binding->finder, found, want);
        /* Beside "Password", "Password again" is a password field too. */
        for (guint j = 0;
             instruction->other == NULL && choice.rank.band == 0 && j < found->matches->len; j++) {
            const Match *like = MATCH_AT(found->matches, j);
            if ((like->tier == TIER_PART || thing_is(like->thing, KIND_PASSWORD)) && !like->loose &&
                !like->by_name && thing_is(like->thing, KIND_TEXTBOX) && choice.matches->len == 1 &&
                like->thing != choice_thing(&choice, 0))
                g_array_append_val(choice.matches, *like);
        }
        if (choice.matches->len == 0 || (instruction->other != NULL && choice.matches->len > 1))
            return miss_choice(binding->miss, refs[i], want, choice);
        binding->task->rank = rank_worst(binding->task->rank, choice.rank);
        g_array_append_vals(all, choice.matches->data, choice.matches->len);
    }
    binding->task->each = all;
    return all->len > 1;
}

/* "Set Delivery to Express", where Delivery only heads some choices. */
static gboolean bind_choice_within(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    if (instruction->value == NULL || *instruction->value->text == '\0' ||
        !g_str_equal(binding->task->option, "choose") || *instruction->needs != '\0')
        return FALSE;
    const Found *choices = ground_label(binding->finder, instruction->value);
    Want want = {CHOICES, KIND_BUTTON | KIND_LINK | KIND_CLICKABLE, .acts = TRUE};
    if (choose(binding->finder, choices, want).rank.tier > TIER_NEAR)
        return FALSE;
    Thing *choice = bind_quietly(
        binding, ground_narrow(binding->finder, choices, PB_RELATION_IN, instruction->target),
        want);
    if (choice == NULL)
        choice = bind_quietly(
            binding, ground_narrow(binding->finder, choices, PB_RELATION_OF, instruction->target),
            want);
    binding->task->act = PB_ACT_CHOOSE;
    binding->task->value = NULL;
    binding->task->rank.cost++;
    return (binding->task->target = choice) != NULL;
}

/* A field may be known by what it holds, or by the title of the section that it is alone in. */
static Thing *find_unlabelled(const Binding *binding)
{
    Finder *finder = binding->finder;
    const PbInstruction *instruction = binding->instruction;
    Want want = {KIND_SECTION | KINDS_OVERLAY, .acts = TRUE};
    Found *holding = found_new(finder);
    const char *held = instruction->second != NULL && instruction->second->quoted
                           ? instruction->second->text
                       : g_str_equal(instruction->needs, "held") ? ref_words(instruction->target)
                                                                 : NULL;
    for (guint i = 0; held != NULL && i < finder->outline->things->len; i++) {
        Thing *field = finder->outline->things->pdata[i];
        if (thing_is(field, KIND_TEXTBOX) &&
            text_is_value(view_node(finder->outline->view, field->handle)->value, held))
            g_array_append_vals(holding->matches, &(Match){field}, 1);
    }
    if (holding->matches->len > 0)
        return bind_quietly(binding, holding, (Want){KIND_TEXTBOX, .acts = TRUE});
    Thing *date = g_strcmp0(ref_words(instruction->target), "date") == 0
                      ? outline_sole(finder->outline, finder->outline->page, KIND_DATE)
                      : NULL;
    if (date != NULL && *thing_name(date) == '\0' && binding->task->place == NULL)
        return date;
    const Thing *section = *instruction->needs == '\0'
                               ? bind_quietly(binding,
                                              ground_ref_in(finder, instruction->target, want,
                                                            PB_RELATION_IN, binding->task->place),
                                              want)
                               : NULL;
    Thing *field = section != NULL && binding->task->rank.band == 0
                       ? outline_sole(finder->outline, section, KIND_TEXTBOX)
                       : NULL;
    return field != NULL && (field->label == NO_NODE || thing_is(section, KINDS_OVERLAY)) &&
                   !thing_is(field, KIND_SEARCH)
               ? field
               : NULL;
}

/* "Friday as the day to send it": the one list that offers Friday, and is called something like
 * that. */
static Thing *find_by_option(const Binding *binding)
{
    Finder *finder = binding->finder;
    const PbInstruction *instruction = binding->instruction;
    const char *words = ref_words(instruction->target);
    if (words == NULL || instruction->value == NULL || *instruction->needs != '\0' ||
        instruction->value->has_structure || binding->task->place != NULL)
        return NULL;
    Choice options = choose(finder, ground_label(finder, instruction->value),
                            (Want){KIND_OPTION | KIND_RADIO, KIND_BUTTON, .acts = TRUE});
    Thing *field = options.matches->len == 1 && options.rank.tier <= TIER_NEAR
                       ? choice_thing(&options, 0)->holder
                       : NULL;
    if (!thing_is(field, KINDS_VALUED) || g_ascii_isupper(*words) ||
        (view_closest(finder->outline->view, field->label, "label|legend") != NO_NODE &&
         !texts_share_a_word(thing_name(field), words)))
        return NULL;
    binding->task->rank.loose = TRUE;
    return field;
}

static Thing *reset_beside(const Outline *outline, const Thing *field)
{
    for (int at = field->to; at < MIN(outline->view->count, field->to + 8); at++) {
        g_autofree char *key =
            thing_is(outline->at[at], BUTTONS) ? text_key(thing_name(outline->at[at]), -1) : NULL;
        if (key != NULL && key_is(key, "clear|reset|clear_search|reset_search") &&
            view_on_same_line(outline->view, at, field->node) &&
            !view_node(outline->view, at)->transparent)
            return outline->at[at];
    }
    return NULL;
}

/* In `the password "x" into the text fields`, the noun says which of them. */
static Thing *find_by_noun_of_value(const Binding *binding, Want want)
{
    const PbInstruction *instruction = binding->instruction;
    if (instruction->second == NULL || instruction->second->quoted ||
        !g_str_equal(binding->task->option, "type"))
        return NULL;
    Choice all = choose(binding->finder,
                        ground_ref_in(binding->finder, instruction->target, want, PB_RELATION_IN,
                                      binding->task->place),
                        want);
    for (guint i = 0; all.matches->len > 1 && i < all.matches->len; i++)
        if (name_fit(choice_thing(&all, i), instruction->second) <= TIER_NEAR)
            return choice_thing(&all, i);
    return NULL;
}

/* "Under Shipping, choose Express", where that section has one list. The task goes back to
 * @unbound. */
static Thing *find_sole_list(const Binding *binding, Task unbound)
{
    *binding->task = unbound;
    Want want = {KIND_SECTION | KIND_CARD | KIND_FORM, .acts = TRUE};
    const Thing *section =
        *binding->instruction->needs == '\0' && binding->instruction->value == NULL
            ? bind_quietly(binding, ground_ref(binding->finder, binding->instruction->target, want),
                           want)
            : NULL;
    Thing *list = section != NULL && binding->task->rank.band == 0
                      ? outline_sole(binding->finder->outline, section, KIND_SELECT)
                      : NULL;
    return list != NULL && view_fields(binding->finder->outline->view, section->node) ==
                               view_fields(binding->finder->outline->view, list->from)
               ? list
               : NULL;
}

gboolean bind_set(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Outline *outline = binding->finder->outline;
    Task *task = binding->task;
    if (instruction->each)
        return bind_each(binding);
    if (instruction->n_values == 1)
        task->value = instruction->values[0]->text;
    if (instruction->target == NULL)
        return bind_unnamed_field(binding) &&
               (task->target == NULL || takes_value(binding, task->target));
    const Task before = *task;
    gboolean chooses = !key_is(task->option, "type|append");
    g_autofree char *key = text_key(task->value != NULL ? task->value : "", -1);
    Want want = {KINDS_VALUED & ~KIND_FILE,
                 (lexicon_has("truths", key) ? KINDS_TICKED : 0) | KIND_CELL |
                     (chooses ? KIND_OPENER | KIND_MENU : 0),
                 .acts = TRUE};
    Thing *field = find_by_noun_of_value(binding, want);
    field = field != NULL ? field : bind_ref(binding, instruction->target, want);
    if (thing_is(field, KIND_CELL) && !thing_is(field, KINDS_VALUED) &&
        (field = outline_sole(outline, field, KINDS_FIELD | KIND_OPENER)) == NULL)
        return FALSE;
    /* "Rate Tea 4 stars", "Set Tea to 2": the one field of an item. */
    if (field == NULL && binding->miss->nearness < NEAR_CHOICE && chooses && task->value != NULL &&
        *instruction->needs == '\0') {
        Thing *item = bind_quietly(
            binding,
            ground_ref_in(binding->finder, instruction->target, want, PB_RELATION_IN, task->place),
            (Want){KIND_ITEM | KIND_CARD, .acts = TRUE});
        field = item != NULL ? outline_sole(outline, item, KINDS_VALUED & ~KIND_FILE) : NULL;
        /* Any words could be typed into a box, so only a bare figure shows that it is meant. */
        if (thing_is(field, KIND_TEXTBOX) && !thing_is(field, KIND_SELECT) &&
            (task->value[strspn(task->value, "0123456789")] != '\0'))
            field = NULL;
        task->rank.cost += 2;
    }
    if (field == NULL && binding->miss->nearness < NEAR_CHOICE)
        field = chooses ? find_by_option(binding) : find_unlabelled(binding);
    if (field == NULL && binding->miss->nearness < NEAR_CHOICE && chooses &&
        bind_choice_within(binding))
        return TRUE;
    if (field == NULL && (binding->miss->nearness == NEAR_CHOICE || !chooses ||
                          (field = find_sole_list(binding, before)) == NULL))
        return FALSE;
    /* The first of a code's boxes takes all of it. */
    if (thing_is(field->holder, KIND_SEGMENTS) && !thing_is(field->holder, KIND_DATE) &&
        task->value != NULL && g_utf8_strlen(task->value, -1) == (glong)field->holder->parts->len)
        field = field->holder;
    /* "Clear the search" is more than to empty its box, if there is a button for it. */
    Thing *reset = thing_is(field, KIND_SEARCH) && task->value != NULL && *task->value == '\0' &&
                           task->named != NULL && task->named->by_name
                       ? reset_beside(outline, field)
                       : NULL;
    if (reset != NULL)
        return bind_press(binding, reset);
    task->target = field;
    return takes_value(binding, field);
}

/* "Select Bob" ticks his row, if it can be ticked. */
static Thing *tick_for(const Outline *outline, Thing *thing)
{
    Thing *tick = thing_tick(outline, thing);
    const Thing *item =
        outline_around(outline, thing->node, KIND_ITEM | KIND_TREE_ITEM | KIND_OPTION);
    return tick != NULL ? tick
           : item != NULL && !thing_is(thing, KIND_BUTTON | KINDS_VALUED)
               ? thing_tick(outline, item)
               : NULL;
}

gboolean bind_choose(const Binding *binding)
{
    Task *task = binding->task;
    Outline *outline = binding->finder->outline;
    Moment moment;
    if (binding->instruction->target == NULL) {
        task->act = PB_ACT_SET;
        task->option = "calendar";
        return moment_read(task->value, outline->date_order, &moment) == MOMENT_READ &&
               moment.day != 0 && moment.year != 0;
    }
    Thing *target = bind_ref(binding, binding->instruction->target, WANT_CHOICE);
    const Thing *item = target != NULL ? outline_item_around(outline, target->node) : NULL;
    const Thing *button =
        target != NULL ? outline_around(outline, target->node, KIND_BUTTON) : NULL;
    g_autofree char *label = text_key(button != NULL ? thing_name(button) : "", -1);
    /* A row that has the value is no filter for it, nor is a button that does something. */
    if (g_str_equal(binding->instruction->needs, "filter") &&
        ((item != NULL && (view_runs(outline->view, item->node) > 2 || thing_is(item, KIND_ROW))) ||
         lexicon_has("menu-verbs", label)))
        return FALSE;
    Thing *tick = target != NULL && !thing_is(target, CHOICES) ? tick_for(outline, target) : NULL;
    task->target = tick != NULL && !thing_is(tick, KIND_SWITCH) ? tick : target;
    if (thing_is(task->target, KIND_ROW) && view_fields(outline->view, target->node) > 0 &&
        !view_node(outline->view, target->node)->pointer)
        return miss_for(binding->miss, NEAR_TARGET, "The %s has nothing that selects it.", target);
    return target != NULL;
}

gboolean bind_toggle(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    Want want = {KINDS_TICKED,
                 KIND_BUTTON | KIND_OPTION | KIND_TREE_ITEM | KINDS_ENTRY | KIND_CELL |
                     KIND_MENU_ITEM,
                 .acts = TRUE};
    const Found *all = ground_ref_in(binding->finder, binding->instruction->target, want,
                                     PB_RELATION_IN, binding->task->place);
    Found *tickable = found_like(binding->finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        Match match = *MATCH_AT(all->matches, i);
        Thing *tick = thing_tick(outline, match.thing);
        gboolean has_state = thing_state(outline, match.thing, STATE_CHECKED) != TRUTH_UNKNOWN ||
                             (thing_is(match.thing, KIND_OPTION) &&
                              thing_state(outline, match.thing, STATE_SELECTED) != TRUTH_UNKNOWN) ||
                             (*binding->task->option == '\0' && thing_is(match.thing, KIND_BUTTON));
        match.misfit += tick != NULL && tick != match.thing ? 2 : 0;
        match.thing = tick != NULL ? tick : match.thing;
        gboolean is_other_tick = g_str_equal(binding->instruction->needs, "done") && tick != NULL &&
                                 !tick_may_complete(outline, tick);
        is_other_tick |= g_str_equal(binding->instruction->needs, "setting") && tick != NULL &&
                         match.by_name && tick_selects(outline, tick);
        if ((has_state || tick != NULL) && !is_other_tick)
            g_array_append_val(tickable->matches, match);
    }
    binding->task->target = bind_found(binding, tickable, binding->instruction->target, want);
    return binding->task->target != NULL;
}

gboolean bind_step(const Binding *binding)
{
    Task *task = binding->task;
    Outline *outline = binding->finder->outline;
    gboolean down = g_str_equal(task->option, "down");
    Want want = {KIND_TEXTBOX | KIND_COUNTER | KIND_SLIDER, KIND_CELL | KIND_ITEM, .acts = TRUE};
    task->value = task->value != NULL ? task->value : "1";
    Thing *field = bind_ref(binding, binding->instruction->target, want);
    task->target = field != NULL && !thing_is(field, want.first)
                       ? outline_sole(outline, field, want.first)
                       : field;
    for (guint i = 0; task->target == NULL && field != NULL && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_COUNTER) &&
            thing_holds(outline, field, outline->things->pdata[i]))
            task->target = outline->things->pdata[i];
    const char *name = task->target == NULL ? ref_words(binding->instruction->target) : NULL;
    guint64 times = 0;
    if (name == NULL || binding->miss->nearness == NEAR_CHOICE ||
        !g_ascii_string_to_unsigned(task->value, 10, 1, 100, &times, NULL))
        return task->target != NULL;
    /* There may be only a button, "Increase quantity". */
    g_autofree char *label = g_strconcat(down ? "decrease " : "increase ", name, NULL);
    task->number = (gint64)times;
    return bind_press(binding,
                      bind_quietly(binding, find_label(binding, label, FALSE), WANT_BUTTON));
}

gboolean bind_select_all(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    Task *task = binding->task;
    Want want = {KINDS_COLLECTION, KINDS_CONTAINER};
    const Thing *place =
        task->place != NULL
            ? bind_found(binding, ground_ref(binding->finder, task->place, want), task->place, want)
            : outline->page;
    if (g_str_equal(task->option, "none"))
        return TRUE;
    const PbWords *noun = binding->instruction->second;
    g_autofree char *singular = word_singular(noun != NULL ? noun->text : "row");
    const Thing *table = place != NULL ? outline_main_collection(outline, place) : NULL;
    if (!lexicon_has("kinds", singular) &&
        (table == NULL || !surroundings_mention(binding->finder, table, singular)))
        return FALSE;
    task->act = PB_ACT_TOGGLE;
    for (int at = table != NULL ? table->from : 0;
         table != NULL && at < table->to && task->target == NULL; at++)
        if (thing_is(outline->at[at], KIND_CHECKBOX) &&
            outline_around(outline, at, KIND_ROW | KIND_ITEM | KIND_TABLE) == table)
            task->target = outline->at[at];
    if (task->target == NULL)
        task->target = bind_found(binding, find_label(binding, "select all", FALSE), NULL,
                                  (Want){KIND_CHECKBOX, .acts = TRUE});
    return task->target != NULL;
}

gboolean bind_upload(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    const PbRef *ref = binding->instruction->target;
    binding->task->target =
        ref != NULL ? bind_ref(binding, ref, (Want){KIND_FILE, BUTTONS | KIND_TEXT, .acts = TRUE})
                    : outline_sole(outline, outline->page, KIND_FILE);
    return binding->task->target != NULL ||
           (ref == NULL &&
            miss_for(binding->miss, NEAR_WORDS,
                     "The page has no one field for files. Name the one to upload to.", NULL));
}
