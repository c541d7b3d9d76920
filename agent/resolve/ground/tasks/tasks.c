#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define BASE_COST 16
#define WANT_ANYTHING \
    ((Want){KINDS_ALL & ~(KIND_PAGE | KIND_SECTION | KIND_PAIR | KIND_ITEM), KINDS_ALL})

static gboolean meets_need(const Binding *binding)
{
    const PbScreen *screen = binding->finder->outline->view->screen;
    const char *need = binding->instruction->needs;
    gboolean is_device = *screen->platform != '\0';
    if (g_str_equal(need, "touch") && !is_device) {
        miss_for(binding->miss, NEAR_TARGET,
                 "That is a gesture, which needs an android or ios target.", NULL);
        binding->miss->is_final = TRUE;
        return FALSE;
    }
    if (g_str_equal(need, "dialog"))
        return screen->dialog != NULL;
    return g_str_equal(need, "device")
               ? is_device
               : !g_str_equal(need, "place") || binding->task->place != NULL;
}

static gboolean bind_plain(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    if (instruction->verb == PB_VERB_NAVIGATE &&
        *binding->finder->outline->view->screen->platform != '\0')
        return FALSE;
    if (instruction->target == NULL)
        return TRUE;
    Want want = instruction->verb == PB_VERB_SCROLL ? (Want){KINDS_CONTAINER, KINDS_ALL}
                : instruction->verb == PB_VERB_PRESS_KEY || instruction->verb == PB_VERB_SELECT
                    ? (Want){KINDS_FIELD, KINDS_CONTROL, .acts = TRUE}
                    : WANT_ANYTHING;
    task->target = bind_ref(binding, instruction->target, want);
    if (task->target == binding->finder->outline->page)
        task->target = NULL;
    else if (task->target == NULL)
        return FALSE;
    return TRUE;
}

static gboolean is_mere_goal(const char *words)
{
    g_autofree char *key = text_key(words, -1);
    return !g_regex_match_simple(".[\\p{Lu}\\d\"]", words, 0, 0) &&
           !lexicon_has_any("valued-verbs", key) && !lexicon_has_any("sure-check-verbs", key) &&
           !lexicon_has_any("statement-signs", key);
}

static gboolean bind_pressed(const Binding *binding)
{
    Want want = WANT_PRESSED;
    PbVerb verb = binding->instruction->verb;
    if (verb == PB_VERB_FOCUS || verb == PB_VERB_PASTE)
        want = (Want){KINDS_VALUED, KINDS_CONTROL, .acts = TRUE};
    /* Pointing at a heading or a row is harmless, and often the point. */
    else if (verb == PB_VERB_HOVER)
        want.only_said &= ~KIND_HEADING;
    const PbInstruction *instruction = binding->instruction;
    if (instruction->other != NULL)
        binding->task->target = bind_quietly(
            binding,
            ground_narrow(binding->finder, ground_ref(binding->finder, instruction->target, want),
                          PB_RELATION_OF, instruction->other),
            want);
    if (binding->task->target == NULL && instruction->other != NULL &&
        choose(binding->finder, ground_ref(binding->finder, instruction->target, want), want)
                .matches->len > 1)
        return FALSE;
    if (binding->task->target == NULL)
        binding->task->target = bind_ref(binding, instruction->target, want);
    /* Words that only tell the goal may be passed over, if they name nothing and the button is
     * named. */
    if (g_str_equal(instruction->needs, "goal") && binding->task->target != NULL)
        return is_mere_goal(instruction->second->text) && !binding->task->named->by_name &&
               thing_is(binding->task->target, BUTTONS) && binding->task->named->depth == 0 &&
               choose(binding->finder, ground_ref(binding->finder, instruction->target, want), want)
                       .matches->len == 1 &&
               outline_item_around(binding->finder->outline, binding->task->target->node) == NULL;
    /* In "Use the trail to get back", plain text is a place to look in. */
    if (g_str_equal(instruction->needs, "control") && !thing_is(binding->task->target, PRESSABLE) &&
        binding->task->target != NULL &&
        outline_around(binding->finder->outline, binding->task->target->node, PRESSABLE) == NULL)
        return FALSE;
    /* "Delete Bob with the bin" must not press the bin of another. */
    if (instruction->other != NULL && binding->task->target != NULL &&
        binding->task->rank.depth == 0 &&
        (outline_item_around(binding->finder->outline, binding->task->target->node) != NULL ||
         outline_around(binding->finder->outline, binding->task->target->node,
                        KIND_COLUMN_HEADER) != NULL))
        return FALSE;
    return binding->task->target != NULL;
}

