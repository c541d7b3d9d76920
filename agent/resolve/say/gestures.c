/* Steps for pressing, typing, choosing and dragging. */
#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/pointing.h"
#include "agent/resolve/say/say.h"
#include "agent/resolve/text/text.h"

/* What a field held is left out of the step if it is longer. */
#define LONGEST_RETYPED 60
#define BLANK "\uFFFC"

/* A sentence to be completed by a name, and the first action that it must lead to. */
typedef struct {
    const char *before, *after;
    PbVerb verb;      /* Any, if it is unspecified. */
    const char *text; /* Of the action, if it types or presses a key. May be NULL. */
} Frame;

/* What is hovered over, dragged or dropped on may be named by any part of it. */
static gboolean overlaps(const Outline *outline, guint64 a, guint64 b)
{
    const View *view = outline->view;
    int one = view_find_ref(view, a), other = view_find_ref(view, b);
    if (one == NO_NODE || other == NO_NODE)
        return FALSE;
    const Thing *item = outline_item_around(outline, one);
    return view_contains(view, one, other) || view_contains(view, other, one) ||
           (item != NULL && item == outline_item_around(outline, other));
}

static gboolean acts_as_framed(Rehearsal *rehearsal, Wording *page, const Frame *frame, guint64 ref)
{
    if (rehearsal_next(rehearsal, page) != MOVE_ACT || rehearsal->record->n_clauses != 1)
        return FALSE;
    const PbAction *action = rehearsal->move.action;
    return (frame->verb == PB_VERB_UNSPECIFIED || action->verb == frame->verb) &&
           (frame->text == NULL || g_str_equal(action->text, frame->text)) &&
           (frame->verb == PB_VERB_HOVER ? overlaps(wording_outline(page), ref, action->ref)
                                         : pointed_alike(page, ref, action->ref));
}

static PbProposal *word_by_names(Wording *page, Element element, const Thing *thing, Frame frame,
                                 const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *sentence = g_strconcat(frame.before, names->pdata[i], frame.after, NULL);
        g_auto(Rehearsal) rehearsal = rehearsal_begin(page, sentence, element);
        PbProposal *proposal =
            acts_as_framed(&rehearsal, page, &frame, element.ref)
                ? proposal_new(sentence, names_kind(names->pdata[i]),
                               view_box(wording_outline(page)->view, thing->node))
                : NULL;
        if (proposal != NULL)
            return proposal;
    }
    return NULL;
}

static PbProposal *word_thing(Wording *page, Element element, const Thing *thing, Frame frame)
{
    g_autoptr(GPtrArray) names = names_of(page, thing, element.selector);
    return word_by_names(page, element, thing, frame, names);
}

/* These say the state that is wanted, so they do no harm if it is so already. */
static const char *verb_of_tick(const Outline *outline, const Thing *thing)
{
    Truth checked = thing_state(outline, thing, STATE_CHECKED);
    if (!thing_is(thing, KINDS_TICKED) || checked == TRUTH_UNKNOWN)
        return NULL;
    if (thing_is(thing, KIND_SWITCH))
        return checked == TRUTH_TRUE ? "Turn off " : "Turn on ";
    return thing_is(thing, KIND_RADIO) ? "Choose " : checked == TRUTH_TRUE ? "Uncheck " : "Check ";
}

PbProposal *word_press(Wording *page, Element element, PbVerb verb)
{
    const Thing *thing = pointed_thing(page, element.ref);
    if (thing == NULL)
        return NULL;
    const Outline *outline = wording_outline(page);
    const char *stated = verb == PB_VERB_CLICK ? verb_of_tick(outline, thing) : NULL;
    PbProposal *proposal =
        stated != NULL ? word_thing(page, element, thing, (Frame){stated, "", verb}) : NULL;
    if (proposal != NULL)
        return proposal;
    const char *words = verb == PB_VERB_DOUBLE_CLICK  ? "Double-click "
                        : verb == PB_VERB_RIGHT_CLICK ? "Right-click "
                        : verb == PB_VERB_HOVER       ? "Hover over "
                        : verb == PB_VERB_SCROLL_TO   ? "Scroll to "
                                                      : "Click ";
    if (view_has_tag(outline->view, thing->node, "option") && thing->holder != NULL)
        return word_entry(page, (Element){thing_ref(outline, thing->holder)}, thing_name(thing));
    return word_thing(page, element, thing, (Frame){words, "", verb});
}

