// Stands in for <assert.h>. assert is built in.
#pragma once