/* A row that neither listens nor has its name as a link is opened by its own button, if at all. */
static gboolean bind_way_in(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    const View *view = outline->view;
    Thing *row = outline_around(outline, binding->task->target->node, KIND_ROW);
    for (int at = binding->task->target->node; row != NULL && at >= row->node;
         at = view_parent(view, at))
        if (view_node(view, at)->clickable || view_node(view, at)->pointer)
            return TRUE;
    Thing *way = NULL;
    for (int at = row != NULL ? row->from : 0; row != NULL && at < row->to; at++) {
        g_autofree char *label =
            thing_is(outline->at[at], BUTTONS) ? canonical_key(thing_name(outline->at[at])) : NULL;
        if (label != NULL && lexicon_has("ways-in", label))
            way = outline->at[at];
        else if (label != NULL && thing_is(outline->at[at], KIND_LINK) && view_runs(view, at) > 0 &&
                 !lexicon_has("menu-verbs", label))
            return TRUE;
    }
    return way == NULL || bind_press(binding, way);
}

/* "Archive" may be a folder, but outside the navigation its button archives. */
static gboolean is_deed(const Outline *outline, const Thing *button)
{
    g_autofree char *label = button != NULL ? canonical_key(thing_name(button)) : NULL;
    return label != NULL && lexicon_has("folders", label) &&
           !thing_is(button, KIND_TAB | KIND_OPENER) &&
           outline_around(outline, button->node, KIND_NAVIGATION | KIND_SIDEBAR) == NULL;
}

static gboolean bind_go(const Binding *binding)
{
    Finder *finder = binding->finder;
    const PbRef *ref = binding->instruction->target;
    Want want = {KIND_LINK | KIND_TAB | KIND_MENU_ITEM | KIND_TREE_ITEM,
                 (PRESSABLE & ~(KIND_TEXTBOX | KINDS_TICKED | KIND_OPTION | KIND_COLUMN_HEADER)) |
                     KIND_TEXT | KINDS_ENTRY | KIND_STEP | KIND_DATE,
                 KINDS_ENTRY | KIND_STEP, .acts = TRUE};
    const Found *found = ground_ref_in(finder, ref, want, PB_RELATION_IN, binding->task->place);
    binding->task->target = bind_found(binding, found, ref, want);
    const Thing *button =
        binding->task->target != NULL
            ? outline_around(finder->outline, binding->task->target->node, KIND_BUTTON)
            : NULL;
    if (is_deed(finder->outline, button))
        return miss_for(
            binding->miss, NEAR_TARGET,
            "The %s may do something, and not lead somewhere. To press it, write \"Click\".",
            button);
    if (thing_is(binding->task->target, KIND_ROW | KIND_TEXT))
        return bind_way_in(binding);
    if (binding->task->target != NULL || binding->miss->nearness == NEAR_CHOICE)
        return binding->task->target != NULL;
    /* "The Invoices page" is reached by the link of that name. */
    if (found->route != NULL)
        binding->task->target = bind_quietly(
            binding, find_label(binding, found->route->text, found->route->quoted), want);
    return binding->task->target != NULL &&
           !is_deed(finder->outline,
                    outline_around(finder->outline, binding->task->target->node, KIND_BUTTON));
}

