// A Jolt that was built for AVX2 uses vector instructions in its static initialisers, so on an older processor the
// program would die of an illegal instruction before `main`. Only the resolver of an indirect function runs earlier
// than those, in a plug-in as well as in a program. The C library may not be linked up by then, so the resolver calls
// no function at all.
#include "physics/processor.hpp"

#ifdef REPRISE_JOLT_NEEDS_AVX2

#include <cpuid.h>
#include <sys/syscall.h>

extern "C" {

static void reprise_processor_is_fit() {}

[[gnu::visibility("hidden")]] void (*reprise_examine_processor())() {
    unsigned highest = 0;
    unsigned basic = 0;
    unsigned extended = 0;
    unsigned vendor = 0;
    unsigned saved_registers = 0;
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    __cpuid(0, highest, b, c, d);
    __cpuid(1, a, b, basic, d);
    __cpuid(0x80000001, a, b, vendor, d);
    if (highest >= 7)
        __cpuid_count(7, 0, a, extended, c, d);
    if ((basic & bit_OSXSAVE) != 0)
        __asm__("xgetbv" : "=a"(saved_registers), "=d"(d) : "c"(0));
    constexpr unsigned sse_and_avx = 6;
    if ((saved_registers & sse_and_avx) == sse_and_avx && (basic & bit_F16C) != 0 && (extended & bit_AVX2) != 0 &&
        (extended & bit_BMI) != 0 && (vendor & bit_LZCNT) != 0)
        return &reprise_processor_is_fit;

    static const char message[] = "This program's physics library, Jolt, needs a processor with AVX2, BMI1, F16C and "
                                  "LZCNT. This processor lacks at least one of them.\n";
    long call = SYS_write;
    __asm__ volatile("syscall" : "+a"(call) : "D"(2L), "S"(message), "d"(sizeof message - 1) : "rcx", "r11", "memory");
    call = SYS_exit_group;
    __asm__ volatile("syscall" : "+a"(call) : "D"(1L) : "rcx", "r11");
    __builtin_unreachable();
}

[[gnu::visibility("hidden"), gnu::ifunc("reprise_examine_processor")]] void reprise_examined_processor();

} // extern "C"

void reprise::physics::demand_processor() {
    reprise_examined_processor();
}

#else

void reprise::physics::demand_processor() {}

#endif
