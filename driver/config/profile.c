#include "config/profile.h"

#include "base/fs.h"
#include "base/words.h"
#include "config/layout.h"

enum { MAX_EXTENDS_DEPTH = 32 };

/* One file. Members stay nodes where a message needs their place, or a string differs from a list.
 */
struct profile_file {
    const char *description;
    bool detect;
    const struct requirements *needs;
    const struct yaml *extends, *targets, *compile_flags, *link_flags, *exceptions;
};

struct requirements {
    const struct yaml *compiler;
};

struct target_entry {
    const struct yaml *target, *devices, *backend_options;
    bool optional;
};

static const struct field requirement_fields[] = {
    FIELD(requirements, compiler, .holds = VALUE_TEXT, .form = TEXT_RANGE), {0}};
static const struct field file_fields[] = {
    FIELD(profile_file, description),
    FIELD(profile_file, extends, .holds = VALUE_TEXTS),
    FIELD(profile_file, needs, .key = "requires", .one = SCHEMA(requirements, requirement_fields)),
    FIELD(profile_file, detect),
    FIELD(profile_file, targets),
    FIELD(profile_file, exceptions),
    FIELD(profile_file, compile_flags, .holds = VALUE_TEXTS),
    FIELD(profile_file, link_flags, .holds = VALUE_TEXTS),
    {0},
};
static const struct field entry_fields[] = {
    FIELD(target_entry, target, .holds = VALUE_TEXT, .required = true),
    FIELD(target_entry, devices, .holds = VALUE_TEXTS),
    FIELD(target_entry, backend_options, .holds = VALUE_TEXTS),
    FIELD(target_entry, optional),
    {0},
};

struct walk {
    struct profile *profile;
    const struct settings *settings;
    struct strs open;   /* the chain of files being read */
    const char *origin; /* of the outermost word */
    struct diags *diags;
};

static struct strs profile_folders(const struct settings *settings)
{
    struct strs folders = settings_folders(&settings->of[SET_PROFILE_PATH], "profiles");
    vec_push(&folders, data_path("targets/profiles"));
    return folders;
}

struct strs profile_names(const struct settings *settings)
{
    struct strs folders = profile_folders(settings), names = {0};
    STR_EACH (folder, &folders) {
        struct strs files = fs_list(folder);
        STR_EACH (file, &files)
            if (names_profile_file(file) && *file != '.')
                strs_add(&names, mem_copy(file, strlen(file) - strlen(path_suffix(file)) - 1));
    }
    strs_sort(&names);
    return names;
}

/* Passes over the file SELF, so that a site's `portable` can extend the shipped one. */
static const char *find_in(struct strs folders, const char *name, const char *self)
{
    struct strs files = STRS(str_format("%s.yaml", name), str_format("%s.yml", name));
    strs_add(&files, str_format("%s.yaml", str_lower(name)));
    STR_EACH (folder, &folders) {
        STR_EACH (file, &files) {
            const char *path = path_join(folder, file);
            if (fs_is_file(path) && !(self && str_equal(path_real(path), self)))
                return path;
        }
    }
    return NULL;
}

const char *profile_find(const struct settings *settings, const char *name)
{
    return find_in(profile_folders(settings), name, NULL);
}

static struct strs comma_list(const struct yaml *node)
{
    struct strs items = yaml_strings(node);
    return strs_commas(strs_join(&items, ","));
}

/* A list holds one word an item. A string is split at spaces, and at a comma before a dash
 * unless the word is one like -Wl,-z,now that holds commas of its own. */
static struct strs flag_list(const struct yaml *node)
{
    if (!node || !node->text)
        return yaml_strings(node);
    struct strs words = words_split(str_replace(node->text, ", ", " ")), flags = {0};
    STR_EACH (word, &words) {
        bool holds_commas = strs_match(STRS("-W[lpa],*"), word);
        strs_append(&flags, strs_split(holds_commas ? word : str_replace(word, ",-", "\n-"), "\n"));
    }
    return flags;
}

static void report_unknown(struct walk *walk, const char *word, const char *where, bool as_profile)
{
    struct strs known = target_words();
    if (as_profile)
        strs_append(&known, profile_names(walk->settings));
    const char *nearest = strs_nearest(&known, word);
    diag_error(walk->diags, as_profile ? "profile-unknown" : "config-invalid",
               "%s: '%s' is not a %s%s", where, word,
               as_profile ? "profile, target or device" : "target or device",
               nearest ? str_format("; did you mean '%s'?", nearest) : "");
}

static void add_target(struct walk *walk, const char *word, const struct target_entry *entry)
{
    struct target *target = target_parse(word, walk->origin);
    if (!target) {
        report_unknown(walk, word, yaml_where(entry->target), false);
        return;
    }
    target_drop_alias(target);
    const struct family *family = target->family;
    struct strs devices = comma_list(entry->devices);
    if (devices.count && !family_has_devices(family)) {
        yaml_error(entry->devices, walk->diags, "target %s takes no devices", word);
        return;
    }
    STR_EACH (device, &devices)
        strs_add(&target->devices, str_lower(device));
    target->word = family ? family->triple : target->word;
    target->add_devices = true;
    target->options = flag_list(entry->backend_options);
    target->optional = entry->optional;
    targets_merge(&walk->profile->targets, target);
}