static Thing *chevron_in(const Outline *outline, const Thing *item)
{
    Thing *sole = NULL;
    int count = 0;
    for (int at = item->from; at < item->to; at++)
        if (thing_is(outline->at[at], KIND_ICON) && thing_is(outline->at[at], KIND_BUTTON) &&
            (thing_has_name(outline->at[at], "down") || thing_has_name(outline->at[at], "up")) &&
            count++ == 0)
            sole = outline->at[at];
    return count == 1 ? sole : NULL;
}

/* It stands with the title: a menu further down is another matter. */
static Thing *opener_of_section(const Outline *outline, const Thing *section)
{
    Thing *opener = outline_sole(outline, section, KIND_OPENER);
    return opener != NULL && !opens_menu(outline, opener) &&
                   (section->label == NO_NODE ||
                    view_on_same_line(outline->view, opener->node, section->label))
               ? opener
               : NULL;
}

static gboolean bind_expand(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    Want want = {KIND_OPENER | KIND_TREE_ITEM,
                 BUTTONS | KIND_SELECT | KIND_ITEM | KIND_SECTION | KIND_HEADING | KIND_TEXT,
                 .acts = TRUE};
    Thing *target = bind_ref(binding, binding->instruction->target, want);
    if (target == NULL)
        return FALSE;
    if (!thing_is(target, KIND_OPENER | KIND_TREE_ITEM | KIND_SELECT)) {
        Thing *item =
            outline_around(outline, target->node, KIND_OPENER | KIND_TREE_ITEM | KIND_ITEM);
        Thing *opener = thing_is(item, KIND_OPENER | KIND_TREE_ITEM) ? item
                        : thing_is(target, KIND_SECTION)
                            ? opener_of_section(outline, target)
                            : outline_sole(outline, item == NULL ? target : item, KIND_OPENER);
        Thing *own =
            opener != NULL
                ? NULL
                : bind_quietly(binding,
                               relate_to_thing(binding->finder,
                                               find_label(binding,
                                                          g_str_equal(binding->task->option, "on")
                                                              ? "expand"
                                                              : "collapse",
                                                          FALSE),
                                               PB_RELATION_OF, item != NULL ? item : target),
                               WANT_BUTTON);
        own = own != NULL || opener != NULL || item == NULL ? own : chevron_in(outline, item);
        /* To press a row that does not listen expands nothing. */
        if (opener == NULL && own == NULL && thing_is(target, KIND_ROW) &&
            !view_node(outline->view, target->node)->pointer)
            return miss_for(binding->miss, NEAR_TARGET, "The %s has nothing that expands it.",
                            target);
        target = opener != NULL ? opener
                 : own != NULL  ? own
                 : thing_is(target, KIND_SECTION) && target->label != NO_NODE
                     ? outline_text(outline, target->label)
                     : target;
        Thing *link = thing_is(target, KIND_HEADING | KIND_TEXT)
                          ? outline_sole(outline, target, KINDS_PRESSED)
                          : NULL;
        target = link != NULL ? link : target;
    }
    binding->task->target = target;
    return TRUE;
}

static gboolean bind_drag(const Binding *binding)
{
    Task *task = binding->task;
    Want moved = {KINDS_ENTRY | KIND_TREE_ITEM,
                  KINDS_ALL & ~(KIND_PAGE | KIND_SECTION | KIND_PAIR | KINDS_VALUED | KIND_COLUMN |
                                KINDS_FURNITURE),
                  .acts = TRUE};
    Want onto = *task->option != '\0'
                    ? moved
                    : (Want){KIND_SECTION | KINDS_COLLECTION | KIND_PANEL | KIND_COLUMN,
                             KINDS_ALL & ~(KIND_PAGE | KIND_PAIR), .acts = TRUE};
    if ((task->target = bind_ref(binding, binding->instruction->target, moved)) == NULL)
        return FALSE;
    task->other =
        bind_found(binding, ground_ref(binding->finder, binding->instruction->other, onto),
                   binding->instruction->other, onto);
    binding->miss->nearness = MAX(binding->miss->nearness, NEAR_PLACE);
    return task->other != NULL && task->other != task->target &&
           !thing_is(task->target, KIND_CALENDAR) && !thing_is(task->other, KIND_ICON);
}

