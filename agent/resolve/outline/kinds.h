/* What a thing can be, and what a class can hint at. The words are those of markup.lexicon. */
#pragma once

#include <glib.h>

typedef guint64 Kinds;

#define BIT(number) (G_GUINT64_CONSTANT(1) << (number))

#define KIND_BUTTON BIT(0)
#define KIND_LINK BIT(1)
#define KIND_TAB BIT(2)
#define KIND_MENU_ITEM BIT(3)
#define KIND_OPTION BIT(4)
#define KIND_CHECKBOX BIT(5)
#define KIND_RADIO BIT(6)
#define KIND_SWITCH BIT(7)
#define KIND_TREE_ITEM BIT(8)
#define KIND_TEXTBOX BIT(9)
#define KIND_SELECT BIT(10)
#define KIND_SLIDER BIT(11)
#define KIND_HEADING BIT(12)
#define KIND_IMAGE BIT(13)
#define KIND_MESSAGE BIT(14)
#define KIND_TOOLTIP BIT(15)
#define KIND_PROGRESS BIT(16)
#define KIND_DIALOG BIT(17)
#define KIND_FORM BIT(18)
#define KIND_MENU BIT(19)
#define KIND_NAVIGATION BIT(20)
#define KIND_SIDEBAR BIT(21)
#define KIND_HEADER BIT(22)
#define KIND_FOOTER BIT(23)
#define KIND_TOOLBAR BIT(24)
#define KIND_MAIN BIT(25)
#define KIND_FRAME BIT(26)
#define KIND_SECTION BIT(27)
#define KIND_CARD BIT(28)
#define KIND_PANEL BIT(29)
#define KIND_TABLE BIT(30)
#define KIND_LIST BIT(31)
#define KIND_TREE BIT(32)
#define KIND_ROW BIT(33)
#define KIND_ITEM BIT(34)
#define KIND_CELL BIT(35)
#define KIND_COLUMN_HEADER BIT(36)
#define KIND_BADGE BIT(37)
#define KIND_SPINNER BIT(38)
#define KIND_DRAWER BIT(39)
#define KIND_POPUP BIT(40)
#define KIND_BREADCRUMB BIT(41)
#define KIND_PAGER BIT(42)
#define KIND_STEPS BIT(43)
#define KIND_STEP BIT(44)
#define KIND_OPENER BIT(45) /* Shows or hides something. */
#define KIND_RATING BIT(46)
#define KIND_DATE BIT(47)
#define KIND_CALENDAR BIT(48)
#define KIND_ICON BIT(49)
#define KIND_CLICKABLE BIT(50)
#define KIND_SEARCH BIT(51)
#define KIND_TEXT_AREA BIT(52)
#define KIND_PASSWORD BIT(53)
#define KIND_FILE BIT(54)
#define KIND_GROUP BIT(55)    /* Radio buttons or the like, as one field. */
#define KIND_SEGMENTS BIT(56) /* The boxes of a code or the parts of a date. */
#define KIND_COUNTER BIT(57)  /* A number between a minus and a plus. */
#define KIND_COLUMN BIT(58)
#define KIND_PAIR BIT(59)
#define KIND_TEXT BIT(60)
#define KIND_PAGE BIT(61)

#define KINDS_TICKED (KIND_CHECKBOX | KIND_RADIO | KIND_SWITCH)
#define KINDS_PRESSED \
    (KIND_BUTTON | KIND_LINK | KIND_TAB | KIND_MENU_ITEM | KIND_OPTION | KIND_TREE_ITEM)
#define KINDS_VALUED \
    (KIND_TEXTBOX | KIND_SELECT | KIND_SLIDER | KIND_GROUP | KIND_SEGMENTS | KIND_COUNTER | \
     KIND_RATING | KIND_FILE)
#define KINDS_FIELD (KINDS_VALUED | KINDS_TICKED)
#define KINDS_CONTROL (KINDS_PRESSED | KINDS_FIELD | KIND_CLICKABLE)
#define KINDS_COLLECTION (KIND_TABLE | KIND_LIST | KIND_TREE)
#define KINDS_ENTRY (KIND_ROW | KIND_ITEM | KIND_CARD)
#define KINDS_OVERLAY (KIND_DIALOG | KIND_DRAWER | KIND_POPUP)
/* What is there to get about by, and is not what the page is about. */
#define KINDS_FURNITURE \
    (KIND_NAVIGATION | KIND_MENU | KIND_BREADCRUMB | KIND_PAGER | KIND_TOOLBAR | KIND_STEPS | \
     KIND_CALENDAR)
#define KINDS_REGION \
    (KINDS_OVERLAY | KINDS_FURNITURE | KIND_FORM | KIND_SIDEBAR | KIND_HEADER | KIND_FOOTER | \
     KIND_MAIN | KIND_FRAME | KIND_SECTION | KIND_CARD | KIND_PANEL)
#define KINDS_CONTAINER \
    (KINDS_REGION | KINDS_COLLECTION | KIND_ROW | KIND_ITEM | KIND_COLUMN | KIND_CELL | \
     KIND_MESSAGE | KIND_TOOLTIP | KIND_STEP | KIND_PAGE)
#define KINDS_ALL (~(Kinds)0)

typedef enum {
    MARK_ERROR = 1 << 0,
    MARK_SUCCESS = 1 << 1,
    MARK_WARNING = 1 << 2,
    MARK_INFO = 1 << 3,
    MARK_TITLE = 1 << 4,
    MARK_LABEL = 1 << 5,
    MARK_STAR_ON = 1 << 6,
    MARK_PLACEHOLDER = 1 << 7,
    MARK_SELECTED = 1 << 8,
    MARK_CHECKED = 1 << 9,
    MARK_UNCHECKED = 1 << 10,
    MARK_EXPANDED = 1 << 11,
    MARK_COLLAPSED = 1 << 12,
    MARK_DISABLED = 1 << 13,
    MARK_REQUIRED = 1 << 14,
    MARK_COMPLETED = 1 << 15,
    MARK_ASCENDING = 1 << 16,
    MARK_DESCENDING = 1 << 17,
    MARK_OUTSIDE = 1 << 18,
    MARK_EMPTY = 1 << 19,
} Mark;

#define MARKS_TONE (MARK_ERROR | MARK_SUCCESS | MARK_WARNING | MARK_INFO)

/* What the classes of an element suggest. */
typedef struct {
    Kinds kinds;
    guint marks;
} Hints;

Kinds kinds_of_role(const char *role);
Hints hints_of_classes(const char *classes);
/* Red, green, yellow and blue each have one of MARKS_TONE. @colour is as Node.ink. */
guint tone_of_colour(guint32 colour);
/* Returns: (transfer full) (nullable): "mui-chip" for "MuiChip-root"; NULL for a utility. */
char *class_in_parts(const char *class, gsize length);
