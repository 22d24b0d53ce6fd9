#include "device/cpu/pool.h"

#include <sched.h>
#include <stdlib.h>

#include "base/thread.h"
#include "device/cpu/abi.h"

// Waking a sleeper takes tens of microseconds, so a thread first spins, and then yields.
enum { SPIN_NS = 20 * 1000, STAY_AWAKE_NS = 500 * 1000 };

enum mail { IDLE, OFFERED, WORKING, DISMISSED };

// Where threads sleep once they have spun for long enough.
struct bed {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_int sleepers;
};

// On a cache line of its own, which carries an offer over in one transfer.
struct helper {
    alignas(64) _Atomic enum mail mail;
    pool_task task;
    void *job;
    struct crew *crew;
    pthread_t thread;
};

struct crew {
    unsigned forks; // The value of `forks` in the process that has these threads.
    pthread_mutex_t in_use;
    struct bed helpers_bed, callers_bed;
    int started;             // Counting the caller.
    struct helper helpers[]; // By worker, so the first is not used.
};

// How many forks lie between this process and the one that loaded the library.
static atomic_uint forks;

static void count_fork(void)
{
    forks++;
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, count_fork);
}

// Returns the mail once it is no longer `stale`.
static enum mail await_change(struct helper *helper, enum mail stale, struct bed *bed)
{
    enum mail mail;
    uint64_t start_ns = 0;
    for (unsigned spins = 1; (mail = helper->mail) == stale; spins++) {
        jk_cpu_pause();
        if (spins % 32)
            continue;
        uint64_t now_ns = monotonic_ns();
        start_ns = start_ns ? start_ns : now_ns;
        if (now_ns - start_ns > STAY_AWAKE_NS)
            break;
        if (now_ns - start_ns > SPIN_NS)
            sched_yield();
    }
    if (mail != stale)
        return mail;

    pthread_mutex_lock(&bed->lock);
    bed->sleepers++;
    while ((mail = helper->mail) == stale)
        pthread_cond_wait(&bed->changed, &bed->lock);
    bed->sleepers--;
    pthread_mutex_unlock(&bed->lock);
    return mail;
}

static void wake(struct bed *bed)
{
    if (bed->sleepers == 0)
        return;
    // Whoever has counted itself is asleep by the time the lock is free.
    pthread_mutex_lock(&bed->lock);
    pthread_mutex_unlock(&bed->lock);
    pthread_cond_broadcast(&bed->changed);
}

static bool change_offer(struct helper *helper, enum mail to)
{
    enum mail offered = OFFERED;
    return atomic_compare_exchange_strong(&helper->mail, &offered, to);
}

static void *help(void *argument)
{
    struct helper *helper = argument;
    struct crew *crew = helper->crew;
    while (await_change(helper, IDLE, &crew->helpers_bed) != DISMISSED) {
        if (!change_offer(helper, WORKING))
            continue;
        helper->task(helper->job, (int)(helper - crew->helpers));
        helper->mail = IDLE;
        wake(&crew->callers_bed);
    }
    return NULL;
}

static struct crew *crew_create(int size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    struct crew *crew =
        aligned_alloc(alignof(struct crew), sizeof *crew + (size_t)size * sizeof *crew->helpers);
    if (crew)
        *crew = (struct crew){
            .forks = forks,
            .in_use = PTHREAD_MUTEX_INITIALIZER,
            .helpers_bed = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0},
            .callers_bed = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0},
            .started = 1,
        };
    return crew;
}

// A crew from before a fork has no threads, and its locks may be held for ever. It is abandoned,
// not freed, because another thread may be looking at it.
static struct crew *current_crew(struct pool *pool)
{
    struct crew *crew = pool->crew;
    if (crew && crew->forks == forks)
        return crew;

    struct crew *fresh = crew_create(pool->size);
    if (!fresh || atomic_compare_exchange_strong(&pool->crew, &crew, fresh))
        return fresh;
    free(fresh);
    return crew;
}

jk_status pool_acquire(struct pool *pool, int workers)
{
    struct crew *crew = current_crew(pool);
    if (!crew)
        return fail_memory();

    pthread_mutex_lock(&crew->in_use);
    for (; crew->started < workers; crew->started++) {
        struct helper *helper = &crew->helpers[crew->started];
        *helper = (struct helper){.crew = crew};
        jk_status status = thread_start(&helper->thread, help, helper);
        if (status != JK_OK) {
            pool_release(pool);
            return status;
        }
    }
    return JK_OK;
}

void pool_release(struct pool *pool)
{
    struct crew *crew = pool->crew;
    pthread_mutex_unlock(&crew->in_use);
}

void pool_run(struct pool *pool, int workers, pool_task task, void *job)
{
    struct crew *crew = pool->crew;
    struct helper *const end = crew->helpers + workers;
    for (struct helper *helper = crew->helpers + 1; helper < end; helper++) {
        helper->task = task;
        helper->job = job;
        atomic_store_explicit(&helper->mail, OFFERED, memory_order_release);
    }
    atomic_thread_fence(memory_order_seq_cst); // Offer before looking for sleepers.
    if (workers > 1)
        wake(&crew->helpers_bed);

    task(job, 0);

    for (struct helper *helper = crew->helpers + 1; helper < end; helper++)
        if (helper->mail != OFFERED || !change_offer(helper, IDLE))
            await_change(helper, WORKING, &crew->callers_bed);
}

void pool_free(struct pool *pool)
{
    struct crew *crew = pool->crew;
    if (crew && crew->forks == forks) {
        for (int worker = 1; worker < crew->started; worker++)
            crew->helpers[worker].mail = DISMISSED;
        wake(&crew->helpers_bed);
        for (int worker = 1; worker < crew->started; worker++)
            pthread_join(crew->helpers[worker].thread, NULL);
    }
    free(crew);
}
