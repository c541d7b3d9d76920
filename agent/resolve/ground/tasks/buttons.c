/* Binds verbs that are a button's label, or stand for one: "Archive March", "Submit". */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static gboolean ref_is(const PbRef *ref, gboolean (*test)(const Binding *, const PbRef *),
                       const Binding *binding)
{
    for (gsize i = 0; i < ref->n_readings; i++)
        if (ref_is(ref->readings[i], test, binding))
            return TRUE;
    return ref->n_readings == 0 && ref->anchor == NULL && ref->ordinal == 0 && *ref->side == '\0' &&
           (*ref->state == '\0' || key_is(ref->state, "shown|empty")) &&
           (ref->inner != NULL ? ref_is(ref->inner, test, binding) : test(binding, ref));
}

/* "Save the changes", "Create it", "Submit the new task": the verb would have done alone. */
static gboolean adds_nothing(const Binding *binding, const PbRef *head)
{
    Finder *finder = binding->finder;
    if (head->pronoun || (head->name == NULL && head->noun == NULL))
        return head->pronoun || key_is(head->kind, "form|page|dialog|result");
    const Thing *field = outline_by_ref(finder->outline, finder->memory->last_field);
    const char *words = head->name != NULL ? head->name->text : head->noun->text;
    gboolean is_common = head->name != NULL ? !head->name->is_name && key_is(head->kind, "form")
                                            : *head->kind == '\0' && !head->noun->is_name;
    g_autofree char *singular = word_singular(words);
    return is_common &&
           (lexicon_has("vague-objects", words) || memory_name_for(finder->memory, words) != NULL ||
            ((head->name != NULL || g_str_equal(singular, words) || field != NULL) &&
             (surroundings_mention(finder, field != NULL ? field : finder->outline->page, words) ||
              (finder->outline->view->modal != NO_NODE &&
               finder->outline->at[finder->outline->view->modal] != NULL &&
               surroundings_mention(finder, finder->outline->at[finder->outline->view->modal],
                                    words)))));
}

/* The Remove under "Cover photo" does not delete what the page is about. */
static gboolean belongs_elsewhere(Finder *finder, const Match *control)
{
    Outline *outline = finder->outline;
    g_autofree char *label = canonical_key(thing_name(control->thing));
    const Thing *title =
        lexicon_has("menu-verbs", label) &&
                outline_around(outline, control->thing->node, KINDS_OVERLAY) == NULL
            ? title_over(outline, control->thing)
            : NULL;
    g_autofree char *section = title != NULL ? text_key(thing_name(title), -1) : NULL;
    return (lexicon_has("menu-verbs", label) &&
            control_follows_its_object(outline, control->thing)) ||
           (title != NULL && title->node != outline->page->label &&
            !lexicon_has_any("action-sections", section)) ||
           (control->tier == TIER_PART && g_str_has_prefix(label, "add to "));
}

static const Found *outside_items(Finder *finder, const Found *all)
{
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        const Thing *item =
            outline_item_around(finder->outline, MATCH_AT(all->matches, i)->thing->node);
        const Thing *form =
            outline_around(finder->outline, MATCH_AT(all->matches, i)->thing->node, KIND_FORM);
        /* The card that is being filled in is what the page is about. */
        gboolean is_in_hand =
            form != NULL && form->node == current_form(finder) && finder->memory->last_field != 0;
        if ((item == NULL || (is_in_hand && thing_holds(finder->outline, item, form)) ||
             (item->holder->inferred && !thing_is(item, KIND_CARD)) ||
             view_runs(finder->outline->view, item->node) <= 1) &&
            !belongs_elsewhere(finder, MATCH_AT(all->matches, i)))
            g_array_append_val(found->matches, *MATCH_AT(all->matches, i));
    }
    return found;
}

static Thing *menu_of(const Binding *binding, const Thing *item)
{
    Thing *menu =
        bind_quietly(binding, buttons_in(binding->finder, item, "more-menus"), WANT_BUTTON);
    Thing *opener = outline_sole(binding->finder->outline, item, KIND_OPENER);
    return menu != NULL                                                     ? menu
           : opener != NULL && opens_menu(binding->finder->outline, opener) ? opener
                                                                            : NULL;
}

