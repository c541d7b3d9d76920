#include "proto/message.h"

#include <malloc.h>
#include <string.h>

#include "common/error.h"

#define MAX_UNPACKED_BYTES (256 << 20)

gpointer message_new(const ProtobufCMessageDescriptor *type)
{
    ProtobufCMessage *message = g_malloc(type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

void message_free(gpointer message)
{
    protobuf_c_message_free_unpacked(message, NULL);
}

GBytes *message_pack(gconstpointer message)
{
    gsize size = protobuf_c_message_get_packed_size(message);
    guint8 *data = g_malloc(size + 1);
    protobuf_c_message_pack(message, data);
    return g_bytes_new_take(data, size);
}

gpointer message_unpack(const ProtobufCMessageDescriptor *type, gconstpointer data, gsize size,
                        GError **error)
{
    ProtobufCMessage *message = protobuf_c_message_unpack(type, NULL, size, data);
    if (message == NULL)
        fail(error, QA_ERROR_INVALID, "malformed %s message", type->name);
    return message;
}

static void *allocate_from_budget(void *data, size_t size)
{
    gssize *budget = data;
    *budget -= (gssize)size;
    return *budget >= 0 ? malloc(size) : NULL;
}

static void release(G_GNUC_UNUSED void *data, void *memory)
{
    free(memory);
}

gpointer message_unpack_bounded(const ProtobufCMessageDescriptor *type, gconstpointer data,
                                gsize size, GError **error)
{
    gssize budget = MAX_UNPACKED_BYTES;
    ProtobufCAllocator allocator = {allocate_from_budget, release, &budget};
    ProtobufCMessage *message = protobuf_c_message_unpack(type, &allocator, size, data);
    if (message == NULL)
        fail(error, QA_ERROR_INVALID, "%s %s message", budget < 0 ? "oversized" : "malformed",
             type->name);
    return message;
}

gpointer message_copy(gconstpointer message)
{
    if (message == NULL)
        return NULL;
    g_autoptr(GBytes) packed = message_pack(message);
    return message_unpack(((const ProtobufCMessage *)message)->descriptor,
                          g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), NULL);
}

const char *enum_word(const ProtobufCEnumDescriptor *type, int value)
{
    const ProtobufCEnumValue *entry = protobuf_c_enum_descriptor_get_value(type, value);
    if (entry == NULL || value == 0)
        return "";
    /* Every enum starts with its prefix and one word, which is not always UNSPECIFIED. */
    const char *first = type->values[0].name;
    gsize prefix = strrchr(first, '_') + 1 - first;
    g_autofree char *word = g_ascii_strdown(entry->name + prefix, -1);
    return g_intern_string(word);
}

static void take_text(char **field, char *text)
{
    if (*field != protobuf_c_empty_string)
        g_free(*field);
    *field = text;
}

void set_text(char **field, const char *text)
{
    /* An item of a repeated field is always freed, so it must never become the shared "". */
    text = text != NULL ? text : "";
    if (*text != '\0' || *field != protobuf_c_empty_string)
        take_text(field, g_utf8_make_valid(text, -1));
}

void set_textf(char **field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_text(field, text);
}

gpointer make_room(gpointer array, gsize count, gsize item_size)
{
    /* A message has no place for a capacity, so the allocator is asked. */
    if (malloc_usable_size(array) >= count * item_size)
        return array;
    return g_realloc_n(array, count * 2, item_size);
}

PbPair *pair_new(const char *name, const char *value)
{
    PbPair *pair = pb_pair_new();
    set_text(&pair->name, name);
    set_text(&pair->value, value);
    return pair;
}

const char *pairs_find(PbPair *const *pairs, gsize count, const char *name)
{
    while (count-- > 0)
        if (strcmp(pairs[count]->name, name) == 0)
            return pairs[count]->value;
    return NULL;
}

PbVariable *variable_new(const char *name, const char *value, const char *source)
{
    PbVariable *variable = pb_variable_new();
    set_text(&variable->name, name);
    set_text(&variable->value, value);
    set_text(&variable->source, source);
    return variable;
}

PbFailure *failure_new(PbCause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    PbFailure *failure = pb_failure_new();
    failure->cause = cause;
    set_text(&failure->message, text);
    return failure;
}

gboolean outcome_is_pass(PbOutcome outcome)
{
    return outcome == PB_OUTCOME_PASSED || outcome == PB_OUTCOME_HEALED ||
           outcome == PB_OUTCOME_FLAKY;
}

gboolean outcome_is_failure(PbOutcome outcome)
{
    return !outcome_is_pass(outcome) && outcome != PB_OUTCOME_SKIPPED &&
           outcome != PB_OUTCOME_CANCELLED;
}

gboolean result_is_forgiven(const PbTestResult *result)
{
    return result->info != NULL && result->info->quarantined &&
           (result->outcome == PB_OUTCOME_FAILED || result->outcome == PB_OUTCOME_TIMEOUT);
}
