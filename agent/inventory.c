#include "agent/inventory.h"

#include "agent/resolve/say/naming.h"
#include "agent/resolve/say/pointing.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define NAVIGATION (KIND_NAVIGATION | KIND_SIDEBAR | KIND_MENU | KIND_FOOTER)
#define LONGEST_AIM 3

typedef struct {
    Inventory *page;
    Outline *outline;
    GHashTable *rows; /* By Thing. An item with no words of its own has NULL. */
} Stocktaking;

/* Takes @text. */
static char *keep(const Inventory *page, char *text)
{
    g_autofree char *owned = text, *tidy = text_tidy(owned, -1);
    return g_string_chunk_insert(page->texts, tidy);
}

static Aim aim_of_name(const char *name)
{
    static const char *const aims[] = {"none",   "create",  "save",   "view", "edit",
                                       "delete", "confirm", "search", "more", "last"};
    g_autofree char *key = text_key(name, -1);
    g_auto(GStrv) words = g_strsplit(key + strspn(key, "+ "), " ", LONGEST_AIM + 1);
    const char *value = g_str_equal(name, "+") ? "create" : lexicon_value("aims", name);
    g_autoptr(GString) start = g_string_new(NULL);
    for (int i = 0; i < LONGEST_AIM && words[i] != NULL; i++) {
        g_string_append_printf(start, "%s%s", i > 0 ? " " : "", words[i]);
        value = lexicon_has("aims", start->str) ? lexicon_value("aims", start->str) : value;
    }
    for (gsize i = 0; value != NULL && i < G_N_ELEMENTS(aims); i++)
        if (g_str_equal(value, aims[i]))
            return (Aim)i;
    return AIM_NONE;
}

/* What it says in words outweighs its icon. */
static Aim aim_of(const Outline *outline, const Thing *control)
{
    Aim aim = aim_of_name(thing_name(control));
    for (guint i = 0; aim == AIM_NONE && view_runs(outline->view, control->node) == 0 &&
                      control->names != NULL && i < control->names->len;
         i++)
        aim = aim_of_name(g_array_index(control->names, Name, i).text);
    return aim;
}

static gboolean has_own_words(const Outline *outline, const Thing *item)
{
    for (int at = item->from; at < item->to; at++) {
        if (!view_is_run(outline->view, at))
            continue;
        const Thing *control = outline_around(outline, at, KINDS_PRESSED);
        if (control == NULL || control->from <= item->from || aim_of(outline, control) == AIM_NONE)
            return TRUE;
    }
    return FALSE;
}

static void row_free(gpointer data)
{
    g_ptr_array_unref(((PageRow *)data)->columns);
    g_ptr_array_unref(((PageRow *)data)->cells);
    g_free(data);
}

static void add_row(const Stocktaking *stock, Thing *item)
{
    const Outline *outline = stock->outline;
    const Thing *link = outline_sole(outline, item, KIND_LINK);
    PageRow row = {keep(stock->page, thing_text(outline, item)), g_ptr_array_new(),
                   g_ptr_array_new(), item->holder->node,
                   link != NULL && !thing_is(item, KIND_ROW) &&
                       view_controls(outline->view, item->node) == 1};
    for (guint i = 0; i < thing_part_count(item); i++) {
        const Thing *cell = thing_part(item, i);
        if (!thing_is(cell, KIND_CELL))
            continue;
        g_ptr_array_add(row.cells, keep(stock->page, thing_text(outline, cell)));
        g_ptr_array_add(row.columns,
                        keep(stock->page, g_strdup(cell->column ? thing_name(cell->column) : "")));
    }
    PageRow *kept = g_memdup2(&row, sizeof row);
    g_ptr_array_add(stock->page->rows, kept);
    g_hash_table_insert(stock->rows, item, kept);
}

static const PageRow *row_around(const Stocktaking *stock, int node)
{
    const View *view = stock->outline->view;
    for (int at = node; at > 0; at = view_parent(view, at)) {
        const Thing *thing = stock->outline->at[at];
        const Thing *item =
            thing_is(thing, KINDS_OVERLAY) ? NULL : outline_item_around(stock->outline, at);
        if (item == NULL || g_hash_table_contains(stock->rows, item))
            return g_hash_table_lookup(stock->rows, item);
    }
    return NULL;
}

