/* Holds a model's orders to the words of the clause. Pure.
 *
 * @orders are of PbOrder. A complaint is (transfer full), and NULL if there is nothing wrong. */
#pragma once

#include "agent/model/brief.h"

/* Of actions that are to follow @brief's done ones, and with @completes to end the clause. */
char *audit_actions(const Brief *brief, const GPtrArray *orders, gboolean completes);

/* Of actions that are to uncover the element of @brief's lost order, and with @completes to end
 * with that order. */
char *audit_healing(const Brief *brief, const GPtrArray *orders, gboolean completes,
                    const Outline *outline);
/* Whether @now stood beside @was, or is in another row. */
gboolean audit_is_other_control(const PbLocator *was, const PbLocator *now);
gboolean audit_is_replacement(const PbOrder *lost, const PbOrder *order);

/* Whether @brief's done orders would do the same job on another run. @page is all the text that the
 * model was shown. */
gboolean audit_is_repeatable(const Brief *brief, const char *page);

/* Of checks that are offered as evidence for a claim. */
char *audit_evidence(const Brief *brief, const GPtrArray *orders);
/* For evidence that does not cover the whole claim: some of it must be about its subject. */
char *audit_witness(const Brief *brief, const GPtrArray *orders);
