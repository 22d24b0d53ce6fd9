#include "base/setting.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

const char *setting(const char *given, const char *variable)
{
    const char *value = secure_getenv(variable);
    return given ? given : value && value[strspn(value, SPACE)] ? value : NULL;
}

static bool says(const char *value, const char *word)
{
    value += strspn(value, SPACE);
    size_t length = strlen(word);
    return strncasecmp(value, word, length) == 0 && !value[length + strspn(value + length, SPACE)];
}

jk_status setting_switch(int32_t *option, const char *variable)
{
    const char *value = setting(NULL, variable);
    if (*option || !value)
        return JK_OK;
    if (says(value, "1") || says(value, "true") || says(value, "on"))
        *option = JK_ON;
    else if (!says(value, "0") && !says(value, "false") && !says(value, "off"))
        return fail(JK_ERROR_ARGUMENT, "%s is \"%s\"; it must be 1 or 0", variable, value);
    return JK_OK;
}

const char *setting_temporary_folder(void)
{
    const char *folder = secure_getenv("TMPDIR");
    return folder && *folder == '/' ? folder : "/tmp";
}
