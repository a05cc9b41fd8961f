#include "fuzz/checks.h"
#include "input/rows.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    rb_error error = {0};
    g_autoptr(lines) in = lines_open(file_of_bytes(bytes, count), &error);
    check_data(in ? libsvm_read(in, is_libsvm(in) ? '.' : ',', &error) : NULL, &error);
    return 0;
}
