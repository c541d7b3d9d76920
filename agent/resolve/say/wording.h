/* Writes steps for what is done and seen on a page. Each is found by proposing sentences and
 * keeping one that the resolver reads back as what was meant. Pure, like resolve.h.
 *
 * Results are (transfer full), and NULL or empty if no sentence reads back. Arrays hold PbProposal.
 * A [secret:NAME] in a value or on the Screen comes out as {{secret:NAME}}. */
#pragma once

#include "agent/resolve/resolve.h"

/* One look at a page. Reference counted. */
typedef struct Wording Wording;

/* Takes @screen. Borrows @memory, which may be NULL, and changes it only in wording_remember(). */
Wording *wording_new(PbScreen *screen, Memory *memory);
Wording *wording_ref(Wording *page);
void wording_unref(Wording *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wording, wording_unref)

const PbScreen *wording_screen(const Wording *page);

typedef struct {
    guint64 ref;
    /* CSS that finds it alone, as the last resort. May be NULL. */
    const char *selector;
} Element;

/* gestures.c */

/* @verb is a click, a double or right click, a hover or VERB_SCROLL_TO. */
PbProposal *word_press(Wording *page, Element element, PbVerb verb);
/* A click that names the element's row or item by its text @key, so that it can reach no other. */
PbProposal *word_press_in_item(Wording *page, Element element, const char *key);
/* Gives a field its whole @value. @page is from before it had that. */
PbProposal *word_entry(Wording *page, Element field, const char *value);
/* Without a @field, at the focus. */
PbProposal *word_key(Wording *page, Element field, const char *chord);
PbProposal *word_drag(Wording *page, Element element, Element onto);
/* One step for opening a list, and picking an option of it. */
PbProposal *word_choice(Wording *closed, Element list, Wording *open, guint64 option,
                        Wording *chosen);
/* For a field whose list, calendar or file dialog the browser draws itself. */
PbChooser *word_chooser(Wording *page, Element field);

/* checks.c, changes.c and completions.c. The most telling come first. */

/* Checks that pass, with that element as their witness. */
GPtrArray *word_checks(Wording *page, Element element);
/* Checks that pass on @after, and not on @before. */
GPtrArray *word_changes(Wording *before, Wording *after);
/* Steps that can be read on the page, and that @typed may be the beginning or the gist of. */
GPtrArray *word_completions(Wording *page, const char *typed);

/* mending.c */

/* For a @sentence that is refused: sets @missed to its words that name nothing.
 * Returns: words to put in their place, with which it is read as being about @element. */
PbProposal *word_instead(Wording *page, const char *sentence, Element element, char **missed);

/* rehearsal.c */

/* Returns: (transfer full) (nullable): the answer to a VERB_INSPECT. */
typedef char *Inspector(gpointer data, const PbAction *action);

/* Reads @sentence as far as its first action. @phrases and @inspect may be NULL.
 * Returns: its clauses with what they touch, and any failure with its suggestions. */
PbStepResult *wording_preview(Wording *page, const char *sentence, const GPtrArray *phrases,
                              Inspector *inspect, gpointer data);
/* Leaves the memory as running @step on this page would. */
void wording_remember(Wording *page, const PbProposal *step);
