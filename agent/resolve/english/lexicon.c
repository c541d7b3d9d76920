#include "agent/resolve/english/lexicon.h"

#include <string.h>

#include "agent/resolve/english/text.h"

#define TEXT_FIELDS "textbox|searchbox|spinbutton"

static const Kind kinds[] = {
    {"button|btn", "button", "btn|button", KIND_PRESSED},
    {"link|hyperlink|breadcrumb_link|menu_link", "link", "", KIND_PRESSED},
    {"icon|icon_button|symbol|arrow", "button|img", "icon", KIND_PRESSED},
    {"tab", "tab", "tab", KIND_PRESSED | KIND_VIEW},
    {"menu_item|menu_entry|menu_option|command", "menuitem|menuitemcheckbox|menuitemradio", "",
     KIND_PRESSED},
    {"option|choice|suggestion", "option|radio|menuitemradio", "option|suggestion", KIND_PRESSED},
    {"checkbox|check_box|tickbox|tick_box", "checkbox|menuitemcheckbox|switch", "checkbox"},
    {"radio|radio_button|radio_option", "radio|menuitemradio", "radio"},
    {"switch|toggle", "switch|checkbox", "switch|toggle", KIND_PRESSED},
    {"widget|control|element", "", "", KIND_PRESSED | KIND_FIELD | KIND_TEXT},
    {"field|input|input_field|form_field|parameter", TEXT_FIELDS, "", KIND_FIELD},
    {"text_area|textarea|editor", "", "", KIND_FIELD},
    {"text_field|textbox|text_box|text_input|input_box|edit_box", TEXT_FIELDS, "", KIND_FIELD},
    {"box", TEXT_FIELDS "|checkbox", "box", KIND_FIELD | KIND_CONTAINER},
    {"dropdown|drop-down|drop_down|dropdown_list|dropdown_menu|select|select_box|selector|picker|"
     "combobox|combo_box|listbox|list_box",
     "combobox|listbox", "dropdown|select", KIND_FIELD | KIND_PRESSED},
    {"bar", TEXT_FIELDS, "bar", KIND_FIELD | KIND_CONTAINER},
    {"slider", "slider", "slider"},
    {"heading|headline|page_heading|main_heading|subheading|section_heading|title|header",
     "heading", "heading|title"},
    {"image|picture|photo|logo|avatar|thumbnail", "img", "avatar|logo"},
    {"text|label|word|words|phrase|string|sentence|line|caption|hint|note|content|value", "", "",
     KIND_TEXT},
    {"paragraph", "paragraph", "", KIND_TEXT},
    {"badge|tag|pill|chip", "", "badge|tag|pill|chip", KIND_TEXT},
    {"message|notification|notice|toast|snackbar|alert|banner|confirmation|confirmation_message|"
     "success_message|success_banner|status_message|notification_banner",
     "alert|status",
     "alert|toast|snackbar|notification|notice|flash|message|msg|banner|success|confirmation",
     KIND_TEXT | KIND_CONTAINER},
    {"error|error_message|validation_error|validation_message|error_banner|error_text", "alert",
     "error|errors|danger|invalid"},
    {"warning|warning_message", "alert", "warning|warn"},
    {"tooltip", "tooltip", "tooltip", KIND_TEXT},
    {"spinner|loader|loading_indicator|loading_spinner|progress_bar|progress_indicator",
     "progressbar", "spinner|loader|loading|spin|busy"},
    {"dialog|dialog_box|dialogue|modal|modal_dialog|popup|pop-up|overlay|confirmation_dialog",
     "dialog|alertdialog", "modal|dialog|popup", KIND_CONTAINER},
    {"form", "form|search", "form", KIND_CONTAINER},
    {"table|grid", "table|grid|treegrid", "table|grid", KIND_CONTAINER},
    {"list", "list|listbox|combobox|table|grid|tree|feed", "list", KIND_CONTAINER},
    {"tree", "tree", "tree", KIND_CONTAINER},
    {"menu|submenu|context_menu", "menu|menubar|navigation", "menu", KIND_CONTAINER | KIND_PRESSED},
    {"navigation|nav|navbar|nav_bar|navigation_bar|navigation_menu", "navigation", "nav|navbar",
     KIND_CONTAINER},
    {"sidebar|side_bar|side_panel|drawer", "complementary", "sidebar|aside|drawer", KIND_CONTAINER},
    {"header|page_header|top_bar", "banner", "header|masthead", KIND_CONTAINER},
    {"footer|page_footer", "contentinfo", "footer", KIND_CONTAINER},
    {"toolbar", "toolbar", "toolbar", KIND_CONTAINER},
    {"breadcrumb|breadcrumbs|breadcrumb_trail", "", "breadcrumb|breadcrumbs", KIND_CONTAINER},
    {"main_content|main_area|content_area|page_content|page_body", "main", "", KIND_CONTAINER},
    {"frame|iframe", "iframe", "", KIND_CONTAINER},
    {"section|panel|pane|area|region|group|block|fieldset|accordion|accordion_section|zone",
     "region|group|tabpanel|radiogroup", "section|panel|accordion", KIND_CONTAINER | KIND_PRESSED},
    {"column|lane", "columnheader", "column|lane", KIND_CONTAINER},
    {"column_header|column_heading", "columnheader", ""},
    {"cell", "cell|gridcell|rowheader", ""},
    {"row|table_row", "row", "row", KIND_ITEM},
    {"card|tile", "article", "card|tile", KIND_ITEM},
    {"item|list_item|entry|record|node|folder", "listitem|row|treeitem|option|article", "item",
     KIND_ITEM},
    {"result|search_result|hit|match", "", "result|hit", KIND_ITEM},
    {"view|page|screen|filter", "", "", KIND_VIEW},
};

