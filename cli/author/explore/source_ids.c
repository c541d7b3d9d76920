#include "cli/author/explore/source_ids.h"

#include "cli/author/text.h"

#define SOURCE_FILES "**/*.{js,jsx,mjs,ts,tsx,vue,svelte,astro,html,erb,php,twig,cshtml,razor}"

static void add_ids(const Authoring *authoring, const char *file, GHashTable *ids)
{
    g_autofree char *text =
        strstr(file, "node_modules/") == NULL ? authoring_read(authoring, file) : NULL;
    g_autoptr(GRegex) regex = g_regex_new(
        "(?:data-testid['\"]?\\s*[=:]\\s*\\{?|getByTestId\\()\\s*(['\"`])([\\w.:-]+)\\1", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, text != NULL ? text : "", 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_insert(ids, g_match_info_fetch(match, 2), g_strdup(file));
}

GHashTable *source_ids_find(const Authoring *authoring)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    add_ids(authoring, authoring_text(authoring, "hintsFile"), ids);
    g_auto(GStrv) files =
        authoring_find(authoring, authoring_text(authoring, "sourceDir"), SOURCE_FILES);
    for (char **file = files; *file != NULL; file++)
        if (!text_matches(*file, "\\.(test|spec)\\."))
            add_ids(authoring, *file, ids);
    return ids;
}

static GStrv words_of(const char *text)
{
    g_autofree char *spaced = text_replace(text, "(?-i)(?<=\\p{Ll})(?=\\p{Lu})|(?i)\\bthe\\b", " ");
    g_autofree char *slug = text_slug(spaced, ' '),
                    *named = text_replace(slug, "\\bbtn\\b", "button");
    return g_strsplit(named, " ", -1);
}

const char *source_ids_match(GHashTable *ids, const char *words)
{
    g_auto(GStrv) wanted = words_of(words);
    const char *best = NULL;
    guint most = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, ids);
    for (gpointer id; g_hash_table_iter_next(&each, &id, NULL);) {
        g_auto(GStrv) own = words_of(id);
        guint shared = 0, telling = 0;
        for (char **word = wanted; *word != NULL; word++) {
            gboolean has = g_strv_contains((const char *const *)own, *word);
            shared += has;
            telling += has && !text_matches(*word, "^(button|link|field|input|box)$");
        }
        if (telling > 0 && shared * 2 >= g_strv_length(wanted) && shared >= most) {
            best = shared > most ? id : NULL;
            most = shared;
        }
    }
    return best;
}

static const struct {
    const char *verb, *target, *value;
} forms[] = {
    {"navigate", NULL, "^(?:go to|open|visit|navigate to) \"?(/[^\\s\"]*?)\"?\\.?$"},
    {"fill", "^(?:type|enter) \"[^\"]*\" (?:into|in) (.+)|^fill (?:in )?(.+) with \"[^\"]*\"\\.?$",
     "^(?:type|enter) \"([^\"]*)\"| with \"([^\"]*)\"\\.?$"},
    {"select", "^(?:select|choose) \"[^\"]*\" (?:from|in) (.+)", "\"([^\"]*)\""},
    {"click", "^(?:click|press|tap) (?:on )?((?:(?! and | then ).)+)$", "()"},
    {"text", NULL,
     "^verify (?:that )?\"([^\"]+)\" (?:appears|is (?:shown|visible|displayed))\\.?$"},
};

static PbDeed *infer_deed(GHashTable *ids, const char *sentence)
{
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *target = forms[i].target ? text_group(sentence, forms[i].target) : NULL;
        g_autofree char *value = text_group(sentence, forms[i].value);
        const char *id = target != NULL ? source_ids_match(ids, target) : NULL;
        if (value == NULL || (forms[i].target != NULL && id == NULL))
            continue;
        PbDeed *deed = pb_deed_new();
        set_text(&deed->verb, forms[i].verb);
        deed->is_check = g_str_equal(deed->verb, "text");
        if (g_str_equal(deed->verb, "select"))
            APPEND(deed, arguments, g_strdup(value));
        else
            set_text(&deed->value, value);
        deed->element = pb_selector_new();
        if (id == NULL)
            return deed;
        g_autofree char *name = text_replace(target, "^the |[\".]", "");
        set_text(&deed->element->name, name);
        APPEND(deed->element, hops, pb_hop_new());
        set_text(&deed->element->hops[0]->by, "test_id");
        set_text(&deed->element->hops[0]->value, id);
        return deed;
    }
    return NULL;
}

void source_ids_infer(GHashTable *ids, PbCase *test)
{
    set_text(&test->status, "inferred");
    for (gsize i = 0; i < test->n_performed; i++) {
        PbDeed *deed = infer_deed(ids, test->performed[i]->text);
        if (deed == NULL) {
            set_text(&test->status, "unexplored");
            set_textf(&test->problem, "%s: No single test ID in the source fits. Turn explore on.",
                      test->performed[i]->text);
            return;
        }
        APPEND(test->performed[i], deeds, deed);
    }
}
