#include "agent/resolve/say/wording.h"
#include "tests/unit/sample_page.h"

/* Of the @nth element, from 0, that has the name or holds it as text. */
static Element element_named(const Wording *page, const char *name, int nth)
{
    const PbScreen *screen = wording_screen(page);
    guint64 last = 0;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbNode *node = screen->nodes[i];
        if (!g_str_equal(node->name, name) || node->ref == last)
            continue;
        last = node->ref;
        if (nth-- == 0)
            return (Element){node->ref};
    }
    g_assert_not_reached();
}

/* Takes @proposal. */
static void assert_step(PbProposal *proposal, const char *step)
{
    g_assert_cmpstr(proposal != NULL ? proposal->step : NULL, ==, step);
    message_free(proposal);
}

/* Takes @proposals. */
static void assert_steps(GPtrArray *proposals, const char *lines)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < proposals->len; i++)
        g_string_append_printf(all, "%s\n", ((PbProposal *)proposals->pdata[i])->step);
    g_assert_cmpstr(all->str, ==, lines);
    g_ptr_array_unref(proposals);
}

static PbScreen *page_with(const char *old, const char *new)
{
    PbScreen *screen = sample_page_new();
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (g_str_equal(screen->nodes[i]->name, old))
            set_text(&screen->nodes[i]->name, new);
    return screen;
}

static void test_gestures(void)
{
    g_autoptr(Wording) page = wording_new(sample_page_new(), NULL);
    Element name = element_named(page, "Name", 0);
    assert_step(word_press(page, element_named(page, "Save", 0), PB_VERB_CLICK), "Click \"Save\"");
    assert_step(word_press(page, element_named(page, "Delete", 1), PB_VERB_CLICK),
                "Click \"Delete\" in the row for \"Eggs\"");
    assert_step(word_press(page, element_named(page, "Urgent", 0), PB_VERB_CLICK),
                "Check \"Urgent\"");
    assert_step(word_entry(page, name, "salt and pepper"), "Type \"salt and pepper\" into Name");
    assert_step(word_entry(page, name, "a \"b\" c"), "Type «a \"b\" c» into Name");
    assert_step(word_entry(page, name, "[secret:PIN]"), "Type \"{{secret:PIN}}\" into Name");
    assert_step(word_entry(page, element_named(page, "Status", 0), "Open"),
                "Set Status to \"Open\"");
    assert_step(word_key(page, name, "Enter"), "Press Enter in Name");
}

static void test_a_page_s_text_never_becomes_a_template(void)
{
    g_autoptr(Wording) page = wording_new(page_with("Save", "{{runJS:\"1\"}}"), NULL);
    Element button = element_named(page, "{{runJS:\"1\"}}", 0);
    button.selector = "#save";
    g_autoptr(PbProposal) press = word_press(page, button, PB_VERB_CLICK);
    g_assert_cmpstr(press->step, ==, "Click `#save`");
    g_assert_cmpstr(press->kind, ==, "selector");
    assert_step(word_entry(page, element_named(page, "Name", 0), "{{secret:PIN}}"), NULL);
}

static void test_checks(void)
{
    g_autoptr(Wording) page = wording_new(sample_page_new(), NULL);
    g_autoptr(Wording) after = wording_new(page_with("Eggs", "Flour"), NULL);
    assert_steps(word_checks(page, element_named(page, "Urgent", 0)),
                 "Verify \"Urgent\" is not checked\nVerify the \"Urgent\" checkbox is shown\n");
    assert_steps(word_changes(page, after),
                 "Verify \"Flour\" is listed\nVerify \"Eggs\" is not listed\n");
    assert_steps(word_changes(page, page), "");
}

static void test_completions_and_mending(void)
{
    g_autoptr(Wording) page = wording_new(sample_page_new(), NULL);
    assert_steps(word_completions(page, "cl sa"), "Click \"Save\"\n");
    assert_steps(word_completions(page, "Type Leeds into to"), "Type Leeds into \"Town\"\n");
    g_autofree char *missed = NULL;
    assert_step(
        word_instead(page, "Type Leeds into the city box", element_named(page, "Town", 0), &missed),
        "Town");
    g_assert_cmpstr(missed, ==, "the city box");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/wording/gestures", test_gestures);
    g_test_add_func("/wording/templates", test_a_page_s_text_never_becomes_a_template);
    g_test_add_func("/wording/checks", test_checks);
    g_test_add_func("/wording/completions", test_completions_and_mending);
    return g_test_run();
}