/* To remove a row's tag or note is not to remove the row. */
static gboolean is_part_of_item(const Outline *outline, const Match *named, const Thing *place)
{
    const Thing *thing = named->thing, *item = outline_item_around(outline, thing->node);
    if (item != NULL && thing_is(item, KIND_ROW) && named->by_name && named->noun == NULL &&
        (named->depth > 0 || place == item) &&
        (thing == item
             ? named->misfit >= 2
             : thing_is(thing, KIND_TEXT | KIND_LINK) && !text_is_key_of_item(outline, thing)))
        return TRUE;
    if (item == NULL ||
        view_first_run(outline->view, thing->node) == view_first_run(outline->view, item->node))
        return FALSE;
    return outline_around(outline, thing->node, KIND_BADGE) != NULL
               ? named->depth > 0 || !named->by_name
               : named->depth > 0 && thing_is(thing, KIND_CELL | KIND_PAIR);
}

static gboolean stands_with_field(const Outline *outline, const Thing *button)
{
    int block = view_parent(outline->view, view_unit(outline->view, button->node));
    return block > 1 && view_fields(outline->view, block) > 0;
}

static const Found *outside_forms(Finder *finder, const Found *all)
{
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++)
        if (MATCH_AT(all->matches, i)->tier > TIER_NEAR ||
            (outline_around(finder->outline, MATCH_AT(all->matches, i)->thing->node,
                            KIND_FORM | KIND_MESSAGE) == NULL &&
             !stands_with_field(finder->outline, MATCH_AT(all->matches, i)->thing)))
            g_array_append_val(found->matches, *MATCH_AT(all->matches, i));
    return found;
}

/* A folder may be called as a deed is: "Archive". */
static const Found *without_folders(Finder *finder, const Found *all)
{
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        const Thing *link =
            outline_around(finder->outline, MATCH_AT(all->matches, i)->thing->node, KIND_LINK);
        g_autofree char *label = link != NULL ? canonical_key(thing_name(link)) : NULL;
        if (link == NULL || thing_is(link, KIND_BUTTON) || !lexicon_has("folders", label) ||
            outline_around(finder->outline, link->node, KIND_NAVIGATION | KIND_SIDEBAR) == NULL)
            g_array_append_val(found->matches, *MATCH_AT(all->matches, i));
    }
    return found;
}

/* The × of a tag removes the tag, and not what is tagged. */
static gboolean is_of_another_chip(const Outline *outline, const Thing *control,
                                   const Choice *named)
{
    const Thing *chip = outline_around(outline, control->node, KIND_BADGE);
    if (chip == NULL ||
        view_runs(outline->view, chip->node) <= view_runs(outline->view, control->node))
        return FALSE;
    for (guint i = 0; i < named->matches->len; i++)
        if (view_first_run(outline->view, choice_thing(named, i)->node) ==
            view_first_run(outline->view, chip->node))
            return FALSE;
    g_autofree char *text = thing_text(outline, chip);
    const PbWords *label = MATCH_AT(named->matches, 0)->label;
    return label == NULL || !text_mentions(text, label->text);
}