/* It need not be there yet, but its words must be a label or a kind. */
static gboolean bind_sought(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    Task *task = binding->task;
    Want want = {KINDS_ALL & ~KIND_PAGE, .sees = TRUE};
    Choice choice = choose(
        binding->finder,
        ground_ref_in(binding->finder, instruction->target, want, PB_RELATION_IN, task->place),
        want);
    if (choice.matches->len == 0 && !choice.found->conclusive)
        return miss_choice(binding->miss, instruction->target, want, choice);
    task->rank = rank_worst(task->rank, choice.rank);
    task->rank.band = MAX(task->rank.band, task->rank.absent);
    return instruction->other == NULL ||
           (task->other =
                bind_ref(binding, instruction->other, (Want){KINDS_CONTAINER, KINDS_ALL})) != NULL;
}

static gboolean bind_read(const Binding *binding)
{
    const PbRef *ref = binding->instruction->target;
    if (!g_str_equal(binding->task->option, "count")) {
        Kinds said =
            KIND_TEXT | KIND_HEADING | KIND_BADGE | KIND_MESSAGE | KINDS_PRESSED | KINDS_ENTRY;
        binding->task->target =
            bind_ref(binding, ref, (Want){KINDS_VALUED | KIND_PAIR | KIND_CELL, said, said});
        return binding->task->target != NULL;
    }
    Want want = {KINDS_ALL, .sees = TRUE, .counts = TRUE};
    Choice choice = choose(
        binding->finder,
        ground_ref_in(binding->finder, ref, want, PB_RELATION_IN, binding->task->place), want);
    const PbScreen *screen = binding->finder->outline->view->screen;
    if (*screen->pending != '\0' || *screen->incomplete != '\0')
        return miss_for(binding->miss, NEAR_TARGET,
                        "Nothing can be counted until the whole page is there.", NULL);
    binding->task->number = choice.matches->len;
    return ((choice.matches->len > 0 || choice_is_absent(&choice)) &&
            (choice.collection == NULL || !choice.collection->partial)) ||
           miss_choice(binding->miss, ref, want, choice);
}

static int tab_by_position(const PbScreen *screen, const char *word)
{
    int count = (int)screen->n_tabs, current = 0;
    for (int i = 0; i < count; i++)
        current = screen->tabs[i]->current ? i : current;
    const char *ordinal = lexicon_value("ordinals", word), *step = lexicon_value("tab-steps", word);
    int position = ordinal != NULL ? (int)g_ascii_strtoll(ordinal, NULL, 10) : 0;
    if (count < 2 || (ordinal == NULL && step == NULL))
        return -1;
    if (ordinal != NULL)
        return position > 0 ? position - 1 : count + position;
    return g_str_equal(step, "newest")   ? count - 1
           : g_str_equal(step, "oldest") ? 0
           : g_str_equal(step, "other")  ? (count == 2 ? 1 - current : -1)
                                         : current + (g_str_equal(step, "next") ? 1 : -1);
}

static gboolean bind_tab(const Binding *binding)
{
    const PbScreen *screen = binding->finder->outline->view->screen;
    g_autofree char *wanted = text_fold(binding->task->value, -1);
    int index = tab_by_position(screen, wanted), count = (int)screen->n_tabs;
    for (int i = 0, by_position = index; by_position < 0 && count > 1 && i < count; i++) {
        g_autofree char *title = text_fold(screen->tabs[i]->title, -1);
        if (text_find_words(title, wanted) != NULL ||
            (*wanted == '/' && strstr(screen->tabs[i]->url, binding->task->value) != NULL))
            index = index == -1 ? i : count;
    }
    binding->task->number = index;
    return (index >= 0 && index < count) ||
           (lexicon_has("tab-steps", wanted) &&
            miss_for(binding->miss, NEAR_TARGET, "No such tab is open.", NULL));
}

