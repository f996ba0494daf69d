#include "config/settings.h"

#include "base/fs.h"
#include "base/regex.h"
#include "config/build_folder.h"
#include "config/layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#define VARIABLE_PREFIX "SYCL_CC_"
#define PROJECT_FILE ".sycl-cc.yaml"

enum kind { SWITCH, CHOICE, NUMBER, SIZE, PATH, PATHS, PROGRAM, PROFILES, URL, WORDS };

static const struct spec {
    const char *key;
    enum kind kind;
    const char *choices;
} specs[SETTING_COUNT] = {
    [SET_COMPILER] = {"compiler", PROGRAM, NULL},
    [SET_PROFILE] = {"profile", PROFILES, NULL},
    [SET_PROFILE_PATH] = {"profile-path", PATHS, NULL},
    [SET_OVERRIDE_TARGETS] = {"override-targets", SWITCH, NULL},
    [SET_SYCL] = {"sycl", CHOICE, "always, when-asked"},
    [SET_CUDA_PATH] = {"cuda-path", PATH, NULL},
    [SET_ROCM_PATH] = {"rocm-path", PATH, NULL},
    [SET_CHECK] = {"check", SWITCH, NULL},
    [SET_REPAIR] = {"repair", SWITCH, NULL},
    [SET_RPATH] = {"rpath", SWITCH, NULL},
    [SET_GRAPH] = {"graph", SWITCH, NULL},
    [SET_DEPFILE] = {"depfile", SWITCH, NULL},
    [SET_SHARE_PASSES] = {"share-passes", SWITCH, NULL},
    [SET_PCH] = {"pch", CHOICE, "auto, on, off"},
    [SET_VERIFY] = {"verify", SWITCH, NULL},
    [SET_CACHE] = {"cache", SWITCH, NULL},
    [SET_CACHE_DIR] = {"cache-dir", PATH, NULL},
    [SET_CACHE_SIZE] = {"cache-size", SIZE, NULL},
    [SET_REMOTE_CACHE] = {"remote-cache", URL, NULL},
    [SET_REMOTE_READ_ONLY] = {"remote-read-only", SWITCH, NULL},
    [SET_REMOTE_RUN] = {"remote-run", WORDS, NULL},
    [SET_JOBS] = {"jobs", NUMBER, NULL},
    [SET_LAUNCHER] = {"launcher", PROGRAM, NULL},
    [SET_RULE_PATH] = {"rule-path", PATHS, NULL},
    [SET_JOURNAL] = {"journal", PATH, NULL},
    [SET_VERBOSE] = {"verbose", SWITCH, NULL},
    [SET_DRY_RUN] = {"dry-run", SWITCH, NULL},
    [SET_COLOR] = {"color", CHOICE, "auto, on, off, always, never"},
};

const char *setting_variable(const struct setting *setting)
{
    return str_format(VARIABLE_PREFIX "%s", str_upper(str_replace(setting->key, "-", "_")));
}

const struct setting *settings_find(const struct settings *settings, const char *key)
{
    for (size_t id = 0; id < SETTING_COUNT; id++)
        if (str_equal(specs[id].key, key))
            return &settings->of[id];
    return NULL;
}

struct strs settings_flags(const struct settings *settings)
{
    struct strs flags = {0};
    for (const struct setting *one = settings->of; one < settings->of + SETTING_COUNT; one++)
        if (one->source == FROM_FLAG)
            vec_push(&flags, str_format("%s=%s", one->origin, one->text ? one->text : ""));
    return flags;
}

bool names_profile_file(const char *word)
{
    return strchr(word, '/') || str_ends(word, ".yaml") || str_ends(word, ".yml");
}

static const char *xdg_dir(const char *variable, const char *under_home)
{
    const char *base = env_get(variable), *home = env_get("HOME");
    if (!base && home)
        base = path_join(home, under_home);
    return base ? path_join(base, "sycl-cc") : NULL;
}

struct strs settings_folders(const struct setting *path, const char *subfolder)
{
    struct strs folders = strs_split(path->text, ":");
    const char *user = xdg_dir("XDG_CONFIG_HOME", ".config");
    if (user)
        vec_push(&folders, path_join(user, subfolder));
    vec_push(&folders, path_join("/etc/sycl-cc", subfolder));
    return folders;
}

