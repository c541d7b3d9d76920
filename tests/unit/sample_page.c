#include "tests/unit/sample_page.h"

#define MAX_MOVES 200

/* Each node stands on its own line, except that cells share their row's. */
static const struct {
    int depth;
    const char *role, *name, *tag;
} outline[] = {
    {0, "generic", "", "html"},
    {1, "heading", "Invoices", "h1"},
    {2, "text", "Invoices"},
    {1, "form", "", "form"},
    {2, "textbox", "Name", "input"},
    {2, "textbox", "Town", "input"},
    {2, "checkbox", "Urgent", "input"},
    {2, "combobox", "Status", "select"},
    {3, "option", "Paid", "option"},
    {3, "option", "Open", "option"},
    {2, "button", "Save", "button"},
    {3, "text", "Save"},
    {1, "tab", "Billing", "button"},
    {2, "text", "Billing"},
    {1, "table", "", "table"},
    {2, "row", "", "tr"},
    {3, "cell", "", "td"},
    {4, "text", "Milk"},
    {3, "button", "Delete", "button"},
    {2, "row", "", "tr"},
    {3, "cell", "", "td"},
    {4, "text", "Eggs"},
    {3, "button", "Delete", "button"},
    {1, "paragraph", "", "p"},
    {2, "text", "Total: $18.50"},
    {1, "paragraph", "", "p"},
    {2, "text", "Welcome"},
};

PbScreen *sample_page_new(void)
{
    PbScreen *screen = pb_screen_new();
    set_text(&screen->url, "http://app.test/invoices");
    int parents[8] = {-1};
    for (int i = 0, line = 0; i < (int)G_N_ELEMENTS(outline); i++) {
        PbNode *node = pb_node_new();
        gboolean is_text = outline[i].tag == NULL;
        node->parent = parents[outline[i].depth];
        parents[outline[i].depth + 1] = i;
        node->ref = is_text ? screen->nodes[node->parent]->ref : (guint64)i + 1;
        set_text(&node->role, outline[i].role);
        set_text(&node->name, outline[i].name);
        if (!is_text)
            APPEND(node, attributes, pair_new("tag", outline[i].tag));
        node->block = !is_text;
        node->editable = g_str_equal(node->role, "textbox");
        node->offered = g_str_equal(node->role, "option");
        node->checked = g_str_equal(node->role, "checkbox") ? PB_TOGGLE_OFF : PB_TOGGLE_UNSPECIFIED;
        line += !is_text && outline[i].depth < 3;
        node->box = pb_box_new();
        node->box->y = (float)line * 30;
        node->box->width = 100;
        node->box->height = 20;
        APPEND(screen, nodes, node);
    }
    return screen;
}

PbStepResult *sample_page_run(const PbScreen *screen, const char *sentence)
{
    PbStepResult *result = pb_step_result_new();
    g_autoptr(Memory) memory = memory_new();
    g_autoptr(Reading) reading = reading_new(sentence, memory, NULL, 0, result);
    for (int i = 0; i < MAX_MOVES && !reading_is_finished(reading) && result->failure == NULL;
         i++) {
        g_auto(Move) move = reading_next(reading, screen);
        if (move.kind == MOVE_ACT)
            reading_acted(reading, move.action, NULL);
        result->failure = g_steal_pointer(&move.failure);
    }
    return result;
}
