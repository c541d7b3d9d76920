/* A page source of UiAutomator2 or XCUITest, as a Screen. */
#pragma once

#include <libxml/tree.h>

#include "common/error.h"
#include "proto/message.h"

typedef struct {
    double x, y, width, height;
} Rect;

/* What acting on a node needs, beyond what the Screen says. */
typedef struct {
    const PbNode *node;
    int index;
    xmlNode *xml;
    Rect touch; /* The part that takes a press. */
    gboolean scrolls, password;
} Element;

typedef struct {
    char *source;
    xmlDoc *document;
    PbScreen *screen;
    GPtrArray *elements; /* Of Element, in the Screen's order, without its runs of text. */
    int depth;           /* Of the deepest element, below the source's top. */
} Snapshot;

/* @platform is "android" or "ios". Returns: (transfer full) */
Snapshot *snapshot_read(const char *source, const char *platform, GError **error);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/* Returns: (transfer none) (nullable) */
const Element *snapshot_find(const Snapshot *snapshot, guint64 ref);
gboolean snapshot_contains(const Snapshot *snapshot, const Element *outer, const Element *inner);
gboolean element_is_keyboard(const Element *element);
/* Returns: (transfer none) (nullable) */
const Element *snapshot_keyboard(const Snapshot *snapshot);
/* Returns: (transfer full): an XPath by which Appium finds the same element. */
char *element_xpath(const Element *element);

Rect rect_of(const PbNode *node);
gboolean rect_has(Rect rect, double x, double y);

#define KEYBOARD_NAME "Keyboard"

/* What follows is for the reader of each platform. Its strings are borrowed. */

typedef struct {
    const char *type; /* The widget's class, without its package or prefix. */
    const char *id;
    const char *text;  /* What it draws, unless its descendants say that. */
    const char *label; /* A container's, which may be all that tells of text it draws. Or NULL. */
    const char *title; /* The name that it gives to the whole screen. */
    gboolean hidden;   /* Its descendants may yet be shown. */
    gboolean opaque;   /* Its descendants are left out. */
} Traits;

/* Fills in @element and its @node. @parent is the nearest ancestor that is shown. */
typedef Traits ElementReader(Element *element, PbNode *node, const PbNode *parent);
ElementReader android_read_element, ios_read_element;
Rect android_read_bounds(const xmlNode *xml);
Rect ios_read_frame(const xmlNode *xml);

/* Returns: (transfer container): the children of @top from the lowest up, without the system's
 * status and navigation bars. */
GPtrArray *android_list_windows(xmlNode *top, Rect display);
gboolean android_is_keyboard(xmlNode *window);
/* A keyboard's window may be far taller than its keys. */
Rect android_keyboard_box(xmlNode *window);

gboolean label_says_more(const char *label, xmlNode *xml);

/* Returns: (transfer none): "" if @xml has no such attribute. */
const char *xml_text(const xmlNode *xml, const char *name);
gboolean xml_flag(const xmlNode *xml, const char *name);

typedef struct {
    const char *type, *role;
} RoleOfType;
/* Returns: the role of the first row whose type ends @type, else "generic". */
const char *role_of_type(const RoleOfType *rows, const char *type);

void node_set_box(PbNode *node, Rect rect);
/* Does nothing for an empty @value. */
void node_add_attribute(PbNode *node, const char *name, const char *value);
PbToggle toggle_of(gboolean on);