/* Labels that mean the same. An icon's name stands with its meaning. */
static const char *const synonyms[] = {
    "login|log_in|sign_in|signin|log_on",
    "logout|log_out|sign_out|signout|log_off",
    "register|sign_up|signup",
    "create|new|add|plus|+",
    "delete|remove|trash|bin|destroy",
    "edit|pencil",
    "close|dismiss|x|×|✕|✖|cross",
    "cart|basket|bag",
    "search|find|magnifier|magnifying_glass",
    "settings|preferences|gear|cog",
    "notifications|bell",
    "more|three_dots|three_dot|ellipsis|kebab|⋯|⋮",
    "email|e_mail",
    "username|user_name",
    "postcode|zip|zip_code|postal_code|post_code",
    "phone|telephone|tel",
    "quantity|qty",
    "previous|prev",
    "ok|okay",
    "save|save_changes",
};

static const char *const ordinals[] = {
    "first|top|topmost", "second", "third", "fourth", "fifth", "sixth",
    "seventh",           "eighth", "ninth", "tenth"};

static const char *const numbers[] = {"zero|no", "one|a_single", "two",   "three", "four",
                                      "five",    "six",          "seven", "eight", "nine",
                                      "ten",     "eleven",       "twelve"};

static const struct {
    const char *words, *key;
} keys[] = {
    {"enter|return", "Enter"},
    {"tab", "Tab"},
    {"escape|esc", "Escape"},
    {"space|spacebar|space_bar", "Space"},
    {"backspace", "Backspace"},
    {"delete|del", "Delete"},
    {"home", "Home"},
    {"end", "End"},
    {"pageup|page_up", "PageUp"},
    {"pagedown|page_down", "PageDown"},
    {"up|arrowup|arrow_up|up_arrow", "ArrowUp"},
    {"down|arrowdown|arrow_down|down_arrow", "ArrowDown"},
    {"left|arrowleft|arrow_left|left_arrow", "ArrowLeft"},
    {"right|arrowright|arrow_right|right_arrow", "ArrowRight"},
    /* The browser runs on Linux, where Control does what Command does on a Mac. */
    {"control|ctrl|command|cmd|meta", "Control"},
    {"alt|option", "Alt"},
    {"shift", "Shift"},
};

static const Kind *find_kind(const char *noun)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (key_is(noun, kinds[i].nouns))
            return &kinds[i];
    return NULL;
}

const Kind *kind_named(const char *noun)
{
    const Kind *kind = find_kind(noun);
    g_assert(kind != NULL);
    return kind;
}

static const Kind *kind_of(Span span)
{
    g_autoptr(GString) noun = g_string_new(NULL);
    for (const Token *token = span.from; token < span.to; token++)
        g_string_append_printf(noun, "%s%s", token > span.from ? " " : "", token->word);
    const Kind *kind = find_kind(noun->str);
    if (kind != NULL || !g_str_has_suffix(noun->str, "s"))
        return kind;
    if (g_str_has_suffix(noun->str, "ies"))
        g_string_append_c(g_string_truncate(noun, noun->len - 3), 'y');
    else if (g_str_has_suffix(noun->str, "xes") || g_str_has_suffix(noun->str, "ches"))
        g_string_truncate(noun, noun->len - 2);
    else
        g_string_truncate(noun, noun->len - 1);
    return find_kind(noun->str);
}

