/* The buttons that answer a form or a dialog, known by what they do. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* Whether one of its names is in the lexicon's @list, or goes on from there with words that change
 * nothing. "Close account", "Continue editing" and "Yes, keep my plan" do something else than their
 * first word. */
static gboolean is_called(const Thing *thing, const char *list)
{
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++) {
        const Name *name = &g_array_index(thing->names, Name, i);
        g_autofree char *key = canonical_key(name->text),
                        *first = g_strndup(key, strcspn(key, " "));
        const char *rest = key + strlen(first) + (key[strlen(first)] == ' ');
        gboolean keeps_to_it =
            g_str_equal(first, "yes")       ? !lexicon_has_any("keeping", rest)
            : key_is(first, "no|keep|stay") ? !lexicon_has_any("deleting", rest)
            : key_is(list, "submitting|side-steps|deleting|resetting")
                ? !lexicon_has_any("changers", rest)
                : lexicon_has("kinds", rest) || lexicon_has("dialog-rests", rest);
        if (name->source != NAME_MARKUP &&
            (lexicon_has(list, key) || (lexicon_has(list, first) && keeps_to_it)))
            return TRUE;
    }
    return FALSE;
}

Found *buttons_in(Finder *finder, const Thing *place, const char *list)
{
    const Outline *outline = finder->outline;
    Found *found = found_new(finder);
    for (int at = place->from; at < place->to; at++) {
        Thing *thing = outline->at[at];
        if (thing_is(thing, BUTTONS & ~(KIND_OPTION | KIND_TAB)) && thing->node == at &&
            is_called(thing, list))
            g_array_append_vals(found->matches,
                                &(Match){thing, .misfit = !thing_is(thing, KIND_BUTTON)}, 1);
    }
    return found;
}

Thing *default_button(const Outline *outline, int container)
{
    const View *view = outline->view;
    Thing *only = NULL, *named = NULL, *submitter = NULL;
    Thing *worded = NULL;
    int count = 0, named_count = 0, submitters = 0, rivals = 0;
    for (int at = container; at != NO_NODE && at < view_end(view, container); at++) {
        Thing *button = outline->at[at];
        if (!thing_is(button, KIND_BUTTON) || thing_is(button, KIND_OPENER | KINDS_FIELD) ||
            is_called(button, "declining") || is_called(button, "closing") ||
            is_called(button, "deleting") || is_called(button, "resetting") ||
            g_str_equal(view_attribute(view, at, "type"), "reset") ||
            outline_around(outline, at, KINDS_VALUED) != NULL)
            continue;
        const char *type = view_attribute(view, at, "type");
        gboolean submits =
            view_closest(view, at, "form|search") != NO_NODE &&
            (g_str_equal(type, "submit") || (*type == '\0' && view_has_tag(view, at, "button")));
        if (submits && is_called(button, "submitting") && !is_called(button, "side-steps") &&
            !g_str_has_prefix(thing_name(button), "Add ")) {
            /* "Send test email" and "Update cart" may stand before the form's own button. */
            if (strchr(thing_name(button), ' ') == NULL && worded == NULL)
                return button;
            g_autofree char *own = canonical_key(thing_name(button)),
                            *other = canonical_key(worded != NULL ? thing_name(worded) : "");
            rivals += worded != NULL && strncmp(own, other, strcspn(own, " ")) != 0;
            worded = worded != NULL ? worded : button;
        }
        submitter = submits && submitters++ == 0 ? button : submits ? NULL : submitter;
        if (thing_is(button, KIND_ICON))
            continue;
        only = count++ == 0 ? button : NULL;
        if (is_called(button, "submitting"))
            named = named_count++ == 0 ? button : NULL;
    }
    if (worded != NULL)
        return rivals == 0 ? worded : NULL;
    return submitters > 0 ? submitter : only != NULL ? only : named;
}

