#include "platform/windows/wide.h"

double gait_clock_seconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void gait_sleep(uint32_t milliseconds) {
    Sleep(milliseconds == INFINITE ? INFINITE - 1 : milliseconds);
}
