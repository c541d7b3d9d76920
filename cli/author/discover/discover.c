#include "cli/author/discover/discover.h"

#include "cli/author/discover/forms.h"
#include "cli/author/discover/life_cycle.h"
#include "cli/author/discover/navigation.h"
#include "cli/author/discover/refusals.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"
#include "common/net/origin.h"

#define MOST_OPENINGS 3
#define CREATING "^\\W*(?:add|new|create|register)\\b(?: an?\\b)?(?: new\\b)?:?\\s*"

typedef struct {
    Scout *scout;
    GHashTable *forms; /* Those that have been met, by their labels. */
    guint budget, left;
    gboolean has_complained; /* The page that is being explored, when it was first loaded. */
} Discovery;

static char *noun_after_verb(const char *text)
{
    return text_group(text, CREATING "(?!record$|item$|entry$|one$|new$)(\\pL[\\pL ]*?)[\\s.…:]*$");
}

static char *name_kind(const Inventory *list, const Inventory *page, int form, const char *opener)
{
    char *name = noun_after_verb(opener);
    FOR_EACH (char, heading, page->headings) {
        name = name != NULL ? name : noun_after_verb(heading);
    }
    name = name != NULL ? name : noun_after_verb(form_button(page, form)->label);
    if (name == NULL)
        name = g_strconcat("A record in ",
                           list->headings->len > 0 ? list->headings->pdata[0] : list->screen->title,
                           NULL);
    *name = g_ascii_toupper(*name);
    return name;
}

static char *identity_of(const Inventory *page, int form, const char *name)
{
    GString *identity = g_string_new(name);
    FOR_EACH (PageField, field, page->fields) {
        if (field->form == form)
            g_string_append_printf(identity, "\n%s", field->label);
    }
    return g_string_free(identity, FALSE);
}

/* @opener is NULL for a form that the list has itself. */
static void explore_kind(Discovery *discovery, Inventory *list, const PageControl *opener)
{
    Scout *scout = discovery->scout;
    g_autofree char *opening = opener ? inventory_word_press(list, opener->node, NULL) : NULL;
    g_autoptr(GHashTable) lessons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    RecordKind kind = {scout, list->screen->url, opening, .lessons = lessons,
                       .is_loaded_twice = discovery->has_complained};
    scout_start_case(scout);
    int form = opener == NULL || opening != NULL ? form_open(&kind) : NO_FORM;
    if (form == NO_FORM)
        return;
    g_autofree char *name = name_kind(list, scout->page, form, opener ? opener->label : ""),
                    *status = g_strconcat("Exploring: ", name, NULL);
    if (!g_hash_table_add(discovery->forms, identity_of(scout->page, form, name)))
        return;
    if (discovery->budget == 0) {
        discovery->left++;
        return;
    }
    discovery->budget--;
    kind.name = name;
    show_status(status);
    refusals_explore(&kind, life_cycle_explore(&kind));
}

/* A site's own menu is on every page, and says nothing of where the record is listed. */
static gboolean is_of_this_list(const Inventory *page, const PageControl *control)
{
    g_autofree char *path = text_replace(page->screen->url, "[?#].*", "");
    return g_str_has_prefix(control->address, path) && strlen(url_after_host(path)) > 1 &&
           (page->rows->len > 0 || text_matches(control->label, "^(add|new|create)$"));
}

/* A button in a form would send it, and one in a row is about that row's record. */
static gboolean opens_new_record(const Scout *scout, const PageControl *control)
{
    g_autofree char *origin = origin_of(control->address),
                    *own = origin_of(scout->module->page_url);
    return control->aim == AIM_CREATE && !control->is_risky && control->row == NULL &&
           (!control->in_navigation || is_of_this_list(scout->page, control)) &&
           (*control->address != '\0'
                ? g_strcmp0(origin, own) == 0
                : !control->submits && control->form != form_that_adds(scout->page));
}

static void explore_page(Discovery *discovery, const char *url)
{
    Scout *scout = discovery->scout;
    scout_start_case(scout);
    /* A session may remember a record that has been deleted since, and say so once. */
    discovery->has_complained = scout_go(scout, url) && scout->page->errors->len > 0;
    if (discovery->has_complained)
        scout_strike_out(scout, 0);
    if (scout_place(scout) == 0 && !scout_go(scout, url))
        return;
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    g_autoptr(GPtrArray) openers = g_ptr_array_new();
    FOR_EACH (PageControl, control, list->controls) {
        if (openers->len < MOST_OPENINGS && opens_new_record(scout, control))
            g_ptr_array_add(openers, (gpointer)control);
    }
    refusals_explore_page(scout);
    if (form_that_adds(list) != NO_FORM)
        explore_kind(discovery, list, NULL);
    FOR_EACH (PageControl, opener, openers) {
        explore_kind(discovery, list, opener);
    }
}

gboolean discover_cases(CaseRecorder *recorder, PbModule *module, GError **error)
{
    g_auto(Scout) scout = scout_begin(recorder, module);
    g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Discovery discovery = {&scout, forms, authoring_number(recorder->authoring, "maxRecordKinds")};
    guint ways_left = 0;
    g_autoptr(GPtrArray) pages =
        scout.error == NULL
            ? navigation_follow(&scout, authoring_number(recorder->authoring, "maxPages"),
                                &ways_left)
            : g_ptr_array_new();
    FOR_EACH (char, url, pages) {
        explore_page(&discovery, url);
    }
    if (scout.error != NULL) {
        g_propagate_error(error, g_steal_pointer(&scout.error));
        return FALSE;
    }
    if (ways_left > 0)
        warn("links that were not followed: %u. Raise maxPages for more", ways_left);
    if (discovery.left > 0)
        warn("kinds of record that were not tried: %u. Raise maxRecordKinds for more",
             discovery.left);
    return TRUE;
}
