#pragma once

// One or more digits. GoogleTest has POSIX patterns, but on Windows its own, and neither reads the other's digit.
#ifdef _WIN32
#define REPRISE_TEST_DIGITS "\\d+"
#else
#define REPRISE_TEST_DIGITS "[0-9]+"
#endif
