/* A kind of record that an application keeps, and one such record that the explorer makes. */
#pragma once

#include "cli/author/discover/scout.h"
#include "cli/author/discover/values.h"

typedef enum {
    FOUND_IN_LIST,
    FOUND_BY_SEARCH,
    FOUND_ON_LAST_PAGE,
} Finding;

/* What has been learned of one field of the form. */
typedef struct {
    Shape guess, shape;
    guint refused;        /* A bit for each Shape. */
    gboolean is_demanded; /* It is required, and does not say so. */
} FieldLesson;

typedef struct {
    Scout *scout;
    const char *list; /* The address. */
    char *opening;    /* The step that brings up its form; NULL if the list has it. */
    char *name;
    GHashTable *lessons; /* Of FieldLesson, by label, for the fields that have been met. */

    /* Its list may first complain of a record that another test has deleted. */
    gboolean is_loaded_twice;
    gboolean only_required;
    Finding finding;
    char *found_at; /* The address of a search for this case's records. May be NULL. */
    int way_to_delete;
} RecordKind;

typedef struct {
    char *label, *value;
    Takes takes; /* TAKES_OTHER for a value as the list shows it. */
    Occasion occasion;
} Entered;

typedef struct {
    char letter;
    GPtrArray *entered;
    const Entered *key; /* What its row is known by, once that has been seen. */
} Record;

Record record_new(char letter);
void record_clear(Record *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)
void record_note(Record *record, const PageField *field, const char *value, Occasion occasion);

/* Returns: (transfer none) (nullable): its one row on the page. Sets its key if it has none. */
const PageRow *record_row(const Scout *scout, Record *record);
/* Whether the page is about it: it shows its key outside a list of other records. */
gboolean record_is_open(const Scout *scout, const Record *record);
/* Presses a control of its row, by a step that names it. */
gboolean record_press(Scout *scout, const Record *record, const PbNode *node);