static int form_around(const Outline *outline, int node)
{
    const Thing *dialog = outline_around(outline, node, KIND_DIALOG | KIND_DRAWER);
    const Thing *form = dialog != NULL ? dialog : outline_around(outline, node, KIND_FORM);
    for (int at = node; form == NULL && at > 0; at = view_parent(outline->view, at))
        if (view_has_tag(outline->view, at, "form"))
            return at;
    return form != NULL ? form->node : 0;
}

static char *address_of(const View *view, int node)
{
    const char *href = view_attribute(view, node, "href");
    gboolean stays =
        *href == '\0' || g_str_has_prefix(href, "javascript:") ||
        (*href == '#' && !g_str_has_prefix(href, "#/") && !g_str_has_prefix(href, "#!/"));
    char *address =
        stays ? NULL
              : g_uri_resolve_relative(view->screen->url, href,
                                       G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);
    return address != NULL ? address : g_strdup("");
}

static gboolean is_risky(const Outline *outline, const Thing *control)
{
    static const char *const signs[] = {
        "data-method", "data-turbo-method", "data-confirm", "hx-post",
        "hx-put",      "hx-patch",          "hx-delete",    "download"};
    const View *view = outline->view;
    g_autofree char *href =
        g_uri_unescape_string(view_attribute(view, control->node, "href"), NULL);
    g_autofree char *path = text_identifier_key(href != NULL ? href : ""),
                    *name = text_key(thing_name(control), -1);
    gboolean risky = lexicon_has_any("risks", path) || lexicon_has_any("risks", name) ||
                     g_str_equal(view_attribute(view, control->node, "target"), "_blank");
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        risky |= view_has_attribute(view, control->node, signs[i]);
    return risky;
}

static void add_control(const Stocktaking *stock, const Thing *thing)
{
    const Outline *outline = stock->outline;
    const View *view = outline->view;
    const char *type = view_attribute(view, thing->node, "type");
    PageControl control = {
        view_node(view, thing->node),
        keep(stock->page, g_strdup(thing_name(thing))),
        keep(stock->page, address_of(view, thing->node)),
        aim_of(outline, thing),
        form_around(outline, thing->node),
        row_around(stock, thing->node),
        .opens =
            (thing_is(thing, KIND_OPENER) || view_has_attribute(view, thing->node, "data-toggle") ||
             view_has_attribute(view, thing->node, "data-bs-toggle")) &&
            thing_state(outline, thing, STATE_EXPANDED) != TRUTH_TRUE,
        .is_risky = is_risky(outline, thing),
        .in_navigation =
            outline_around(outline, thing->node, NAVIGATION) != NULL || thing_is(thing, KIND_TAB),
        .in_dialog = outline_around(outline, thing->node, KINDS_OVERLAY) != NULL,
        .in_pager = outline_around(outline, thing->node, KIND_PAGER) != NULL,
        .arranges = outline_around(outline, thing->node,
                                   KIND_COLUMN_HEADER | KIND_BREADCRUMB | KIND_CALENDAR) != NULL};
    control.submits =
        control.form != 0 &&
        (g_str_equal(type, "submit") ||
         (*type == '\0' && view_has_tag(view, thing->node, "button") && !control.opens));
    g_ptr_array_add(stock->page->controls, g_memdup2(&control, sizeof control));
}

static Takes takes_of(const Outline *outline, const Thing *field)
{
    if (thing_is(field, KIND_SELECT | KIND_GROUP))
        return TAKES_CHOICE;
    if (thing_is(field, KINDS_TICKED))
        return TAKES_TICK;
    if (thing_is(field, KIND_PASSWORD))
        return TAKES_PASSWORD;
    if (thing_is(field, KIND_DATE))
        return TAKES_DATE;
    /* A select may keep the focus in an input that it calls a button. */
    return thing_is(field, KIND_TEXTBOX) && view_node(outline->view, field->handle)->editable &&
                   !view_has_role(outline->view, field->handle, "button")
               ? TAKES_TEXT
               : TAKES_OTHER;
}

