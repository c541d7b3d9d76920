#include "agent/resolve/actions/forms.h"

#include "agent/resolve/actions/gestures.h"

#define CLICK "click|tap|press|hit|push|activate|left-click"
#define GO "go|navigate|browse|return|head|proceed|switch|get"
#define OPEN "open|visit|view|load|launch|follow|access"
#define TYPE "type|enter|input|write|put|key_in|insert|provide|fill"
#define SET "set|change|update|switch|adjust|edit|move|slide"
#define CHOOSE "select|choose|pick"
#define INTO "into|in|in_to|inside|on|to|for|as|under"
#define DIALOG "dialog|alert|prompt|confirmation|confirm|popup|confirmation_dialog|confirm_dialog"
#define PURPOSES "confirm|continue|proceed|submit|save|finish|close|open|dismiss|apply"
#define NEW_TAB "in [a] new tab|window"
#define STORAGE "local_storage|localstorage"
#define DEVICE "[the] device|phone|tablet|screen"
#define OWN "device|device_'s|phone_'s|system|hardware|android"
#define APP "[the] app|application"
#define HOLD \
    "long-press|long_press|long-tap|long_tap|long-click|press_and_hold|tap_and_hold|touch_and_hold"
#define SHOWN "appears|is_visible|is_shown|is_displayed|is_in_view"

