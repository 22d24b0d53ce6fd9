// What the environment says.
#pragma once

#include "base/error.h"

// `given` if it is not NULL, else the environment variable if it is not blank, else NULL.
const char *setting(const char *given, const char *variable);

// Sets an option that is 0 to JK_ON if the variable says so, and refuses a word that is no switch.
jk_status setting_switch(int32_t *option, const char *variable);

// $TMPDIR if that is an absolute path, else /tmp.
const char *setting_temporary_folder(void);
