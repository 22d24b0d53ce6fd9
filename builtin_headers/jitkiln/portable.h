// Macros with which one header compiles as host C, host C++ and device code.
#pragma once
