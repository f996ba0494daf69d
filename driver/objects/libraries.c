#include "objects/libraries.h"

#include "config/compilers.h"

const char *library_search(const struct strs *folders, struct strs names)
{
    STR_EACH (folder, folders)
        STR_EACH (name, &names)
            if (fs_is_file(path_join(folder, name)))
                return path_join(folder, name);
    return NULL;
}

static const char *find_library(const char *name, const struct contents *user, struct strs folders)
{
    struct strs places = strs_from(&user->run_path, 0);
    strs_append(&places, folders);
    strs_append(&places, path_list("LD_LIBRARY_PATH"));
    strs_append(&places, compiler_rules()->system_library_folders);
    return strchr(name, '/') ? name : library_search(&places, STRS(name));
}

struct libraries libraries_add_images(struct contents *file, struct strs folders)
{
    struct libraries users = {0}, found = {0};
    struct map seen = {0};
    vec_push(&users, file);
    VEC_EACH (const struct contents, user, &users) {
        STR_EACH (name, &user->needed) {
            const char *path = map_add(&seen, name) ? find_library(name, user, folders) : NULL;
            struct contents *library = path ? contents_read(path, &(struct diags){0}) : NULL;
            if (!library)
                continue;
            vec_push(&users, library);
            vec_push(&found, library);
            VEC_EACH (const struct kernel, theirs, &library->index) {
                struct kernel *ours = map_get(&file->by_symbol, theirs->symbol);
                if (ours)
                    vec_append(&ours->images, &theirs->images);
            }
        }
    }
    return found;
}
