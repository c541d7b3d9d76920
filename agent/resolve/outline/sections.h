/* Texts, and the parts of a page that they are the titles of. */
#pragma once

#include "agent/resolve/outline/things.h"

/* Return: (transfer none) */

/* The text of an element or a run. */
Thing *outline_text(Outline *outline, int node);
Thing *outline_line(Outline *outline, const Line *line);

/* An element as a place, whatever it is. */
Thing *outline_block(Outline *outline, int node);

/* (nullable): a bar along the top or the bottom that nothing marks as one. */
Thing *outline_bar(Outline *outline, gboolean at_top);

/* (nullable): what the text at @node heads. */
Thing *outline_section(Outline *outline, int node);

/* (nullable): the panel or the popup that a tab or an opener shows now. */
Thing *outline_opened_by(Outline *outline, const Thing *control);

/* (nullable): the second of two dates under one label. */
Thing *outline_end_of_range(const Outline *outline, const Thing *start);
/* (nullable): the last that the page has. */
Thing *outline_popup(const Outline *outline);
/* (nullable): the collection in @within that stands out from any others. */
Thing *outline_main_collection(const Outline *outline, const Thing *within);

/* (nullable): a collection in or around @within that draws only some of its items. */
Thing *outline_partial_collection(const Outline *outline, const Thing *within);
/* The element that is scrolled to see the rest of it; 0 for the window. */
int collection_scroller(const Outline *outline, const Thing *collection);
gboolean collection_shows_end(const Outline *outline, const Thing *collection, gboolean last);

/* (nullable): the innermost item around @node that is content, and no part of a menu. */
Thing *outline_item_around(const Outline *outline, int node);

/* Whether @node is in a reply that is drawn inside @item, and so is none of its own. */
gboolean outline_is_reply(const Outline *outline, const Thing *item, int node);

/* Whether @thing is in a table with cells that span rows, so that what a row has is uncertain. */
gboolean outline_has_merged_cells(const Outline *outline, const Thing *thing);

/* Whether it ends a line that says what it acts on: "Attachment: scan.pdf [Remove]". */
gboolean control_follows_its_object(const Outline *outline, const Thing *control);

/* Whether it has words such as "No results". */
gboolean place_says_empty(const Outline *outline, const Thing *place);

/* Whether it stands under a title such as "You might also like". */
gboolean outline_is_aside(const Outline *outline, int node);

/* Whether @text is in the body of a dialog whose title asks about another thing by name. */
gboolean is_beside_named_question(const Outline *outline, const Thing *text);
