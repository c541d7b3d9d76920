#include "cli/commands/fleet/fleet.h"
#include "cli/commands/fleet/storage.h"
#include "cli/report/terminal.h"

static char *data_dir, *role_name;

#define FOLDER_OPTION \
    { \
        "data-dir", 0, 0, G_OPTION_ARG_FILENAME, &data_dir, \
            "Work on the coordinator's own folder, which needs no token", "DIR" \
    }

static Connection *connect_to_tokens(GError **error)
{
    StoreOptions store;
    if (!storage_read_store(&store, error))
        return NULL;
    if (store.url != NULL)
        return connection_embed((CoordinatorOptions){.store = store}, 0, error);
    if (data_dir != NULL)
        return connection_open_store(data_dir, error);
    if (connection_endpoint().address != NULL)
        return fleet_connect(error);
    fail(
        error, QA_ERROR_INVALID,
        "give the coordinator's --data-dir or --store, or its address with --coordinator HOST:PORT");
    return NULL;
}

/* Alone on standard output, for `> file` and `$(…)`. */
static void print_value(gconstpointer answer)
{
    say(STYLE_PLAIN, "%s\n", ((const PbToken *)answer)->value);
    if (!global_options.quiet)
        g_printerr("Keep this token now: only its hash is stored.\n");
}

static int create(char **arguments, GError **error)
{
    if (!has_one_argument(arguments, "give the token one name, such as ci-main", error))
        return EXIT_SETUP;
    PbToken token = PB_TOKEN__INIT;
    token.name = arguments[0];
    token.project = (char *)connection_project();
    for (PbTokenRole role = PB_TOKEN_ROLE_READ; role <= PB_TOKEN_ROLE_ADMIN; role++)
        if (g_strcmp0(role_name, enum_word(&pb_token_role__descriptor, role)) == 0)
            token.role = role;
    if (token.role == PB_TOKEN_ROLE_UNSPECIFIED) {
        fail(error, QA_ERROR_INVALID, "--role must be read, submit, agent or admin");
        return EXIT_SETUP;
    }
    return fleet_ask(connect_to_tokens(error), &tokens_create, &token, print_value, error);
}

static void print_token(gconstpointer answer)
{
    const PbToken *token = answer;
    g_autoptr(GDateTime) created = g_date_time_new_from_unix_local(token->created_ms / 1000);
    g_autofree char *day = g_date_time_format(created, "%F");
    say(STYLE_PLAIN, "%-24s  %-6s  %-16s  %s%s\n", token->name,
        enum_word(&pb_token_role__descriptor, token->role),
        *token->project != '\0' ? token->project : "(all)", day,
        token->revoked_ms != 0 ? "  revoked" : "");
}

static void print_tokens(gconstpointer answer)
{
    const PbTokenList *list = answer;
    if (list->n_tokens == 0)
        say(STYLE_PLAIN, "No tokens, so the coordinator asks for none.\n");
    else
        say(STYLE_DIM, "%-24s  %-6s  %-16s  %s\n", "NAME", "ROLE", "PROJECT", "CREATED");
    for (gsize i = 0; i < list->n_tokens; i++)
        print_token(list->tokens[i]);
}

static int list(G_GNUC_UNUSED char **arguments, GError **error)
{
    const PbListTokensRequest request = PB_LIST_TOKENS_REQUEST__INIT;
    return fleet_ask(connect_to_tokens(error), &tokens_list, &request, print_tokens, error);
}

static int revoke_token(char **arguments, GError **error)
{
    if (!has_one_argument(arguments, "name one token. `agent-qa tokens list` shows them", error))
        return EXIT_SETUP;
    PbToken token = PB_TOKEN__INIT;
    token.name = arguments[0];
    return fleet_ask(connect_to_tokens(error), &tokens_revoke, &token, print_token, error);
}

const Command tokens_create_command = {
    .name = "tokens create",
    .arguments = "NAME",
    .summary = "Make a token for a fleet; --project limits it to one",
    .options =
        (const GOptionEntry[]){
            {"role", 0, 0, G_OPTION_ARG_STRING, &role_name, "read, submit, agent or admin", "ROLE"},
            FOLDER_OPTION,
            STORE_OPTIONS,
            FLEET_JSON_OPTION,
            {NULL},
        },
    .takes_coordinator = TRUE,
    .run = create,
};

const Command tokens_list_command = {
    .name = "tokens list",
    .summary = "Show a fleet's tokens",
    .options = (const GOptionEntry[]){FOLDER_OPTION, STORE_OPTIONS, FLEET_JSON_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .run = list,
};

const Command tokens_revoke_command = {
    .name = "tokens revoke",
    .arguments = "NAME",
    .summary = "End a token, and the connections that use it",
    .options = (const GOptionEntry[]){FOLDER_OPTION, STORE_OPTIONS, FLEET_JSON_OPTION, {NULL}},
    .takes_coordinator = TRUE,
    .run = revoke_token,
};
