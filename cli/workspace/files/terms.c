#include "cli/workspace/files/terms.h"

#include "agent/screens.h"
#include "cli/workspace/yaml/list_edit.h"
#include "cli/workspace/yaml/spelling.h"
#include "common/error.h"
#include "common/files.h"

#define HEADER \
    "# What this project's own words mean. Commit it; `agent-qa terms` changes it.\nterms:\n"
/* Counting stops here, so that passing runs leave the file alone. */
#define ENOUGH_CONFIRMATIONS 3

char *terms_file(const Workspace *workspace)
{
    return g_build_filename(value_text_at(workspace->config, "knowledge.dir", ""), "terms.yaml",
                            NULL);
}

static PbTerm *term_of(const Value *entry)
{
    g_autoptr(json_t) json = value_to_json(entry);
    PbTerm *term = message_from_json(&pb_term__descriptor, json);
    g_autofree char *key = agent_term_key(term->words);
    set_text(&term->words, key);
    if (*term->origin == '\0')
        set_text(&term->origin, "person");
    term->accepted =
        value_as_bool(value_at(entry, "accepted"), g_str_equal(term->origin, "person"));
    return term;
}

static GPtrArray *terms_in(const Value *checked)
{
    GPtrArray *terms = g_ptr_array_new_with_free_func(message_free);
    const Value *entries = value_at(checked, "terms");
    for (guint i = 0; i < value_count(entries); i++)
        if (value_at(value_item(entries, i), "element") != NULL)
            g_ptr_array_add(terms, term_of(value_item(entries, i)));
    return terms;
}

GPtrArray *terms_list(const Workspace *workspace)
{
    g_autofree char *file = terms_file(workspace), *path = workspace_path(workspace, file);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return terms_in(NULL);
    g_autoptr(GPtrArray) documents =
        workspace_read_documents(workspace, g_intern_string(file), &terms_file_keys, FALSE);
    if (documents->len > 1)
        problems_add(workspace->problems, ((Value *)documents->pdata[1])->place,
                     "this file is one YAML document. Remove the --- before this");
    return terms_in(documents->len > 0 ? documents->pdata[0] : NULL);
}

gboolean term_is_in_use(const PbTerm *term)
{
    return term->accepted ||
           (term->confirmations >= ENOUGH_CONFIRMATIONS && term->contradictions == 0);
}

static gboolean is_for_target(const PbTerm *term, const char *target)
{
    return *term->target == '\0' || g_str_equal(term->target, target);
}

void job_add_terms(PbJob *job, const GPtrArray *terms)
{
    for (guint i = 0; i < terms->len; i++) {
        const PbTerm *term = terms->pdata[i];
        PbTerm sent = PB_TERM__INIT;
        sent.words = term->words;
        sent.page = term->page;
        sent.element = term->element;
        if (term_is_in_use(term) && is_for_target(term, job->target->name))
            APPEND(job, terms, message_copy(&sent));
    }
}

static void write_text(GString *yaml, const char *indent, const char *key, const char *text)
{
    g_autofree char *spelling = yaml_spell(text, QUOTES_NONE);
    if (*text != '\0')
        g_string_append_printf(yaml, "%s%s: %s\n", indent, key, spelling);
}

static char *term_to_yaml(const PbTerm *term)
{
    const PbLocator *element = term->element;
    const char *const facets[][2] = {{"role", element->role},     {"name", element->name},
                                     {"label", element->label},   {"row", element->row},
                                     {"column", element->column}, {"section", element->section},
                                     {"markup", element->markup}};
    GString *yaml = g_string_new(NULL);
    g_autofree char *words = g_strconcat("the ", term->words, NULL);
    write_text(yaml, "", "words", words);
    write_text(yaml, "", "target", term->target);
    write_text(yaml, "", "page", term->page);
    g_string_append(yaml, "element:\n");
    for (gsize i = 0; i < G_N_ELEMENTS(facets); i++)
        write_text(yaml, "  ", facets[i][0], facets[i][1]);
    write_text(yaml, "", "origin", term->origin);
    write_text(yaml, "", "source", term->source);
    g_string_append_printf(yaml, "accepted: %s\nconfirmations: %u\ncontradictions: %u",
                           term->accepted ? "true" : "false", term->confirmations,
                           term->contradictions);
    return g_string_free(yaml, FALSE);
}

