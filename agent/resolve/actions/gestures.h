/* Instructions for a phone or a tablet. */
#pragma once

#include "agent/resolve/actions/forms.h"

/* These apply only to a device's Screen. */
FormReader read_gesture, read_swipe, read_long_press, read_pinch, read_multi_tap, read_tap_point,
    read_device_button, read_keycode, read_deep_link, read_app, read_app_by_id, read_wheel_step,
    read_swipe_search;

/* A row is swiped as a whole, whichever of its words name it. */
int swiped_node(const View *view, int node, const char *direction);
