#include "cli/author/explore/rename.h"

#include "cli/author/explore/page.h"
#include "cli/author/text.h"

#define UNDOING \
    "\\b(cancel|close|delete|remove|discard|reset|clear|undo|reject|decline|no|not|don.?t|back|out|over|again|restart|abort|revert|erase)\\b"

static gboolean has_name(char *const *names, gsize count, const char *name)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(names[i], name))
            return TRUE;
    return FALSE;
}

static GPtrArray *names_of_role(const PbScreen *screen, const char *role)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const char *name = node_label(screen->nodes[i]);
        if (g_str_equal(screen->nodes[i]->role, role) && *name != '\0' &&
            g_hash_table_add(seen, (gpointer)name))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}

/* Whether @name stands between the same two as the lost one did. */
static gboolean has_same_neighbours(const PbDeed *lost, const GPtrArray *names, const char *name)
{
    gsize was = 0;
    guint now = 0;
    while (was < lost->n_company && !g_str_equal(lost->company[was], lost->element->name))
        was++;
    g_ptr_array_find((GPtrArray *)names, name, &now);
    return was < lost->n_company &&
           g_strcmp0(was > 0 ? lost->company[was - 1] : NULL,
                     now > 0 ? names->pdata[now - 1] : NULL) == 0 &&
           g_strcmp0(was + 1 < lost->n_company ? lost->company[was + 1] : NULL,
                     now + 1 < names->len ? names->pdata[now + 1] : NULL) == 0;
}

static char *ask_which(const Authoring *authoring, const PbDeed *lost, const GPtrArray *candidates)
{
    json_t *choices = json_pack("[s]", "none");
    for (guint i = 0; i < candidates->len; i++)
        json_array_append_new(choices, json_string(candidates->pdata[i]));
    g_autofree char *listed = json_write(choices);
    g_autofree char *memory =
        authoring_read(authoring, authoring_text(authoring, HEALER ".memoryFile"));
    g_autofree char *question =
        g_strdup_printf("%s\nThe %s \"%s\" is gone. New on the page: %s", memory ? memory : "",
                        lost->element->role, lost->element->name, listed);
    g_autoptr(json_t) answer = authoring_ask(
        authoring, HEALER,
        "A test lost a control. Give the new name of that same control, or none if no new one does "
        "the same job.",
        question, json_pack("{s{ss so}}", "name", "type", "string", "enum", choices));
    const char *name = json_text_at(answer, "name");
    return has_name((char **)candidates->pdata, candidates->len, name) ? g_strdup(name) : NULL;
}

char *rename_find(const Authoring *authoring, const PbDeed *lost, const PbScreen *screen)
{
    if (lost->is_check || lost->element == NULL || *lost->element->name == '\0')
        return NULL;
    const char *old_name = lost->element->name;
    g_autoptr(GPtrArray) names = names_of_role(screen, lost->element->role);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    gsize stayed = 0;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_str_equal(name, old_name))
            return NULL;
        if (has_name(lost->company, lost->n_company, name))
            stayed++;
        else if (is_quotable(name) &&
                 text_matches(name, UNDOING) <= text_matches(old_name, UNDOING))
            g_ptr_array_add(candidates, (gpointer)name);
    }
    /* With most of its company gone too, this is another page: the flow has changed. */
    if (candidates->len == 0 || stayed * 2 + 1 < lost->n_company)
        return NULL;
    for (guint i = 0; i < candidates->len; i++)
        if (has_same_neighbours(lost, names, candidates->pdata[i]))
            return g_strdup(candidates->pdata[i]);
    return ask_which(authoring, lost, candidates);
}

char *rename_in_sentence(const PbPerformed *step, const PbDeed *lost, const char *name)
{
    g_autofree char *escaped = g_regex_escape_string(lost->element->name, -1);
    /* Only as a label: what is typed or expected stays as it is. */
    g_autofree char *label = g_strdup_printf(
        "[\"“]%1$s[\"”]|\"[^\"]*\"(*SKIP)(*FAIL)|(?<=\\s)%1$s(?![\\pL\\pN])", escaped);
    g_auto(GStrv) parts = g_regex_split_simple(label, step->text, G_REGEX_CASELESS, 0);
    for (gsize i = 0; i < step->n_deeds; i++)
        if (g_ascii_strcasecmp(step->deeds[i]->value, lost->element->name) == 0)
            return NULL;
    if (g_strv_length(parts) == 2)
        return g_strdup_printf("%s\"%s\"%s", parts[0], name, parts[1]);
    return step->n_deeds == 1 && g_str_equal(lost->verb, "click") && lost->element->n_hops == 1
               ? g_strdup_printf("Click \"%s\"", name)
               : NULL;
}
