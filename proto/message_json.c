#include "proto/message.h"

/* Converts the value at @at, and says how many bytes it takes. NULL if it has no JSON form. */
static json_t *value_to_json(const ProtobufCFieldDescriptor *field, gconstpointer at, gsize *size)
{
    *size = sizeof(guint32);
    switch (field->type) {
    case PROTOBUF_C_TYPE_BOOL:
        return json_boolean(*(const protobuf_c_boolean *)at);
    case PROTOBUF_C_TYPE_ENUM:
        return json_string(enum_word(field->descriptor, *(const int *)at));
    case PROTOBUF_C_TYPE_FLOAT:
        return json_real(*(const float *)at);
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
        return json_integer(*(const gint32 *)at);
    case PROTOBUF_C_TYPE_UINT32:
        return json_integer(*(const guint32 *)at);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        *size = sizeof(gint64);
        return json_integer(*(const gint64 *)at);
    case PROTOBUF_C_TYPE_STRING: {
        *size = sizeof(char *);
        g_autofree char *text = g_utf8_make_valid(*(char *const *)at, -1);
        return json_string(text);
    }
    case PROTOBUF_C_TYPE_MESSAGE:
        *size = sizeof(gpointer);
        return *(const gpointer *)at != NULL ? message_to_json(*(const gpointer *)at) : NULL;
    default:
        return NULL;
    }
}

static json_t *field_to_json(const ProtobufCFieldDescriptor *field, const char *message)
{
    gconstpointer at = message + field->offset;
    gconstpointer quantifier = message + field->quantifier_offset;
    gsize size = 0;
    if ((field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) && *(const guint32 *)quantifier != field->id)
        return NULL;
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return value_to_json(field, at, &size);

    json_t *array = json_array();
    const char *item = *(char *const *)at;
    for (gsize i = 0; i < *(const size_t *)quantifier; i++, item += size)
        json_array_append_new(array, value_to_json(field, item, &size));
    return array;
}

static char *key_of(const ProtobufCFieldDescriptor *field)
{
    GString *key = g_string_new(NULL);
    for (const char *c = field->name; *c != '\0'; c++)
        g_string_append_c(key, *c == '_' ? g_ascii_toupper(*++c) : *c);
    return g_string_free(key, FALSE);
}

json_t *message_to_json(gconstpointer message)
{
    const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)message)->descriptor;
    json_t *object = json_object();
    for (unsigned i = 0; i < type->n_fields; i++) {
        g_autofree char *key = key_of(&type->fields[i]);
        json_t *value = field_to_json(&type->fields[i], message);
        if (value != NULL)
            json_object_set_new(object, key, value);
    }
    return object;
}

/* Returns: (transfer full) (nullable): a string or a message. */
static gpointer pointer_from_json(const ProtobufCFieldDescriptor *field, const json_t *value)
{
    if (field->type == PROTOBUF_C_TYPE_STRING)
        return g_strdup(json_string_value(value));
    return field->type == PROTOBUF_C_TYPE_MESSAGE && json_is_object(value)
               ? message_from_json(field->descriptor, value)
               : NULL;
}

static void field_from_json(const ProtobufCFieldDescriptor *field, char *message,
                            const json_t *value)
{
    gpointer at = message + field->offset;
    size_t *count = (size_t *)(message + field->quantifier_offset);
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        for (gsize i = 0; i < json_array_size(value); i++) {
            gpointer item = pointer_from_json(field, json_array_get(value, i));
            if (item == NULL)
                continue;
            *(gpointer *)at = make_room(*(gpointer *)at, *count + 1, sizeof item);
            (*(gpointer **)at)[(*count)++] = item;
        }
    } else if (field->type == PROTOBUF_C_TYPE_STRING) {
        set_text(at, json_string_value(value));
    } else if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        *(gpointer *)at = pointer_from_json(field, value);
    } else if (field->type == PROTOBUF_C_TYPE_BOOL) {
        *(protobuf_c_boolean *)at = json_is_true(value);
    } else if (field->type == PROTOBUF_C_TYPE_UINT32) {
        *(guint32 *)at = (guint32)CLAMP(json_number_value(value), 0, G_MAXUINT32);
    } else if (field->type == PROTOBUF_C_TYPE_SINT32) {
        *(gint32 *)at = (gint32)CLAMP(json_number_value(value), G_MININT32, G_MAXINT32);
    }
}

gpointer message_from_json(const ProtobufCMessageDescriptor *type, const json_t *object)
{
    gpointer message = message_new(type);
    for (unsigned i = 0; i < type->n_fields; i++) {
        g_autofree char *key = key_of(&type->fields[i]);
        const json_t *value = json_object_get(object, key);
        if (value != NULL && !(type->fields[i].flags & PROTOBUF_C_FIELD_FLAG_ONEOF))
            field_from_json(&type->fields[i], message, value);
    }
    return message;
}
