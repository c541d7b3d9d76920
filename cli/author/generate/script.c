#include "cli/author/generate/script.h"

#include "cli/author/explore/sentences.h"
#include "cli/author/text.h"
#include "common/net/origin.h"

#define VISIBLE ".filter({ visible: true })"

char *script_string(const char *text)
{
    GString *code = g_string_new("'");
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\'' || letter == '\\')
            g_string_append_c(code, '\\');
        if (g_unichar_iscntrl(letter) || letter == 0x2028 || letter == 0x2029)
            g_string_append_printf(code, "\\u%04x", letter);
        else
            g_string_append_unichar(code, letter);
    }
    return g_string_free(g_string_append_c(code, '\''), FALSE);
}

/* A string, with generated values and secrets looked up when it runs. */
static char *expression_of(const char *text, const ScriptContext *context)
{
    guint index = 0;
    if (context != NULL && context->parameters != NULL &&
        g_ptr_array_find_with_equal_func(context->parameters, text, g_str_equal, &index))
        return g_strdup_printf("text%u", index + 1);
    g_auto(GStrv) parts = g_regex_split_simple("(<data:\\w+>|\\[secret:\\w+\\])", text, 0, 0);
    GString *code = g_string_new(*text == '\0' ? "''" : "");
    for (gsize i = 0; parts[i] != NULL; i++) {
        g_autofree char *name = i % 2 == 1 ? text_group(parts[i], ":(\\w+)") : NULL;
        g_autofree char *literal = script_string(name != NULL ? name : parts[i]);
        if (*parts[i] != '\0')
            g_string_append_printf(code,
                                   name == NULL       ? "%s%s"
                                   : *parts[i] == '<' ? "%ssharedValue(page, %s)"
                                                      : "%ssecret(%s)",
                                   code->len > 0 ? " + " : "", literal);
    }
    return g_string_free(code, FALSE);
}

static char *css_of(const PbHop *hop)
{
    g_autoptr(GString) value = g_string_new(hop->value);
    g_string_replace(value, "\\", "\\\\", 0);
    g_string_replace(value, "\"", "\\\"", 0);
    return g_strdup_printf(g_str_equal(hop->by, "id")      ? "#%s"
                           : g_str_equal(hop->by, "class") ? ".%s"
                           : g_str_equal(hop->by, "name")  ? "[name=\"%s\"]"
                           : g_str_equal(hop->by, "child") ? ":scope > %s"
                                                           : "%s",
                           value->str);
}

static void append_hop(GString *code, const PbHop *hop, gboolean even_hidden)
{
    g_autofree char *css = css_of(hop), *quoted_css = script_string(css);
    g_autofree char *value = expression_of(hop->value, NULL),
                    *name = expression_of(hop->name, NULL);
    g_autofree char *inner = expression_of(hop->has_text, NULL);
    gboolean by_role = g_str_equal(hop->by, "role");
    if (by_role && *hop->name != '\0')
        g_string_append_printf(code, ".getByRole(%s, { name: %s, exact: true })", value, name);
    else if (by_role || g_str_equal(hop->by, "test_id"))
        g_string_append_printf(code, ".getBy%s(%s)", by_role ? "Role" : "TestId", value);
    else if (text_matches(hop->by, "^(text|label|placeholder|title)$"))
        g_string_append_printf(code, ".getBy%c%s(%s, { exact: true })", g_ascii_toupper(*hop->by),
                               hop->by + 1, value);
    else
        g_string_append_printf(code, ".locator(%s)", quoted_css);
    if (*hop->has_text != '\0')
        g_string_append_printf(code, ".filter({ has: page.getByText(%s, { exact: true }) })",
                               inner);
    /* We saw only what is visible, so only among that is it known to be unique. */
    if (!even_hidden && !(by_role && (*hop->name != '\0' || *hop->has_text != '\0')) &&
        !g_str_equal(hop->by, "id"))
        g_string_append(code, VISIBLE);
    if (hop->position > 0)
        g_string_append_printf(code, ".nth(%u)", hop->position - 1);
    g_string_append(code, hop->frame ? ".contentFrame()" : "");
}

static char *locator_of(const PbSelector *selector, gboolean even_hidden)
{
    GString *code =
        g_string_new(selector != NULL && selector->n_hops > 0 ? "page" : "page.locator('body')");
    for (gsize i = 0; selector != NULL && i < selector->n_hops; i++)
        append_hop(code, selector->hops[i], even_hidden && i + 1 == selector->n_hops);
    return g_string_free(code, FALSE);
}

char *script_locator(const PbSelector *selector)
{
    return locator_of(selector, FALSE);
}

