/* Shapes of real page sources that the stand-in for Appium does not serve. */
#include "agent/device_names.h"
#include "agent/driver/appium/source/messages.h"
#include "agent/resolve/resolve.h"

#define ANDROID(inside) "<hierarchy width='1080' height='2340'>" inside "</hierarchy>"
#define VIEW(class, rest) "<node class='android." class "' bounds='[0,0][90,90]' " rest
#define IOS(type, rest) "<XCUIElementType" type " x='0' y='0' width='90' height='90' " rest
#define WINDOW(package, bounds, inside) \
    "<node class='android.widget.FrameLayout' package='" package "' bounds='" bounds "'>" inside \
    "</node>"
#define APP(inside) WINDOW("a.b", "[0,0][1080,2340]", inside)
#define TEXT(text) VIEW("widget.TextView", "text='" text "'/>")
#define OTHER(rest, inside) IOS("Other", rest ">") inside "</XCUIElementTypeOther>"
#define COLLAPSING_TITLE \
    VIEW("widget.FrameLayout", "content-desc='Date &amp; time'>") \
    VIEW("view.ViewGroup", "resource-id='a.b:id/action_bar'>") \
    VIEW("widget.ImageButton", "content-desc='Navigate up'/>") "</node></node>"

static void test_visible_text(void)
{
    static const struct {
        const char *name, *platform, *source, *text;
    } cases[] = {
        {"Flutter's text is a description", "android",
         ANDROID(VIEW("view.View", "content-desc='Total 5'/>")), "Total 5"},
        {"an icon's description is not text", "android",
         ANDROID(VIEW("widget.ImageButton", "content-desc='Error'/>")), ""},
        {"a container's description", "android", ANDROID(COLLAPSING_TITLE), "Date & time"},
        {"a description beside other text", "android",
         ANDROID(VIEW("view.View", "content-desc='Total'>") TEXT("Pay") "</node>"), "Total\nPay"},
        {"a description that joins its parts", "android",
         ANDROID(VIEW("view.ViewGroup", "content-desc='Milk, 2'>") TEXT("Milk")
                     TEXT("2") "</node>"),
         "Milk\n2"},
        {"windows are read from the lowest up", "android",
         ANDROID(WINDOW("a.b", "[0,0][1080,90]", TEXT("Offline")) APP(TEXT("Home"))),
         "Home\nOffline"},
        {"the system's bars are not the app's", "android",
         ANDROID(WINDOW("s.ui", "[0,0][1080,66]", TEXT("9:41")) APP(TEXT("Home"))
                     WINDOW("s.ui", "[0,2340][1080,2400]", TEXT("Back"))),
         "Home"},
        {"the notification shade is read", "android",
         ANDROID(WINDOW("s.ui", "[0,0][1080,2340]", TEXT("New mail"))), "New mail"},
        {"a keyboard's suggestions are not text", "android",
         ANDROID(WINDOW("c.d", "[0,1500][1080,2340]",
                        VIEW("widget.TextView", "text='Oak' text-entry-key='true'/>"))
                     APP(TEXT("Home"))),
         "Home"},
        {"an app's own keypad is", "android",
         ANDROID(APP(VIEW("widget.Button", "text='7' text-entry-key='true'/>"))), "7"},
        {"a section's header", "ios",
         OTHER("name='VISION'", OTHER("name='VISION' label='VISION'", "")), "VISION"},
        {"a label that joins what is out of view", "ios",
         OTHER("label='A B'",
               IOS("StaticText", "label='A'/>") IOS("StaticText", "visible='false' label='B'/>")),
         "A"},
        {"a scroll bar is not text", "ios",
         "<XCUIElementTypeOther width='30' height='600' label='Vertical scroll bar' value='0%'/>",
         ""},
        {"text that is only a name", "ios", IOS("StaticText", "name='Enter a password.'/>"),
         "Enter a password."},
        {"an identifier is not text", "ios", IOS("StaticText", "name='error'/>"), ""},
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

static void test_the_whole_screen(void)
{
    g_autoptr(Snapshot) titled = snapshot_read(ANDROID(APP(COLLAPSING_TITLE)), "android", NULL);
    g_assert_cmpstr(titled->screen->title, ==, "Date & time");
    g_assert_cmpstr(titled->screen->incomplete, ==, "");
    g_assert_cmpfloat(titled->screen->viewport->width, ==, 1080);
    g_assert_cmpfloat(titled->screen->viewport->height, ==, 2340);

    g_autoptr(Snapshot) bare =
        snapshot_read(ANDROID(WINDOW("s.ui", "[0,0][1080,66]", TEXT("9:41"))), "android", NULL);
    g_assert_cmpstr(bare->screen->incomplete, !=, "");
}

#define TOAST(text) "<node class='android.widget.Toast' text='" text "'/>"
#define CELL(inside) IOS("Cell", ">") inside "</XCUIElementTypeCell>"
#define LABEL(text) IOS("StaticText", "label='" text "'/>")
#define REGION(text) VIEW("view.View", "live-region='1'>") TEXT(text) "</node>"
#define SNACKBAR(text) \
    VIEW("widget.TextView", "resource-id='a.b:id/snackbar_text' text='" text "'/>")
#define HOME(inside) ANDROID(APP(TEXT("Home") inside ""))
#define TOASTED(text) ANDROID(APP(TEXT("Home")) TOAST(text))
#define ROWS(inside) OTHER("", CELL(LABEL("Milk")) inside "")
#define TITLED(title, inside) OTHER("", IOS("NavigationBar", "name='" title "'/>") ROWS(inside))

static void test_departed_messages(void)
{
    static const struct {
        const char *name, *platform;
        const char *sources[4]; /* The first is from before the action. */
        const char *departed;
    } cases[] = {
        {"a toast", "android", {HOME(""), TOASTED("Saved"), HOME("")}, "status Saved;"},
        {"one that is still shown", "android", {HOME(""), TOASTED("Saved")}, ""},
        {"one from before the action",
         "android",
         {TOASTED("Saved"), TOASTED("Saved"), HOME("")},
         ""},
        {"notes of progress",
         "android",
         {HOME(""), TOASTED("Wait…"), TOASTED("Loading"), HOME("")},
         ""},
        {"progress that failed",
         "android",
         {HOME(""), TOASTED("Saving failed"), HOME("")},
         "status Saving failed;"},
        {"a snackbar that another replaced",
         "android",
         {HOME(""), HOME(SNACKBAR("Offline")), HOME(SNACKBAR("Saved"))},
         "status Offline;"},
        {"a field's error",
         "android",
         {HOME(""),
          HOME(VIEW("widget.TextView", "resource-id='a.b:id/textinput_error' text='Short'/>")),
          HOME("")},
         "alert Short;"},
        {"a live region", "android", {HOME(""), HOME(REGION("Saved")), HOME("")}, "status Saved;"},
        {"a live region that counts",
         "android",
         {HOME(""), HOME(REGION("3 found")), HOME(REGION("5 found"))},
         ""},
        {"an empty state",
         "android",
         {ANDROID(APP("")), ANDROID(APP(TEXT("No items"))), HOME("")},
         ""},
        {"text over a row", "ios", {ROWS(""), ROWS(LABEL("Saved")), ROWS("")}, "generic Saved;"},
        {"a row that was rolled back", "ios", {ROWS(""), ROWS(CELL(LABEL("Eggs"))), ROWS("")}, ""},
        {"a screen that was passed through",
         "ios",
         {TITLED("A", ""), TITLED("B", LABEL("Welcome")), TITLED("C", "")},
         ""},
        {"text that stays over the next screen",
         "ios",
         {TITLED("A", ""), TITLED("A", LABEL("Saved")), TITLED("B", LABEL("Saved")),
          TITLED("B", "")},
         "generic Saved;"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].name);
        g_autoptr(Snapshot) last = snapshot_read(cases[i].sources[0], cases[i].platform, NULL);
        g_autoptr(Messages) messages = messages_new(last->screen);
        for (gsize k = 1; k < G_N_ELEMENTS(cases[i].sources) && cases[i].sources[k] != NULL; k++) {
            snapshot_free(last);
            last = snapshot_read(cases[i].sources[k], cases[i].platform, NULL);
            messages_note(messages, last->screen);
        }
        messages_add_departed(messages, last->screen);
        g_autoptr(GString) departed = g_string_new("");
        for (gsize k = 0; k < last->screen->n_departed; k++)
            g_string_append_printf(departed, "%s %s;", last->screen->departed[k]->role,
                                   last->screen->departed[k]->name);
        g_assert_cmpstr(departed->str, ==, cases[i].departed);
    }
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
    g_test_add_func("/source/screen", test_the_whole_screen);
    g_test_add_func("/source/messages", test_departed_messages);
    g_test_add_func("/source/passwords", test_passwords_are_left_out);
    g_test_add_func("/source/references", test_a_reference_follows_its_row);
    g_test_add_func("/source/tags", test_tags);
    return g_test_run();
}
