#include "common/template.h"

#include <string.h>

#include "common/error.h"

void template_clear(Template *template)
{
    g_clear_pointer(&template->argument, g_free);
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static gsize name_length(const char *text)
{
    return strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
}

/* Each of these reads from @text, which may be NULL, up to and including the closing braces. */

static gboolean read_name(Template *template, const char *text)
{
    gsize length = text != NULL ? name_length(text) : 0;
    if (length == 0 || (template->end = after_prefix(text + length, "}}")) == NULL)
        return FALSE;
    template->argument = g_strndup(text, length);
    return TRUE;
}

/* A quote ends the argument only before the braces, so code may use its own quote unescaped. */
static gboolean read_quoted(Template *template, const char *text)
{
    if (text == NULL || (*text != '"' && *text != '\''))
        return FALSE;
    char quote = *text++;
    g_autoptr(GString) argument = g_string_new(NULL);
    for (; *text != '\0'; g_string_append_c(argument, *text++)) {
        if (*text == '\\' && text[1] == quote) {
            text++;
        } else if (*text == quote && (template->end = after_prefix(text + 1, "}}")) != NULL) {
            template->argument = g_string_free(g_steal_pointer(&argument), FALSE);
            return TRUE;
        }
    }
    return FALSE;
}

/* Templates may stand inside it. */
static gboolean read_balanced(Template *template, const char *text)
{
    guint depth = 0;
    for (const char *at = text; at != NULL && *at != '\0'; at++) {
        if (*at == '{') {
            depth++;
        } else if (*at == '}' && depth > 0) {
            depth--;
        } else if ((template->end = after_prefix(at, "}}")) != NULL) {
            template->argument = g_strstrip(g_strndup(text, at - text));
            return TRUE;
        }
    }
    return FALSE;
}

gboolean template_next(Template *template, const char *text)
{
    template_clear(template);
    const char *start = strstr(template->start != NULL ? template->end : text, "{{");
    const char *close = start != NULL ? strstr(start, "}}") : NULL;
    if (close == NULL)
        return FALSE;
    /* As in JSON: {{{env:A}}: 1}. */
    while (start[2] == '{')
        start++;
    template->start = start;
    const char *inside = start + 2;
    if (read_name(template, after_prefix(inside, "env:"))) {
        template->kind = TEMPLATE_ENV;
    } else if (read_name(template, after_prefix(inside, "secret:"))) {
        template->kind = TEMPLATE_SECRET;
    } else if (read_name(template, after_prefix(inside, "totp:"))) {
        template->kind = TEMPLATE_TOTP;
    } else if ((template->end = after_prefix(inside, "unique}}")) != NULL) {
        template->kind = TEMPLATE_UNIQUE;
        template->argument = g_strdup("");
    } else if (read_balanced(template, after_prefix(inside, "date:"))) {
        template->kind = TEMPLATE_DATE;
    } else if (read_quoted(template, after_prefix(inside, "runHook:"))) {
        template->kind = TEMPLATE_HOOK;
    } else if (read_quoted(template, after_prefix(inside, "runJS:"))) {
        template->kind = TEMPLATE_SCRIPT;
    } else if (read_balanced(template, after_prefix(inside, "appium:"))) {
        template->kind = TEMPLATE_APPIUM;
    } else {
        template->kind = TEMPLATE_UNKNOWN;
        template->argument = g_strndup(inside, close - inside);
        template->end = close + 2;
    }
    return TRUE;
}

gboolean template_is_value(const Template *template)
{
    return template->kind < TEMPLATE_HOOK;
}

gboolean template_refuse(const Template *template, GError **error)
{
    const char *inside = template->argument;
    if (*inside != '\0' && inside[name_length(inside)] == '\0')
        return fail(error, QA_ERROR_NOT_FOUND, "{{%s}} is not a template. Write {{env:%s}}", inside,
                    inside);
    return fail(error, QA_ERROR_NOT_FOUND,
                "{{%s}} is not a template. The forms are {{env:NAME}}, {{secret:NAME}}, "
                "{{totp:NAME}}, {{unique}}, {{date:tomorrow}}, "
                "{{runHook:\"h_…\"}} and {{runJS:\"code\"}}, with no spaces added",
                inside);
}

void template_collect_secrets(const char *text, GHashTable *names)
{
    for (; (text = strstr(text, "{{secret:")) != NULL; text++) {
        Template template = {0};
        if (read_name(&template, text + strlen("{{secret:")))
            g_hash_table_add(names, template.argument);
    }
}
