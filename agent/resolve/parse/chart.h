/* Parses stretches of one sentence. Every reading that uses every token is found; the readings of
 * a Ref are packed into one, so that their number does not multiply. */
#pragma once

#include "agent/resolve/parse/tokens.h"
#include "proto/message.h"

/* In tokens. A quotation is one. */
#define LONGEST_CLAUSE 120

typedef struct Chart Chart;

/* Returns: (transfer full) */
Chart *chart_new(const char *sentence);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

const char *chart_sentence(const Chart *chart);
Span chart_tokens(const Chart *chart);

/* Returns: (transfer none): the messages that @words can be as the grammar's @symbol. They share
 * their parts, and last as long as the chart. */
const GPtrArray *chart_parse(Chart *chart, const char *symbol, Span words);

/* Work is limited from one call of this to the next. */
void chart_begin_clause(Chart *chart);
/* Whether readings have been left out since then, so that none may be trusted. */
gboolean chart_is_spent(const Chart *chart);

/* Returns: (transfer none): a shallow copy that lasts as long as the chart. */
gpointer chart_copy(Chart *chart, gconstpointer message);
