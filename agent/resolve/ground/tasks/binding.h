/* What the binders of each act share. */
#pragma once

#include "agent/resolve/ground/tasks/tasks.h"
#include "agent/resolve/ground/things/refs.h"

#define PRESSABLE (KINDS_CONTROL | KIND_ICON | KIND_COLUMN_HEADER)
#define BUTTONS (KINDS_PRESSED | KIND_CLICKABLE | KIND_ICON)
#define PRESSED_IF_SAID \
    (KINDS_ENTRY | KIND_CELL | KIND_HEADING | KIND_BADGE | KIND_IMAGE | KIND_STEP | KIND_PAIR | \
     (KINDS_REGION & ~KINDS_FURNITURE) | KIND_MESSAGE | KIND_COLUMN)
#define WANT_PRESSED \
    ((Want){PRESSABLE, KIND_TEXT | PRESSED_IF_SAID, PRESSED_IF_SAID & ~KIND_IMAGE, .acts = TRUE})
#define WANT_BUTTON ((Want){BUTTONS & ~KIND_OPTION, .acts = TRUE})

typedef struct {
    Finder *finder;
    const PbInstruction *instruction;
    Task *task;
    Miss *miss;
} Binding;

/* Return: (nullable): the one thing, or NULL after noting the miss. The task's rank takes it in. */
Thing *bind_found(const Binding *binding, const Found *found, const PbRef *ref, Want want);
Thing *bind_ref(const Binding *binding, const PbRef *ref, Want want);
/* Without noting anything. */
Thing *bind_quietly(const Binding *binding, const Found *found, Want want);

/* Returns: (transfer none): what has that label, in the task's place. */
const Found *find_label(const Binding *binding, const char *text, gboolean quoted);

/* Returns: (nullable): the words of a Ref that is only a name or a noun. */
const char *ref_words(const PbRef *ref);
/* Makes it a click on @target, which may be NULL. Returns: whether it is not. */
gboolean bind_press(const Binding *binding, Thing *target);

/* fields.c */
gboolean bind_set(const Binding *binding);
gboolean bind_choose(const Binding *binding);
gboolean bind_toggle(const Binding *binding);
gboolean bind_step(const Binding *binding);
gboolean bind_select_all(const Binding *binding);
gboolean bind_upload(const Binding *binding);

/* goals.c */
gboolean bind_search(const Binding *binding);
gboolean bind_filter(const Binding *binding);
gboolean bind_sort(const Binding *binding);
gboolean bind_add(const Binding *binding);
gboolean bind_turn_page(const Binding *binding);

/* buttons.c */
gboolean bind_label(const Binding *binding);
gboolean bind_submit(const Binding *binding);
gboolean bind_rename(const Binding *binding);

/* answers.c */
gboolean bind_close(const Binding *binding);
gboolean bind_confirm(const Binding *binding);
/* Returns: (transfer none): those that are called by a word of the lexicon's @list. */
Found *buttons_in(Finder *finder, const Thing *place, const char *list);
/* Returns: (nullable): the one that submits and says so, or the only one that does not back out. */
Thing *default_button(const Outline *outline, int container);
/* The form being filled in: the last one typed into, the open dialog, or the only one. */
int current_form(const Finder *finder);
