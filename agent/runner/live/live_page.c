#include "agent/runner/live/live_page.h"

#include "agent/resolve/say/pointing.h"
#include "agent/runner/act/page.h"
#include "agent/runner/evidence/screenshots.h"
#include "common/clock.h"

#define INPUT_TIMEOUT_MS 10000

void live_page_drop_look(LivePage *live)
{
    g_clear_pointer(&live->look, wording_unref);
}

Wording *live_page_look(LivePage *live, gint64 settle_ms, GError **error)
{
    live_page_drop_look(live);
    PbScreen *screen = test_look_as_step(live->test, deadline_in_ms(settle_ms), error);
    if (screen == NULL)
        return NULL;
    live->look = wording_new(screen, live->test->memory);
    return wording_ref(live->look);
}

guint64 live_page_find(const LivePage *live, const Wording *page, Point at)
{
    Driver *driver = live->test->session->driver;
    g_autoptr(GError) ignored = NULL;
    g_autoptr(GArray) refs =
        driver->ops->find_at(driver, at, deadline_in_ms(INPUT_TIMEOUT_MS), &ignored);
    for (guint i = refs != NULL ? refs->len : 0; i-- > 0;)
        if (pointed_is_shown(page, g_array_index(refs, guint64, i)))
            return g_array_index(refs, guint64, i);
    return 0;
}

char *live_page_inspect(gpointer live, const PbAction *action)
{
    Driver *driver = ((LivePage *)live)->test->session->driver;
    g_autoptr(GError) ignored = NULL;
    char *answer = NULL;
    driver->ops->command(driver, action, &answer, deadline_in_ms(INPUT_TIMEOUT_MS), &ignored);
    return answer;
}

/* A step's selector is looked for in every frame. */
static gboolean finds_only(const LivePage *live, char *selector, guint64 ref)
{
    PbAction question = PB_ACTION__INIT;
    question.verb = PB_VERB_INSPECT;
    question.text = "css";
    question.arguments = &selector;
    question.n_arguments = 1;
    g_autofree char *found = live_page_inspect((gpointer)live, &question),
                    *own = g_strdup_printf("%" G_GUINT64_FORMAT, ref);
    return found != NULL && g_str_equal(g_strstrip(found), own);
}

Spot spot_new(const LivePage *live, Wording *page, guint64 ref)
{
    Driver *driver = live->test->session->driver;
    g_autoptr(GError) ignored = NULL;
    const Thing *thing = pointed_thing(page, ref);
    /* The selector is of the button, and not of a stroke of its icon. */
    if (thing != NULL)
        ref = wording_screen(page)->nodes[thing->handle]->ref;
    g_autofree char *selector =
        thing != NULL
            ? driver->ops->find_selector(driver, ref, deadline_in_ms(INPUT_TIMEOUT_MS), &ignored)
            : NULL;
    gboolean is_sound = selector != NULL && *selector != '\0' && finds_only(live, selector, ref);
    return (Spot){wording_ref(page), ref, is_sound ? g_steal_pointer(&selector) : NULL};
}

Spot spot_copy(const Spot *spot)
{
    return (Spot){wording_ref(spot->page), spot->ref, g_strdup(spot->selector)};
}

void spot_clear(Spot *spot)
{
    g_clear_pointer(&spot->page, wording_unref);
    g_clear_pointer(&spot->selector, g_free);
    spot->ref = 0;
}

static gboolean send_input(Driver *driver, const PbInput *input, GError **error)
{
    static const char *const motions[] = {"move", "down", "up"};
    const Point at = {input->x, input->y};
    gint64 deadline_us = deadline_in_ms(INPUT_TIMEOUT_MS);
    for (PointerMotion motion = POINTER_MOVE; motion <= POINTER_UP; motion++) {
        const PointerStep step = {motion, at, input->secondary, (int)MIN(input->clicks, 3)};
        if (g_str_equal(input->kind, motions[motion]))
            return driver->ops->pointer(driver, &step, 1, deadline_us, error);
    }
    if (g_str_equal(input->kind, "wheel"))
        return driver->ops->turn_wheel(driver, at, (Point){input->across, input->down}, deadline_us,
                                       error);
    if (g_str_equal(input->kind, "key"))
        return driver->ops->key(driver, input->text, KEY_TAP, 1, deadline_us, error);
    if (g_str_equal(input->kind, "text") && *input->text != '\0')
        return driver->ops->type(driver, input->text, deadline_us, error);
    return fail(error, QA_ERROR_INVALID, "there is no input of the kind \"%s\"", input->kind);
}

gboolean live_page_deliver(LivePage *live, const PbInput *input, GError **error)
{
    test_drop_look(live->test);
    live_page_drop_look(live);
    if (!send_input(live->test->session->driver, input, error) &&
        error_is(*error, QA_ERROR_ABORTED))
        g_clear_error(error);
    return *error == NULL;
}

char *live_page_read(const LivePage *live, guint64 ref)
{
    Driver *driver = live->test->session->driver;
    g_autoptr(GError) ignored = NULL;
    return driver->ops->read_value(driver, ref, deadline_in_ms(INPUT_TIMEOUT_MS), &ignored);
}

PbPicture *live_page_picture(const LivePage *live, const Wording *look, const char *known_digest)
{
    PbScreen bare = *wording_screen(look);
    bare.n_nodes = bare.n_departed = 0;
    PbPicture *picture = pb_picture_new();
    picture->page = message_copy(&bare);
    /* A page that is between documents has no picture, and will have one at the next try. */
    g_autoptr(GError) ignored = NULL;
    g_autoptr(GBytes) png =
        bare.dialog == NULL ? session_take_screenshot(live->test->session, &ignored) : NULL;
    g_autofree char *digest =
        png != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png) : g_strdup(known_digest);
    set_text(&picture->digest, digest);
    if (!g_str_equal(digest, known_digest))
        picture->png.data = g_bytes_unref_to_data(g_steal_pointer(&png), &picture->png.len);
    return picture;
}
