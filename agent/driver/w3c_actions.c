#include "agent/driver/w3c_actions.h"

json_t *w3c_mouse_actions(const PointerStep *steps, gsize count)
{
    json_t *actions = json_array();
    for (const PointerStep *step = steps; step < steps + count; step++) {
        /* A press happens wherever the pointer is. Some browsers take only whole pixels. */
        json_t *action = step->motion == POINTER_MOVE
                             ? json_pack("{ss si si si}", "type", "pointerMove", "duration", 0, "x",
                                         (int)step->at.x, "y", (int)step->at.y)
                             : json_pack("{ss si}", "type",
                                         step->motion == POINTER_DOWN ? "pointerDown" : "pointerUp",
                                         "button", step->secondary ? 2 : 0);
        json_array_append_new(actions, action);
    }
    return json_pack("[{ss ss s{ss} so}]", "type", "pointer", "id", "mouse", "parameters",
                     "pointerType", "mouse", "actions", actions);
}

json_t *w3c_key_actions(const KeyStroke *strokes, gsize count)
{
    json_t *actions = json_array();
    for (const KeyStroke *stroke = strokes; stroke < strokes + count; stroke++)
        json_array_append_new(actions,
                              json_pack("{ss ss}", "type", stroke->down ? "keyDown" : "keyUp",
                                        "value", stroke->w3c_value));
    return json_pack("[{ss ss so}]", "type", "key", "id", "keyboard", "actions", actions);
}
