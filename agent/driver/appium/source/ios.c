/* What an element of XCUITest's page source is. */
#include "agent/driver/appium/source/source.h"

#define TYPE_PREFIX "XCUIElementType"
#define THICKEST_SCROLL_BAR 36

static const RoleOfType roles[] = {
    {"SearchField", "searchbox"},
    {"TextField", "textbox"},
    {"TextView", "textbox"},
    {"RadioButton", "radio"},
    {"Button", "button"},
    {"Link", "link"},
    {"Switch", "switch"},
    {"Toggle", "switch"},
    {"CheckBox", "checkbox"},
    {"Slider", "slider"},
    {"PickerWheel", "combobox"},
    {"MenuItem", "menuitem"},
    {"Image", "img"},
    {"Table", "list"},
    {"CollectionView", "list"},
    {"Cell", "listitem"},
    {"NavigationBar", "banner"},
    {"TabBar", "tablist"},
    {"SegmentedControl", "tablist"},
    {"Toolbar", "toolbar"},
    {"Alert", "alertdialog"},
    {"Sheet", "dialog"},
    {"ActivityIndicator", "progressbar"},
    {"ProgressIndicator", "progressbar"},
    {"Keyboard", "group"},
    {NULL},
};

Rect ios_read_frame(const xmlNode *xml)
{
    return (Rect){g_ascii_strtod(xml_text(xml, "x"), NULL),
                  g_ascii_strtod(xml_text(xml, "y"), NULL),
                  g_ascii_strtod(xml_text(xml, "width"), NULL),
                  g_ascii_strtod(xml_text(xml, "height"), NULL)};
}

static gboolean has_trait(const xmlNode *xml, const char *trait)
{
    g_auto(GStrv) traits = g_strsplit_set(xml_text(xml, "traits"), ", ", -1);
    return g_strv_contains((const char *const *)traits, trait);
}

static gboolean is_in_tabs(const xmlNode *xml)
{
    for (; xml != NULL && xml->type == XML_ELEMENT_NODE; xml = xml->parent)
        if (g_str_equal(role_of_type(roles, (const char *)xml->name), "tablist"))
            return TRUE;
    return FALSE;
}

static const char *read_role(const xmlNode *xml, const char *type, const PbNode *parent)
{
    const char *role = role_of_type(roles, type);
    if (g_str_equal(role, "button") && is_in_tabs(xml))
        return "tab";
    gboolean is_caption = g_str_equal(type, "Other") && *xml_text(xml, "label") != '\0';
    if ((g_str_equal(type, "StaticText") || is_caption) &&
        (has_trait(xml, "Header") || g_str_equal(parent->role, "banner")))
        return "heading";
    return g_str_equal(role, "generic") && has_trait(xml, "Button") ? "button" : role;
}

/* An empty field reports its placeholder as its value. */
static void read_field(const Element *element, PbNode *node)
{
    const char *value = xml_text(element->xml, "value");
    const char *placeholder = xml_text(element->xml, "placeholderValue");
    gboolean empty = *value == '\0' || g_str_equal(value, placeholder);
    node->editable = TRUE;
    node->concealed = element->password && !empty;
    if (!empty && !element->password)
        set_text(&node->value, value);
    node_add_attribute(node, "placeholder", placeholder);
    node_add_attribute(node, "type", element->password ? "password" : "");
}

/* SwiftUI's switch is as wide as its row, but only the knob inside it takes a press. */
static void read_switch(Element *element, PbNode *node)
{
    node->checked = toggle_of(g_str_equal(xml_text(element->xml, "value"), "1"));
    for (xmlNode *child = xmlFirstElementChild(element->xml); child != NULL;
         child = xmlNextElementSibling(child))
        if (xmlStrEqual(child->name, element->xml->name))
            element->touch = ios_read_frame(child);
}

/* It is a plain element with a label, and a position in percent. */
static gboolean is_scroll_bar(const Element *element)
{
    Rect box = element->touch;
    return g_str_has_suffix(xml_text(element->xml, "value"), "%") &&
           MIN(box.width, box.height) <= THICKEST_SCROLL_BAR &&
           !xml_flag(element->xml, "accessible");
}

