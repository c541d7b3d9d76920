#include "agent/driver/driver.h"

#include "agent/driver/cdp/cdp_driver.h"

const DriverOps *const all_drivers[] = {&cdp_driver_ops, NULL};

const DriverOps *driver_for(const PbBrowser *browser, GError **error)
{
    if (*browser->name == '\0' || g_str_equal(browser->name, "chromium"))
        return &cdp_driver_ops;
    fail(error, QA_ERROR_UNSUPPORTED,
         "this version of agent-qa cannot drive %s. Set use.browser.name to chromium",
         browser->name);
    return NULL;
}
