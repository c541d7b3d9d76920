/* The rules in grammar/NAME.rules, compiled once. grammar/README.md gives their notation. */
#pragma once

#include "agent/resolve/parse/slots.h"

#define MAX_RULE_PARTS 14

typedef struct Symbol Symbol;

typedef struct {
    gboolean optional;
    /* One of these three. The table maps phrases, as grammar_phrase() gives them, to values. */
    GHashTable *phrases;
    const Symbol *symbol;
    const OpenSlot *open;
    /* Where its result goes. A symbol without a field is merged in. */
    const ProtobufCFieldDescriptor *field;
} Part;

typedef struct {
    Part parts[MAX_RULE_PARTS];
    int count;
    ProtobufCMessage *constants;
} Rule;

struct Symbol {
    int number;
    const ProtobufCMessageDescriptor *type;
    GArray *rules;
};

/* Returns: (transfer none). It must exist. */
const Symbol *grammar_symbol(const char *name);

/* Returns: (transfer none) (nullable): the one copy of @phrase, if any rule has it. */
const char *grammar_phrase(const char *phrase);

/* Sets a field that is not a message from its @text, which must outlive @message. */
void field_set_text(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                    const char *text);