const Form forms[] = {
    /* Phones and tablets. */
    {HOLD, "[on] {t} for {v}", read_long_press, PB_VERB_LONG_PRESS},
    {HOLD, "[on] {t}", read_long_press, PB_VERB_LONG_PRESS},
    {"tap", "[on] {t} with {v} fingers", read_multi_tap, PB_VERB_MULTI_TAP},
    {"tap", "with {v} fingers", read_multi_tap, PB_VERB_MULTI_TAP},
    {"tap", "[the_screen] at [coordinates|position] {v}", read_tap_point, PB_VERB_TAP_POINT},
    {"swipe", "{v} until {t} " SHOWN, read_swipe_search, PB_VERB_SWIPE},
    {"scroll", "{v} until {t} " SHOWN, read_swipe_search},
    {"scroll", "until {t} " SHOWN, read_swipe_search},
    {"scroll", "{v} to|until_you_see {t}", read_swipe_search},
    {"scroll", "to|until_you_see {t}", read_swipe_search},
    {"scroll", "{t} into view", read_swipe_search},
    {"swipe", "[in] from the {o} edge [of_the_screen]", read_swipe, PB_VERB_SWIPE, "edge"},
    {"swipe|flick", "[to_the] {v}", read_swipe, PB_VERB_SWIPE},
    {"swipe|flick", "{v} {o} times", read_swipe, PB_VERB_SWIPE},
    {"swipe|flick", "{v} on|in|across {t}", read_swipe, PB_VERB_SWIPE},
    {"swipe|flick", "{t} [to_the] {v}", read_swipe, PB_VERB_SWIPE},
    {"pull", "[down] to refresh", read_gesture, PB_VERB_SCROLL, "up"},
    {"zoom_in|pinch_out|pinch_open|pinch_to_zoom_in", "", read_pinch, 250},
    {"zoom_in|pinch_out|pinch_open|pinch_to_zoom_in", "on {t}", read_pinch, 250},
    {"zoom_out|pinch_in|pinch_closed|pinch_to_zoom_out", "", read_pinch, 40},
    {"zoom_out|pinch_in|pinch_closed|pinch_to_zoom_out", "on|of {t}", read_pinch, 40},
    {"hide|dismiss|close", "[the] keyboard", read_gesture, PB_VERB_HIDE_KEYBOARD},
    {"rotate|turn|switch", DEVICE " to|into landscape [mode]", read_gesture, PB_VERB_ORIENT,
     "landscape"},
    {"rotate|turn|switch", DEVICE " to|into portrait [mode]", read_gesture, PB_VERB_ORIENT,
     "portrait"},
    {"rotate|set_the_orientation", "to landscape [mode]", read_gesture, PB_VERB_ORIENT,
     "landscape"},
    {"rotate|set_the_orientation", "[back] to portrait [mode]", read_gesture, PB_VERB_ORIENT,
     "portrait"},
    {CLICK "|use", "[the] " OWN " back [button|key]", read_gesture, PB_VERB_BACK},
    {"press", "[the] back [button|key]", read_device_button, PB_VERB_BACK, "back"},
    {CLICK, "[the] " OWN " home [button|key]", read_gesture, PB_VERB_DEVICE_BUTTON, "home"},
    {"press", "[the] home [button|key]", read_device_button, PB_VERB_DEVICE_BUTTON, "home"},
    {"press", "[the] volume up [button|key]", read_device_button, PB_VERB_DEVICE_BUTTON,
     "volumeUp"},
    {"press", "[the] volume down [button|key]", read_device_button, PB_VERB_DEVICE_BUTTON,
     "volumeDown"},
    {"press", "the " OWN " action button", read_gesture, PB_VERB_DEVICE_BUTTON, "action"},
    {"press|send", "[the] keycode|key_code|keyevent {v}", read_keycode, PB_VERB_DEVICE_BUTTON,
     "keycode"},
    {"open|show", "[the] recent_apps|app_switcher", read_gesture, PB_VERB_DEVICE_BUTTON, "recent"},
    {"open|pull_down", "the notification shade|drawer", read_gesture, PB_VERB_DEVICE_BUTTON,
     "notifications"},
    {"open", "[the] quick settings", read_device_button, PB_VERB_DEVICE_BUTTON, "quickSettings"},
    {"open|follow|visit|go_to|navigate_to", "[the] [deep_link|universal_link|link|url] {v}",
     read_deep_link, PB_VERB_DEEP_LINK},
    {"open|launch|start|reopen|return_to", APP, read_app, 0, "open"},
    {"open|launch|start|switch_to", "[the] [app] {v}", read_app_by_id, 0, "open"},
    {"close|quit|terminate|kill", APP, read_app, 0, "close"},
    {"restart|relaunch", APP, read_app, 0, "restart"},
    {"send|put|move", APP " to|in|into the background for {v}", read_app, 0, "background"},
    {"send|put|move", APP " to|in|into the background", read_app, 0, "background"},
    {CHOOSE, "the next value in|on|of {t}", read_wheel_step, PB_VERB_SELECT, "next"},
    {CHOOSE, "the previous value in|on|of {t}", read_wheel_step, PB_VERB_SELECT, "previous"},

    /* The browser. */
    {"go|navigate", "back [to_the_previous_page|a_page|one_page|in_the_browser]", read_plain,
     PB_VERB_BACK},
    {"go|navigate", "forward", read_plain, PB_VERB_FORWARD},
    {GO, "to the previous page", read_plain, PB_VERB_BACK},
    {CLICK "|use", "[the] browser|browser_'s back [button]", read_plain, PB_VERB_BACK},
    {"reload|refresh", "[the|this] [current] page|browser|tab", read_plain, PB_VERB_RELOAD},
    {"reload", "", read_plain, PB_VERB_RELOAD},
    {"go", "offline", read_plain, PB_VERB_NETWORK, "offline"},
    {"go", "[back] online", read_plain, PB_VERB_NETWORK, "online"},
    {"throttle", "the network to|by {v}", read_delay, PB_VERB_NETWORK, "throttled"},
    {"wait|pause|sleep", "[for] {v}", read_delay, PB_VERB_DELAY},
    {OPEN, "{v} " NEW_TAB, read_url, PB_VERB_NEW_TAB},
    {OPEN, "a new tab|window at|on|with {v}", read_url, PB_VERB_NEW_TAB},
    {GO, "[back] to [the_url|url] {v}", read_url, PB_VERB_NAVIGATE},
    {OPEN, "[the_url|url] {v}", read_url, PB_VERB_NAVIGATE},
    {GO, "[back] to [the] {v} browser_tab|tab|window", read_tab, PB_VERB_SWITCH_TAB},
    {GO, "[back] to the tab|window titled|with|named {v}", read_tab, PB_VERB_SWITCH_TAB},
    {"close", "[the|this] [current|new] browser_tab|tab|window", read_plain, PB_VERB_CLOSE_TAB},
    {"accept|confirm|ok|acknowledge", "[in] [the|its] [browser] [" DIALOG "|it]", read_dialog,
     PB_VERB_ACCEPT_DIALOG},
    {"dismiss|cancel|close|decline|reject", "[in] [the|its] [browser] [" DIALOG "|it]", read_dialog,
     PB_VERB_DISMISS_DIALOG},
    {CLICK, "ok|yes|confirm [in_the|on_the] [" DIALOG "]", read_dialog, PB_VERB_ACCEPT_DIALOG},
    {CLICK, "cancel|no [in_the|on_the] [" DIALOG "]", read_dialog, PB_VERB_DISMISS_DIALOG},
    {TYPE, "{v} into|in the prompt|dialog", read_dialog, PB_VERB_ACCEPT_DIALOG},
    {"answer|accept", "the prompt|dialog with {v}", read_dialog, PB_VERB_ACCEPT_DIALOG},
    {"set", "[the|a] cookie {t} to {v}", read_pair, PB_VERB_SET_COOKIES},
    {"clear|delete", "[all] [the] cookies", read_plain, PB_VERB_CLEAR_COOKIES},
    {"set", "[the] " STORAGE " [entry|item|key] {t} to {v}", read_pair, PB_VERB_SET_STORAGE},
    {"save", "the browser state as {v}", read_plain, PB_VERB_SAVE_STATE},
    {"restore", "the browser state {v}", read_plain, PB_VERB_RESTORE_STATE},
    {"mock|stub", "[requests_to] {t} with status {o} and body {v}", read_route, PB_VERB_ROUTE},
    {"mock|stub", "[requests_to] {t} with status {o}", read_route, PB_VERB_ROUTE},
    {"mock|stub", "[requests_to] {t} with [body] {v}", read_route, PB_VERB_ROUTE},
    {"stop_mocking", "[requests_to] {v}", read_plain, PB_VERB_UNROUTE},
    {"stop_mocking", "", read_plain, PB_VERB_UNROUTE},

    /* The keyboard and the pointer. */
    {"press|hit", "{v} in|on|inside {t}", read_key, PB_VERB_PRESS_KEY},
    {"press|hit", "{v} {o} times", read_key, PB_VERB_PRESS_KEY},
    {"press|hit|use", "{v}", read_key, PB_VERB_PRESS_KEY},
    {"hold", "[down] {v}", read_key, PB_VERB_KEY_DOWN},
    {"release", "{v}", read_key, PB_VERB_KEY_UP},
    {"double-click|double_click|doubleclick|double-tap|double_tap", "[on] {t}", read_press,
     PB_VERB_DOUBLE_CLICK},
    {"right-click|right_click", "[on] {t}", read_press, PB_VERB_RIGHT_CLICK},
    {"hover|mouse_over|move_the_mouse|point", "[over|on|to|at] {t}", read_press, PB_VERB_HOVER},
    {"focus", "[on|into|in] {t}", read_press, PB_VERB_FOCUS},
    {CLICK, "[on|in|into|inside] {t}", read_press, PB_VERB_CLICK},
    {CLICK, "[on] {t} to|in_order_to " PURPOSES, read_press, PB_VERB_CLICK},
    {CLICK, "[on] {t} to|in_order_to " PURPOSES " it|the_changes|the_form|the_dialog|the_menu",
     read_press, PB_VERB_CLICK},
    {CLICK, "[on] {t} twice", read_rewrite, 0, "click {t}\nclick {t}"},
    {CLICK, "[on] {t} {o} times", read_repeated_press},
    {"drag|move", "[and_drop] {t} to|onto|into|on|over {o}", read_drag, PB_VERB_DRAG},
    {"drag", "{t} and drop it on|onto|in|into {o}", read_drag, PB_VERB_DRAG},
    {"scroll", "[down|up] to the top|start [of_the_page]", read_scroll, PB_VERB_SCROLL, "top"},
    {"scroll", "[down|up] to the bottom|end [of_the_page]", read_scroll, PB_VERB_SCROLL, "bottom"},
    {"scroll", "[down|up] to the bottom|end of {t}", read_scroll, PB_VERB_SCROLL, "bottom"},
    {"scroll", "[the_page] {v}", read_scroll, PB_VERB_SCROLL},
    {"scroll", "{v} in|inside {t}", read_scroll, PB_VERB_SCROLL},
    {"scroll", "{t} {v}", read_scroll, PB_VERB_SCROLL},
    {"scroll", "[down|up] to {t}", read_scroll, PB_VERB_SCROLL_TO},
    {"scroll", "[down|up] until {t} appears|is_visible|is_shown", read_scroll, PB_VERB_SCROLL_TO},
    {"scroll", "{t} into view", read_scroll, PB_VERB_SCROLL_TO},
    {"upload|attach", "[the] [file|files|image] {v} to|into|in|as|using|with|via|through {t}",
     read_upload},
    {"upload|attach", "[the] [file|files|image] {v}", read_upload},

    /* Fields. */
    {TYPE "|" CHOOSE, "an|a|the|any {o} that|which starts|begins with {v} and ends with {t}",
     read_suggestion},
    {TYPE "|" CHOOSE, "an|a|the|any {o} that|which starts|begins with {v}", read_suggestion},
    {TYPE, "[in] {v} into|in both|all|each|every [of] [the] {t}", read_fill_all},
    {TYPE, "[in] {v} into|in [both] {t} and {o}", read_fill_both},
    {"fill|populate|complete", "[in|out] {t} with {v}", read_fill, PB_VERB_FILL},
    {"replace|overwrite", "[the_text_in|the_text_of|the_contents_of] {t} with {v}", read_fill,
     PB_VERB_FILL},
    {"append|add", "{v} to|at the end of {t}", read_fill, PB_VERB_APPEND},
    {"append", "{v} to|in|into {t}", read_fill, PB_VERB_APPEND},
    {TYPE, "[in] {v} " INTO " {t}", read_fill, PB_VERB_FILL},
    {TYPE, "[in] {t} {v} into|in {o}", read_named_value},
    {TYPE "|" SET, "[in|out] {t} [as|is|=|of] {v}", read_named_value},
    {"fill|complete", "[in|out] {t} with {v}", read_rewrite, WANT_REGION, "in {t}, enter {v}"},
    {"type|enter|input|write", "[in] {v}", read_type_at_focus},
    {"clear|empty|erase", "[out] [the_text_in|the_contents_of] {t}", read_clear},
    {"leave", "{t} empty|blank", read_clear},
    {"search|look", "for {v} in|using|with|from {t}", read_search},
    {"search|look", "for|up {v}", read_search},
    {"search", "{o} for|by {v}", read_search},
    {"filter", "by|for {v}", read_search, 0, "filter"},
    {"filter", "{o} by|for|with {v}", read_search, 0, "filter"},
    {"filter", "[the_list|the_table] by {v}", read_filter_choice},
    {"search", "{v}", read_search},
    {"add|create", "a|an [new] {o} [called|named|titled] {v}", read_new_entry},
    {"login|log_in|sign_in|signin", "as|with {o} with|and|using [the] password {v}", read_sign_in},
    {"login|log_in|sign_in|signin", "as|with {o} with|and|using [the] password {v}", read_rewrite,
     WANT_FIELD, "enter {o} into the user name field\nenter password {v}\nsubmit the form"},
    {"login|log_in|sign_in|signin|register|sign_up", "with|using {v}", read_rewrite, WANT_FIELD,
     "enter {v}\nsubmit the form"},
    {"remember|store|save|note|record", "{t} as [the_variable|variable] {v}", read_remember},
    {"copy", "{v} to the clipboard", read_copy},
    {"copy|note|read", "{t}", read_copy},
    {"paste", "[it|the_clipboard] into|in {t}", read_fill, PB_VERB_PASTE},

    /* Choices. */
    {"select|check|tick", "all [the] rows|items|entries", read_select_all, PB_TOGGLE_ON},
    {"deselect|unselect|uncheck", "all [the] rows|items|entries", read_select_all, PB_TOGGLE_OFF},
    {"check|tick|enable|turn_on|switch_on|toggle_on", "{t}", read_toggle, PB_TOGGLE_ON},
    {"turn|switch|toggle", "{t} on", read_toggle, PB_TOGGLE_ON},
    {"uncheck|untick|deselect|unselect|disable|turn_off|switch_off|toggle_off|clear", "{t}",
     read_toggle, PB_TOGGLE_OFF},
    {"turn|switch|toggle", "{t} off", read_toggle, PB_TOGGLE_OFF},
    {"toggle", "{t}", read_toggle},
    {"mark", "{t} as completed|complete|done", read_complete, PB_TOGGLE_ON},
    {"mark", "{t} as not_completed|not_done|incomplete|active", read_complete, PB_TOGGLE_OFF},
    {"complete", "{t}", read_complete, PB_TOGGLE_ON},
    {SET "|increase|decrease|raise|lower|reduce|drag", "[the_value_of] {t} to {v}", read_set},
    {SET, "{t} from {o} to {v}", read_change},
    {"increase|raise|increment", "{t} by {v}", read_step_value, 1},
    {"decrease|lower|reduce|decrement", "{t} by {v}", read_step_value, -1},
    {"increase|raise|increment", "{t} by {v}", read_stepper, 0, "increase {t}"},
    {"decrease|lower|reduce|decrement", "{t} by {v}", read_stepper, 0, "decrease {t}"},
    {CHOOSE, "{v}", read_choose, SCORE_SURE},
    {CHOOSE, "{v} from|in|as|for|under|on|with|using {t}", read_set},
    {"answer", "{v} to|for {t}", read_set},
    {"answer", "{t} with {v}", read_set},
    {CHOOSE "|answer", "{v}", read_choose},
    {CHOOSE, "{t} {v}", read_set},
    {"accept|agree_to|agree_with|consent_to", "{t}", read_agree},
    {"sort", "[the_table|the_list|the_rows] by {v}", read_sort},
    {"sort", "[the_table|the_list|the_rows] by {v}", read_rewrite, WANT_FIELD, "set sort to {v}"},

    /* Going places, and finishing. */
    {"expand|unfold", "{t}", read_expand, PB_TOGGLE_ON},
    {"collapse|fold", "{t}", read_expand, PB_TOGGLE_OFF},
    {GO, "[back] to|into {t}", read_go},
    {"go", "home", read_rewrite, 0, "go to the home page"},
    {OPEN, "[up] {t}", read_go},
    {"submit|send", "", read_submit},
    {CLICK, "[on] the submit button", read_submit},
    {"apply", "{t} {v}", read_code},
    {"submit|send", "{o}", read_submit},
    {"close|dismiss", "{t} by clicking|pressing|tapping [on] {o}", read_rewrite, WANT_REGION,
     "in {t}, click {o}"},
    {"close|dismiss", "{t} with|using {o}", read_rewrite, WANT_REGION, "in {t}, click {o}"},
    {"close|dismiss|hide", "{t}", read_close},
    {"confirm|accept", "[it|this] [in] [the|its] [" DIALOG "|modal]", read_confirm},
    {"confirm", "the deletion|removal|action|change [in_the_dialog|in_its_dialog]", read_confirm},
    {NULL},
};

gboolean forms_know_verb(Span span)
{
    if (span_eat_verb(&span,
                      CHECK_VERBS "|wait|see|should_see|can_see|should_not|do_not|should_be|am"))
        return TRUE;
    Span after = span;
    if (span_eat(&after, COMMON_STATES) && is_boundary(after.from, span))
        return FALSE;
    /* Verbs that are more often the first word of a label or a value do not start a clause. */
    if (span_starts(
            span,
            "ok|note|record|head|point|read|answer|view|filter|access|input|store|start|show|pull|quit|kill|terminate|restart|reopen|rotate"))
        return FALSE;
    for (const Form *form = forms; form->verbs != NULL; form++)
        if (span_eat_verb(&span, form->verbs))
            return TRUE;
    return FALSE;
}