PbProposal *word_press_in_item(Wording *page, Element element, const char *key)
{
    const Thing *thing = pointed_thing(page, element.ref);
    if (thing == NULL)
        return NULL;
    const char *stated = verb_of_tick(wording_outline(page), thing);
    g_autoptr(GPtrArray) names = names_by_key(page, thing, key);
    return word_by_names(page, element, thing,
                         (Frame){stated != NULL ? stated : "Click ", "", PB_VERB_CLICK}, names);
}

PbProposal *word_entry(Wording *page, Element field, const char *value)
{
    const Thing *thing = pointed_thing(page, field.ref);
    if (thing == NULL)
        return NULL;
    const Outline *outline = wording_outline(page);
    const Thing *boxes = outline_around(outline, thing->node, KIND_SEGMENTS);
    const PbNode *input = view_node(outline->view, thing->handle);
    gboolean is_typed =
        boxes == NULL && input->editable && pointed_use(page, field.ref) != USE_CHOSEN;
    gboolean appends =
        is_typed && strlen(input->value) > LONGEST_RETYPED && g_str_has_prefix(value, input->value);
    const char *text = appends ? value + strlen(input->value) : value;
    g_autofree char *quoted = say_quoted(text),
                    *typing = g_strdup_printf(appends ? "Append %s to " : "Type %s into ", quoted),
                    *setting = g_strconcat(" to ", quoted, NULL);
    Frame frame = *value == '\0'              ? (Frame){"Clear ", ""}
                  : is_typed || boxes != NULL ? (Frame){typing, ""}
                                              : (Frame){"Set ", setting};
    if (is_typed && !thing_is(thing, KIND_DATE) && *value != '\0')
        frame.text = text;
    return word_thing(page, field, boxes != NULL ? boxes : thing, frame);
}

PbProposal *word_key(Wording *page, Element field, const char *chord)
{
    g_autofree char *sentence = g_strconcat("Press ", chord, NULL),
                    *within = g_strconcat(sentence, " in ", NULL);
    const Thing *thing = field.ref != 0 ? pointed_thing(page, field.ref) : NULL;
    if (thing != NULL)
        return word_thing(page, field, thing, (Frame){within, "", PB_VERB_PRESS_KEY, chord});
    g_auto(Rehearsal) rehearsal = rehearsal_begin(page, sentence, field);
    return rehearsal_next(&rehearsal, page) == MOVE_ACT &&
                   rehearsal.move.action->verb == PB_VERB_PRESS_KEY &&
                   g_str_equal(rehearsal.move.action->text, chord)
               ? proposal_new(sentence, NULL, NULL)
               : NULL;
}

static GPtrArray *names_of_end(Wording *page, Element element)
{
    const Outline *outline = wording_outline(page);
    const Thing *thing = pointed_thing(page, element.ref);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (thing == NULL)
        return names;
    const Thing *item = outline_item_around(outline, thing->node);
    g_autoptr(GPtrArray) keys = item_keys(outline, item != NULL ? item : thing, NULL);
    if (keys->len > 0)
        g_ptr_array_add(names, say_quoted(keys->pdata[0]));
    g_ptr_array_extend_and_steal(names, names_of(page, thing, element.selector));
    return names;
}

