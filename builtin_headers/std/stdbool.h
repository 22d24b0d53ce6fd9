// Stands in for <stdbool.h>, which C++ does not need.
#pragma once