static bool parse_size(const char *text, uint64_t *size)
{
    static const char units[] = "kmgt";
    char *end;
    double number = strtod(text, &end);
    const char *unit = str_lower(str_trim(end)), *scale = *unit ? strchr(units, *unit) : NULL;
    struct strs endings = STRS("", "b", "i", "ib");
    if (scale)
        number *= (double)(UINT64_C(1) << 10 * (scale - units + 1));
    if (!isdigit((unsigned char)*text) || number > 1e18 || !strs_has(&endings, unit + !!scale))
        return false;
    *size = (uint64_t)number;
    return true;
}

/* Returns what the value should have been, or NULL when it is fine. */
static const char *interpret(struct setting *setting, const struct spec *spec)
{
    struct strs choices = strs_commas(spec->choices);
    char *end;
    switch (spec->kind) {
    case SWITCH:
        return parse_switch(setting->text, &setting->on) ? NULL : "on or off";
    case CHOICE:
        setting->text = str_lower(setting->text);
        if (strs_has(&choices, "on") && parse_switch(setting->text, &setting->on))
            setting->text = setting->on ? "on" : "off";
        return strs_has(&choices, setting->text) ? NULL : str_format("one of %s", spec->choices);
    case NUMBER:
        setting->number = strtoul(setting->text, &end, 10);
        return !*end && setting->number >= 1 && setting->number <= 4096 ? NULL
                                                                        : "a number from 1 to 4096";
    case SIZE:
        return parse_size(setting->text, &setting->number) ? NULL : "a size such as 500M or 5G";
    case URL:
        return !*setting->text ||
                       regex_test("\\A(?:(?:bazel\\+)?https?|s3)://[^\\s@?#/]+(?:/[^\\n@?#]*)?\\z",
                                  setting->text, NULL)
                   ? NULL
                   : "an http://, https://, bazel+https:// or s3:// location with no credentials "
                     "in it; put those "
                     "in netrc or the AWS variables";
    default:
        return NULL;
    }
}

/* The first source to speak wins, but a mistake is reported in any of them. An empty value
 * unsets a name or a path, and leaves the other kinds to the next source. */
static void offer(struct settings *settings, size_t id, struct setting offered, struct diags *diags)
{
    const struct spec *spec = &specs[id];
    bool is_name = spec->kind == PATH || spec->kind == PATHS || spec->kind == PROGRAM ||
                   spec->kind == PROFILES || spec->kind == URL || spec->kind == WORDS;
    if (!*offered.text && !is_name)
        return;
    offered.key = spec->key;
    const char *expected = interpret(&offered, spec);
    offered.text = *offered.text ? offered.text : NULL;
    if (expected)
        diag_error(diags, "config-invalid", "%s: '%s' must be %s%s", offered.origin, spec->key,
                   expected,
                   /* It may hold a password. */
                   spec->kind == URL ? "" : str_format(", not '%s'", offered.text));
    else if (settings->of[id].source == FROM_NOWHERE)
        settings->of[id] = offered;
}

static void read_flag(struct settings *settings, const char *flag, struct diags *diags)
{
    const char *key = str_until(flag + strlen(SETTING_FLAG_PREFIX), "="),
               *value = strchr(flag, '=');
    const char *name = str_until(flag, "=");
    struct strs known = {0};
    for (size_t id = 0; id < SETTING_COUNT; id++) {
        vec_push(&known, specs[id].key);
        if (!str_equal(specs[id].key, key))
            continue;
        if (value || specs[id].kind == SWITCH || id == SET_COLOR || id == SET_PCH)
            offer(settings, id,
                  (struct setting){
                      .text = value ? value + 1 : "on", .source = FROM_FLAG, .origin = name},
                  diags);
        else
            diag_error(diags, "usage", "%s needs a value: %s=VALUE", name, name);
        return;
    }
    const char *nearest = strs_nearest(&known, key);
    diag_error(diags, "usage", "%s is not an option of sycl-cc%s", name,
               nearest ? str_format("; did you mean " SETTING_FLAG_PREFIX "%s?", nearest) : "");
}

/* A path in a file means the same from every build folder. */
static const char *anchored(const char *word, enum kind kind, const char *file)
{
    if (str_after(word, "~/") && env_get("HOME"))
        return path_join(env_get("HOME"), word + 2);
    bool is_path = kind == PATH || kind == PATHS || (kind == PROGRAM && strchr(word, '/')) ||
                   (kind == PROFILES && names_profile_file(word));
    return is_path && *word ? path_join(path_dir(path_absolute(file)), word) : word;
}