static gboolean bind_label_of(const Binding *binding, const Found *controls, const char *label)
{
    Finder *finder = binding->finder;
    controls = without_folders(finder, controls);
    Outline *outline = finder->outline;
    const PbRef *ref = binding->instruction->target;
    Want owners = want_of_anchor(PB_RELATION_OF);
    const Found *owner = ground_ref(finder, ref, owners);
    Choice anchors = choose(finder, owner, owners);
    gboolean is_implied = ref_is(ref, adds_nothing, binding);
    Thing *first =
        anchors.matches->len > 0 && anchors.rank.band <= 1 && !MATCH_AT(anchors.matches, 0)->generic
            ? choice_thing(&anchors, 0)
            : NULL;
    gboolean is_subject = first != NULL && anchors.rank.band == 0 &&
                          outline->page->label != NO_NODE &&
                          (first->label == outline->page->label ||
                           view_contains(outline->view, outline->page->label, first->node));
    const Thing *item =
        first != NULL && first != outline->page && !is_subject
            ? outline_around(outline, first->node, KIND_BADGE | KIND_ITEM | KIND_CARD | KIND_SELECT)
            : NULL;
    /* Which form is meant is for bind_submit() to say. */
    if (is_implied && g_ascii_strcasecmp(label, "submit") == 0)
        return FALSE;
    /* "Cancel the order" is more than the Cancel of some form, or the × of a notice. */
    g_autofree char *deed = canonical_key(label);
    const char *object = ref_words(ref);
    if (key_is(deed, "cancel|close") &&
        (is_subject || (object != NULL && !lexicon_has("vague-objects", object) && item == NULL)))
        controls = outside_forms(finder, controls);
    if (is_subject ||
        (is_implied && (item == NULL || item->furniture ||
                        (thing_is(first, KINDS_VALUED) && lexicon_has("submitting", deed)) ||
                        outline_item_around(outline, item->node) == NULL)))
        return bind_press(binding,
                          bind_found(binding, outside_items(finder, controls), NULL, WANT_BUTTON));
    /* A dialog is about what its question names, whatever else it mentions. */
    if (first == NULL ||
        (first == outline->page &&
         (lexicon_has("menu-verbs", deed) || key_is(deed, "cancel|close"))) ||
        is_beside_named_question(outline, first))
        return miss_choice(binding->miss, ref, owners, anchors);
    if (bind_press(binding,
                   bind_found(binding, relate(finder, controls, PB_RELATION_OF, &anchors, NULL),
                              ref, WANT_BUTTON))) {
        const Thing *target = binding->task->target;
        if (is_of_another_chip(outline, target, &anchors))
            return miss_for(binding->miss, NEAR_TARGET, "The %s has no control for that.", first);
        if (binding->task->rank.tier == TIER_PART &&
            outline_item_around(outline, first->node) == NULL &&
            belongs_elsewhere(finder, &(Match){binding->task->target, TIER_PART}))
            return FALSE;
        if (!is_part_of_item(outline, MATCH_AT(anchors.matches, 0), controls->within) ||
            (!thing_is(first, KIND_ROW) &&
             view_contains(outline->view, view_unit(outline->view, first->node), target->node)))
            return TRUE;
        return miss_for(binding->miss, NEAR_TARGET, "The %s has no control for that.", first);
    }
    Choice items = choose(finder, owner,
                          (Want){KIND_BADGE, KIND_ITEM | KIND_CARD | KIND_MESSAGE, .acts = TRUE});
    if (binding->miss->nearness == NEAR_CHOICE ||
        (items.matches->len != 1 && !thing_is(item, KIND_BADGE)))
        return FALSE;
    item = thing_is(item, KIND_BADGE) && anchors.matches->len == 1 ? item
           : items.matches->len == 1                               ? choice_thing(&items, 0)
                                                                   : NULL;
    if (item == NULL)
        return FALSE;
    g_autofree char *verb = text_key(label, -1);
    binding->task->rank = rank_worst(binding->task->rank, anchors.rank);
    Thing *cross = lexicon_has("deleting", verb)
                       ? bind_quietly(binding, buttons_in(finder, item, "closing"), WANT_BUTTON)
                       : NULL;
    if (cross != NULL && view_text_length(outline->view, cross->node) < strlen("close") &&
        !is_of_another_chip(outline, cross, &anchors) &&
        (controls->within == NULL || thing_holds(outline, controls->within, cross)) &&
        bind_press(binding, cross))
        return TRUE;
    /* Any word could be in a menu that is closed, so this is a reading of last resort. */
    binding->task->rank.loose = TRUE;
    binding->task->rank.cost += strchr(binding->instruction->value->text, ' ') != NULL;
    binding->task->in_menu = finder_words(finder, label, FALSE);
    binding->task->named = MATCH_AT(anchors.matches, 0);
    gboolean is_in_menu =
        lexicon_has_any("menu-verbs", verb) || g_str_equal(binding->instruction->option, "menu");
    if (is_in_menu && bind_press(binding, menu_of(binding, item)))
        return TRUE;
    miss_for(binding->miss, is_in_menu ? NEAR_PLACE : NEAR_WORDS, "The %s has no control for that.",
             item);
    binding->miss->hovered = is_in_menu ? item : NULL;
    return FALSE;
}

