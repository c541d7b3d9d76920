#include "agent/resolve/record.h"

#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

void record_unread(PbClause *record, Span words)
{
    g_autofree char *text = span_text(words);
    set_text(&record->text, text);
    set_text(&record->reading, "");
    set_text(&record->target, "");
    set_text(&record->witness, "");
    record->tier = PB_TIER_BUILT_IN;
    record->skipped = FALSE;
    g_clear_pointer(&record->box, message_free);
}

static void record_thing(PbClause *record, const Outline *outline, const Thing *thing)
{
    if (thing == NULL || thing == outline->page || thing->departed)
        return;
    g_autofree char *target = thing_describe(outline, thing);
    set_text(&record->target, target);
    message_free(record->box);
    record->box = message_copy(view_node(outline->view, thing->node)->box);
}

void record_task(PbClause *record, Finder *finder, const char *sentence, const Task *task)
{
    g_autofree char *reading = say_task(&(Saying){sentence, finder}, task);
    set_text(&record->reading, reading);
    record_thing(record, finder->outline, task->target);
}

/* Returns: (nullable): a noun that the page does not use, and that was taken for its items. */
static const PbWords *find_assumed(const Case *grounded)
{
    for (guint i = 0; i < grounded->subjects->len; i++) {
        const Subject *subject = SUBJECT_AT(grounded, i);
        const Choice *choice = subject->inner != NULL && subject->inner->len > 0
                                   ? &g_array_index(subject->inner, Choice, 0)
                                   : &subject->things;
        if (choice->matches->len > 0 && MATCH_AT(choice->matches, 0)->loose &&
            MATCH_AT(choice->matches, 0)->label == NULL)
            return MATCH_AT(choice->matches, 0)->noun;
    }
    return NULL;
}

void record_claim(PbClause *record, Finder *finder, const char *sentence, const Meaning *meaning,
                  const Verdict *verdict)
{
    g_autofree char *claim =
        say_claim(&(Saying){sentence, finder}, meaning->grounded.claim, &meaning->grounded);
    const PbWords *assumed = find_assumed(&meaning->grounded);
    set_textf(&record->reading, "%s %s",
              meaning->form->condition != NULL ? "go on only if" : "verify", claim);
    if (assumed != NULL)
        set_textf(&record->reading, "%s, taking \"%s\" for the items of the page's one list",
                  record->reading, assumed->text);
    record_thing(record, finder->outline, verdict->witness);
    gboolean repeats = *record->target == '\0' || strstr(record->target, verdict->found) != NULL;
    set_textf(&record->witness, "%s%s%s", record->target, repeats ? "" : ": ",
              repeats && *record->target != '\0' ? "" : verdict->found);
}

static void remember_match(Memory *memory, const Outline *outline, const Match *match)
{
    const Thing *thing = match->thing;
    gboolean is_content = match->noun != NULL ||
                          outline_item_around(outline, thing->node) != NULL ||
                          thing_is(thing, KINDS_ENTRY);
    if (match->label != NULL && is_content)
        memory_name(memory, match->noun != NULL ? match->noun->text : NULL, match->label->text);
    else if (thing_is(thing, KINDS_FIELD | KINDS_CONTAINER | KIND_OPENER | KIND_PAIR | KIND_TEXT) &&
             !thing->departed && thing != outline->page)
        memory_point(memory, view_node(outline->view, thing->handle)->ref);
}

void remember_task(Memory *memory, const Outline *outline, const Task *task)
{
    const Thing *target = task->target;
    if (task->named != NULL)
        remember_match(memory, outline, task->named);
    if (target == NULL)
        return;
    if (thing_is(target, KIND_TEXTBOX | KIND_OPENER) &&
        outline_around(outline, target->node, KIND_ROW) == NULL)
        memory_point(memory, view_node(outline->view, target->handle)->ref);
    if (thing_is(target, KINDS_FIELD)) {
        memory_name_field(memory, thing_name(target),
                          view_node(outline->view, target->handle)->ref);
        memory->last_field = view_node(outline->view, target->handle)->ref;
    } else if (task->act != PB_ACT_READ &&
               outline_around(outline, target->node, KIND_POPUP) == NULL &&
               task->verb != PB_VERB_HOVER) {
        memory->last_field = thing_is(target, KIND_LINK) ? 0 : memory->last_field;
    }
    if (task->act == PB_ACT_PRESS || task->act == PB_ACT_GO || task->act == PB_ACT_CHOOSE) {
        memory->element_is_newer &= !(memory->name_is_unsent && thing_is(target, KIND_BUTTON));
        memory->name_is_unsent &= !thing_is(target, KIND_BUTTON);
        g_free(memory->last_label);
        memory->last_label =
            g_strdup(task->in_menu != NULL ? task->in_menu->text : thing_name(target));
    }
    /* What is typed as a title or a name is what the test goes on to speak of. */
    g_autofree char *key = text_key(thing_name(target), -1);
    if (task->act == PB_ACT_ADD || task->act == PB_ACT_RENAME ||
        (task->act == PB_ACT_SET && task->value != NULL && *task->value != '\0' &&
         lexicon_has_any("naming-fields", key))) {
        memory_name(memory, task->act == PB_ACT_ADD ? task->instruction->second->text : NULL,
                    task->value);
        memory->name_is_unsent = memory->element_is_newer = task->act == PB_ACT_SET;
    }
}

void remember_case(Memory *memory, const Outline *outline, const Case *grounded)
{
    const Choice *things = grounded->subjects->len > 0 ? &SUBJECT_AT(grounded, 0)->things : NULL;
    if (things != NULL && things->matches->len > 0)
        remember_match(memory, outline, MATCH_AT(things->matches, 0));
}