static void read_tree(struct settings *settings, const struct yaml *tree,
                      enum setting_source source, struct diags *diags)
{
    bool is_project =
        tree && (str_equal(path_base(tree->file), PROJECT_FILE) || source == FROM_BUILD_FOLDER);
    struct field fields[SETTING_COUNT + 2] = {0};
    for (size_t id = 0; id < SETTING_COUNT; id++) {
        bool is_list = specs[id].kind == PATHS || specs[id].kind == PROFILES;
        fields[id] = (struct field){.member = specs[id].key,
                                    .offset = id * sizeof tree,
                                    .type = VALUE_NODE,
                                    .holds = is_list ? VALUE_TEXTS : VALUE_TEXT};
    }
    fields[SETTING_COUNT] = (struct field){
        .member = "exceptions", .offset = SETTING_COUNT * sizeof tree, .type = VALUE_NODE};
    struct schema schema = {(SETTING_COUNT + 1) * sizeof tree, fields};
    const struct yaml **nodes = tree ? schema_read(&schema, tree, diags) : NULL;
    if (nodes)
        exceptions_read(&settings->exceptions, nodes[SETTING_COUNT], diags);
    for (size_t id = 0; nodes && id < SETTING_COUNT; id++) {
        const struct yaml *node = nodes[id];
        enum kind kind = specs[id].kind;
        if (!node)
            continue;
        if (is_project && str_after(specs[id].key, "remote-")) {
            diag_error(diags, "config-untrusted",
                       "%s: '%s' is not used, since a project's file cannot set it",
                       yaml_where(node), specs[id].key)
                ->severity = SEVERITY_WARNING;
            continue;
        }
        if (source == FROM_SOURCE_FILE &&
            (kind == PROGRAM || id == SET_CUDA_PATH || id == SET_ROCM_PATH)) {
            diag_error(
                diags, "config-untrusted",
                "%s: '%s' is not used, since the file was found only through the source's folder",
                yaml_where(node), specs[id].key)
                ->severity = SEVERITY_WARNING;
            continue;
        }
        struct strs words = yaml_strings(node), resolved = {0};
        if (kind == PROFILES)
            words = strs_commas(strs_join(&words, ","));
        else if (kind == PATHS && node->text)
            words = strs_commas(str_replace(node->text, ":", ","));
        STR_EACH (word, &words)
            vec_push(&resolved, anchored(word, kind, node->file));
        struct setting offered = {.text = strs_join(&resolved, kind == PATHS ? ":" : ","),
                                  .source = source,
                                  .origin = source == FROM_DEFAULTS ? "default" : yaml_where(node)};
        offer(settings, id, offered, diags);
    }
}

static void read_file(struct settings *settings, const char *path, enum setting_source source,
                      struct diags *diags)
{
    vec_push(&settings->files, path_absolute(path));
    read_tree(settings, yaml_load(path, diags), source, diags);
}

/* The file can name the compiler, so one that a stranger left above us must not count. */
static bool is_trusted(const char *path, struct diags *diags)
{
    struct stat link = {0}, info = {0};
    lstat(path, &link);
    stat(path, &info);
    bool foreign =
        (link.st_uid && link.st_uid != geteuid()) || (info.st_uid && info.st_uid != geteuid());
    if (!foreign && !(info.st_mode & S_IWOTH))
        return true;
    const char *headline = str_format("%s is not read: %s", path,
                                      foreign ? "another user owns it" : "anyone can write to it");
    if (!diags->count || !str_equal(diags->items[diags->count - 1]->headline, headline))
        diag_error(diags, "config-untrusted", "%s", headline)->severity = SEVERITY_WARNING;
    return false;
}

/* Reads the nearest one in or above FOLDER, which may be NULL, unless it was read already. */
static void read_project_file(struct settings *settings, const char *folder,
                              enum setting_source source, struct diags *diags)
{
    for (const char *dir = folder; dir; dir = str_equal(dir, "/") ? NULL : path_dir(dir)) {
        const char *path = path_join(dir, PROJECT_FILE);
        if (!fs_exists(path))
            continue;
        if (!strs_has(&settings->files, path) && is_trusted(path, diags)) {
            settings->project = settings->project ? settings->project : dir;
            read_file(settings, path, source, diags);
        }
        return;
    }
}

static void read_project_files(struct settings *settings, const char *here, const char *source,
                               struct diags *diags)
{
    const char *there = source && fs_is_file(source) ? path_real(path_dir(source)) : NULL;
    read_project_file(settings, here, FROM_FILE, diags);
    if (there &&
        !(settings->project && here && str_after(path_join(there, ""), path_join(here, ""))))
        read_project_file(settings, there, FROM_SOURCE_FILE, diags);
    /* A link, and a generated source, have no other way to the project. */
    for (const struct build_folder *folder = build_folder(); folder; folder = folder->outer)
        read_project_file(settings, folder->sources ? path_real(folder->sources) : NULL,
                          FROM_SOURCE_FILE, diags);
}

