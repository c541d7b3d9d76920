/* Finds {{env:NAME}} and its like in text. */
#pragma once

#include <glib.h>

typedef enum {
    TEMPLATE_ENV,     /* The argument is a name, */
    TEMPLATE_SECRET,  /* a name, */
    TEMPLATE_TOTP,    /* a secret's name, */
    TEMPLATE_UNIQUE,  /* empty, */
    TEMPLATE_DATE,    /* a day such as "tomorrow", */
    TEMPLATE_HOOK,    /* a hook's ID, */
    TEMPLATE_SCRIPT,  /* JavaScript, with its quotes unescaped, */
    TEMPLATE_APPIUM,  /* "command, key: value", */
    TEMPLATE_UNKNOWN, /* or what stands between the braces. */
} TemplateKind;

/* Start it zeroed. */
typedef struct {
    TemplateKind kind;
    const char *start, *end;
    char *argument;
} Template;

void template_clear(Template *template);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Template, template_clear)

/* Moves @template to the first one in @text, or to the one after it. FALSE at the end. */
gboolean template_next(Template *template, const char *text);

/* Whether it stands for a value that needs no page and no script. */
gboolean template_is_value(const Template *template);

/* Says what is wrong with a TEMPLATE_UNKNOWN, and what to write. Returns: FALSE. */
gboolean template_refuse(const Template *template, GError **error);

/* Adds to @names, a set of owned strings, each secret that @text names. */
void template_collect_secrets(const char *text, GHashTable *names);
