#include "base/overlay.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/json.h"

const char *overlay_write(const char *name, const char *real)
{
    json *root = json_add_object(NULL, NULL),
         *file = json_add_object(json_add_array(root, "roots"), NULL);
    json_add_number(root, "version", 0);
    json_add_bool(root, "use-external-names", true);
    json_add_text(file, "type", "file");
    json_add_text(file, "name", name);
    json_add_text(file, "external-contents", real);
    const char *text = json_line(root), *path = temp_path(OVERLAY_NAME);
    return path && fs_write(path, text, strlen(text)) ? path : NULL;
}
