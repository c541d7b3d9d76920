/* What a step wants of the message that the test has taken: its words, its link or its code. */
#include "agent/resolve/text/text.h"
#include "agent/runner/errands/datum.h"
#include "agent/runner/errands/mail/letter.h"
#include "agent/runner/errands/mail/mail.h"

#define NOT_WITHIN "(?<![\\w.,:/#$£€+-])"
#define CODE "(\\d{4,8}|\\d{3}[ -]\\d{3}|(?=[A-Z]*\\d)[A-Z\\d]{5,10})(?![\\w@]|[.,:/-]\\w)"

static const Letter *open_letter(RunningTest *test)
{
    return g_datalist_get_data(&test->kept, "letter");
}

gboolean mail_is_open(RunningTest *test)
{
    return open_letter(test) != NULL;
}

static void add_once(GPtrArray *texts, const char *text)
{
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, g_strdup(text));
}

/* Group 1 of each match, else the whole of it. */
static gboolean add_matches(GPtrArray *found, const char *pattern, const char *text, GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    if (regex == NULL)
        return fail(error, QA_ERROR_NOT_FOUND, "\"%s\" is not a regular expression", pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *value = g_match_info_fetch(match, g_regex_get_capture_count(regex) > 0);
        if (value != NULL && *value != '\0')
            add_once(found, value);
    }
    return TRUE;
}

/* One that the message calls a code comes first. A number that only stands there must be long,
 * since a year or a house has four digits too. */
static void add_codes(GPtrArray *found, const Letter *letter)
{
    g_autoptr(GRegex) links = g_regex_new("https?://\\S+", 0, 0, NULL);
    g_autofree char *whole = g_strconcat(letter->subject, "\n", letter->text, NULL);
    g_autofree char *text = g_regex_replace_literal(links, whole, -1, 0, "", 0, NULL);
    add_matches(
        found,
        "(?i:(?<!post |zip |postal )\\b(?:code|otp|pin|passcode)\\b)[^\\d.]{0,40}?(?<!\\bin )(?<!within )(?<!for )" NOT_WITHIN
            CODE,
        text, NULL);
    add_matches(found, NOT_WITHIN CODE " is your\\b", text, NULL);
    if (found->len == 0)
        add_matches(found, "(?m)^(\\d{6,8})$", text, NULL);
}

/* A link's own words come before its address. */
static void add_links(GPtrArray *found, const Letter *letter, const PbWords *name)
{
    g_autofree char *wanted = text_fold(name != NULL ? name->text : "", -1);
    for (int tier = 0; tier < 3 && found->len == 0; tier++) {
        for (guint i = 0; i < letter->links->len; i++) {
            const PbPair *link = letter->links->pdata[i];
            g_autofree char *text = text_fold(tier < 2 ? link->name : link->value, -1);
            if (name == NULL ||
                (*wanted != '\0' && (tier == 0   ? g_str_equal(text, wanted)
                                     : tier == 1 ? text_find_words(text, wanted) != NULL
                                                 : strstr(text, wanted) != NULL)))
                add_once(found, link->value);
        }
    }
}

static char *join(GPtrArray *texts)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append_printf(all, "%s\"%s\"", i > 0 ? ", " : "", (char *)texts->pdata[i]);
    return g_strdup(texts->len > 0 ? all->str : "none");
}

/* Of several, none is guessed at, unless only their being there matters. */
static gboolean find_one(const RunningErrand *run, const Letter *letter, const char *aspect,
                         Datum *datum, GError **error)
{
    const PbWords *key = run->errand->key;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    if (g_str_equal(aspect, "code")) {
        add_codes(found, letter);
    } else if (g_str_equal(aspect, "link")) {
        add_links(found, letter, key);
        add_links(others, letter, NULL);
    } else if (g_str_equal(aspect, "attachment")) {
        for (guint i = 0; i < letter->attachments->len; i++)
            add_once(g_pattern_match_simple(key->text, letter->attachments->pdata[i]) ? found
                                                                                      : others,
                     letter->attachments->pdata[i]);
    } else if (!add_matches(found, key->text, letter->text, error)) {
        return FALSE;
    }
    g_autofree char *all = join(found), *rest = join(others);
    if (found->len > 1 && !g_str_equal(run->errand->state, "exists"))
        return fail(error, QA_ERROR_NOT_FOUND, "the e-mail has several: %s. Say which, as in: %s",
                    all,
                    g_str_equal(aspect, "link") ? "the \"Confirm\" link in the email"
                                                : "the text matching \"code (\\d+)\" in the email");
    datum->text = found->len > 0 ? g_strdup(found->pdata[0]) : NULL;
    datum->is_absent = found->len == 0;
    datum->instead = g_strconcat(others->len > 0 ? "only " : "", rest, NULL);
    return TRUE;
}

static PbFailure *find(RunningErrand *run, const char *aspect, Datum *datum)
{
    const Letter *letter = open_letter(run->test);
    if (letter == NULL)
        return failure_new(PB_CAUSE_TEST, "No e-mail has been read. Wait for one first.");
    const PbWords *key = run->errand->key;
    datum->name = key != NULL ? g_strdup_printf("the e-mail's %s \"%s\"", aspect, key->text)
                              : g_strconcat("the e-mail's ", aspect, NULL);
    datum->any_case = TRUE;
    datum->text = g_strdup(g_str_equal(aspect, "subject")  ? letter->subject
                           : g_str_equal(aspect, "sender") ? letter->sender
                           : g_str_equal(aspect, "text")   ? letter->text
                                                           : NULL);
    g_autoptr(GError) error = NULL;
    return datum->text != NULL || find_one(run, letter, aspect, datum, &error)
               ? NULL
               : failure_from_error(error);
}

PbFailure *mail_read(RunningErrand *run)
{
    g_auto(Datum) datum = {0};
    PbFailure *failure = find(run, run->errand->aspect, &datum);
    return failure != NULL ? failure : datum_conclude(run, &datum);
}

PbFailure *mail_follow(RunningErrand *run)
{
    g_auto(Datum) link = {0};
    PbFailure *failure = find(run, "link", &link);
    if (failure != NULL || link.text == NULL)
        return failure != NULL ? failure : failure_expecting(link.name, link.instead);
    g_autoptr(PbAction) action = pb_action_new();
    g_autofree char *url = variables_move_origin(run->job->variables, link.text), *answer = NULL;
    action->verb = PB_VERB_NAVIGATE;
    set_text(&action->text, url);
    APPEND(run->record, actions, message_copy(action));
    g_autoptr(GError) error = NULL;
    return step_act(run->step, action, &answer, &error) ? NULL : failure_from_error(error);
}
