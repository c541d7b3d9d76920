#include "cli/author/discover/navigation.h"

#include "cli/author/explore/page.h"
#include "cli/author/text.h"
#include "cli/report/terminal.h"
#include "common/net/origin.h"

#define MOST_MENUS_DEEP 2
#define MOST_MENUS 40
#define MOST_COLUMNS 4
/* Ways that lead to a known page cost time too. */
#define TRIES_PER_PAGE 3

/* From a page, through its menus, to another. */
typedef struct {
    char *from;
    GStrv steps;
    char *label;
} Way;

typedef struct {
    Scout *scout;
    GQueue menu_ways, other_ways;
    GHashTable *queued; /* Kinds of page, and the labels of controls that have no address. */
    GHashTable *seen;   /* Kinds of page, and what they look like. */
    GPtrArray *pages;
    guint menus;
} Crawl;

static void way_free(gpointer data)
{
    Way *way = data;
    g_free(way->from);
    g_strfreev(way->steps);
    g_free(way->label);
    g_free(way);
}

char *page_kind_of(const char *url)
{
    g_autofree char *plain = text_replace(url_after_host(url), "#(?![/!]).*|/(?=$|\\?)", "");
    return text_replace(plain, "(?<=[/=])[^/?&=#]*(\\d|@)[^/?&=#]*", "*");
}

static gboolean is_safe(const PageControl *control)
{
    return !control->is_risky && !control->submits && !control->in_pager && !control->arranges &&
           (control->aim == AIM_NONE || control->aim == AIM_VIEW || control->aim == AIM_MORE ||
            (control->aim == AIM_SEARCH && *control->address != '\0')) &&
           (control->row == NULL || control->row->is_link);
}

static gboolean is_menu(const PageControl *control)
{
    return is_safe(control) && control->in_navigation &&
           (control->opens || g_str_equal(node_attribute(control->node, "href"), "#"));
}

/* A button may do anything, so it must say that it is a way to get about. */
static gboolean is_way(const Crawl *crawl, const PageControl *control)
{
    if (!is_safe(control) || is_menu(control) || !text_matches(control->label, "\\pL"))
        return FALSE;
    if (*control->address == '\0')
        return control->in_navigation && *node_attribute(control->node, "href") == '\0' &&
               text_matches(control->node->role, "^(link|tab|treeitem)$");
    g_autofree char *origin = origin_of(control->address),
                    *own = origin_of(crawl->scout->module->page_url);
    g_autofree char *path = text_replace(control->address, "[?#].*", ""),
                    *own_path = text_replace(crawl->scout->page->screen->url, "[?#].*", "");
    /* With another query, a link in the content filters or sorts this page, or acts on it. */
    return g_strcmp0(origin, own) == 0 && (control->in_navigation || !g_str_equal(path, own_path) ||
                                           strstr(control->address, "#/") != NULL);
}

static GStrv steps_with(char *const *steps, const char *step)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)steps);
    g_strv_builder_add(all, step);
    return g_strv_builder_end(all);
}

static gboolean take(Scout *scout, const char *from, char *const *steps)
{
    gboolean done = scout_go(scout, from);
    for (; done && *steps != NULL; steps++)
        done = scout_do(scout, g_strdup(*steps));
    return done;
}

/* @opened has brought up the menu that the page shows. */
static void gather_ways(Crawl *crawl, const char *from, char *const *opened)
{
    Scout *scout = crawl->scout;
    g_autoptr(GPtrArray) menus = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    FOR_EACH (PageControl, control, scout->page->controls) {
        gboolean opens = is_menu(control) && g_strv_length((GStrv)opened) < MOST_MENUS_DEEP;
        if (!opens && !is_way(crawl, control))
            continue;
        g_autofree char *key = *control->address != '\0' && !opens
                                   ? page_kind_of(control->address)
                                   : g_strconcat("\n", control->label, NULL);
        g_autofree char *step = g_hash_table_contains(crawl->queued, key)
                                    ? NULL
                                    : inventory_word_press(scout->page, control->node, NULL);
        if (step == NULL)
            continue;
        g_hash_table_add(crawl->queued, g_steal_pointer(&key));
        if (opens) {
            g_ptr_array_add(menus, steps_with(opened, step));
            continue;
        }
        Way way = {g_strdup(from), steps_with(opened, step), g_strdup(control->label)};
        g_queue_push_tail(control->in_navigation || *opened != NULL ? &crawl->menu_ways
                                                                    : &crawl->other_ways,
                          g_memdup2(&way, sizeof way));
    }
    for (guint i = 0; i < menus->len && crawl->menus++ < MOST_MENUS; i++)
        if (take(scout, from, menus->pdata[i]))
            gather_ways(crawl, from, menus->pdata[i]);
}

/* Returns: (transfer full) (nullable): the columns of its first table, as `"A", "B" and "C"`. */
static char *name_columns(const Inventory *page)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (PageRow, row, page->rows) {
        for (guint i = 0; names->len < MOST_COLUMNS && i < row->columns->len; i++)
            if (is_quotable(row->columns->pdata[i]) && !text_matches(row->columns->pdata[i], "\\d"))
                g_ptr_array_add(names, row->columns->pdata[i]);
        if (names->len > 0)
            break;
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s\"%s\"",
                               i == 0                ? ""
                               : i + 1 == names->len ? " and "
                                                     : ", ",
                               (char *)names->pdata[i]);
    return g_string_free(text, names->len < 2);
}