static void add_entry(struct walk *walk, const struct yaml *node)
{
    struct strs words = strs_commas(node->text);
    STR_EACH (word, &words)
        add_target(walk, word, &(struct target_entry){.target = node});
    if (node->kind == NODE_SCALAR || node->kind == NODE_NULL)
        return;
    const struct target_entry *entry =
        schema_read(SCHEMA(target_entry, entry_fields), node, walk->diags);
    if (entry)
        add_target(walk, str_trim(entry->target->text), entry);
}

static void add_word(struct walk *walk, const char *word, const char *where, const char *from_file);

static void add_tree(struct walk *walk, const struct yaml *tree)
{
    struct profile *profile = walk->profile;
    const struct profile_file *file =
        schema_read(SCHEMA(profile_file, file_fields), tree, walk->diags);
    if (!file)
        return;
    if (file->needs && file->needs->compiler)
        vec_push(&profile->requirements, file->needs->compiler);
    struct strs bases = comma_list(file->extends);
    struct nodes entries = yaml_items(file->targets);
    STR_EACH (base, &bases)
        add_word(walk, base, yaml_where(file->extends), tree->file);
    VEC_EACH (const struct yaml, entry, &entries)
        add_entry(walk, entry);
    if (file->detect)
        profile->detect = walk->origin;
    exceptions_read(&profile->exceptions, file->exceptions, walk->diags);
    profile->description = file->description;
    strs_append(&profile->compile_flags, flag_list(file->compile_flags));
    strs_append(&profile->link_flags, flag_list(file->link_flags));
}

static void add_file(struct walk *walk, const char *path, const char *where)
{
    const char *real = path_real(path);
    real = real ? real : path;
    if (strs_has(&walk->open, real)) {
        diag_error(walk->diags, "config-invalid",
                   "%s: profiles extend each other in a circle: %s -> %s", where,
                   strs_join(&walk->open, " -> "), real);
    } else if (walk->open.count >= MAX_EXTENDS_DEPTH) {
        diag_error(walk->diags, "config-invalid", "%s: 'extends' is nested more than 32 deep",
                   where);
    } else if (!strs_has(&walk->profile->files, real)) {
        vec_push(&walk->profile->files, real);
        const struct yaml *tree = yaml_load(path, walk->diags);
        vec_push(&walk->open, real);
        if (tree && tree->kind == NODE_NULL)
            yaml_error(tree, walk->diags, "the profile is empty");
        else if (tree)
            add_tree(walk, tree);
        walk->open.count--;
    }
}

static void add_word(struct walk *walk, const char *word, const char *where, const char *from_file)
{
    struct strs folders = from_file ? STRS(path_dir(from_file)) : (struct strs){0};
    strs_append(&folders, profile_folders(walk->settings));
    const char *path;
    if (names_profile_file(word))
        path = from_file ? path_join(path_dir(from_file), word) : word;
    else
        path = find_in(folders, word, from_file ? path_real(from_file) : NULL);
    if (!path && from_file)
        path = find_in(folders, word, NULL);
    if (!from_file)
        walk->origin = str_format(path ? "profile '%s' (%s)" : "'%s' (%s)", word, where);
    if (path)
        add_file(walk, path, where);
    else if (target_parse(word, NULL))
        add_target(walk, word, &(struct target_entry){0});
    else
        report_unknown(walk, word, where, true);
}

void profile_add(struct profile *profile, const struct yaml *tree, const struct settings *settings,
                 struct diags *diags)
{
    add_tree(&(struct walk){profile, settings, {0}, tree->file, diags}, tree);
}

static void resolve_exception(struct exception *exception, const struct settings *settings,
                              struct diags *diags)
{
    const char *where = yaml_where(exception->without);
    struct walk walk = {NEW(struct profile), settings, {0}, where, diags};
    struct strs words = comma_list(exception->without);
    STR_EACH (word, &words)
        add_word(&walk, word, where, exception->without->file);
    exception->left_out = walk.profile->targets;
}

struct profile *profile_resolve(const struct settings *settings, struct diags *diags)
{
    const struct setting *setting = &settings->of[SET_PROFILE];
    struct walk walk = {NEW(struct profile), settings, {0}, NULL, diags};
    bool one_file = setting->text && names_profile_file(setting->text) && fs_is_file(setting->text);
    struct strs words = one_file ? STRS(setting->text) : strs_commas(setting->text);
    STR_EACH (word, &words)
        add_word(&walk, word, setting->origin, NULL);
    vec_append(&walk.profile->exceptions, &settings->exceptions);
    VEC_EACH (struct exception, exception, &walk.profile->exceptions)
        resolve_exception(exception, settings, diags);
    return walk.profile;
}