char *script_field_keys(const PbSelector *selector)
{
    const PbHop *hop = selector->n_hops == 1 ? selector->hops[0] : NULL;
    g_autofree char *locator = script_locator(selector);
    if (hop == NULL || *hop->has_text != '\0' || hop->position > 0 ||
        g_str_equal(hop->by, "text") || (g_str_equal(hop->by, "role") && *hop->name == '\0'))
        return g_strconcat("locator: ", locator, NULL);
    gboolean by_css = !text_matches(hop->by, "^(test_id|role|label|placeholder)$");
    g_autofree char *css = css_of(hop), *value = expression_of(by_css ? css : hop->value, NULL);
    g_autofree char *name = expression_of(hop->name, NULL);
    return g_strconcat(by_css                            ? "selector"
                       : g_str_equal(hop->by, "test_id") ? "testID"
                                                         : hop->by,
                       ": ", value, *hop->name != '\0' ? ", name: " : NULL, name, NULL);
}

char *script_address(const char *url, const char *base_url)
{
    g_autofree char *origin = origin_of(url), *base = origin_of(base_url);
    const char *rest =
        origin != NULL && g_strcmp0(origin, base) == 0 && g_str_has_prefix(url, origin)
            ? url + strlen(origin)
            : url;
    /* Alone, a path that starts with two slashes would name a host. */
    if (g_str_has_prefix(rest, "//"))
        return g_strdup(url);
    return g_strconcat(rest != url && *rest != '/' ? "/" : "", rest, NULL);
}

/* In these, $e is the element, $h the same even if hidden, and $o the one dragged onto; $v the
 * value, $m that as a pattern and $d as a number; $a the arguments; $n the header rows to subtract;
 * $! a "not" if the deed has one; and $c a matcher for numbers. */
static const struct {
    const char *verb, *with_element, *without;
} statements[] = {
    {"navigate", .without = "await page.goto($v);"},
    {"back", .without = "await page.goBack();"},
    {"forward", .without = "await page.goForward();"},
    {"reload", .without = "await page.reload();"},
    {"click", "await $e.click();"},
    {"double_click", "await $e.dblclick();"},
    {"right_click", "await $e.click({ button: 'right' });"},
    {"hover", "await $e.hover();"},
    {"focus", "await $e.focus();"},
    {"fill", "await $e.fill($v);", "await page.keyboard.type($v);"},
    {"append", "await $e.press('ControlOrMeta+End');\nawait page.keyboard.type($v);",
     "await page.keyboard.type($v);"},
    {"select", "await $e.selectOption([$a].map((label) => ({ label })));"},
    {"select_one", "await $e.selectOption({ label: $a });"},
    {"press_key", "await $e.press($v);", "await page.keyboard.press($v);"},
    {"key_down", .without = "await page.keyboard.down($v);"},
    {"key_up", .without = "await page.keyboard.up($v);"},
    {"scroll_to", "await $e.scrollIntoViewIfNeeded();"},
    {"drag", "await $e.dragTo($o);"},
    {"upload", "await upload($h, [$a]);"},
    {"delay", .without = "await settled(page);"},
    {"accept_dialog", .without = "page.once('dialog', (dialog) => dialog.accept($v));"},
    {"dismiss_dialog", .without = "page.once('dialog', (dialog) => dialog.dismiss());"},
    {"clear_cookies", .without = "await page.context().clearCookies();"},
    {"set_storage",
     .without = "await page.evaluate(([key, value]) => localStorage.setItem(key, value), [$a]);"},
    {"count_before", "page.testData[$a] = await $e.count();"},

    {"text", "await expect($e)$!.toContainText($m, { useInnerText: true });"},
    {"item", "await expect($e).toBeVisible();\nawait expect($e.getByText($m)" VISIBLE
             ".first())$!.toBeVisible();"},
    {"shown", "await expect($e.first())$!.toBeVisible();"},
    {"error",
     "await expect($e).toBeVisible();\nawait expect(errorsIn($e).first())$!.toBeVisible();"},
    {"value", "await expect($e)$!.toHaveText($m, { useInnerText: true });"},
    {"value_typed", "await expect($e)$!.toHaveValue($m);"},
    {"value_chosen", "await expect($e.locator('option:checked'))$!.toHaveText($m);"},
    {"value_amount",
     "await expect.poll(async () => amountOf(await heldBy($e)))$!.$c(amountOf($v));"},
    {"count", "await expect.poll(async () => await $e.count()$n)$!.$c(Number($v));"},
    {"count_change",
     "await expect.poll(async () => await $e.count() - page.testData[$a])$!.$c($d);"},
    {"url", .without = "await expect(page)$!.toHaveURL($m);"},
    {"title", .without = "await expect(page)$!.toHaveTitle($m);"},
    {"checked", "await expect($e)$!.toBeChecked();"},
    {"disabled", "await expect($e)$!.toBeDisabled();"},
    {"focused", "await expect($e)$!.toBeFocused();"},
    {"editable", "await expect($e)$!.toBeEditable();"},
    {"empty", "await expect($e)$!.toHaveValue('');"},
    {"expanded", "await expect($e)$!.toHaveAttribute('aria-expanded', 'true');"},
    {"selected", "await expect.poll(() => hasState($e, 'selected'))$!.toBe(true);"},
    {"invalid", "await expect.poll(() => hasState($e, 'invalid'))$!.toBe(true);"},
    {"required", "await expect.poll(() => hasState($e, 'required'))$!.toBe(true);"},
};

