/* The generated messages, and how to own them.
 *
 * A message made by pb_NAME_new(), message_copy() or message_unpack() owns everything that it
 * points to, and is freed by message_free() or g_autoptr(). One on the stack, from PB_NAME__INIT,
 * may borrow instead; it can be sent, packed or copied but not freed. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "common/json.h"

#define PROTOCOL_VERSION 1
#define DEFAULT_PROJECT "default"

gpointer message_new(const ProtobufCMessageDescriptor *type);
/* Both accept NULL. */
void message_free(gpointer message);
gpointer message_copy(gconstpointer message);

GBytes *message_pack(gconstpointer message);
gpointer message_unpack(const ProtobufCMessageDescriptor *type, gconstpointer data, gsize size,
                        GError **error);
/* For bytes from a peer: also refuses a small message that would unpack to a huge one. */
gpointer message_unpack_bounded(const ProtobufCMessageDescriptor *type, gconstpointer data,
                                gsize size, GError **error);

/* Fields in camelCase, enums as by enum_word(); bytes and absent messages are left out.
 * Returns: (transfer full) */
json_t *message_to_json(gconstpointer message);

/* The reverse, for text, whole numbers, flags and messages. Anything that is unknown or of the
 * wrong type is passed over. Returns: (transfer full) */
gpointer message_from_json(const ProtobufCMessageDescriptor *type, const json_t *object);

/* Returns: (transfer none): "not_understood" for CAUSE_NOT_UNDERSTOOD; "" for 0 or a stranger. */
const char *enum_word(const ProtobufCEnumDescriptor *type, int value);

/* Replace a string field of an owning message, as valid UTF-8. NULL is "". */
void set_text(char **field, const char *text);
void set_textf(char **field, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds to a repeated field, and takes ownership of @item. */
#define APPEND(message, field, item) \
    do { \
        __typeof__(*(message)->field) appended = (item); \
        (message)->field = make_room((message)->field, (message)->n_##field + 1, sizeof appended); \
        (message)->field[(message)->n_##field++] = appended; \
    } while (0)
gpointer make_room(gpointer array, gsize count, gsize item_size);

#define MESSAGE_TYPE(Type, prefix) \
    static inline Type *prefix##_new(void) /* NOLINT(bugprone-macro-parentheses) */ \
    { \
        return message_new(&prefix##__descriptor); \
    } \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, message_free)

#include "agentqa/v1/messages.h"

PbPair *pair_new(const char *name, const char *value);
/* Returns: (transfer none) (nullable): the value of the last pair with this name. */
const char *pairs_find(PbPair *const *pairs, gsize count, const char *name);

PbVariable *variable_new(const char *name, const char *value, const char *source);

PbFailure *failure_new(PbCause cause, const char *format, ...) G_GNUC_PRINTF(2, 3);

gboolean outcome_is_pass(PbOutcome outcome);
gboolean outcome_is_failure(PbOutcome outcome);
/* Whether quarantine excuses it. It never excuses a test that could not be judged. */
gboolean result_is_forgiven(const PbTestResult *result);