static gboolean check_first_new(Scout *scout, const GPtrArray *texts, const Inventory *earlier,
                                const char *before, const char *after)
{
    FOR_EACH (char, text, texts) {
        g_autofree char *check = g_strdup_printf("Verify %s\"%s\"%s", before, text, after);
        /* A number is likely to be another one next time. */
        if (text_matches(text, "^\\D*\\pL{2}\\D*$") &&
            (earlier == NULL || !inventory_confirms(earlier, check)) &&
            scout_check_text(scout, before, text, after))
            return TRUE;
    }
    return FALSE;
}

/* The address would be the same on an error page, so it is no proof by itself. */
static gboolean check_arrival(Scout *scout, const Inventory *earlier)
{
    const Inventory *page = scout->page;
    g_autoptr(GPtrArray) title = g_ptr_array_new(), labels = g_ptr_array_new();
    g_ptr_array_add(title, page->screen->title);
    FOR_EACH (PageField, field, page->fields) {
        if (field->row == NULL || field->takes == TAKES_TEXT)
            g_ptr_array_add(labels, (gpointer)field->label);
    }
    FOR_EACH (PageControl, control, page->controls)
        if (control->row == NULL && !control->in_navigation)
            g_ptr_array_add(labels, (gpointer)control->label);
    g_autofree char *columns = name_columns(page),
                    *path = text_replace(url_after_host(page->screen->url), "[?#\\d].*", "");
    gboolean checked = check_first_new(scout, page->headings, earlier, "the heading is ", "") ||
                       check_first_new(scout, page->headings, earlier, "", " is shown") ||
                       check_first_new(scout, title, earlier, "the page title is ", "");
    checked |= columns != NULL && scout_check(scout, "%s are shown", columns);
    return checked || check_first_new(scout, labels, earlier, "", " is shown") ||
           check_first_new(scout, page->lines, earlier, "", " is shown") ||
           ((check_first_new(scout, title, NULL, "the page title is ", "") ||
             check_first_new(scout, labels, NULL, "", " is shown") ||
             check_first_new(scout, page->lines, NULL, "", " is shown")) &&
            scout_check_text(scout, "the URL contains ", path, ""));
}

static gboolean is_new_kind(const Crawl *crawl, const Inventory *earlier)
{
    const PbScreen *screen = crawl->scout->page->screen;
    return (earlier != NULL && pages_are_same(earlier, crawl->scout->page)) ||
           g_hash_table_add(crawl->seen, page_kind_of(screen->url));
}

static void arrive(Crawl *crawl, const Inventory *earlier, const char *label)
{
    Scout *scout = crawl->scout;
    g_autofree char *url = g_strdup(scout->page->screen->url), *origin = origin_of(url),
                    *own = origin_of(scout->module->page_url);
    guint status = scout->page->screen->status;
    if (g_strcmp0(origin, own) != 0 || !is_new_kind(crawl, earlier))
        return;
    if (status >= 400) {
        set_text(&scout->test->status, "failed");
        scout_remark(scout, "%s answers %u.", url_after_host(url), status);
    }
    /* Every other visit begins on the first page, so that needs none. */
    if (status >= 400 || (earlier != NULL && check_arrival(scout, earlier)))
        scout_keep_case(scout, "happy-path", "The %s page opens", label);
    if (status >= 400 || texts_have(crawl->pages, url))
        return;
    g_ptr_array_add(crawl->pages, g_strdup(url));
    gather_ways(crawl, url, (char *[]){NULL});
}

static void follow(Crawl *crawl, const Way *way)
{
    Scout *scout = crawl->scout;
    g_autofree char *status = g_strconcat("Exploring: ", way->label, NULL),
                    *label = text_replace(way->label, "\\s*\\(?\\d+\\)?$", "");
    show_status(status);
    scout_start_case(scout);
    gboolean done = scout_go(scout, way->from);
    g_autoptr(Inventory) earlier = inventory_ref(scout->page);
    for (char **step = way->steps; done && *step != NULL; step++)
        done = scout_do(scout, g_strdup(*step));
    if (scout->page->screen->dialog != NULL)
        scout_do(scout, g_strdup("Dismiss the dialog"));
    else if (done)
        arrive(crawl, earlier, label);
}

GPtrArray *navigation_follow(Scout *scout, guint budget, guint *left)
{
    g_autoptr(GHashTable) queued = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Crawl crawl = {scout, .queued = queued, .seen = seen,
                   .pages = g_ptr_array_new_with_free_func(g_free)};
    g_hash_table_add(queued, page_kind_of(scout->page->screen->url));
    arrive(&crawl, NULL, "first");
    for (guint tries = 0;
         crawl.pages->len < budget && tries < budget * TRIES_PER_PAGE && scout->error == NULL;
         tries++) {
        Way *way =
            g_queue_pop_head(crawl.menu_ways.length > 0 ? &crawl.menu_ways : &crawl.other_ways);
        if (way == NULL)
            break;
        follow(&crawl, way);
        way_free(way);
    }
    *left = crawl.menu_ways.length + crawl.other_ways.length;
    g_queue_clear_full(&crawl.menu_ways, way_free);
    g_queue_clear_full(&crawl.other_ways, way_free);
    return crawl.pages;
}