static gboolean bind_path(const Binding *binding)
{
    const PbWords *first = binding->instruction->values[0];
    binding->task->target =
        bind_found(binding, find_label(binding, first->text, first->quoted), NULL, WANT_PRESSED);
    return binding->task->target != NULL;
}

static gboolean bind_fill_form(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    for (gsize i = 0; i < instruction->n_steps; i++) {
        Task step;
        if (!ground_instruction(binding->finder, instruction->steps[i], binding->task->place, &step,
                                binding->miss) ||
            (step.instruction->value != NULL && step.instruction->value->crosses))
            return FALSE;
        step.rank.cost = 0;
        binding->task->rank = rank_worst(binding->task->rank, step.rank);
        binding->task->other = step.target;
    }
    const Outline *outline = binding->finder->outline;
    const Thing *form = g_str_equal(instruction->argument, "login")
                            ? outline_around(outline, binding->task->other->node, KIND_FORM)
                            : NULL;
    const Thing *button = form != NULL ? outline_sole(outline, form, KIND_BUTTON) : NULL;
    g_autofree char *label = button != NULL ? canonical_key(thing_name(button)) : NULL;
    if (label != NULL && (g_str_has_prefix(label, "register") || g_str_has_prefix(label, "add")))
        return miss_for(binding->miss, NEAR_TARGET, "The form would not sign in: it has the %s.",
                        button);
    if (!g_str_equal(instruction->option, "apply"))
        return TRUE;
    /* The button must be this field's, and not the next one's. */
    Thing *field = binding->task->other;
    const View *view = binding->finder->outline->view;
    Thing *apply = bind_found(binding,
                              relate_to_thing(binding->finder, find_label(binding, "apply", FALSE),
                                              PB_RELATION_NEAR, field),
                              NULL, WANT_BUTTON);
    binding->task->target = apply;
    return apply != NULL && apply->node > field->node &&
           view->index[apply->node].fields == view->index[field->to].fields;
}

static gboolean bind_suggestion(const Binding *binding)
{
    Outline *outline = binding->finder->outline;
    Thing *last = outline_by_ref(outline, binding->finder->memory->last_field);
    binding->task->target = bind_quietly(
        binding, ground_ref(binding->finder, binding->instruction->target, (Want){KIND_TEXTBOX}),
        (Want){KIND_TEXTBOX, .acts = TRUE});
    if (binding->task->target == NULL)
        binding->task->target = thing_is(last, KIND_TEXTBOX)
                                    ? last
                                    : outline_sole(outline, outline->page, KIND_TEXTBOX);
    return binding->task->target != NULL;
}

static gboolean bind_nothing(G_GNUC_UNUSED const Binding *binding)
{
    return TRUE;
}

static gboolean (*const binders[])(const Binding *) = {
    [PB_ACT_PLAIN] = bind_plain,
    [PB_ACT_PRESS] = bind_pressed,
    [PB_ACT_GO] = bind_go,
    [PB_ACT_SET] = bind_set,
    [PB_ACT_CHOOSE] = bind_choose,
    [PB_ACT_TOGGLE] = bind_toggle,
    [PB_ACT_STEP] = bind_step,
    [PB_ACT_EXPAND] = bind_expand,
    [PB_ACT_SORT] = bind_sort,
    [PB_ACT_FILTER] = bind_filter,
    [PB_ACT_SEARCH] = bind_search,
    [PB_ACT_SUBMIT] = bind_submit,
    [PB_ACT_CLOSE] = bind_close,
    [PB_ACT_CONFIRM] = bind_confirm,
    [PB_ACT_LABEL] = bind_label,
    [PB_ACT_ADD] = bind_add,
    [PB_ACT_PATH] = bind_path,
    [PB_ACT_DRAG] = bind_drag,
    [PB_ACT_UPLOAD] = bind_upload,
    [PB_ACT_SCROLL_TO] = bind_sought,
    [PB_ACT_READ] = bind_read,
    [PB_ACT_SWITCH_TAB] = bind_tab,
    [PB_ACT_FILL_FORM] = bind_fill_form,
    [PB_ACT_SELECT_ALL] = bind_select_all,
    [PB_ACT_TURN_PAGE] = bind_turn_page,
    [PB_ACT_INTRODUCE] = bind_nothing,
    [PB_ACT_FIND] = bind_sought,
    [PB_ACT_SUGGESTION] = bind_suggestion,
    [PB_ACT_RENAME] = bind_rename,
};

