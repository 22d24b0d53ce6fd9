// Stands in for <stdio.h>. printf is built in.
#pragma once

#include <stddef.h>