static void field_free(gpointer data)
{
    g_ptr_array_unref(((PageField *)data)->options);
    g_free(data);
}

/* And no "Choose one" or "None". */
static gboolean is_answer(const char *key)
{
    return text_has_words(key) && !lexicon_has_any("prompts", key) &&
           !lexicon_has("placeholders", key);
}

static gboolean is_real_option(const Outline *outline, const Thing *option)
{
    g_autofree char *key = text_key(thing_name(option), -1);
    const View *view = outline->view;
    return is_answer(key) && !view_node(view, option->node)->disabled &&
           (!view_has_attribute(view, option->node, "value") ||
            *view_attribute(view, option->node, "value") != '\0');
}

static char *value_of(const Outline *outline, const Thing *field)
{
    g_autofree char *value = thing_value(outline, field), *key = text_key(value, -1);
    gboolean is_prompt = thing_is(field, KIND_SELECT) && !is_answer(key);
    return is_prompt || thing_state(outline, field, STATE_EMPTY) == TRUTH_TRUE
               ? g_strdup("")
               : g_steal_pointer(&value);
}

static void add_field(const Stocktaking *stock, const Thing *thing)
{
    const Outline *outline = stock->outline;
    const View *view = outline->view;
    const Thing *message = message_about(outline, thing, MARK_ERROR);
    g_autofree char *label = g_strdelimit(g_strdup(thing_name(thing)), "*:", ' ');
    PageField field = {
        view_node(view, thing->handle),
        keep(stock->page, g_steal_pointer(&label)),
        keep(stock->page, value_of(outline, thing)),
        keep(stock->page, message != NULL ? thing_text(outline, message) : g_strdup("")),
        takes_of(outline, thing),
        g_ptr_array_new(),
        form_around(outline, thing->node),
        row_around(stock, thing->node),
        .is_required = thing_state(outline, thing, STATE_REQUIRED) == TRUTH_TRUE,
        .is_invalid = thing_state(outline, thing, STATE_INVALID) == TRUTH_TRUE,
        .is_search = thing_is(thing, KIND_SEARCH),
        .is_ticked = thing_state(outline, thing, STATE_CHECKED) == TRUTH_TRUE,
        .takes_several = view_has_attribute(view, thing->handle, "multiple"),
        .in_navigation = outline_around(outline, thing->node, NAVIGATION) != NULL};
    for (guint i = 0; i < thing_part_count(thing); i++)
        if (is_real_option(outline, thing_part(thing, i)))
            g_ptr_array_add(field.options,
                            keep(stock->page, g_strdup(thing_name(thing_part(thing, i)))));
    g_ptr_array_add(stock->page->fields, g_memdup2(&field, sizeof field));
}

/* Without the button that closes it. */
static void add_message(const Stocktaking *stock, const Thing *message)
{
    const View *view = stock->outline->view;
    GString *text = g_string_new(message->departed ? message->value : "");
    for (int at = message->from; !message->departed && at < message->to; at++)
        if (view_is_run(view, at) && outline_around(stock->outline, at, KIND_BUTTON) == NULL)
            g_string_append(text, view_node(view, at)->name);
    char *kept = keep(stock->page, g_string_free(text, FALSE));
    if (text_has_words(kept))
        g_ptr_array_add(message->tone == MARK_ERROR ? stock->page->errors : stock->page->notices,
                        kept);
}

static void add_thing(const Stocktaking *stock, const Thing *thing)
{
    const Outline *outline = stock->outline;
    if (thing_is(thing, KIND_MESSAGE))
        add_message(stock, thing);
    if (thing->departed || thing_is_blocked(outline, thing) ||
        (thing_is(thing, KINDS_CONTROL) &&
         thing_state(outline, thing, STATE_DISABLED) == TRUTH_TRUE))
        return;
    if (thing_is(thing, KIND_HEADING) && outline_around(outline, thing->node, NAVIGATION) == NULL &&
        row_around(stock, thing->node) == NULL)
        g_ptr_array_add(stock->page->headings, keep(stock->page, thing_text(outline, thing)));
    if (thing_is(thing, KIND_OPTION)) {
        if (!view_node(outline->view, thing->node)->offered && is_real_option(outline, thing))
            g_ptr_array_add(stock->page->options, keep(stock->page, thing_text(outline, thing)));
    } else if (thing_is(thing, KINDS_FIELD)) {
        if (!thing_is(thing->holder, KINDS_FIELD))
            add_field(stock, thing);
    } else if (thing_is(thing, KINDS_PRESSED) ||
               (thing_is(thing, KIND_CLICKABLE) && !thing_is(thing, KINDS_CONTAINER))) {
        add_control(stock, thing);
    }
}