PbProposal *word_drag(Wording *page, Element element, Element onto)
{
    const Outline *outline = wording_outline(page);
    g_autoptr(GPtrArray) subjects = names_of_end(page, element), places = names_of_end(page, onto);
    for (guint i = 0; i < subjects->len * places->len; i++) {
        const char *subject = subjects->pdata[i / places->len],
                   *place = places->pdata[i % places->len];
        g_autofree char *sentence = g_strdup_printf("Drag %s to %s", subject, place);
        g_auto(Rehearsal) rehearsal = rehearsal_begin(page, sentence, element);
        rehearsal.elements[1] = onto;
        const PbAction *action =
            rehearsal_next(&rehearsal, page) == MOVE_ACT ? rehearsal.move.action : NULL;
        if (action != NULL && action->verb == PB_VERB_DRAG && action->n_others == 1 &&
            overlaps(outline, element.ref, action->ref) &&
            overlaps(outline, onto.ref, action->others[0]))
            return proposal_new(sentence, names_kind(*names_kind(place) != '\0' ? place : subject),
                                rehearsal_box(&rehearsal));
    }
    return NULL;
}

PbProposal *word_choice(Wording *closed, Element list, Wording *open, guint64 option,
                        Wording *chosen)
{
    const Thing *field = pointed_thing(closed, list.ref), *picked = pointed_thing(open, option);
    if (field == NULL || picked == NULL)
        return NULL;
    g_autofree char *text = thing_text(wording_outline(open), picked), *label = quotable(text);
    if (label == NULL)
        return NULL;
    g_autofree char *value = say_quoted(label);
    g_autoptr(GPtrArray) names = names_of(closed, field, list.selector);
    const Frame click = {.verb = PB_VERB_CLICK};
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *sentence = g_strdup_printf("Set %s to %s", (char *)names->pdata[i], value);
        g_auto(Rehearsal) rehearsal = rehearsal_begin(closed, sentence, list);
        if (acts_as_framed(&rehearsal, closed, &click, list.ref) &&
            acts_as_framed(&rehearsal, open, &click, option) &&
            rehearsal_next(&rehearsal, chosen) == MOVE_DONE)
            return proposal_new(sentence, names_kind(names->pdata[i]),
                                view_box(wording_outline(closed)->view, field->node));
    }
    return NULL;
}

static const char *sample_of(const char *type)
{
    static const char *const samples[][2] = {
        {"date", "2001-02-03"}, {"time", "04:05"},    {"month", "2001-02"},
        {"week", "2001-W05"},   {"color", "#010203"}, {"datetime-local", "2001-02-03T04:05"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++)
        if (g_str_equal(type, samples[i][0]))
            return samples[i][1];
    return NULL;
}

PbChooser *word_chooser(Wording *page, Element field)
{
    const Thing *thing = pointed_thing(page, field.ref);
    if (thing == NULL)
        return NULL;
    const View *view = wording_outline(page)->view;
    g_autoptr(PbChooser) chooser = pb_chooser_new();
    const char *type = view_attribute(view, thing->handle, "type"), *sample = sample_of(type);
    for (guint i = 0; i < thing_part_count(thing); i++) {
        const Thing *option = thing_part(thing, i);
        if (view_node(view, option->node)->disabled)
            continue;
        APPEND(chooser, options, text_tidy(thing_name(option), -1));
        if (sample == NULL || text_has_words(thing_name(option)))
            sample = chooser->options[chooser->n_options - 1];
    }
    if (thing_is(thing, KIND_FILE)) {
        sample = "sample.txt";
        chooser->pattern = word_thing(page, field, thing,
                                      (Frame){"Upload \"sample.txt\" to ", "", PB_VERB_UPLOAD});
    } else if (sample != NULL) {
        chooser->pattern = word_entry(page, field, sample);
    }
    g_autofree char *quoted = sample != NULL ? say_quoted(sample) : NULL;
    const char *step = chooser->pattern != NULL ? chooser->pattern->step : NULL;
    const char *at = step != NULL ? g_strrstr(step, quoted) : NULL;
    if (at == NULL)
        return NULL;
    set_textf(&chooser->pattern->step, "%.*s" BLANK "%s", (int)(at - step), step,
              at + strlen(quoted));
    g_autofree char *value = pointed_value(page, field.ref);
    set_text(&chooser->kind, chooser->n_options > 0 ? "list" : type);
    set_text(&chooser->value, value);
    chooser->box = message_copy(view_box(view, thing->node));
    return g_steal_pointer(&chooser);
}