static gboolean are_equal(gconstpointer a, gconstpointer b)
{
    g_autoptr(GBytes) first = message_pack(a), second = message_pack(b);
    return g_bytes_equal(first, second);
}

/* The file while it is being changed. */
typedef struct {
    FolderLock lock;
    char *path;
    Source *source;
    GPtrArray *before;
    GPtrArray *terms; /* In step with @before, then new ones. NULL is one that has gone. */
} Change;

static void change_clear(Change *change)
{
    g_clear_pointer(&change->before, g_ptr_array_unref);
    g_clear_pointer(&change->terms, g_ptr_array_unref);
    g_clear_pointer(&change->source, source_free);
    g_free(change->path);
    if (change->lock > 0)
        close(change->lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, change_clear)

static gboolean change_begin(Change *change, const Workspace *workspace, GError **error)
{
    g_autofree char *file = terms_file(workspace), *written = NULL;
    change->path = workspace_path(workspace, file);
    change->lock = lock_folder(workspace->root, error);
    gsize length = 0;
    if (change->lock < 0 || (g_file_test(change->path, G_FILE_TEST_EXISTS) &&
                             !g_file_get_contents(change->path, &written, &length, error)))
        return FALSE;
    change->source = source_read(file, length > 0 ? written : "", length, error);
    if (change->source != NULL && change->source->documents->len == 0) {
        g_autofree char *text =
            g_strconcat(change->source->text, length > 0 ? "\n" : "", HEADER, NULL);
        source_free(change->source);
        change->source = source_read(file, text, strlen(text), error);
    }
    if (change->source == NULL)
        return FALSE;
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Value) checked =
        keys_check(&terms_file_keys, change->source->documents->pdata[0], problems);
    change->before = terms_in(checked);
    change->terms = terms_in(checked);
    return problems_check(problems, error);
}

static gboolean change_save(const Change *change, GError **error)
{
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(WantedItem));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < change->terms->len; i++) {
        const PbTerm *term = change->terms->pdata[i];
        gboolean is_old = i < change->before->len;
        if (term == NULL)
            continue;
        char *text =
            is_old && are_equal(term, change->before->pdata[i]) ? NULL : term_to_yaml(term);
        if (text != NULL)
            g_ptr_array_add(texts, text);
        g_array_append_vals(wanted, &(WantedItem){is_old ? (int)i : NEW_ITEM, text}, 1);
    }
    if (texts->len == 0 && wanted->len == change->before->len)
        return TRUE;
    WrittenList list = {change->source, change->source->documents->pdata[0], "terms"};
    g_autofree char *text = list_rewrite(&list, (WantedItem *)wanted->data, wanted->len);
    g_autoptr(Source) after = text != NULL ? source_read("", text, strlen(text), NULL) : NULL;
    if (after == NULL || value_count(value_at(after->documents->pdata[0], "terms")) != wanted->len)
        return fail(error, QA_ERROR_UNSUPPORTED,
                    "%s has brackets or anchors in the way. Write each term after a dash",
                    change->path);
    return rewrite_file(change->path, text, -1, error);
}

/* Returns: (nullable): where the term that says the same of the same page is kept. */
static PbTerm **find_like(const Change *change, const PbTerm *like)
{
    for (guint i = 0; i < change->terms->len; i++) {
        const PbTerm *term = change->terms->pdata[i];
        if (g_str_equal(term->words, like->words) && g_str_equal(term->page, like->page) &&
            is_for_target(term, like->target))
            return (PbTerm **)&change->terms->pdata[i];
    }
    return NULL;
}

