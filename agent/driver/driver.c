#include "agent/driver/driver.h"

#include "agent/driver/appium/appium_driver.h"
#include "agent/driver/bidi/bidi_driver.h"
#include "agent/driver/cdp/cdp_driver.h"
#include "agent/driver/playwright/playwright_driver.h"
#include "agent/driver/webkit/webkit_driver.h"

/* The protocol is "" for a browser on this machine, and a NULL engine is any. */
static const struct {
    const char *protocol, *engine;
    const DriverOps *ops;
} drivers[] = {
    {"", "android", &appium_driver_ops},       {"", "ios", &appium_driver_ops},
    {"appium", "android", &appium_driver_ops}, {"appium", "ios", &appium_driver_ops},
    {"", "chromium", &cdp_driver_ops},         {"", "firefox", &bidi_driver_ops},
    {"cdp", "chromium", &cdp_driver_ops},      {"playwright", NULL, &playwright_driver_ops},
    {"", "webkit", &webkit_driver_ops},
};

const DriverOps *driver_for(const PbBrowser *browser, GError **error)
{
    const char *protocol = browser->endpoint != NULL ? browser->endpoint->protocol : "";
    const char *engine = *browser->name != '\0' ? browser->name : "chromium";
    for (gsize i = 0; i < G_N_ELEMENTS(drivers); i++)
        if (g_str_equal(drivers[i].protocol, protocol) &&
            (drivers[i].engine == NULL || g_str_equal(drivers[i].engine, engine)))
            return drivers[i].ops;
    fail(error, QA_ERROR_UNSUPPORTED, "%s cannot be driven%s%s. Set use.browser.name to chromium",
         engine, *protocol != '\0' ? " over " : "", protocol);
    return NULL;
}
