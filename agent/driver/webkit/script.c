/* A step's own script. A page's security policy can forbid the page script to compile one, but not
 * the server. */
#include "agent/driver/page_script.h"
#include "agent/driver/webkit/session.h"

/* Runs nothing. Leaves @error alone if @function is only malformed. */
static gboolean compiles(const Tab *tab, const char *function, gint64 deadline_us, GError **error)
{
    g_autofree char *script = g_strdup_printf("void (%s); return true", function);
    gboolean taken =
        succeeded(webkit_call(tab->top, "/execute/sync",
                              json_pack("{ss s[]}", "script", script, "args"), deadline_us, error));
    if (!taken && webdriver_refused(WEBKIT_OF(tab)->client, "javascript error"))
        g_clear_error(error);
    return taken;
}

/* Returns: (transfer full): a function that returns the last statement, if that is an expression.
 */
static char *function_of(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    int length = (int)strlen(code);
    while (length > 0 && (code[length - 1] == ';' || g_ascii_isspace(code[length - 1])))
        length--;
    for (int at = 0; at < length && *error == NULL; at += (int)strcspn(code + at, ";\n}") + 1) {
        g_autofree char *function = g_strdup_printf("async () => {%.*s\nreturn (%.*s\n)}", at, code,
                                                    length - at, code + at);
        if (compiles(tab, function, deadline_us, error))
            return g_steal_pointer(&function);
    }
    return *error == NULL ? g_strdup_printf("async () => {%s\n}", code) : NULL;
}

char *webkit_run_script(const Tab *tab, const char *code, gint64 deadline_us, GError **error)
{
    g_autofree char *function = function_of(tab, code, deadline_us, error);
    if (function == NULL)
        return NULL;
    g_autofree char *call = g_strdup_printf("__agentQa('runScript', [%s])", function);
    g_autofree char *text = webkit_evaluate(tab->top, call, deadline_us, error);
    g_autoptr(json_t) answer = text != NULL ? page_script_answer(text, error) : NULL;
    return answer != NULL ? g_strdup(json_text_at(answer, "value")) : NULL;
}