int current_form(const Finder *finder)
{
    const Outline *outline = finder->outline;
    const View *view = outline->view;
    int field = view_find_ref(view, finder->memory->last_field);
    if (field != NO_NODE && (view->modal == NO_NODE || view_contains(view, view->modal, field))) {
        int form = view_closest(view, field, "form|search|dialog");
        for (int at = form != NO_NODE ? form : field; at != NO_NODE; at = view_parent(view, at))
            if (default_button(outline, at) != NULL &&
                (form == NO_NODE || at == form || view_contains(view, view->modal, at)))
                return at;
        return form;
    }
    int only = NO_NODE, count = 0;
    for (int at = 0; view->modal == NO_NODE && at < view->count; at++)
        if (view_has_role(view, at, "form") &&
            outline_around(outline, at,
                           KIND_HEADER | KIND_NAVIGATION | KIND_SIDEBAR | KIND_FOOTER) == NULL &&
            !(view_fields(view, at) == 1 &&
              outline_sole(outline, outline->at[at], KIND_SEARCH) != NULL) &&
            count++ == 0)
            only = at;
    return count == 1 ? only : view->modal;
}

gboolean bind_close(const Binding *binding)
{
    Finder *finder = binding->finder;
    Task *task = binding->task;
    Want want = {KINDS_OVERLAY | KIND_MESSAGE,
                 KINDS_CONTAINER | KIND_OPENER | KIND_SELECT | KIND_TAB | KIND_BADGE};
    Thing *thing = bind_ref(binding, binding->instruction->target, want);
    if (thing == NULL || thing->departed || thing == finder->outline->page)
        return FALSE;
    /* A dialog often has both an × and a Close button, which do the same. */
    Thing whole = *thing;
    const Thing *frame = outline_around(finder->outline, thing->node, KINDS_OVERLAY);
    whole.from = thing_is(thing, KIND_MESSAGE) ? view_unit(finder->outline->view, thing->from)
                 : thing_is(thing, KINDS_OVERLAY | KIND_SECTION) && frame != NULL &&
                         view_first_run(finder->outline->view, frame->from) ==
                             view_first_run(finder->outline->view, thing->from)
                     ? view_unit(finder->outline->view, frame->from)
                     : thing->from;
    whole.to = MAX(thing->to, view_end(finder->outline->view, whole.from));
    Choice closers = choose(finder, buttons_in(finder, &whole, "closing"), WANT_BUTTON);
    /* Where the question is "Close this issue?", Close answers it. */
    if (closers.matches->len == 0 || g_str_has_prefix(thing_name(thing), "Close "))
        closers = choose(finder, buttons_in(finder, &whole, "cancelling"), WANT_BUTTON);
    if (closers.matches->len > 0 && (closers.matches->len == 1 || thing_is(thing, KINDS_OVERLAY))) {
        task->other = thing;
        return bind_press(binding, choice_thing(&closers, 0));
    }
    if (thing_is(thing, KINDS_OVERLAY | KIND_SELECT | KIND_MENU | KIND_CALENDAR)) {
        task->target = thing;
        return TRUE;
    }
    task->act = PB_ACT_EXPAND;
    task->option = "off";
    task->target =
        thing_is(thing, KIND_OPENER) ? thing : outline_sole(finder->outline, thing, KIND_OPENER);
    return task->target != NULL ||
           miss_for(binding->miss, NEAR_PLACE, "The %s has nothing that closes it.", thing);
}