static gboolean is_bounded(const PbDeed *deed)
{
    return text_matches(deed->comparison, "^(more|less|at_)");
}

static const char *variant_of(const PbDeed *deed)
{
    const char *tag = deed->element != NULL ? deed->element->tag : "";
    if (g_str_equal(deed->verb, "state"))
        return deed->value;
    if (g_str_equal(deed->verb, "select"))
        return text_matches(tag, "^input$") ? "fill"
               : deed->n_arguments == 1     ? "select_one"
                                            : "select";
    if (g_str_equal(deed->verb, "value") &&
        (is_bounded(deed) || text_matches(tag, "^(input|textarea|select)$")))
        return is_bounded(deed)             ? "value_amount"
               : g_str_equal(tag, "select") ? "value_chosen"
                                            : "value_typed";
    gboolean is_partial = (g_str_equal(deed->verb, "drag") && deed->onto == NULL) ||
                          (g_str_equal(deed->verb, "set_storage") && deed->n_arguments != 2);
    return is_partial ? "" : deed->verb;
}

static const char *statement_for(const PbDeed *deed)
{
    const char *variant = variant_of(deed);
    for (gsize i = 0; i < G_N_ELEMENTS(statements); i++)
        if (g_str_equal(statements[i].verb, variant))
            return deed->element != NULL ? statements[i].with_element : statements[i].without;
    return NULL;
}

static char *pattern_of(const PbDeed *deed, const ScriptContext *context)
{
    g_autofree char *value = expression_of(deed->value, context);
    const char *comparison = g_str_equal(deed->verb, "text") ? "contains" : deed->comparison;
    g_autofree char *quoted = script_string(comparison);
    if (g_str_equal(deed->verb, "url"))
        return g_strdup_printf("address(%s, %s)", quoted, value);
    const char *maker = g_str_equal(comparison, "starts")      ? "starting"
                        : g_str_equal(comparison, "ends")      ? "ending"
                        : !g_str_equal(comparison, "contains") ? "whole"
                        : deed->negated                        ? "mention"
                                                               : "words";
    return g_strdup_printf("%s(%s%s)", maker, value, deed->exactly ? ", { exactly: true }" : "");
}

static const char *matcher_of(const PbDeed *deed)
{
    static const char *const matchers[][2] = {{"more", "toBeGreaterThan"},
                                              {"less", "toBeLessThan"},
                                              {"at_least", "toBeGreaterThanOrEqual"},
                                              {"at_most", "toBeLessThanOrEqual"}};
    for (gsize i = 0; i < G_N_ELEMENTS(matchers); i++)
        if (g_str_equal(deed->comparison, matchers[i][0]))
            return matchers[i][1];
    return "toBe";
}

static char *arguments_of(const PbDeed *deed, const ScriptContext *context)
{
    GString *code = g_string_new(NULL);
    for (gsize i = 0; i < deed->n_arguments; i++) {
        g_autofree char *argument = expression_of(deed->arguments[i], context);
        g_string_append_printf(code, "%s%s", i > 0 ? ", " : "", argument);
    }
    return g_string_free(code, FALSE);
}

static char *fill_blank(char blank, const PbDeed *deed, const ScriptContext *context)
{
    g_autofree char *address = script_address(deed->value, context->base_url);
    switch (blank) {
    case 'e':
    case 'h':
        return locator_of(deed->element, blank == 'h');
    case 'o':
        return script_locator(deed->onto);
    case 'v':
        return expression_of(g_str_equal(deed->verb, "navigate") ? address : deed->value, context);
    case 'a':
        return arguments_of(deed, context);
    case 'm':
        return pattern_of(deed, context);
    case 'n':
        return deed->number > 0 ? g_strdup_printf(" - %u", deed->number) : g_strdup("");
    case 'd':
        return g_strdup_printf("%d", (int)g_ascii_strtoll(deed->value, NULL, 10));
    case 'c':
        return g_strdup(matcher_of(deed));
    default:
        return g_strdup(deed->negated ? ".not" : "");
    }
}

