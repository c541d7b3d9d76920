/* The keys of terms.yaml. */
#include "cli/workspace/keys/shared.h"

static const Key element_keys[] = {
    {"role", KEY_TEXT, "As `agent-qa explain --screen` shows it.", .required = TRUE},
    {"name", KEY_TEXT, "Its label.", .free_text = TRUE},
    {"label", KEY_TEXT, "The words before it.", .free_text = TRUE},
    {"row", KEY_TEXT, "A text of its row or card.", .free_text = TRUE},
    {"column", KEY_TEXT, "The header of its column.", .free_text = TRUE},
    {"section", KEY_TEXT, "The heading that it is under. Any, by default.", .free_text = TRUE},
    {"markup", KEY_TEXT, "Its test ID, else its name attribute, ID or class."},
    {NULL},
};

static const Key term_keys[] = {
    {"words", KEY_TEXT, "What tests call it, such as: the file list.", .required = TRUE},
    {"target", KEY_TEXT, "A name in registry.targets. Any, by default."},
    {"page", KEY_TEXT, "A URL's path, with * for a part that changes. Any, by default."},
    {"element", KEY_MAP, "What it means. Exactly one element must fit.", .required = TRUE,
     .children = element_keys},
    {"origin", KEY_CHOICE, "Who said so.", "person", CHOICES("person", "model")},
    {"source", KEY_TEXT, "The test in which it was learned."},
    {"accepted", KEY_BOOL, "A person vouches for it. True by default, unless it is a model's."},
    {"confirmations", KEY_COUNT, "Runs that passed with it, up to 3."},
    {"contradictions", KEY_COUNT, "Runs in which it fitted nothing, or a model chose otherwise."},
    {NULL},
};

const Key terms_file_keys = {
    "terms",
    KEY_MAP,
    "What an agent-qa project's own words mean.",
    KEYS({"terms", KEY_LIST, "Names for elements.", KEYS({"*", KEY_MAP, .children = term_keys})}),
};
