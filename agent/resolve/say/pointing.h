/* What a person means by an element that they press or point at. */
#pragma once

#include "agent/resolve/outline/things.h"
#include "agent/resolve/say/wording.h"

typedef enum {
    USE_NONE,    /* Empty space, or an element that the Screen does not have. */
    USE_READ,    /* Text or a picture that shows no sign of reacting. */
    USE_PRESSED, /* A button, link, checkbox and so on. */
    USE_TYPED,
    USE_OPENED, /* A list that the page draws. */
    USE_CHOSEN, /* A field whose list or dialog the browser draws. */
    USE_SLID,
} Use;

/* Returns: (transfer none) (nullable): the control that a press at the element reaches, or else
 * its text. */
Thing *pointed_thing(Wording *page, guint64 ref);
Use pointed_use(Wording *page, guint64 ref);
/* Whether a press at either reaches the same thing. */
gboolean pointed_alike(Wording *page, guint64 a, guint64 b);
/* Returns: the smallest element whose box has that point, whatever may lie over it; or 0. */
guint64 pointed_by_box(const Wording *page, double x, double y);
/* Returns: the row, list, dialog or other container next around @ref; else @ref. */
guint64 pointed_container(Wording *page, guint64 ref);
/* Returns: the element that has the focus, or 0. */
guint64 pointed_by_focus(const Wording *page);
gboolean pointed_is_shown(const Wording *page, guint64 ref);
/* Returns: (transfer full) (nullable): if the field takes a password, a name for its secret. */
char *pointed_secret_name(Wording *page, guint64 ref);
/* Returns: (transfer full): what the field at @ref holds; NULL if it is not there. */
char *pointed_value(Wording *page, guint64 ref);
/* Returns: (transfer full) (nullable): with its box, description and reference. */
PbPointed *pointed_describe(Wording *page, guint64 ref);
