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
} Snapshot;

/* @platform is "android" or "ios". Returns: (transfer full) */
Snapshot *snapshot_read(const char *source, const char *platform, GError **error);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/* Returns: (transfer none) (nullable) */
const Element *snapshot_find(const Snapshot *snapshot, guint64 ref);
gboolean snapshot_contains(const Snapshot *snapshot, const Element *outer, const Element *inner);
gboolean element_is_keyboard(const Element *element);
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
    const char *title; /* The name that it gives to the whole screen. */
    gboolean hidden;   /* Its descendants may yet be shown. */
    gboolean opaque;   /* Its descendants are left out. */
} Traits;

/* Fills in @element and its @node. @parent is the nearest ancestor that is shown. */
typedef Traits ElementReader(Element *element, PbNode *node, const PbNode *parent);
ElementReader android_read_element, ios_read_element;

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
