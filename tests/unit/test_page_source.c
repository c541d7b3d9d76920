/* Shapes of real page sources that the stand-in for Appium does not serve. */
#include "agent/driver/appium/source.h"
#include "agent/resolve/resolve.h"
#include "proto/devices.h"

#define ANDROID(inside) "<hierarchy width='1080' height='2340'>" inside "</hierarchy>"
#define VIEW(class, rest) "<node class='android." class "' bounds='[0,0][90,90]' " rest
#define IOS(type, rest) "<XCUIElementType" type " x='0' y='0' width='90' height='90' " rest

static void test_visible_text(void)
{
    static const struct {
        const char *name, *platform, *source, *text;
    } cases[] = {
        {"Flutter's text is a description", "android",
         ANDROID(VIEW("view.View", "content-desc='Total 5'/>")), "Total 5"},
        {"an icon's description is not text", "android",
         ANDROID(VIEW("widget.ImageButton", "content-desc='Error'/>")), ""},
        {"a hint is not text", "android",
         ANDROID(VIEW("widget.EditText", "text='Name' hint='Name'/>")), ""},
        {"what is not displayed", "android",
         ANDROID(VIEW("widget.TextView", "text='A' displayed='false'/>")), ""},
        {"entities and emoji", "android",
         ANDROID(VIEW("widget.TextView", "text='a &amp; b&#10;&#128512;'/>")), "a & b\n😀"},
        {"a shown child of a container that is not", "ios",
         IOS("Other", "visible='false'>")
             IOS("StaticText", "visible='true' label='A'/>") "</XCUIElementTypeOther>",
         "A"},
        {"a button says its label once", "ios",
         IOS("Button", "label='Go'>") IOS("StaticText", "label='Go'/>") "</XCUIElementTypeButton>",
         "Go"},
        {"React Native's touchable", "ios", IOS("Other", "accessible='true' label='Pay'/>"), "Pay"},
        {"keys are not text", "ios",
         IOS("Keyboard", ">") IOS("Button", "label='Done'/>") "</XCUIElementTypeKeyboard>", ""},
        {"an outside entity is not read", "android",
         "<!DOCTYPE h [<!ENTITY e SYSTEM 'absent'>]>" ANDROID("&e;"), ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].name);
        g_autoptr(Snapshot) snapshot = snapshot_read(cases[i].source, cases[i].platform, NULL);
        g_autofree char *text = screen_visible_text(snapshot->screen);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
    g_assert_null(snapshot_read("<html><br></html>", "ios", NULL));
}

static void test_passwords_are_left_out(void)
{
    const char *const sources[][2] = {
        {"android", ANDROID(VIEW("widget.EditText", "password='true' text='hunter2'/>"))},
        {"android", ANDROID(VIEW("view.View", "password='true' text='hunter2'/>"))},
        {"ios", IOS("SecureTextField", "value='hunter2'/>")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(Snapshot) snapshot = snapshot_read(sources[i][1], sources[i][0], NULL);
        g_autoptr(json_t) screen = message_to_json(snapshot->screen);
        g_autofree char *written = json_write(screen);
        g_assert_null(strstr(written, "hunter2"));
    }
}

#define ROW(text) \
    VIEW("widget.LinearLayout", ">") \
    VIEW("widget.TextView", "text='" text "'/>") VIEW("widget.Button", "text='Edit'/>") "</node>"
#define LIST(rows) ANDROID(VIEW("widget.ListView", ">") rows "</node>")

static guint64 ref_of_edit(const Snapshot *snapshot, guint row)
{
    return ((const Element *)snapshot->elements->pdata[3 * row + 3])->node->ref;
}

static void test_a_reference_follows_its_row(void)
{
    g_autoptr(Snapshot) before = snapshot_read(LIST(ROW("Milk") ROW("Eggs")), "android", NULL);
    g_autoptr(Snapshot) after = snapshot_read(LIST(ROW("Eggs") ROW("Eggs")), "android", NULL);
    g_assert_null(snapshot_find(after, ref_of_edit(before, 0)));
    g_assert_cmpuint(ref_of_edit(before, 1), ==, ref_of_edit(after, 0));
    g_assert_cmpuint(ref_of_edit(after, 0), !=, ref_of_edit(after, 1));
}

static void test_tags(void)
{
    static const struct {
        const char *one, *other;
        gboolean agree;
    } cases[] = {
        {"device:ios/iphone-16/18.2/a", "device:ios///", TRUE},
        {"device:ios/iphone-16/18.2/a", "device:ios//18/", TRUE},
        {"device:ios/iphone-16/18.2/a", "device:ios//1/", FALSE},
        {"device:ios/iphone-16-pro/18.2/a", "device:ios/iphone-16//", FALSE},
        {"device:ios///a.1", "device:ios///a", FALSE},
        {"device:ios///", "device:android///", FALSE},
        {"device:ios///", "", FALSE},
        {"label:a=/x", "label:a=", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(device_tags_agree(cases[i].one, cases[i].other), ==, cases[i].agree);
        g_assert_cmpint(device_tags_agree(cases[i].other, cases[i].one), ==, cases[i].agree);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/text", test_visible_text);
    g_test_add_func("/source/passwords", test_passwords_are_left_out);
    g_test_add_func("/source/references", test_a_reference_follows_its_row);
    g_test_add_func("/source/tags", test_tags);
    return g_test_run();
}
