// What Criterion needs in order to run under ThreadSanitizer.
#include <stdlib.h>

#ifdef __SANITIZE_THREAD__
#define HOOK [[gnu::visibility("default")]]

// Criterion maps each test's arena at 2^45 plus rand_r() times 2^24. Most of that range is the
// sanitizer's, so this keeps to the part that it leaves to the program, from 0x5500'0000'0000 on.
HOOK int rand_r(unsigned *seed)
{
    return 0x350000 + (int)(++*seed % 0x1000);
}
#endif
