// A preloaded operator new. At each new place in the kernel it forks, and fails in the child. If
// nothing catches the exception there, the child appends the place to the file named by CGT_REPORT.
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>

namespace {

constexpr int most_frames = 24;
// Walking the stack is slow, so a caller that has allocated this often is only sampled.
constexpr unsigned always_walked = 20000, sampling = 64;
constexpr uint64_t odd = 0x9E3779B97F4A7C15;

uint64_t tried[1 << 20];
unsigned calls[1 << 16];
bool is_child, is_walking;
Dl_info entry;  // the outermost function of the kernel's module on the stack
void* entry_address;

void append(const char* verdict) {
    FILE* file = fopen(getenv("CGT_REPORT"), "a");
    long offset = static_cast<char*>(entry_address) - static_cast<char*>(entry.dli_fbase);
    fprintf(file, "%s\t%s\t%#lx\n", verdict, entry.dli_fname, offset - 1);
    fclose(file);
    _exit(0);
}

bool is_at_a_new_place() {
    void* frames[most_frames];
    const int count = backtrace(frames, most_frames);
    int first = 0;
    static const char* const folder = getenv("CGT_KERNEL");
    while (first < 3 && !(dladdr(frames[first], &entry) && strstr(entry.dli_fname, folder))) ++first;
    if (first == 3) return false;
    Dl_info outer;
    for (int i = first; i < count; ++i) {
        if (!dladdr(frames[i], &outer) || outer.dli_fbase != entry.dli_fbase) break;
        entry_address = frames[i];
    }
    const uint64_t place = (uintptr_t(frames[first]) * odd ^ uintptr_t(entry_address)) * odd;
    if (tried[place >> 44] == place) return false;
    tried[place >> 44] = place;
    return true;
}

}  // namespace

// The kernel calls this once it has caught the exception.
extern "C" void* PyErr_NoMemory() {
    if (is_child) append("caught");
    return reinterpret_cast<void* (*)()>(dlsym(RTLD_NEXT, "PyErr_NoMemory"))();
}

// Cython's own handlers call this.
extern "C" void PyErr_SetString(void* type, const char* text) {
    if (is_child) append("caught");
    static void* const real = dlsym(RTLD_NEXT, "PyErr_SetString");
    reinterpret_cast<void (*)(void*, const char*)>(real)(type, text);
}

void* operator new(size_t size) {
    const unsigned count = ++calls[uintptr_t(__builtin_return_address(0)) * odd >> 48];
    if (!is_child && !is_walking && (count < always_walked || count % sampling == 0)) {
        is_walking = true;
        if (is_at_a_new_place()) {
            const pid_t child = syscall(SYS_fork);  // without Python's and Sage's hooks
            if (child == 0) {
                is_child = true;
                std::set_terminate([] { append("uncaught"); });
                throw std::bad_alloc();
            }
            waitpid(child, nullptr, 0);
        }
        is_walking = false;
    }
    if (void* memory = malloc(size ? size : 1)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { free(memory); }
void operator delete(void* memory, size_t) noexcept { free(memory); }