/* "Confirm the deletion" does not answer a question about an upgrade. */
static gboolean is_what_is_asked(const Binding *binding, const Thing *question)
{
    const PbInstruction *instruction = binding->instruction;
    g_autofree char *deed =
        instruction->second != NULL
            ? g_strndup(instruction->second->text, strcspn(instruction->second->text, " "))
            : g_strdup(instruction->argument);
    const char *opener = binding->finder->memory->last_label;
    g_autofree char *text = thing_text(binding->finder->outline, question);
    g_autoptr(GRegex) way_out =
        g_regex_new("(^|\\s)Cancel(\\s+\\p{Lu}|\\s*$)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *words = g_regex_replace(way_out, text, -1, 0, " \\2", 0, NULL),
                    *asked = g_strjoin(" ", opener != NULL ? opener : "", words, NULL);
    return *deed == '\0' || texts_share_a_word(asked, deed) || text_mentions(asked, deed) ||
           (key_is(deed, "delete|deleting") && texts_share_a_word(asked, "remove"));
}

gboolean bind_confirm(const Binding *binding)
{
    Finder *finder = binding->finder;
    const Outline *outline = finder->outline;
    gboolean declines = g_str_equal(binding->task->option, "no");
    g_autofree char *wish = text_key(
        binding->instruction->second != NULL ? binding->instruction->second->text : "", -1);
    if (lexicon_has_any("declining", wish))
        return FALSE;
    const Thing *dialog = NULL;
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KINDS_OVERLAY) && !thing_is(thing, KIND_MENU) &&
            view_controls(outline->view, thing->node) > 0 && !thing_is_blocked(outline, thing) &&
            (dialog == NULL || thing->from >= dialog->to))
            dialog = thing;
    }
    const char *opener = finder->memory->last_label;
    g_autofree char *verb = opener != NULL ? canonical_key(opener) : g_strdup("");
    verb[strcspn(verb, " ")] = '\0';
    /* Some ask on a page of their own. */
    const Thing *place = dialog != NULL ? dialog : outline->page;
    if (!is_what_is_asked(binding, place))
        return miss_for(binding->miss, NEAR_WORDS, "The %s does not ask about that.", place);
    gboolean asks = dialog != NULL || strcasestr(outline->view->text->str, "are you sure") != NULL;
    Found *answers = buttons_in(finder, place, declines ? "declining" : "confirming");
    /* Its button often repeats the one that opened it: "Cancel order". */
    for (int at = place->from; !declines && opener != NULL && at < place->to; at++) {
        Thing *button = outline->at[at];
        g_autofree char *own =
            thing_is(button, KIND_BUTTON) ? canonical_key(thing_name(button)) : NULL;
        gboolean repeats = own != NULL &&
                           name_fit(button, finder_words(finder, opener, FALSE)) <= TIER_NEAR &&
                           !lexicon_has("declining", own);
        if (own != NULL && asks &&
            (repeats || (text_find_words(own, verb) == own && !lexicon_has("declining", verb))))
            g_array_append_vals(answers->matches, &(Match){button, .misfit = 2 + !repeats}, 1);
    }
    /* So does the one that repeats the question: "Discard changes?" */
    g_autofree char *question = canonical_key(dialog != NULL ? thing_name(dialog) : "");
    for (int at = place->from; !declines && at < place->to; at++) {
        g_autofree char *own = thing_is(outline->at[at], KIND_BUTTON)
                                   ? canonical_key(thing_name(outline->at[at]))
                                   : NULL;
        if (own != NULL && text_find_words(question, own) == question &&
            !lexicon_has("declining", own) && !lexicon_has("closing", own))
            g_array_append_vals(answers->matches, &(Match){outline->at[at], .misfit = 4}, 1);
    }
    for (guint i = answers->matches->len; !asks && i-- > 0;)
        if (g_ascii_strncasecmp(thing_name(MATCH_AT(answers->matches, i)->thing), "continue",
                                strlen("continue")) == 0)
            g_array_remove_index(answers->matches, i);
    binding->task->option = "";
    Thing *answer = bind_found(binding, answers, NULL, WANT_BUTTON);
    if (answer == NULL && dialog != NULL && !declines && binding->miss->nearness < NEAR_CHOICE &&
        view_controls(outline->view, dialog->node) <= 3) {
        Choice deleting = choose(finder, buttons_in(finder, dialog, "deleting"), WANT_BUTTON);
        answer = deleting.matches->len == 1 ? choice_thing(&deleting, 0)
                 : buttons_in(finder, dialog, "cancelling")->matches->len > 0 &&
                         *binding->instruction->argument == '\0' &&
                         binding->instruction->second == NULL
                     ? default_button(outline, dialog->node)
                     : NULL;
    }
    return bind_press(binding, answer) ||
           miss_for(binding->miss, NEAR_WORDS,
                    dialog != NULL
                        ? "No button of the %s plainly gives that answer. Name the button."
                        : "Nothing asks to be confirmed.",
                    dialog);
}