static void append_deed(GString *code, const PbDeed *deed, const ScriptContext *context,
                        const char *indent)
{
    guint times = g_str_equal(deed->verb, "press_key") ? MAX(deed->number, 1) : 1;
    g_string_append(code, indent);
    if (times > 1)
        g_string_append_printf(code, "for (let i = 0; i < %u; i++) ", times);
    for (const char *at = statement_for(deed); *at != '\0'; at++) {
        g_autofree char *filled = *at == '$' ? fill_blank(*++at, deed, context) : g_strndup(at, 1);
        g_string_append(g_string_append(code, filled), *at == '\n' ? indent : "");
    }
    g_string_append_c(code, '\n');
}

static gboolean answers_dialog(const PbDeed *deed)
{
    return deed != NULL && g_str_has_suffix(deed->verb, "_dialog");
}

static const PbDeed *deed_after(const PbCase *test, gsize step, gsize deed)
{
    for (deed++; step < test->n_performed; step++, deed = 0)
        if (deed < test->performed[step]->n_deeds)
            return test->performed[step]->deeds[deed];
    return NULL;
}

static void append_deeds(GString *code, const PbCase *test, gsize index,
                         const ScriptContext *context, const char *indent)
{
    const PbPerformed *step = test->performed[index];
    for (gsize i = 0; i < step->n_deeds; i++) {
        const PbDeed *deed = step->deeds[i], *next = deed_after(test, index, i);
        /* Playwright must be told how to answer a dialog before it opens. */
        if (answers_dialog(next))
            append_deed(code, next, context, indent);
        if (!answers_dialog(deed))
            append_deed(code, deed, context, indent);
        if (!deed->is_check && !text_matches(deed->verb, "^(fill|count_before|delay|.*_dialog)$"))
            g_string_append_printf(code, "%sawait settled(page);\n", indent);
    }
}

char *script_of_step(const PbCase *test, gsize index, const ScriptContext *context,
                     const char *indent)
{
    const PbPerformed *step = test->performed[index];
    GString *code = g_string_new(NULL);
    for (gsize i = 0; i < step->n_generates; i++) {
        g_autofree char *key = script_string(step->generates[i]);
        g_string_append_printf(code, "%sgenerateShared(page, %s);\n", indent, key);
    }
    const PbDeed *first = step->n_deeds > 0 ? step->deeds[0] : NULL;
    /* What is absent now may only be on its way. */
    if (first != NULL && (first->negated || g_str_has_prefix(first->verb, "count")))
        g_string_append_printf(code, "%sawait settled(page);\n", indent);
    gboolean optional = first != NULL && !first->is_check && first->element != NULL &&
                        text_matches(step->text, "\"[^\"]*\"(*SKIP)(*FAIL)|\\bif\\b");
    g_autofree char *locator = optional ? script_locator(first->element) : NULL;
    if (optional)
        g_string_append_printf(code, "%sif (!await %s.isVisible()) return;\n", indent, locator);
    append_deeds(code, test, index, context, indent);
    if (code->len == 0)
        g_string_append_printf(code, "%s// Nothing needed doing here when this was recorded.\n",
                               indent);
    return g_string_free(code, FALSE);
}

const char *script_find_gap(const PbCase *test)
{
    for (gsize i = 0; i < test->n_performed; i++) {
        const PbPerformed *step = test->performed[i];
        gboolean checks = FALSE;
        for (gsize j = 0; j < step->n_deeds; j++) {
            checks |= step->deeds[j]->is_check;
            if (statement_for(step->deeds[j]) == NULL)
                return step->text;
        }
        /* A script would have the value that the variable had when it was recorded. */
        if ((g_str_equal(step->keyword, "Then") && !checks) ||
            text_matches(step->text, "\\{\\{(run|env:(?!\\w+" BASELINE_SUFFIX "))"))
            return step->text;
    }
    return NULL;
}

gboolean script_covers(const PbModule *module, const PbCase *test)
{
    gboolean covers = case_is_ready(test) &&
                      (module->sign_in == NULL ||
                       (!script_find_gap(module->sign_in) && !case_starts_signed_out(test)));
    for (gsize i = 0; i < module->n_cases; i++) {
        const PbCase *other = module->cases[i];
        if (other == test ||
            (case_is_chained(test) && case_is_chained(other) && case_is_ready(other)))
            covers &= script_find_gap(other) == NULL;
    }
    return covers;
}
