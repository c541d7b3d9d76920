/* Finding an entry of the config by its name, and what it must and must not have. */
#include "cli/workspace/keys/registry.h"

const Value *registry_find(const Value *config, const char *path, const char *what,
                           const Value *name, Problems *problems)
{
    if (name == NULL)
        return NULL;
    const Value *all = value_at(config, path);
    const Value *entry = all != NULL && all->kind == VALUE_MAP
                             ? value_member(all, name->text)
                             : value_find(all, "name", name->text);
    if (entry == NULL && (all == NULL || !all->flawed)) {
        g_autoptr(GPtrArray) names = value_names(all, "name");
        g_autofree char *advice = suggest_name(name->text, names);
        problems_add(problems, name->place, "unknown %s \"%s\": it is not in %s.%s", what,
                     name->text, path, advice);
    }
    return entry;
}

void registry_require(const Value *entry, const char *key, const char *who, Problems *problems)
{
    if (!entry->flawed && value_member(entry, key) == NULL)
        problems_add(problems, entry->place, "%s needs \"%s\". Add it", who, key);
}

void registry_forbid(const Value *entry, const char *key, const char *who, Problems *problems)
{
    const Value *value = value_member(entry, key);
    if (value != NULL && value->place.line > 0)
        problems_add(problems, value->place, "%s takes no \"%s\". Remove it", who, key);
}