gboolean ground_instruction(Finder *finder, const PbInstruction *instruction, const PbRef *place,
                            Task *task, Miss *miss)
{
    *task = (Task){instruction,
                   instruction->act,
                   instruction->verb,
                   instruction->option,
                   instruction->value != NULL ? instruction->value->text : NULL,
                   .number = instruction->number,
                   .place = instruction->place != NULL ? instruction->place : place,
                   .rank.cost = BASE_COST + instruction->cost};
    *miss = (Miss){0};
    Binding binding = {finder, instruction, task, miss};
    gboolean is_terse = g_str_equal(instruction->needs, "exact");
    /* With no word to mark where the value ends, it cannot end in the middle of "from Bulk
     * actions". */
    if (is_terse && instruction->value != NULL && instruction->value->has_structure &&
        (!instruction->value->is_name ||
         (!instruction->value->quoted && g_str_equal(instruction->option, "choose") &&
          !memory_has_seen(finder->memory, instruction->value->text))))
        return FALSE;
    if (!meets_need(&binding) || !binders[instruction->act](&binding))
        return is_terse && miss->nearness < NEAR_CHOICE && miss_for(miss, NEAR_NOTHING, NULL, NULL);
    /* Small words in a value may be the sentence's own, unless the field is surely named. */
    const PbWords *value = instruction->value;
    g_autofree char *key = value != NULL && value->has_structure && instruction->act == PB_ACT_SET
                               ? text_key(value->text, -1)
                               : NULL;
    if (key != NULL && lexicon_has_any("structure", key)) {
        task->rank.cost += 2;
        if (task->rank.band > 0)
            return miss_for(miss, NEAR_NOTHING, NULL, NULL);
    }
    /* With no word between a label and its value, only a sure label shows where the value starts.
     */
    if (is_terse &&
        (task->rank.tier > TIER_PART ||
         (task->rank.tier == TIER_PART &&
          (!thing_is(task->target, KINDS_FIELD) ||
           (value != NULL && texts_share_a_word(thing_name(task->target), value->text)))) ||
         (task->rank.tier == TIER_PART && instruction->value != NULL &&
          !instruction->value->is_name &&
          strpbrk(instruction->value->text, "@0123456789") == NULL)))
        return miss_for(miss, NEAR_NOTHING, NULL, NULL);
    return TRUE;
}

static PbAct act_of(const Task *task)
{
    return task->act == PB_ACT_GO || task->act == PB_ACT_CHOOSE ? PB_ACT_PRESS : task->act;
}

static gboolean have_same_steps(const PbInstruction *a, const PbInstruction *b)
{
    for (gsize i = 0; i < MIN(a->n_steps, b->n_steps); i++)
        if (a->steps[i]->value != NULL && b->steps[i]->value != NULL &&
            !g_str_equal(a->steps[i]->value->text, b->steps[i]->value->text))
            return FALSE;
    return a->n_steps == b->n_steps;
}

gboolean tasks_agree(const Task *a, const Task *b)
{
    return act_of(a) == act_of(b) && have_same_steps(a->instruction, b->instruction) &&
           a->verb == b->verb && a->target == b->target && a->other == b->other &&
           a->number == b->number && g_strcmp0(a->value, b->value) == 0;
}
