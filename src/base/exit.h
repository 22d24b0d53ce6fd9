// Keeps the process from being taken down under the library's own threads. exit() destroys NVRTC's
// globals, which would crash a compile that is still running.
#pragma once

// Between these two, exit() on the thread that loaded the library waits. They nest, and may be
// called on different threads.
void exit_hold(void);
void exit_allow(void);
