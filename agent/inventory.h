/* What an explorer needs to know of one look at a page: its controls, fields and rows by the
 * resolver's outline, and steps for them that read back as what was meant. */
#pragma once

#include "proto/message.h"

/* What a control is for, by its name. */
typedef enum {
    AIM_NONE,
    AIM_CREATE,
    AIM_SAVE,
    AIM_VIEW,
    AIM_EDIT,
    AIM_DELETE,
    AIM_CONFIRM,
    AIM_SEARCH,
    AIM_MORE,
    AIM_LAST,
} Aim;

/* A row, card or item of a collection, with words of its own. */
typedef struct {
    const char *text;
    GPtrArray *columns, *cells; /* The texts of a table's row, in pairs. */
    int collection;             /* The same for the rows of one. */
    gboolean is_link;           /* It is nothing but one, and in no table. */
} PageRow;

typedef struct {
    const PbNode *node;
    const char *label;
    const char *address; /* Absolute. "" if it leads to no other page. */
    Aim aim;
    int form;           /* The same for what is in one form or dialog; 0 for none. */
    const PageRow *row; /* May be NULL. */
    gboolean opens;     /* A menu or a section that is closed now. */
    gboolean submits, is_risky;
    gboolean in_navigation, in_dialog, in_pager;
    gboolean arranges; /* It sorts, or is a breadcrumb or a day of a calendar. */
} PageControl;

typedef enum {
    TAKES_TEXT,
    TAKES_PASSWORD,
    TAKES_DATE,
    TAKES_CHOICE,
    TAKES_TICK,
    TAKES_OTHER,
} Takes;

typedef struct {
    const PbNode *node;
    const char *label, *value;
    const char *complaint; /* The error beside it, or "". */
    Takes takes;
    GPtrArray *options; /* Of a choice that shows them without being opened. */
    int form;
    const PageRow *row; /* May be NULL. */
    gboolean is_required, is_invalid, is_search, is_ticked, takes_several, in_navigation;
} PageField;

/* Only what can be used now. Reference counted, and owns all that it points to. */
typedef struct {
    const PbScreen *screen;
    const char *text;
    GPtrArray *controls, *fields, *rows;
    /* Texts. */
    GPtrArray *headings;
    GPtrArray *errors, *notices;
    GPtrArray *options; /* Of a list that is open. */
    GPtrArray *lines;   /* Those in no row, message or navigation. */

    GStringChunk *texts;
    struct Wording *wording;
} Inventory;

/* Takes @screen. */
Inventory *inventory_new(PbScreen *screen);
Inventory *inventory_ref(Inventory *page);
void inventory_unref(Inventory *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_unref)

gboolean inventory_confirms(const Inventory *page, const char *check);

/* Return: (transfer full) (nullable): a step. */

/* Unless @key is NULL, the step has that text of the row that @node is in. */
char *inventory_word_press(const Inventory *page, const PbNode *node, const char *key);
char *inventory_word_entry(const Inventory *page, const PageField *field, const char *value);
/* A check that holds, such as `Verify Name is invalid` for the @predicate "is invalid". */
char *inventory_word_check(const Inventory *page, const PageField *field, const char *predicate);
