// The CPU's work is done when its call returns, so an event is reached as it is recorded.
#include "device/cpu/event.h"

#include <stdlib.h>

#include "base/thread.h"

struct device_event {
    _Atomic uint64_t recorded_ns;
};

static jk_status create(struct device *, struct device_event **event)
{
    *event = calloc(1, sizeof **event);
    return *event ? JK_OK : fail_memory();
}

static void destroy(struct device *, struct device_event *event)
{
    free(event);
}

static jk_status record(struct device *, struct device_event *event, struct device_stream *)
{
    event->recorded_ns = monotonic_ns();
    return JK_OK;
}

static jk_status precede(struct device *, struct device_event *, struct device_stream *)
{
    return JK_OK;
}

static jk_status wait_for(struct device *, struct device_event *)
{
    return JK_OK;
}

static jk_status query(struct device *, struct device_event *, bool *reached)
{
    *reached = true;
    return JK_OK;
}

static jk_status measure(struct device *, struct device_event *start, struct device_event *end,
                         double *elapsed_ms)
{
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
