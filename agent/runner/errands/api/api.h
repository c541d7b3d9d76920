/* The errands that are about requests. */
#pragma once

#include "agent/runner/errands/api/exchange.h"

Chore request_send, exchange_read, traffic_check, mock_install;

/* Makes the page's latest request to the errand's address the test's exchange. */
Chore traffic_choose;
/* Reads a body of the page's @exchange from the browser, unless it has been. */
gboolean exchange_read_body(const RunningErrand *run, Exchange *exchange, gboolean of_response,
                            GError **error);
/* Whether the page has called an API since the last action. */
gboolean traffic_is_newer(const RunningErrand *run);
