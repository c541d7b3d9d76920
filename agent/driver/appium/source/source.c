#include "agent/driver/appium/source/source.h"

#include <libxml/parser.h>

#include "proto/limits.h"

/* libxml2 reads no deeper document. Each open element may still add a run of text. */
#define DEEPEST 256

typedef struct {
    Snapshot *snapshot;
    ElementReader *read;
    GHashTable *refs;
    guint runs;
    int depth;
} Walk;

static guint64 mix(guint64 hash, const char *text)
{
    do
        hash = (hash ^ (guchar)*text) * G_GUINT64_CONSTANT(0x100000001b3);
    while (*text++ != '\0');
    return hash;
}

static const char *first_words(xmlNode *xml, int depth)
{
    const char *words =
        *xml_text(xml, "text") != '\0' ? xml_text(xml, "text") : xml_text(xml, "label");
    for (xmlNode *child = xmlFirstElementChild(xml); *words == '\0' && depth > 0 && child != NULL;
         child = xmlNextElementSibling(child))
        words = first_words(child, depth - 1);
    return words;
}

/* A source has no identities, so a reference comes from an element's place and what it is. Lists
 * reuse their rows, so a row is known by its words; the words of a field or a switch may change. */
static guint64 make_ref(Walk *walk, const Element *element, const Traits *traits,
                        const PbNode *parent)
{
    const PbNode *node = element->node;
    const char *words = g_str_equal(node->role, "listitem")      ? first_words(element->xml, 6)
                        : node->checked == PB_TOGGLE_UNSPECIFIED ? traits->text
                                                                 : "";
    guint64 kind = mix(mix(mix(parent->ref, traits->type), traits->id), words);
    gpointer key = GSIZE_TO_POINTER(kind);
    gsize twins = GPOINTER_TO_SIZE(g_hash_table_lookup(walk->refs, key)) + 1;
    g_hash_table_insert(walk->refs, key, GSIZE_TO_POINTER(twins));
    /* It must survive being a JSON number. */
    return (mix(kind + twins, "") >> 12) + 2;
}

static void add_run(Walk *walk, int owner, const char *text)
{
    PbScreen *screen = walk->snapshot->screen;
    PbNode *run = pb_node_new();
    run->parent = owner;
    run->ref = screen->nodes[owner]->ref;
    set_text(&run->role, "text");
    set_text(&run->name, text);
    node_set_box(run, rect_of(screen->nodes[owner]));
    APPEND(screen, nodes, run);
    walk->runs++;
}

static gboolean is_named_by_text(const PbNode *node)
{
    static const char *const roles[] = {"button", "checkbox", "switch",  "radio", "option",
                                        "tab",    "link",     "heading", NULL};
    return *node->name == '\0' && g_strv_contains(roles, node->role);
}

static void read_children(Walk *walk, xmlNode *xml, int parent);

static void read_element(Walk *walk, xmlNode *xml, int parent)
{
    PbScreen *screen = walk->snapshot->screen;
    g_autoptr(PbNode) node = pb_node_new();
    Element element = {node, (int)screen->n_nodes, xml};
    Traits traits = walk->read(&element, node, screen->nodes[parent]);
    walk->snapshot->depth = MAX(walk->snapshot->depth, walk->depth);
    if (traits.hidden) {
        if (!traits.opaque)
            read_children(walk, xml, parent);
        return;
    }
    node->parent = parent;
    node->block = TRUE;
    node->ref = make_ref(walk, &element, &traits, screen->nodes[parent]);
    node_add_attribute(node, "tag", traits.type);
    node_add_attribute(node, "id", traits.id);
    if (is_named_by_text(node))
        set_text(&node->name, traits.text);
    if (traits.title != NULL && *screen->title == '\0')
        set_text(&screen->title, traits.title);
    APPEND(screen, nodes, g_steal_pointer(&node));
    g_ptr_array_add(walk->snapshot->elements, g_memdup2(&element, sizeof element));

    guint runs_before = walk->runs;
    if (traits.label != NULL && *traits.label != '\0' && label_says_more(traits.label, xml))
        add_run(walk, element.index, traits.label);
    if (!traits.opaque)
        read_children(walk, xml, element.index);
    if (*traits.text != '\0' && walk->runs == runs_before)
        add_run(walk, element.index, traits.text);
}

static void read_child(Walk *walk, xmlNode *xml, int parent)
{
    PbScreen *screen = walk->snapshot->screen;
    if (screen->n_nodes >= MAX_SCREEN_NODES - DEEPEST) {
        set_text(&screen->incomplete, "the screen has too many elements");
        return;
    }
    walk->depth++;
    read_element(walk, xml, parent);
    walk->depth--;
}

