// What device code can use of this header is built in.
#pragma once
