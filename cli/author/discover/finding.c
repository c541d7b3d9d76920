#include "cli/author/discover/finding.h"

#include "cli/author/text.h"

/* A panel, its menu of filters, and one of those. */
#define MOST_PRESSES 3

static const PageField *search_box(const Inventory *list, const Inventory *page)
{
    const PageField *found = NULL;
    FOR_EACH (PageField, field, page->fields) {
        if (field->takes == TAKES_TEXT && (found == NULL || !field->in_navigation) &&
            (field->is_search || !page_had(list, page, field->node)))
            found = field;
    }
    return found;
}

static const PageControl *way_to_search(const Inventory *before, const Inventory *page,
                                        const char *label)
{
    const PageControl *found = NULL;
    FOR_EACH (PageControl, control, page->controls) {
        if (before != NULL && page_had(before, page, control->node))
            continue;
        if (before != NULL && g_ascii_strcasecmp(control->label, label) == 0)
            return control;
        if (found == NULL && control->aim == AIM_SEARCH && !control->submits &&
            !control->in_navigation && *control->address == '\0')
            found = control;
    }
    return found;
}

static gboolean is_on_list(const RecordKind *kind)
{
    g_autofree char *path = text_replace(kind->scout->page->screen->url, "/?\\?.*|/$", ""),
                    *own = text_replace(kind->list, "/?\\?.*|/$", "");
    return g_str_has_prefix(path, own);
}

gboolean finding_search(RecordKind *kind, const char *label, const char *term)
{
    Scout *scout = kind->scout;
    g_autoptr(Inventory) list = inventory_ref(scout->page), before = NULL;
    for (int presses = 0; search_box(list, scout->page) == NULL; presses++) {
        const PageControl *control = way_to_search(before, scout->page, label);
        g_clear_pointer(&before, inventory_unref);
        before = inventory_ref(scout->page);
        if (presses == MOST_PRESSES || !scout_press(scout, control) || !is_on_list(kind))
            return FALSE;
    }
    return scout_do(scout,
                    inventory_word_entry(scout->page, search_box(list, scout->page), term)) &&
           scout_do(scout, g_strdup("Press Enter")) && is_on_list(kind);
}

static const PageControl *last_page(const Inventory *page)
{
    const PageControl *last = NULL;
    FOR_EACH (PageControl, control, page->controls) {
        if (control->in_pager && control->aim == AIM_LAST)
            return control;
        if (control->in_pager && text_matches(control->label, "^(page )?([2-9]|\\d\\d+)$"))
            last = control;
    }
    return last;
}

/* What the records of one case have in common: a value up to the end of its unique part. */
static gboolean search_for_all(RecordKind *kind, const Record *record)
{
    const char *unique = kind->scout->unique;
    FOR_EACH (Entered, entered, record->entered) {
        const char *at = strstr(entered->value, unique);
        if (at == NULL)
            continue;
        g_autofree char *term = g_strndup(entered->value, at - entered->value + strlen(unique));
        return finding_search(kind, entered->label, term);
    }
    return FALSE;
}

gboolean finding_go(RecordKind *kind, const Record *record)
{
    Scout *scout = kind->scout;
    if (kind->found_at != NULL)
        return scout_go(scout, kind->found_at);
    return scout_go(scout, kind->list) &&
           (kind->finding == FOUND_IN_LIST ||
            (kind->finding == FOUND_BY_SEARCH ? search_for_all(kind, record)
                                              : scout_press(scout, last_page(scout->page))));
}

static gboolean finds(RecordKind *kind, Record *record, Finding finding)
{
    kind->finding = finding;
    return finding_go(kind, record) && record_row(kind->scout, record) != NULL;
}

gboolean finding_learn(RecordKind *kind, Record *record)
{
    Scout *scout = kind->scout;
    gsize place = scout_place(scout);
    gboolean is_listed = finds(kind, record, FOUND_IN_LIST);
    /* In a list of several pages, the next record may land on another. */
    gboolean found = (is_listed && last_page(scout->page) == NULL) ||
                     finds(kind, record, FOUND_BY_SEARCH) ||
                     finds(kind, record, is_listed ? FOUND_IN_LIST : FOUND_ON_LAST_PAGE);
    if (found && kind->finding == FOUND_BY_SEARCH &&
        strstr(scout->page->screen->url, scout->unique) != NULL)
        kind->found_at = g_strdup(scout->page->screen->url);
    scout_strike_out(scout, place);
    return found;
}