static void read_kept(struct settings *settings, const struct build_folder *folder,
                      struct diags *diags)
{
    const char *path = build_folder_file(folder, KEPT_SETTINGS);
    if (folder->is_new || !fs_exists(path) || !is_trusted(path, diags))
        return;
    const struct yaml *tree = yaml_load(path, diags);
    vec_push(&settings->files, path);
    read_tree(settings, tree, FROM_BUILD_FOLDER, diags);
    for (size_t i = 0; tree && i < tree->keys.count; i++)
        if (!settings->config && str_equal(yaml_key(tree, i), KEPT_CONFIG_KEY))
            settings->config = tree->items.items[i]->text;
}

struct settings *settings_kept(void)
{
    struct settings *settings = NEW(struct settings);
    read_kept(settings, build_folder(), &(struct diags){0});
    return settings;
}

/* In a build folder the files that a variable names become absolute, so that it can be kept. */
static const char *variable_value(const char *name, size_t id)
{
    const char *separator = id == SET_PROFILE ? "," : ":";
    if ((id != SET_PROFILE && id != SET_PROFILE_PATH) || !build_folder())
        return env_get(name);
    struct strs words = strs_split(env_get(name), separator);
    STR_EACH (word, &words)
        if (id == SET_PROFILE_PATH || names_profile_file(word))
            words.items[word_at] = build_folder_users_path(str_trim(word));
    return strs_join(&words, separator);
}

static void warn_of_misspelt_variables(struct diags *diags)
{
    struct strs given = env_matching(STRS(VARIABLE_PREFIX "*")), known = STRS("CONFIG", "SYSFS");
    for (size_t id = 0; given.count && id < SETTING_COUNT; id++)
        vec_push(&known, str_upper(str_replace(specs[id].key, "-", "_")));
    STR_EACH (entry, &given) {
        const char *name = str_until(entry + strlen(VARIABLE_PREFIX), "=");
        /* Module systems set names such as SYCL_CC_ROOT, which are near none of ours. */
        const char *nearest = strs_has(&known, name) ? NULL : strs_nearest(&known, name);
        if (nearest)
            diag_error(diags, "variable-misspelt",
                       VARIABLE_PREFIX "%s has no effect; did you mean " VARIABLE_PREFIX "%s?",
                       name, nearest)
                ->severity = SEVERITY_WARNING;
    }
}

static struct settings *load(const struct strs *flags, const char *here, const char *source,
                             struct diags *diags)
{
    struct settings *settings = NEW(struct settings);
    for (size_t id = 0; id < SETTING_COUNT; id++)
        settings->of[id].key = specs[id].key;
    for (size_t i = flags->count; i--;)
        read_flag(settings, flags->items[i], diags);
    for (size_t id = 0; id < SETTING_COUNT; id++) {
        const char *name = setting_variable(&settings->of[id]);
        if (env_get(name))
            offer(settings, id,
                  (struct setting){
                      .text = variable_value(name, id), .source = FROM_VARIABLE, .origin = name},
                  diags);
    }
    if (env_get(CONFIG_VARIABLE)) {
        settings->config = build_folder_users_path(env_get(CONFIG_VARIABLE));
        read_file(settings, settings->config, FROM_FILE, diags);
    }
    for (const struct build_folder *folder = build_folder(); folder; folder = folder->outer)
        read_kept(settings, folder, diags);
    if (settings->config && !env_get(CONFIG_VARIABLE))
        read_file(settings, settings->config, FROM_FILE, diags);
    warn_of_misspelt_variables(diags);
    read_project_files(settings, here, source, diags);
    struct strs general = settings_folders(&(struct setting){0}, "config.yaml");
    STR_EACH (path, &general)
        if (fs_exists(path))
            read_file(settings, path, FROM_FILE, diags);
    read_tree(settings, yaml_load(data_path("configs/defaults.yaml"), diags), FROM_DEFAULTS, diags);

    struct setting *cache = &settings->of[SET_CACHE_DIR];
    if (!cache->text) {
        cache->text = xdg_dir("XDG_CACHE_HOME", ".cache");
        cache->source = FROM_DEFAULTS;
        cache->origin = "default";
    }
    return settings;
}

struct settings *settings_load(const struct strs *flags, const char *source, struct diags *diags)
{
    return load(flags, path_real("."), source, diags);
}

struct settings *settings_of_build(struct diags *diags)
{
    return load(&(struct strs){0}, build_folder()->path, NULL, diags);
}