static void read_content(Element *element, PbNode *node, Traits *traits)
{
    const xmlNode *xml = element->xml;
    const char *role = node->role, *label = xml_text(xml, "label"), *value = xml_text(xml, "value");
    if (g_str_equal(role, "textbox") || g_str_equal(role, "searchbox")) {
        read_field(element, node);
    } else if (g_str_equal(role, "switch") || g_str_equal(role, "checkbox")) {
        read_switch(element, node);
    } else if (g_str_equal(role, "combobox") || g_str_equal(role, "slider")) {
        node->assigned = TRUE;
        set_text(&node->value, value);
    } else if (g_str_equal(traits->type, "StaticText")) {
        /* Its label is what VoiceOver says, which may be more than is drawn. */
        traits->text = *value != '\0' ? value : label;
        set_text(&node->name, g_str_equal(label, traits->text) ? "" : label);
        /* Long text may come only as a name, which an identifier with no spaces is not. */
        if (*traits->text == '\0' && strchr(traits->id, ' ') != NULL)
            traits->text = traits->id;
    } else if (g_str_equal(role, "banner")) {
        traits->title = xml_text(xml, "name");
    } else if (node->clickable ||
               (g_str_equal(traits->type, "Other") && xml_flag(xml, "accessible"))) {
        traits->text = label;
        traits->label = g_str_equal(role, "button") || g_str_equal(role, "tab") ? NULL : label;
        gboolean selected = xml_flag(xml, "selected") || has_trait(xml, "Selected") ||
                            (g_str_equal(traits->type, "Button") && g_str_equal(value, "1"));
        if (selected || g_str_equal(role, "tab"))
            node->selected = toggle_of(selected);
        else
            set_text(&node->value, value);
    } else if (g_str_equal(traits->type, "Other") && !is_scroll_bar(element)) {
        traits->label = label;
    }
}

Traits ios_read_element(Element *element, PbNode *node, const PbNode *parent)
{
    static const char *const pressed[] = {"button", "tab", "link", "listitem", "menuitem", NULL};
    static const char *const scrollers[] = {"ScrollView", "Table", "CollectionView", "WebView",
                                            NULL};
    xmlNode *xml = element->xml;
    const char *tag = (const char *)xml->name, *label = xml_text(xml, "label");
    /* Without an identifier of its own, an element's name repeats its label. */
    Traits traits = {g_str_has_prefix(tag, TYPE_PREFIX) ? tag + strlen(TYPE_PREFIX) : tag,
                     g_str_equal(xml_text(xml, "name"), label) ? "" : xml_text(xml, "name"), ""};
    const char *role = read_role(xml, traits.type, parent);
    element->touch = ios_read_frame(xml);
    element->scrolls = g_strv_contains(scrollers, traits.type);
    element->password = g_str_equal(traits.type, "SecureTextField");
    /* The keyboard's suggestions repeat what was typed. */
    traits.opaque = g_str_equal(traits.id, "SystemInputAssistantView") ||
                    g_str_equal(traits.type, "Keyboard") || g_str_equal(traits.type, "StatusBar");
    traits.hidden = g_str_equal(xml_text(xml, "visible"), "false") || element->touch.width <= 0 ||
                    element->touch.height <= 0 ||
                    (g_str_equal(role, "switch") && g_str_equal(parent->role, "switch"));

    set_text(&node->role, role);
    set_text(&node->name, g_str_equal(traits.type, "Keyboard") ? KEYBOARD_NAME : label);
    node_set_box(node, element->touch);
    node->clickable = g_strv_contains(pressed, role);
    node->disabled = g_str_equal(xml_text(xml, "enabled"), "false");
    node->focused = xml_flag(xml, "focused");
    node->modal = g_str_has_suffix(role, "dialog");
    read_content(element, node, &traits);
    return traits;
}