const Kind *kind_eat_first(Span *span)
{
    for (gssize length = MIN(span->to - span->from, 2); length > 0; length--) {
        const Kind *kind = kind_of((Span){span->from, span->from + length});
        if (kind != NULL) {
            span->from += length;
            return kind;
        }
    }
    return NULL;
}

const Kind *kind_eat_last(Span *span)
{
    for (gssize length = MIN(span->to - span->from, 2); length > 0; length--) {
        const Kind *kind = kind_of((Span){span->to - length, span->to});
        if (kind != NULL) {
            span->to -= length;
            return kind;
        }
    }
    return NULL;
}

/* Takes a word of digits followed by one of @suffixes, or by nothing if that is NULL. */
static gboolean eat_digits(Span *span, const char *suffixes, int *number)
{
    const char *word = span_is_empty(*span) ? "" : span->from->word;
    gsize digits = strspn(word, "0123456789");
    if (digits == 0 || digits > 8 ||
        (suffixes != NULL ? !key_is(word + digits, suffixes) : word[digits] != '\0'))
        return FALSE;
    *number = (int)g_ascii_strtoll(word, NULL, 10);
    span->from++;
    return TRUE;
}

gboolean span_eat_ordinal(Span *span, int *position)
{
    *position = span_eat(span, "second_to_last|second_last|penultimate") ? -2
                : span_eat(span, "last|bottom|final")                    ? -1
                                                                         : 0;
    for (gsize i = 0; *position == 0 && i < G_N_ELEMENTS(ordinals); i++)
        if (span_eat(span, ordinals[i]))
            *position = (int)i + 1;
    return *position != 0 || (eat_digits(span, "st|nd|rd|th", position) && *position > 0);
}

gboolean span_eat_count(Span *span, int *count)
{
    for (*count = 0; *count < (int)G_N_ELEMENTS(numbers); ++*count)
        if (span_eat(span, numbers[*count]))
            return TRUE;
    return eat_digits(span, NULL, count);
}

static const char *find_synonyms(const char *words)
{
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (key_is(words, synonyms[i]))
            return synonyms[i];
    return NULL;
}

char *key_canonical(const char *key)
{
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    GString *canonical = g_string_new(NULL);
    for (char **word = words; *word != NULL; word++) {
        if (key_is(*word, "the|a|an|your|my") && words[1] != NULL)
            continue;
        g_autofree char *pair = g_strjoin(" ", word[0], word[1], NULL);
        const char *group = word[1] != NULL ? find_synonyms(pair) : NULL;
        const char *single = *word;
        if (group != NULL)
            word++;
        else
            group = find_synonyms(single);
        g_string_append_printf(canonical, "%s%.*s", canonical->len > 0 ? " " : "",
                               (int)(group != NULL ? strcspn(group, "|") : strlen(single)),
                               group != NULL ? group : single);
    }
    return g_string_free(canonical, FALSE);
}

static gboolean append_key(GString *chord, const char *name)
{
    g_string_append(chord, chord->len > 0 ? "+" : "");
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (key_is(name, keys[i].words)) {
            g_string_append(chord, keys[i].key);
            return TRUE;
        }
    }
    gboolean function = name[0] == 'f' && name[1] != '\0' &&
                        g_ascii_string_to_signed(name + 1, 10, 1, 12, NULL, NULL);
    g_string_append_printf(chord, "%s%s", function ? "F" : "", name + function);
    return function || g_utf8_strlen(name, -1) == 1;
}

char *span_key_chord(Span span)
{
    span_eat(&span, "the");
    span_eat_last(&span, "key|keys|shortcut|on_the_keyboard");
    g_autofree char *text = span_text(span);
    g_autofree char *folded = text_fold(text, -1);
    g_auto(GStrv) names = g_strsplit(folded, "+", -1);
    g_autoptr(GString) chord = g_string_new(NULL);
    for (char **name = names; *name != NULL; name++)
        if (!append_key(chord, g_strstrip(*name)))
            return NULL;
    return chord->len > 0 ? g_strdup(chord->str) : NULL;
}
