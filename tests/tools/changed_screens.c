#include "tests/tools/changed_screens.h"

#include "agent/resolve/text/text.h"

#define FIRST_NEW_REF (G_GUINT64_CONSTANT(1) << 40)
#define ONE_IN 4

static PbNode *add_node(PbScreen *screen, int parent, const char *role, const PbBox *box)
{
    PbNode *node = pb_node_new();
    node->parent = parent;
    node->ref = FIRST_NEW_REF + screen->n_nodes;
    node->block = !g_str_equal(role, "text");
    node->box = message_copy(box);
    set_text(&node->role, role);
    if (node->block)
        APPEND(node, attributes, pair_new("tag", "div"));
    APPEND(screen, nodes, node);
    return node;
}

void screen_wrap_blocks(PbScreen *screen)
{
    gsize count = screen->n_nodes;
    g_autofree PbNode **nodes = g_steal_pointer(&screen->nodes);
    g_autofree int *places = g_new(int, count);
    screen->n_nodes = 0;
    for (gsize i = 0; i < count; i++) {
        PbNode *node = nodes[i];
        const char *tag = pairs_find(node->attributes, node->n_attributes, "tag");
        node->parent = i > 0 ? places[node->parent] : -1;
        if (i % ONE_IN == 0 && tag != NULL && node->block &&
            key_is(tag, "table|ul|ol|dl|form|main|section|nav|aside|header")) {
            add_node(screen, node->parent, "generic", node->box);
            node->parent = (int)screen->n_nodes - 1;
        }
        places[i] = (int)screen->n_nodes;
        APPEND(screen, nodes, node);
    }
}

void screen_add_banner(PbScreen *screen)
{
    PbBox box = PB_BOX__INIT;
    box.y = screen->nodes[0]->box != NULL ? screen->nodes[0]->box->y + screen->nodes[0]->box->height
                                          : 0;
    box.width = 600;
    box.height = 20;
    guint64 ref = add_node(screen, 0, "generic", &box)->ref;
    PbNode *run = add_node(screen, (int)screen->n_nodes - 1, "text", &box);
    run->ref = ref;
    set_text(&run->name, "Zeppelins frequent our quarry");
}