static gboolean is_next_step(const Binding *binding, const PbRef *ref)
{
    const Outline *outline = binding->finder->outline;
    const Thing *step = bind_quietly(binding, ground_ref(binding->finder, ref, (Want){KIND_STEP}),
                                     (Want){KIND_STEP});
    for (int at = step != NULL ? step->from : 0; at-- > 0;)
        if (thing_is(outline->at[at], KIND_STEP) && !thing_holds(outline, outline->at[at], step))
            return thing_state(outline, outline->at[at], STATE_SELECTED) == TRUTH_TRUE;
    return FALSE;
}

/* "Save it as a draft" is "Save draft": they differ only in small words. */
static const Found *find_in_other_words(Finder *finder, const char *words)
{
    Found *found = found_new(finder);
    for (guint i = 0; strchr(words, ' ') != NULL && i < finder->outline->things->len; i++) {
        Thing *button = finder->outline->things->pdata[i];
        if (thing_is(button, KIND_BUTTON | KIND_MENU_ITEM | KIND_LINK) &&
            g_ascii_strncasecmp(thing_name(button), words, 3) == 0 &&
            strchr(thing_name(button), ' ') != NULL && text_gives_gist(thing_name(button), words) &&
            text_gives_gist(words, thing_name(button)))
            g_array_append_vals(found->matches, &(Match){button, TIER_NEAR}, 1);
        /* "Clear all", in a list of notifications. */
        g_autofree char *start = thing_is(button, KIND_BUTTON | KIND_MENU_ITEM)
                                     ? g_strconcat(thing_name(button), " ", NULL)
                                     : NULL;
        if (start != NULL && g_ascii_strncasecmp(words, start, strlen(start)) == 0 &&
            (g_str_has_suffix(start, " all ") || g_str_has_suffix(start, " selected ")) &&
            surroundings_mention(finder, button, words + strlen(start)))
            g_array_append_vals(found->matches, &(Match){button, TIER_NEAR, .misfit = 1}, 1);
    }
    return found;
}

