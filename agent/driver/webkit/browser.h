/* The browser that WebKitWebDriver starts and drives: this same program, as bare windows around
 * WebKitGTK. The stock one could not run the page script before a page's own, and then a check
 * could pass while the page was still loading its data.
 *
 * WebDriver has no events, so the browser writes them to a journal, one JSON object to a line:
 *   level, text, url, line           a console entry
 *   request, method, url, kind       a request has begun
 *   request, status, problem         it has ended
 *   download, name                   a download has begun
 *   download, completed              it has ended
 *   dialog, suggestion               a dialog of that kind has opened
 *   asked                            a page wanted to ask before it was left
 *   failure                          the browser cannot start */
#pragma once

#include "common/json.h"

/* Set in the browser's environment alone, to a JSON object: "journal" and "downloads" are paths,
 * "x", "y", "width" and "height" place a window, and "locale", "timezone", "userAgent", "site"
 * (origin, user, password) and "proxy" (user, password) may be empty. */
#define BROWSER_SETTINGS "AGENT_QA_WEBKIT_SETTINGS"

/* Returns only if the browser cannot start. Otherwise it runs until it is killed. */
void webkit_browser_serve(const char *text);

/* inspector.c. Call before the first view, by when the server and this process have connected.
 * Returns: FALSE if another has too. */
gboolean inspector_admit_no_others(void);

/* browser_events.c. Each borrows its arguments for good, but for @event, which it takes. */
gboolean events_open(const json_t *settings);
void events_write(json_t *event);
void events_watch_context(gpointer context);
void events_watch_scripts(gpointer content_manager);
void events_watch_view(gpointer view);
