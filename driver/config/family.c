#include "config/family.h"

#include "base/fs.h"
#include "config/layout.h"

#include <ctype.h>

const struct vec *families(void)
{
    static struct vec all;
    struct vec files = all.count ? (struct vec){0} : fs_list(data_path("targets/families"));
    STR_EACH (file, &files) {
        if (!str_ends(file, ".yaml"))
            continue;
        const struct yaml *data = data_yaml(path_join("targets/families", file));
        struct family *family = NEW(struct family);
        *family = (struct family){.name = yaml_text(data, "name"),
                                  .triple = yaml_text(data, "triple"),
                                  .bundle = yaml_text(data, "bundle"),
                                  .list_option = yaml_text(data, "device-list"),
                                  .each_options = yaml_strings(data, "device-options"),
                                  .data = data};
        vec_push(&all, family);
    }
    return &all;
}

const struct family *family_default(void)
{
    VEC_EACH (const struct family, family, families())
        if (yaml_flag(family->data, "default"))
            return family;
    return NULL;
}

const struct family *family_of_tool(const char *name, const struct yaml **tool)
{
    VEC_EACH (const struct family, family, families()) {
        struct vec tools = yaml_items(family->data, "tools");
        VEC_EACH (const struct yaml, entry, &tools) {
            *tool = entry;
            if (str_equal(yaml_text(entry, "name"), name))
                return family;
        }
    }
    *tool = NULL;
    return NULL;
}

struct vec family_devices(const struct family *family)
{
    const struct yaml *table = yaml_get(family->data, "devices");
    struct vec names = {0};
    for (size_t i = 0; table && i < table->keys.count; i++)
        vec_push(&names, yaml_key(table, i));
    return names;
}

const char *family_device_name(const struct family *family, const char *device)
{
    if (!family->list_option)
        return device;
    device = str_replace(device, "_", isdigit((unsigned char)*device) ? "." : "-");
    const char *synonym = yaml_text(yaml_get(family->data, "alias-synonyms"), device);
    struct vec names = family_devices(family);
    STR_EACH (name, &names)
        if (str_equal(yaml_text(yaml_get(family->data, "devices"), name), device))
            return name;
    return synonym ? synonym : device;
}

struct target *target_new(const struct family *family, const char *origin)
{
    struct target *target = NEW(struct target);
    *target =
        (struct target){.family = family, .word = family ? family->triple : NULL, .origin = origin};
    return target;
}

static bool parse_as(struct target *target, const char *word)
{
    const struct family *family = target->family;
    const char *prefix = yaml_text(family->data, "alias-prefix");
    const char *aliased = prefix ? str_after(word, prefix) : NULL;
    if (strs_match(yaml_strings(family->data, "shorthands"), word))
        return true;
    if (aliased || strs_match(yaml_strings(family->data, "spellings"), word)) {
        target->word = word;
        target->alias = aliased;
        if (aliased)
            vec_push(&target->devices, family_device_name(family, aliased));
        return true;
    }
    if (!strs_match(yaml_strings(family->data, "device-patterns"), word))
        return false;
    struct vec known = family_devices(family);
    const char *name = family_device_name(family, word);
    target->guessed = !strs_has(&known, name);
    target->add_devices = true;
    vec_push(&target->devices, target->guessed ? word : name);
    return true;
}

struct target *target_parse(const char *word, const char *origin)
{
    word = str_lower(word);
    /* amd_gpu_gfx90a looks like an Intel device too, so a guess yields to any later family. */
    struct target *guess = NULL;
    VEC_EACH (const struct family, family, families()) {
        struct target *target = target_new(family, origin);
        if (!parse_as(target, word))
            continue;
        if (!target->guessed)
            return target;
        guess = guess ? guess : target;
    }
    if (guess)
        return guess;
    if (!strs_match(yaml_strings(data_yaml("configs/compilers.yaml"), "other-targets"), word))
        return NULL;
    struct target *other = target_new(NULL, origin);
    other->word = word;
    return other;
}

void target_drop_alias(struct target *target)
{
    if (!target->alias)
        return;
    target->word = target->family->triple;
    target->alias = false;
    target->add_devices = true;
}

static void merge_options(struct target *into, const struct vec *options)
{
    if (!options->count || str_equal(strs_join(&into->options, "\n"), strs_join(options, "\n")))
        return;
    struct vec exclusive =
        yaml_strings(into->family ? into->family->data : NULL, "exclusive-options");
    struct vec kept = {0};
    STR_EACH (old, &into->options) {
        bool replaced = false;
        STR_EACH (prefix, &exclusive)
            STR_EACH (option, options)
                replaced |= str_after(old, prefix) && str_after(option, prefix);
        if (!replaced)
            vec_push(&kept, old);
    }
    strs_append(&kept, *options);
    into->options = kept;
}

struct target *targets_merge(struct vec *targets, struct target *target)
{
    VEC_EACH (struct target, same, targets) {
        if (!str_equal(same->word, target->word))
            continue;
        STR_EACH (device, &target->devices)
            strs_add(&same->devices, device);
        merge_options(same, &target->options);
        same->add_devices |= target->add_devices;
        same->guessed |= target->guessed;
        same->optional &= target->optional;
        return same;
    }
    vec_push(targets, target);
    return target;
}

const char *target_label(const struct target *target)
{
    if (!target->devices.count || target->alias)
        return target->word;
    return str_format("%s (%s)", target->word, strs_join(&target->devices, ", "));
}

const char *targets_label(const struct vec *targets)
{
    struct vec labels = {0};
    VEC_EACH (const struct target, target, targets)
        vec_push(&labels, target_label(target));
    return strs_join(&labels, ", ");
}

struct vec target_words(void)
{
    struct vec words = {0};
    VEC_EACH (const struct family, family, families()) {
        strs_append(&words, STRS(family->triple, family->name));
        strs_append(&words, family_devices(family));
    }
    return words;
}