gboolean bind_label(const Binding *binding)
{
    const PbInstruction *instruction = binding->instruction;
    /* "Add the Owner filter" picks Owner from what "Add filter" opens. */
    if (g_str_equal(instruction->option, "add")) {
        g_autofree char *adding = g_strconcat("add ", instruction->value->text, NULL);
        binding->task->in_menu = instruction->second;
        return bind_press(
            binding, bind_found(binding, find_label(binding, adding, FALSE), NULL, WANT_BUTTON));
    }
    g_autofree char *label =
        g_strjoin(" ", instruction->value->text,
                  instruction->second != NULL ? instruction->second->text : NULL, NULL);
    const Found *controls = find_label(binding, label, instruction->value->quoted);
    g_autofree char *key = text_key(label, -1);
    /* "Mark it as spam" is done by a mere "Spam". */
    if (instruction->second != NULL && g_str_has_prefix(key, "mark as ") &&
        choose(binding->finder, controls, WANT_BUTTON).matches->len == 0 &&
        !lexicon_has("states", key + strlen("mark as ")))
        controls = find_label(binding, key + strlen("mark as "), TRUE);
    /* In "Ann rents unit 3", Ann is no verb, though a link starts with it. */
    gboolean is_label = lexicon_has_any("verbs", key) ||
                        choose(binding->finder, controls, WANT_BUTTON).rank.tier <= TIER_NEAR;
    if (instruction->target != NULL)
        return ((controls->matches->len > 0 && is_label) || lexicon_has_any("menu-verbs", key) ||
                *instruction->option != '\0') &&
               bind_label_of(binding, controls, label);
    if (instruction->other != NULL && !is_next_step(binding, instruction->other))
        return FALSE;
    Want want = {KIND_BUTTON | KIND_MENU_ITEM,
                 KIND_LINK | KIND_CLICKABLE | KIND_TAB | KIND_ICON | KIND_CHECKBOX, .acts = TRUE};
    if (controls->matches->len == 0 && !instruction->value->quoted && binding->task->place == NULL)
        controls = find_in_other_words(binding->finder, label);
    Thing *target = bind_found(binding, controls, NULL, want);
    gboolean is_verb = lexicon_has("verbs", key);
    binding->task->named = NULL;
    if (target == NULL && binding->miss->nearness < NEAR_CHOICE)
        binding->miss->nearness = NEAR_NOTHING;
    if (target == NULL || (binding->task->rank.tier > TIER_NEAR &&
                           !(is_verb && binding->task->rank.tier == TIER_PART &&
                             thing_is(target, KIND_BUTTON | KIND_MENU_ITEM))))
        return FALSE;
    bind_press(binding, target);
    binding->task->act = thing_is(target, KIND_CHECKBOX) ? PB_ACT_CHOOSE : PB_ACT_PRESS;
    binding->task->rank.cost +=
        binding->task->rank.tier == TIER_NEAR && strchr(thing_name(target), ' ') == NULL ? 2 : 0;
    return TRUE;
}

gboolean bind_submit(const Binding *binding)
{
    Finder *finder = binding->finder;
    const PbRef *ref = binding->instruction->target;
    Want want = {KIND_FORM, KIND_DIALOG, .acts = TRUE};
    const Thing *form =
        ref != NULL ? bind_quietly(binding, ground_ref(finder, ref, want), want) : NULL;
    if (ref != NULL && form == NULL && !ref_is(ref, adds_nothing, binding))
        return FALSE;
    Thing *labelled = form == NULL
                          ? bind_quietly(binding, find_label(binding, "Submit", TRUE), WANT_BUTTON)
                          : NULL;
    int container =
        form != NULL && !(binding->task->named->label == NULL && finder->memory->last_field != 0)
            ? form->node
            : current_form(finder);
    binding->task->named = NULL;
    gboolean is_elsewhere =
        labelled != NULL &&
        (container != NO_NODE ? !view_contains(finder->outline->view, container, labelled->node) &&
                                    default_button(finder->outline, container) != NULL
                              : FALSE);
    Thing *button =
        labelled != NULL && !is_elsewhere ? labelled : default_button(finder->outline, container);
    if (button == NULL && form != NULL)
        button = default_button(finder->outline, finder->outline->view->modal != NO_NODE
                                                     ? finder->outline->view->modal
                                                     : form->node);
    return bind_press(binding, button) ||
           miss_for(binding->miss, NEAR_WORDS,
                    "No form has one button that would submit it. Name the button.", NULL);
}

gboolean bind_rename(const Binding *binding)
{
    const char *value = binding->task->value;
    gboolean is_bound = bind_label_of(binding, find_label(binding, "rename", FALSE), "rename") ||
                        bind_label_of(binding, find_label(binding, "edit", FALSE), "edit");
    const char *words = ref_words(binding->instruction->target);
    g_autofree char *label = g_strconcat(words != NULL ? words : "", " name", NULL);
    Thing *field = !is_bound && words != NULL
                       ? bind_quietly(binding, find_label(binding, label, FALSE),
                                      (Want){KIND_TEXTBOX, .acts = TRUE})
                       : NULL;
    if (field != NULL) {
        *binding->task = (Task){binding->instruction, PB_ACT_SET,      .option = "type",
                                .value = value,       .target = field, .rank = binding->task->rank};
        return TRUE;
    }
    binding->task->act = PB_ACT_RENAME;
    binding->task->value = value;
    return is_bound && binding->task->named != NULL && binding->task->named->label != NULL;
}
