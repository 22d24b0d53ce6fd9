// The user's events. A device_event is a CUevent.
#include "device/cuda/gpu.h"

static jk_status create(struct device *device, struct device_event **event)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    CUevent made = NULL;
    CUresult result = visit.gpu->driver.cuEventCreate(&made, 0);
    *event = (struct device_event *)made;
    return gpu_leave_after(&visit, result, "create an event");
}

static void destroy(struct device *device, struct device_event *event)
{
    struct visit visit;
    if (gpu_enter_relaxed(device, &visit) == JK_OK)
        visit.gpu->driver.cuEventDestroy((CUevent)event);
    gpu_leave(&visit, JK_OK);
}

static jk_status record(struct device *device, struct device_event *event,
                        struct device_stream *stream)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = visit.gpu->driver.cuEventRecord((CUevent)event, stream->handle);
    return gpu_leave_after(&visit, result, "record an event");
}

static jk_status precede(struct device *device, struct device_event *event,
                         struct device_stream *stream)
{
    struct visit visit;
    jk_status status = gpu_enter(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = visit.gpu->driver.cuStreamWaitEvent(stream->handle, (CUevent)event, 0);
    return gpu_leave_after(&visit, result, "make a stream wait");
}

static jk_status wait_for(struct device *device, struct device_event *event)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    return gpu_leave_after(&visit, visit.gpu->driver.cuEventSynchronize((CUevent)event),
                           "wait for an event");
}

static jk_status query(struct device *device, struct device_event *event, bool *reached)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    CUresult result = visit.gpu->driver.cuEventQuery((CUevent)event);
    *reached = result == DRIVER_OK;
    return gpu_leave_after(&visit, result == DRIVER_NOT_READY ? DRIVER_OK : result,
                           "query an event");
}

static jk_status measure(struct device *device, struct device_event *start,
                         struct device_event *end, double *elapsed_ms)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    float ms = 0;
    CUresult result = visit.gpu->driver.cuEventElapsedTime(&ms, (CUevent)start, (CUevent)end);
    *elapsed_ms = ms;
    return gpu_leave_after(&visit, result, "time two events");
}

const struct event_ops gpu_event_ops = {
    .create = create,
    .destroy = destroy,
    .record = record,
    .precede = precede,
    .wait = wait_for,
    .query = query,
    .elapsed_ms = measure,
};
