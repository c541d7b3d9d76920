#include "agent/runner/secrets/totp.h"

#include <string.h>

static GByteArray *decode_base32(const char *text)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    g_autoptr(GByteArray) key = g_byte_array_new();
    for (guint bits = 0, held = 0; *text != '\0'; text++) {
        const char *letter = strchr(alphabet, g_ascii_toupper(*text));
        if (letter == NULL && strchr(" -=", *text) == NULL)
            return NULL;
        if (letter == NULL)
            continue;
        held = (held & 0xFF) << 5 | (guint)(letter - alphabet);
        if ((bits += 5) >= 8)
            g_byte_array_append(key, &(guint8){held >> (bits -= 8)}, 1);
    }
    return key->len > 0 ? g_steal_pointer(&key) : NULL;
}

static const char *setting(GHashTable *settings, const char *name, const char *fallback)
{
    const char *value = settings != NULL ? g_hash_table_lookup(settings, name) : NULL;
    return value != NULL ? value : fallback;
}

char *totp_make(const char *secret, gint64 time_s)
{
    const char *query = g_str_has_prefix(secret, "otpauth://totp/") ? strchr(secret, '?') : NULL;
    g_autoptr(GHashTable) settings =
        query != NULL ? g_uri_parse_params(query + 1, -1, "&", 0, NULL) : NULL;
    g_autoptr(GByteArray) key = decode_base32(setting(settings, "secret", secret));
    const char *algorithm = setting(settings, "algorithm", "SHA1");
    guint64 digits = 0, period = 0;
    if (key == NULL ||
        !g_regex_match_simple("^SHA(1|256|512)$", algorithm, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
        !g_ascii_string_to_unsigned(setting(settings, "digits", "6"), 10, 6, 10, &digits, NULL) ||
        !g_ascii_string_to_unsigned(setting(settings, "period", "30"), 10, 1, 86400, &period, NULL))
        return NULL;
    g_autoptr(GHmac) hmac = g_hmac_new(algorithm[3] == '1'   ? G_CHECKSUM_SHA1
                                       : algorithm[3] == '2' ? G_CHECKSUM_SHA256
                                                             : G_CHECKSUM_SHA512,
                                       key->data, key->len);
    guint64 counter = GUINT64_TO_BE((guint64)time_s / period);
    guint8 digest[64];
    gsize length = sizeof digest;
    g_hmac_update(hmac, (const guchar *)&counter, sizeof counter);
    g_hmac_get_digest(hmac, digest, &length);
    guint32 number = 0;
    memcpy(&number, digest + (digest[length - 1] & 0xF), sizeof number);
    g_autofree char *padded = g_strdup_printf("%010u", GUINT32_FROM_BE(number) & 0x7FFFFFFF);
    return g_strdup(padded + 10 - digits);
}
