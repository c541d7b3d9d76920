/* Finding a record's form, filling it in and sending it. */
#pragma once

#include "cli/author/discover/record.h"

#define NO_FORM (-1)

/* Returns: (transfer none) (nullable): the button that sends @form. */
const PageControl *form_button(const Inventory *page, int form);
/* Returns: the form of a list's own page that adds to it, or NO_FORM. */
int form_that_adds(const Inventory *page);

/* Goes to the empty form. Returns: which it is, or NO_FORM. */
int form_open(RecordKind *kind);
/* Returns: (transfer none) (nullable): the only field of that @label. */
const PageField *form_field(const Inventory *page, const char *label);

/* Whether it says that it is required, or has turned out to be. */
gboolean form_demands(const RecordKind *kind, const PageField *field);
/* Whether it is empty, and takes a text by which a record can be told from others. */
gboolean form_may_name(const RecordKind *kind, const PageField *field);
/* Fills in the form that form_open() has brought up, but for the field called @except. */
void form_fill(RecordKind *kind, int form, Record *record, const char *except);
/* Returns: (transfer full) (nullable): another value for @field than the one that was @entered. */
char *form_changed_value(const RecordKind *kind, const PageField *field, const Entered *entered,
                         char letter);
/* Sends the form that has the field called @label. */
gboolean form_send(Scout *scout, const char *label);
/* Learns from the @refusal of @record. Returns: whether there is something else to try. */
gboolean form_learn(RecordKind *kind, const Inventory *refusal, const Record *record);