gboolean terms_define(const Workspace *workspace, const PbTerm *term, const char *target,
                      const char *source, GError **error)
{
    g_auto(Change) change = {0};
    if (!change_begin(&change, workspace, error))
        return FALSE;
    PbTerm *own = message_copy(term);
    set_text(&own->target, target);
    set_text(&own->source, source);
    set_text(&own->origin, "person");
    own->accepted = TRUE;
    PbTerm **old = find_like(&change, own);
    if (old != NULL) {
        message_free(*old);
        *old = own;
    } else {
        g_ptr_array_add(change.terms, own);
    }
    return change_save(&change, error);
}

static guint decide(const Workspace *workspace, const char *words, const char *target,
                    const char *page, gboolean accepts, GError **error)
{
    g_auto(Change) change = {0};
    if (!change_begin(&change, workspace, error))
        return 0;
    g_autofree char *key = agent_term_key(words);
    guint count = 0;
    for (guint i = 0; i < change.terms->len; i++) {
        PbTerm *term = change.terms->pdata[i];
        if (!g_str_equal(term->words, key) || (page != NULL && !g_str_equal(term->page, page)) ||
            (target != NULL && !g_str_equal(term->target, target)))
            continue;
        count++;
        term->accepted = TRUE;
        if (!accepts)
            g_clear_pointer(&change.terms->pdata[i], message_free);
    }
    if (count == 0)
        fail(error, QA_ERROR_NOT_FOUND, "there is no term \"%s\"%s. `agent-qa terms list` has them",
             words, page != NULL || target != NULL ? " there" : "");
    return count > 0 && change_save(&change, error) ? count : 0;
}

guint terms_accept(const Workspace *workspace, const char *words, const char *target,
                   const char *page, GError **error)
{
    return decide(workspace, words, target, page, TRUE, error);
}

guint terms_forget(const Workspace *workspace, const char *words, const char *target,
                   const char *page, GError **error)
{
    return decide(workspace, words, target, page, FALSE, error);
}

/* A run counts once for a term, and a contradiction outweighs a confirmation. */
static void count_use(PbTerm *term, const PbTermUse *use, GHashTable *contradicted,
                      GHashTable *confirmed)
{
    gboolean is_same = are_equal(term->element, use->term->element);
    if (use->fit == PB_TERM_FIT_PROPOSED && !is_same && !term->accepted) {
        message_free(term->element);
        term->element = message_copy(use->term->element);
        term->confirmations = 0;
    }
    if (is_same && use->fit != PB_TERM_FIT_LOST)
        g_hash_table_add(confirmed, term);
    else if ((is_same || use->fit == PB_TERM_FIT_PROPOSED) && g_hash_table_add(contradicted, term))
        term->contradictions++;
}

gboolean terms_learn(const Workspace *workspace, const GPtrArray *uses, GPtrArray *proposed,
                     GError **error)
{
    g_auto(Change) change = {0};
    if (!change_begin(&change, workspace, error))
        return FALSE;
    g_autoptr(GHashTable) contradicted = g_hash_table_new(NULL, NULL),
                          confirmed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < uses->len; i++) {
        const PbTermUse *use = uses->pdata[i];
        PbTerm **known = find_like(&change, use->term);
        if (known != NULL) {
            count_use(*known, use, contradicted, confirmed);
        } else if (use->fit == PB_TERM_FIT_PROPOSED) {
            PbTerm *term = message_copy(use->term);
            set_text(&term->origin, "model");
            term->accepted = term->confirmations = term->contradictions = 0;
            g_ptr_array_add(change.terms, term);
            g_ptr_array_add(proposed, use->term);
        }
    }
    for (guint i = 0; i < change.before->len; i++) {
        PbTerm *term = change.terms->pdata[i];
        term->confirmations += term->confirmations < ENOUGH_CONFIRMATIONS &&
                               g_hash_table_contains(confirmed, term) &&
                               !g_hash_table_contains(contradicted, term);
    }
    return change_save(&change, error);
}
