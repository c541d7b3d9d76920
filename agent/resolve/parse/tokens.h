/* A sentence as tokens, and stretches of them. */
#pragma once

#include <glib.h>

#define VALUE_OPEN "\uFDD0"
#define VALUE_CLOSE "\uFDD1"
/* A token of its own, after the owner's name. */
#define POSSESSIVE "'s"

typedef enum {
    TOKEN_WORD,
    TOKEN_LITERAL, /* Quoted or substituted: data, whatever it says. */
    TOKEN_CODE,    /* In backticks. */
    TOKEN_COMMA,
    TOKEN_STOP,
    TOKEN_BREAK, /* The end of a line, with the next one's bullet. */
    TOKEN_HOOK,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start, *end; /* In the sentence. */
    char *word;              /* Folded; "" for a literal. */
    char *text;              /* As written, without quotes or marks. */
} Token;

typedef struct {
    const Token *from, *to;
} Span;

/* Borrows @sentence. Returns: (transfer full): an array of Token. */
GArray *tokens_of(const char *sentence);
Span span_of(const GArray *tokens);

gboolean span_is_empty(Span span);
gboolean span_is_literal(Span span);
/* Whether it is quoted or starts with a capital or a digit, as a name does and a description
 * does not. */
gboolean span_is_name(Span span);

/* Return: (transfer full): the text of a lone literal, else the words as written. */
char *span_text(Span span);
/* The same stretch of the sentence, marks and quotes included. */
char *span_source(Span span);

/* Takes the longest phrase of the lexicon's @list that starts @span.
 * Returns: (nullable): its value there. */
const char *span_eat(Span *span, const char *list);
gboolean span_starts(Span span, const char *list);
/* Returns: (nullable): the first token at which a phrase of @list starts. */
const Token *span_find(Span span, const char *list);