static void read_children(Walk *walk, xmlNode *xml, int parent)
{
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL;
         child = xmlNextElementSibling(child))
        read_child(walk, child, parent);
}

static Rect size_of(const xmlNode *top)
{
    return (Rect){0, 0, g_ascii_strtod(xml_text(top, "width"), NULL),
                  g_ascii_strtod(xml_text(top, "height"), NULL)};
}

static void read_android_windows(Walk *walk, xmlNode *top)
{
    PbScreen *screen = walk->snapshot->screen;
    g_autoptr(GPtrArray) windows = android_list_windows(top, size_of(top));
    for (guint i = 0; i < windows->len; i++) {
        gsize first = screen->n_nodes;
        read_child(walk, windows->pdata[i], 0);
        if (first > 1 && first < screen->n_nodes)
            screen->nodes[first]->floating = TRUE;
    }
}

/* Android's top element knows the display's size; on iOS, the application fills it. */
static void finish_root(Snapshot *snapshot, const xmlNode *top)
{
    PbScreen *screen = snapshot->screen;
    Rect whole = size_of(top);
    const Element *first = snapshot->elements->len > 0 ? snapshot->elements->pdata[0] : NULL;
    Rect window = first != NULL ? rect_of(first->node) : whole;
    whole.width = MAX(whole.width, window.x + window.width);
    whole.height = MAX(whole.height, window.y + window.height);
    node_set_box(screen->nodes[0], whole);
    screen->viewport = message_copy(screen->nodes[0]->box);
    if (first == NULL)
        set_text(&screen->incomplete, "the device described no window");
    set_text(&screen->nodes[0]->name, screen->title);
    if (first != NULL)
        set_textf(&screen->url, "%s://%s%s", screen->platform, xml_text(first->xml, "package"),
                  xml_text(first->xml, "bundleId"));
}

Snapshot *snapshot_read(const char *source, const char *platform, GError **error)
{
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        xmlInitParser();
        g_once_init_leave(&ready, 1);
    }
    xmlDoc *document = xmlReadMemory(source, (int)strlen(source), NULL, "UTF-8",
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (document == NULL) {
        fail(error, QA_ERROR_UNAVAILABLE,
             "the device's page source is not XML. Only a native context can be driven");
        return NULL;
    }
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){g_strdup(source), document, pb_screen_new(),
                           g_ptr_array_new_with_free_func(g_free)};
    set_text(&snapshot->screen->platform, platform);
    PbNode *root = pb_node_new();
    root->parent = -1;
    root->ref = 1;
    set_text(&root->role, "document");
    APPEND(snapshot->screen, nodes, root);

    g_autoptr(GHashTable) refs = g_hash_table_new(NULL, NULL);
    gboolean is_ios = g_str_equal(platform, "ios");
    Walk walk = {snapshot, is_ios ? ios_read_element : android_read_element, refs};
    xmlNode *top = xmlDocGetRootElement(document);
    if (is_ios)
        read_element(&walk, top, 0);
    else
        read_android_windows(&walk, top);
    finish_root(snapshot, top);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    g_ptr_array_unref(snapshot->elements);
    message_free(snapshot->screen);
    xmlFreeDoc(snapshot->document);
    g_free(snapshot->source);
    g_free(snapshot);
}

const Element *snapshot_find(const Snapshot *snapshot, guint64 ref)
{
    for (guint i = 0; i < snapshot->elements->len; i++) {
        const Element *element = snapshot->elements->pdata[i];
        if (element->node->ref == ref)
            return element;
    }
    return NULL;
}

gboolean snapshot_contains(const Snapshot *snapshot, const Element *outer, const Element *inner)
{
    int at = inner->index;
    while (at > outer->index)
        at = snapshot->screen->nodes[at]->parent;
    return at == outer->index;
}

gboolean element_is_keyboard(const Element *element)
{
    return g_str_equal(element->node->role, "group") &&
           g_str_equal(element->node->name, KEYBOARD_NAME);
}

const Element *snapshot_keyboard(const Snapshot *snapshot)
{
    for (guint i = 0; i < snapshot->elements->len; i++)
        if (element_is_keyboard(snapshot->elements->pdata[i]))
            return snapshot->elements->pdata[i];
    return NULL;
}

char *element_xpath(const Element *element)
{
    g_autofree char *path = (char *)xmlGetNodePath(element->xml);
    /* XCUITest searches a tree without the wrapper that it puts around a source. */
    return g_strdup(g_str_has_prefix(path, "/AppiumAUT/") ? path + strlen("/AppiumAUT") : path);
}
