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
    TOKEN_COMMA,
    TOKEN_STOP,
    TOKEN_HOOK,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start, *end; /* In the sentence. */
    char *word;              /* Folded; "" for a literal. */
    char *text;              /* As written, without quotes or marks. */
} Token;

#define FIXED_WORD(text) \
    { \
        TOKEN_WORD, (text), &(text)[sizeof(text) - 1], (text), (text) \
    }

typedef struct {
    const Token *from, *to;
} Span;

/* Borrows @sentence. Returns: (transfer full): an array of Token. */
GArray *tokens_of(const char *sentence);
Span span_of(const GArray *tokens);

gboolean span_is_empty(Span span);
gboolean span_is_literal(Span span);
gboolean span_has_literal(Span span);
/* Whether it is quoted or starts with a capital or a digit, as a name does and a description
 * does not. */
gboolean span_is_name(Span span);

/* Return: (transfer full): the text of a lone literal, else the words as written. */
char *span_text(Span span);
/* The same stretch of the sentence, marks and quotes included. */
char *span_source(Span span);

/* @choices are separated by "|", and the words of one by "_": "log_in|sign_in". The longest
 * that fits is taken. Each returns whether one did. */
gboolean span_eat(Span *span, const char *choices);
gboolean span_eat_last(Span *span, const char *choices);
/* As span_eat(), allowing "clicks" or "clicked" for "click". */
gboolean span_eat_verb(Span *span, const char *choices);
gboolean span_starts(Span span, const char *choices);
gboolean span_is(Span span, const char *choices);
/* Returns: (nullable): the first token at which one of @choices starts. */
const Token *span_find(Span span, const char *choices);

/* Whether a key is one of @choices. */
gboolean key_is(const char *key, const char *choices);