static void add_lines(const Stocktaking *stock)
{
    const Outline *outline = stock->outline;
    for (guint i = 0; i < outline->lines->len; i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        if (row_around(stock, line->first) == NULL &&
            outline_around(outline, line->first, KIND_MESSAGE | KIND_SIDEBAR | KIND_MENU) == NULL)
            g_ptr_array_add(stock->page->lines, keep(stock->page, line_text(outline, line)));
    }
}

Inventory *inventory_new(PbScreen *screen)
{
    Inventory *page = g_rc_box_new0(Inventory);
    page->screen = screen;
    page->wording = wording_new(screen, NULL);
    page->texts = g_string_chunk_new(4096);
    page->controls = g_ptr_array_new_with_free_func(g_free);
    page->fields = g_ptr_array_new_with_free_func(field_free);
    page->rows = g_ptr_array_new_with_free_func(row_free);
    page->headings = g_ptr_array_new();
    page->errors = g_ptr_array_new();
    page->notices = g_ptr_array_new();
    page->options = g_ptr_array_new();
    page->lines = g_ptr_array_new();
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    const Stocktaking stock = {page, wording_outline(page->wording), rows};
    Outline *outline = stock.outline;
    page->text = outline->view->text->str;
    for (int at = 1; at < outline->view->count; at++) {
        Thing *item = outline_item_around(outline, at);
        if (item != NULL && item->from == at && has_own_words(outline, item))
            add_row(&stock, item);
    }
    for (int at = 1; at < outline->view->count; at++)
        if (outline->at[at] != NULL)
            add_thing(&stock, outline->at[at]);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *thing = outline->things->pdata[i];
        if (thing->departed || outline->at[thing->node] != thing)
            add_thing(&stock, thing);
    }
    add_lines(&stock);
    return page;
}

Inventory *inventory_ref(Inventory *page)
{
    return g_rc_box_acquire(page);
}

static void inventory_clear(gpointer data)
{
    Inventory *page = data;
    GPtrArray *const arrays[] = {page->controls, page->fields,  page->rows,    page->headings,
                                 page->errors,   page->notices, page->options, page->lines};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    g_string_chunk_free(page->texts);
    wording_unref(page->wording);
}

void inventory_unref(Inventory *page)
{
    g_rc_box_release_full(page, inventory_clear);
}

gboolean inventory_confirms(const Inventory *page, const char *check)
{
    return rehearse_check(page->wording, check, (Element){0}, NULL);
}

/* Takes @proposal. */
static char *step_of(PbProposal *proposal)
{
    g_autoptr(PbProposal) owned = proposal;
    return owned != NULL ? g_strdup(owned->step) : NULL;
}

char *inventory_word_press(const Inventory *page, const PbNode *node, const char *key)
{
    const Element element = {node->ref};
    return step_of(key != NULL ? word_press_in_item(page->wording, element, key)
                               : word_press(page->wording, element, PB_VERB_CLICK));
}

char *inventory_word_entry(const Inventory *page, const PageField *field, const char *value)
{
    return step_of(word_entry(page->wording, (Element){field->node->ref}, value));
}

char *inventory_word_check(const Inventory *page, const PageField *field, const char *predicate)
{
    const Thing *thing = pointed_thing(page->wording, field->node->ref);
    if (thing == NULL)
        return NULL;
    const PbBox *box = view_box(wording_outline(page->wording)->view, thing->node);
    g_autoptr(GPtrArray) names = names_of(page->wording, thing, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *check = g_strjoin(" ", "Verify", names->pdata[i], predicate, NULL);
        if (rehearse_check(page->wording, check, (Element){0}, box))
            return step_of(proposal_new(check, NULL, NULL));
    }
    return NULL;
}
