// The CPU's work is done when its call returns, so an event is reached as it is recorded.
#include "device/cpu/event.h"

#include <stdlib.h>

#include "base/thread.h"

struct device_event {
    _Atomic uint64_t recorded_ns;
};

static jk_status create(struct device *device, struct device_event **event)
{
    (void)device;
    *event = calloc(1, sizeof **event);
    return *event ? JK_OK : fail_memory();
}

static void destroy(struct device *device, struct device_event *event)
{
    (void)device;
    free(event);
}

static jk_status record(struct device *device, struct device_event *event,
                        struct device_stream *stream)
{
    (void)device, (void)stream;
    event->recorded_ns = monotonic_ns();
    return JK_OK;
}

static jk_status precede(struct device *device, struct device_event *event,
                         struct device_stream *stream)
{
    (void)device, (void)event, (void)stream;
    return JK_OK;
}

static jk_status wait_for(struct device *device, struct device_event *event)
{
    (void)device, (void)event;
    return JK_OK;
}

static jk_status query(struct device *device, struct device_event *event, bool *reached)
{
    (void)device, (void)event;
    *reached = true;
    return JK_OK;
}

static jk_status measure(struct device *device, struct device_event *start,
                         struct device_event *end, double *elapsed_ms)
{
    (void)device;
    *elapsed_ms = (double)(int64_t)(end->recorded_ns - start->recorded_ns) / 1e6;
    return JK_OK;
}

const struct event_ops cpu_event_ops = {
    .create = create,
    .destroy = destroy,
    .record = record,
    .precede = precede,
    .wait = wait_for,
    .query = query,
    .elapsed_ms = measure,
};
