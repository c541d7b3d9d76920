/* What an element of UiAutomator2's page source is. */
#include "agent/driver/appium/source/source.h"

static const RoleOfType roles[] = {
    {"EditText", "textbox"},
    {"AutoCompleteTextView", "textbox"},
    {"SearchAutoComplete", "searchbox"},
    {"CheckedTextView", "option"},
    {"CheckBox", "checkbox"},
    {"RadioButton", "radio"},
    {"RadioGroup", "radiogroup"},
    {"ToggleButton", "switch"},
    {"Switch", "switch"},
    {"SwitchCompat", "switch"},
    {"Button", "button"},
    {"Spinner", "combobox"},
    {"SeekBar", "slider"},
    {"RatingBar", "slider"},
    {"ProgressBar", "progressbar"},
    {"ImageView", "img"},
    {"Image", "img"},
    {"RecyclerView", "list"},
    {"ListView", "list"},
    {"GridView", "list"},
    {"CardView", "article"},
    {"Toolbar", "banner"},
    {"TabWidget", "tablist"},
    {"$Tab", "tab"},
    {"Toast", "status"},
    {NULL},
};

/* The platform's and Material's own layouts say what they are only by their IDs. */
static const RoleOfType roles_by_id[] = {
    {":id/parentPanel", "dialog"},    {":id/design_bottom_sheet", "dialog"},
    {":id/alertTitle", "heading"},    {":id/snackbar_text", "status"},
    {":id/textinput_error", "alert"}, {":id/toolbar", "banner"},
    {":id/action_bar", "banner"},     {NULL},
};

/* A collapsing toolbar draws its title itself, and gives it only as its description. */
static gboolean titles_a_toolbar(xmlNode *xml)
{
    if (*xml_text(xml, "content-desc") == '\0')
        return FALSE;
    if (g_str_has_suffix(xml_text(xml, "resource-id"), ":id/collapsing_toolbar"))
        return TRUE;
    for (xmlNode *child = xmlFirstElementChild(xml); child != NULL;
         child = xmlNextElementSibling(child))
        if (g_str_equal(role_of_type(roles_by_id, xml_text(child, "resource-id")), "banner") ||
            g_str_has_suffix(xml_text(child, "class"), "Toolbar"))
            return android_read_bounds(xml).height <= 5 * android_read_bounds(child).height;
    return FALSE;
}

static const char *read_role(xmlNode *xml, const char *type, const PbNode *parent)
{
    const char *role = role_of_type(roles_by_id, xml_text(xml, "resource-id"));
    if (g_str_equal(role, "generic"))
        role = role_of_type(roles, type);
    if (!g_str_equal(role, "generic"))
        return role;
    if (xml_flag(xml, "checkable"))
        return "checkbox";
    if (g_ascii_strtod(xml_text(xml, "live-region"), NULL) > 0)
        return "status";
    if (xml_flag(xml, "heading") || titles_a_toolbar(xml) ||
        (g_str_equal(parent->role, "banner") && g_str_has_suffix(type, "TextView") &&
         !xml_flag(xml, "clickable")))
        return "heading";
    return g_str_equal(parent->role, "list") ? "listitem" : role;
}

/* An empty field reports its hint as its text. */
static void read_field(const Element *element, PbNode *node)
{
    const xmlNode *xml = element->xml;
    const char *text = xml_text(xml, "text"), *hint = xml_text(xml, "hint");
    gboolean empty = *xml_text(xml, "showing-hint") != '\0' ? xml_flag(xml, "showing-hint")
                                                            : g_str_equal(text, hint);
    node->editable = TRUE;
    node->concealed = element->password && !empty && *text != '\0';
    node->invalid = xml_flag(xml, "content-invalid") || *xml_text(xml, "error") != '\0';
    if (!empty && !element->password)
        set_text(&node->value, text);
    node_add_attribute(node, "placeholder", *hint == '\0' && empty ? text : hint);
    node_add_attribute(node, "type", element->password ? "password" : "");
}

/* Flutter, Compose and custom layouts draw text that they give only as a description. That of an
 * icon or a control just names it. */
static gboolean may_draw_its_description(xmlNode *xml, const char *type, const char *role)
{
    static const char *const plain[] = {"View", "ViewGroup", "Button", NULL};
    return !g_str_equal(role, "img") && *xml_text(xml, "text") == '\0' &&
           (g_strv_contains(plain, type) || g_str_has_suffix(type, "Layout") ||
            xmlFirstElementChild(xml) != NULL);
}

static Traits read_keyboard(Element *element, PbNode *node)
{
    element->touch = android_keyboard_box(element->xml);
    set_text(&node->role, "group");
    set_text(&node->name, KEYBOARD_NAME);
    node_set_box(node, element->touch);
    return (Traits){.type = "Keyboard", .id = "", .text = "", .opaque = TRUE};
}

static const char *after_last(const char *text, char separator)
{
    const char *at = strrchr(text, separator);
    return at != NULL ? at + 1 : text;
}

Traits android_read_element(Element *element, PbNode *node, const PbNode *parent)
{
    xmlNode *xml = element->xml;
    if (xml->parent == xmlDocGetRootElement(xml->doc) && android_is_keyboard(xml))
        return read_keyboard(element, node);
    const char *class = xml_text(xml, "class");
    Traits traits = {after_last(*class != '\0' ? class : (const char *)xml->name, '.'),
                     after_last(xml_text(xml, "resource-id"), '/'), ""};
    const char *role = read_role(xml, traits.type, parent);
    element->touch = android_read_bounds(xml);
    element->scrolls = xml_flag(xml, "scrollable") && !g_str_equal(role, "combobox");
    element->password = xml_flag(xml, "password");
    traits.hidden = g_str_equal(xml_text(xml, "displayed"), "false") ||
                    ((element->touch.width <= 0 || element->touch.height <= 0) &&
                     !g_str_equal(traits.type, "Toast"));

    set_text(&node->role, role);
    set_text(&node->name, xml_text(xml, "content-desc"));
    node_set_box(node, element->touch);
    node->clickable = xml_flag(xml, "clickable") || xml_flag(xml, "long-clickable") ||
                      (g_str_equal(role, "listitem") && parent->clickable);
    node->disabled = g_str_equal(xml_text(xml, "enabled"), "false");
    node->focused = xml_flag(xml, "focused");
    node->modal = g_str_equal(role, "dialog");
    if (xml_flag(xml, "checkable"))
        node->checked = toggle_of(xml_flag(xml, "checked"));
    if (xml_flag(xml, "selected") || g_str_equal(role, "tab"))
        node->selected = toggle_of(xml_flag(xml, "selected"));

    if (g_str_equal(role, "textbox") || g_str_equal(role, "searchbox")) {
        read_field(element, node);
    } else if (g_str_equal(role, "slider")) {
        node->assigned = TRUE;
        set_textf(&node->value, "%g", g_ascii_strtod(xml_text(xml, "text"), NULL));
    } else if (!element->password) {
        traits.text = xml_text(xml, "text");
        if (may_draw_its_description(xml, traits.type, role))
            traits.label = xml_text(xml, "content-desc");
    }
    if (g_str_equal(role, "heading") && g_str_equal(parent->role, "banner"))
        traits.title = traits.text;
    else if (titles_a_toolbar(xml))
        traits.title = traits.label;
    return traits;
}
