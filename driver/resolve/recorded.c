#include "resolve/recorded.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/words.h"
#include "objects/append.h"
#include "objects/binary.h"
#include "objects/image.h"
#include "objects/object.h"
#include "plan/step.h"

#include <string.h>
#include <sys/stat.h>

/* A record is this line, then one for each target: its word, "optional" or "needed", its devices
 * with commas or "-", and its backend options. */
#define HEADING "sycl-cc targets 1"
/* A last line, for a profile with link flags or with paths in its options. */
#define INCOMPLETE "incomplete"
/* Starts a line for each target that an exception has narrowed. Two words are too few for a target.
 */
#define WITHOUT "without "

enum { WORD, NEED, DEVICES, OPTIONS };

static bool has_device_list(const struct request *request)
{
    VEC_EACH (const struct target, target, &request->targets)
        if (target->family && target->family->list_option && !target->alias &&
            target->devices.count)
            return true;
    return false;
}

/* A link may not find the profile of a source's folder, and cannot tell the devices of a list. */
static struct targets targets_to_record(const struct request *request)
{
    bool link_may_miss =
        request->settings->of[SET_PROFILE].source == FROM_SOURCE_FILE && !request->own_targets;
    return link_may_miss || has_device_list(request) ? request->targets : (struct targets){0};
}

static const char *record_of(const struct request *request)
{
    struct buf text = {0};
    struct targets targets = targets_to_record(request);
    bool from_source_file = request->settings->of[SET_PROFILE].source == FROM_SOURCE_FILE;
    bool incomplete = request->profile->link_flags.count;
    buf_text(&text, HEADING "\n");
    VEC_EACH (const struct target, target, &targets) {
        struct strs words = STRS(target->word, target->optional ? "optional" : "needed",
                                 target->devices.count ? strs_join(&target->devices, ",") : "-");
        bool has_path = strpbrk(strs_join(&target->options, ""), "/@\n");
        if (!has_path)
            strs_append(&words, target->options);
        incomplete |= has_path;
        buf_format(&text, "%s\n", words_join(&words, " "));
    }
    STR_EACH (word, &request->left_out)
        buf_format(&text, WITHOUT "%s\n", word);
    buf_text(&text, incomplete && from_source_file && !request->own_targets ? INCOMPLETE "\n" : "");
    return text.size > strlen(HEADING "\n") ? text.data : NULL;
}

static bool add_record(const char *object, const char *record)
{
    struct view bytes;
    struct stat info;
    bool added = true;
    view_open(&bytes, object);
    if (binary_is(bytes)) {
        added = section_append(object, RECORD_SECTION, (struct view){record, strlen(record) + 1});
    } else if (view_starts(bytes, BUNDLE_MAGIC)) {
        /* The parts of an -flto object are found by offset, so bytes after them do no harm. */
        struct buf longer = {0};
        buf_add(&longer, bytes.data, bytes.size);
        buf_add(&longer, RECORD_SECTION, sizeof RECORD_SECTION);
        buf_text(&longer, record);
        added = stat(object, &info) == 0 &&
                fs_publish(object, longer.data, longer.size, info.st_mode & 0777);
    }
    view_close(&bytes);
    return added;
}

void recorded_write(const struct request *request, const struct strs *objects, struct diags *diags)
{
    const char *record = request->command->mode == MODE_COMPILE ? record_of(request) : NULL;
    if (!record)
        return;
    STR_EACH (object, objects)
        if (!add_record(object, record))
            diag_error(diags, "profile-not-used",
                       "the link will not know the profile, since it cannot be recorded in %s",
                       object)
                ->severity = SEVERITY_WARNING;
}

struct targets recorded_read(const struct strs *records, struct diags *diags)
{
    struct targets targets = {0};
    bool incomplete = false;
    STR_EACH (record, records) {
        struct strs lines = strs_split(str_after(record, HEADING "\n"), "\n");
        incomplete |= strs_has(&lines, INCOMPLETE);
        STR_EACH (line, &lines) {
            struct strs words = words_split(line);
            struct target *target =
                words.count > DEVICES
                    ? target_parse(words.items[WORD], "the profile that the objects record")
                    : NULL;
            if (!target)
                continue;
            target->optional = str_equal(words.items[NEED], "optional");
            target->devices =
                strs_commas(str_equal(words.items[DEVICES], "-") ? NULL : words.items[DEVICES]);
            target->add_devices = true;
            target->options = strs_from(&words, OPTIONS);
            targets_merge(&targets, target);
        }
    }
    if (incomplete)
        diag_error(
            diags, "profile-not-used",
            "this link has the targets of the project's profile, but not its link flags or paths; "
            "set SYCL_CC_CONFIG to the project's .sycl-cc.yaml to use them")
            ->severity = SEVERITY_NOTE;
    return targets;
}

bool recorded_leaves_out(const char *record, const struct target *target)
{
    struct strs words =
        record ? regex_all("^" WITHOUT "(\\S+)$", record, strlen(record)) : (struct strs){0};
    STR_EACH (word, &words)
        if (family_of_triple(word) == target->family)
            return true;
    return false;
}
