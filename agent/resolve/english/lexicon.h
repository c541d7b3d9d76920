/* The vocabulary. Lists are written as for span_eat(). */
#pragma once

#include "agent/resolve/english/words.h"

/* The only words that are ever passed over. */
#define DETERMINERS "the|a|an|this|that|my|our|your|any"
#define CLAUSE_OPENERS \
    ",|.|;|and|then|but|while|whereas|please|now|next_,|first_,|finally|also|afterwards|after_that|given|when|try_to|attempt_to"
#define ACTORS "i|we|you|the_user|user|the_customer|the_visitor"
#define CLAUSE_CLOSERS "again|please|too|as_well|instead|first"

#define NESTING_WORDS \
    "what|whatever|where|wherever|which|whichever|who|whoever|whose|how|however|that|so|until|as|" \
    "when|because|since"
/* A clause that starts with one of these states something. */
#define SUBJECT_OPENERS \
    "the|a|an|this|these|those|my|our|its|their|it|they|there|no|none|nothing|nobody|every|" \
    "everything|each|all|both|some|only|at_least|at_most|exactly"
#define PRONOUNS "it|them|this|that|this_one|that_one"
#define WHOLE_PAGE "page|screen|site|app|application|window|browser|current_page|whole_page"
#define NAMING_WORDS \
    "named|called|titled|entitled|labelled|labeled|saying|reading|marked|that_says|that_reads|" \
    "which_says|with_the_text|with_text|with_the_title|with_title|with_the_name|with_the_label"
#define CHECK_VERBS \
    "verify|check|assert|ensure|confirm|validate|expect|make_sure|be_sure|observe|notice"

/* These may go on from a claim with no verb of their own: "is visible and enabled". */
#define COMMON_STATES \
    "enabled|disabled|clickable|checked|unchecked|selected|focused|empty|editable|read-only|" \
    "required|expanded|collapsed|active|highlighted"
/* Claims with these need a model. */
#define JUDGEMENT_WORDS \
    "looks|look|seems|seem|feels|reasonable|sensible|properly|correctly|appropriate|nice|" \
    "good|pretty|ugly|broken|intuitive|readable|aligned|professional|makes_sense|works|" \
    "as_expected|relevant|overlap|overlaps|overlapping"
/* These may sort a name even on a page that never says them. Any other noun needs the page's word.
 */
#define COMMON_SORTS \
    "item|entry|record|product|task|todo|order|invoice|user|customer|person|contact|file|document|" \
    "note|post|article|comment|project|issue|ticket|account|event|name|category|report|status"
/* Never the mere category of a named thing, as "invoice" is in `the invoice "March"`. */
#define MEANINGFUL_WORDS \
    "not|no|never|only|exactly|without|except|but|other|another|every|all|each|both|or|and|if|" \
    "unless|red|green|blue|yellow|orange|grey|gray|black|white|bold|italic|big|large|small|" \
    "empty|hidden|visible|active|inactive|overdue|unread|read|paid|unpaid|open|done|valid|" \
    "invalid|duplicate|wrong|correct|is|are|in|on|to|of|for|from|with|than|above|below|under|" \
    "before|after|near|beside|outside|top|bottom|left|right|first|last|second|third|twice"

typedef enum {
    KIND_PRESSED = 1 << 0,   /* Any pressable thing will loosely do. */
    KIND_FIELD = 1 << 1,     /* Any field will loosely do. */
    KIND_CONTAINER = 1 << 2, /* Named by its heading. */
    KIND_ITEM = 1 << 3,      /* One of many, named by any text in it. */
    KIND_TEXT = 1 << 4,      /* Any text will loosely do. */
    KIND_VIEW = 1 << 5,      /* Reached by a tab or a link. */
} KindTraits;

/* A noun for a sort of element. */
typedef struct {
    const char *nouns;
    const char *roles;
    const char *hints; /* Words of a class or an ID that mark one in plain markup. */
    KindTraits traits;
} Kind;

/* Take a noun, singular or plural, off one end of @span. Return: (nullable) */
const Kind *kind_eat_first(Span *span);
const Kind *kind_eat_last(Span *span);
/* The kind that has @noun among its nouns. */
const Kind *kind_named(const char *noun);

/* "second", "2nd", "last". Counts from 1, or back from -1. */
gboolean span_eat_ordinal(Span *span, int *position);
/* "two" or "2". */
gboolean span_eat_count(Span *span, int *count);

/* Returns: (transfer full): @key with each word that has synonyms replaced by their first. */
char *key_canonical(const char *key);

/* Returns: (transfer full) (nullable): the chord that "Ctrl+K" or "the down arrow key" names. */
char *span_key_chord(Span span);
