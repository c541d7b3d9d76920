/* Keeps an Appium session from idling out while a model, a hook or a person takes its time. */
#pragma once

#include "agent/driver/webdriver/client.h"

typedef struct KeepAlive KeepAlive;

/* Copies what it needs from @client, whose session must be open. @idle_s is the server's limit, or
 * 0 if it is not known. Returns: (transfer full) */
KeepAlive *keep_alive_start(const WebDriver *client, double idle_s);
/* Frees @keeper. It sends nothing once this has returned. */
void keep_alive_stop(KeepAlive *keeper);
