#pragma once

#include "device/device.h"

extern const struct event_ops cpu_event_ops;
