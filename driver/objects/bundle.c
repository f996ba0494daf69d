#include "objects/bundle.h"

#include "objects/bitcode.h"
#include "objects/image.h"

void bundle_add_symbol(struct bundle *bundle, const char *symbol)
{
    vec_push(names_kernel(symbol) ? &bundle->kernels : &bundle->functions, symbol);
}

static void add_function(struct symbol symbol, void *bundle)
{
    if (symbol.role == SYMBOL_DEFINED && !names_kernel(symbol.name))
        bundle_add_symbol(bundle, str_copy(symbol.name));
}

void bundle_read_symbols(struct bundle *bundle, struct view code)
{
    bundle->kernels = image_kernels(code);
    bitcode_symbols(code, add_function, bundle);
}

void bundle_add_device(struct bundle *bundle, const char *device)
{
    strs_add(&bundle->devices,
             bundle->family ? family_device_name(bundle->family, device) : device);
}

struct bundle *bundle_new(const char *id, uint64_t size)
{
    struct bundle *bundle = NEW(struct bundle);
    const char *name = str_until(id, "-");
    const char *vendor = id + strlen(name), *rest = vendor;
    for (int part = 0; part < 2 && *rest; part++)
        rest += 1 + strcspn(rest + 1, "-");
    bundle->family = family_of_triple(id);
    bundle->triple = str_format("%s%.*s", name, (int)(rest - vendor), vendor);
    bundle->size = size;
    if (str_after(rest, "-sycldevice"))
        rest += strlen("-sycldevice");
    rest += strspn(rest, "-");
    if (*rest)
        bundle_add_device(bundle, bundle->arch = str_copy(rest));
    return bundle;
}
