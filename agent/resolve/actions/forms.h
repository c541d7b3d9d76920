/* The forms that an instruction can take, and the functions that read each against a page. */
#pragma once

#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/pattern.h"
#include "agent/resolve/intent.h"
#include "agent/resolve/page/find.h"

typedef struct Form Form;

/* Returns: (transfer full) (nullable): NULL if the page does not bear this reading out. */
typedef Intent *FormReader(Context *context, const Slots *slots, const Form *form);

struct Form {
    const char *verbs;   /* NULL ends the table. */
    const char *pattern; /* For the words after the verb. */
    FormReader *read;
    int detail;       /* Usually a PbVerb. */
    const char *text; /* Usually the action's text. */
};

/* In the order in which they are tried. */
extern const Form forms[];

/* Whether @span starts with a verb of any form, or of a check. */
gboolean forms_know_verb(Span span);

/* pressing.c, finishing.c and moving.c */
FormReader read_press, read_key, read_go, read_expand, read_submit, read_close, read_confirm,
    read_drag, read_upload, read_scroll;

/* label_verbs.c. For words with no known verb, or that no form could read. */
Intent *read_label_as_verb(Context *context, Span clause);

/* entering.c */
/* "A valid email" and "blank" say what to type, and must not be typed themselves. */
gboolean span_describes_value(Span words);
FormReader read_fill, read_named_value, read_fill_all, read_fill_both, read_type_at_focus,
    read_clear, read_search, read_suggestion, read_remember, read_copy;

/* choosing.c */
FormReader read_set, read_choose, read_toggle, read_complete, read_step_value;

/* shortcuts.c */
FormReader read_repeated_press, read_stepper, read_select_all, read_sort, read_filter_choice,
    read_agree, read_change, read_sign_in, read_new_entry, read_code;

/* browser.c */
FormReader read_plain, read_rewrite, read_url, read_delay, read_tab, read_dialog, read_pair,
    read_route;
