// The sparse operations. Every parameter is 64 bits wide, and the first is the number of threads
// with work. Threads never wait for each other and the file is also plain C, so that the tests'
// stand-in can run it on a CPU.

#ifdef __CUDACC__
#define KERNEL extern "C" __global__ void
#define HELPER static __device__
#endif

typedef long long i64;

// A thread sums a run of entries or rows and adds it atomically, so that a node with
// a huge neighbourhood is shared among many threads. Equal to runLength in kernels.go.
#define RUN 32

typedef struct {
    int node, neighbour, gate;
} Entry;

// One state of a batch. Its alive bits start so many words after the first Part.
typedef struct {
    const Entry *entries;
    i64 entry_count, first_node, first_run, alive_word;
} Part;

HELPER i64 thread_index(void) { return (i64)blockIdx.x * blockDim.x + threadIdx.x; }

HELPER i64 smaller(i64 a, i64 b) { return a < b ? a : b; }

HELPER Part part_of(const Part *parts, i64 count, i64 run) {
    i64 low = 0, high = count;
    while (high - low > 1) {
        i64 middle = (low + high) / 2;
        if (parts[middle].first_run <= run) low = middle; else high = middle;
    }
    return parts[low];
}

// Finds the last segment that starts at or before the row, which is never an empty one.
HELPER i64 segment_of(const int *bounds, i64 count, i64 row) {
    i64 low = 0, high = count;
    while (high - low > 1) {
        i64 middle = (low + high) / 2;
        if (bounds[middle] <= row) low = middle; else high = middle;
    }
    return low;
}

HELPER int is_alive(const Part *parts, Part part, int gate) {
    const unsigned long long *alive = (const unsigned long long *)parts + part.alive_word;
    return gate < 0 || (alive[gate >> 6] >> (gate & 63) & 1);
}

// One thread a run. The degrees start at zero.
KERNEL count_degrees(i64 threads, int *degrees, const Part *parts, i64 part_count) {
    i64 run = thread_index();
    if (run >= threads) return;
    Part part = part_of(parts, part_count, run);
    i64 first = (run - part.first_run) * RUN, end = smaller(first + RUN, part.entry_count);
    int count = 0;
    for (i64 e = first; e < end; e++) {
        Entry entry = part.entries[e];
        count += is_alive(parts, part, entry.gate);
        if (e + 1 == end || part.entries[e + 1].node != entry.node) {
            atomicAdd(&degrees[part.first_node + entry.node], count);
            count = 0;
        }
    }
}

// One thread a run and column. y starts at zero.
KERNEL aggregate(i64 threads, float *y, const float *x, i64 cols, const int *degrees, const Part *parts, i64 part_count) {
    i64 thread = thread_index();
    if (thread >= threads) return;
    i64 run = thread / cols, col = thread % cols;
    Part part = part_of(parts, part_count, run);
    i64 first = (run - part.first_run) * RUN, end = smaller(first + RUN, part.entry_count);
    float sum = 0;
    for (i64 e = first; e < end; e++) {
        Entry entry = part.entries[e];
        if (is_alive(parts, part, entry.gate)) {
            i64 neighbour = part.first_node + entry.neighbour;
            sum += rsqrtf((float)degrees[neighbour]) * x[neighbour * cols + col];
        }
        if (e + 1 == end || part.entries[e + 1].node != entry.node) {
            i64 node = part.first_node + entry.node;
            atomicAdd(&y[node * cols + col], rsqrtf((float)degrees[node]) * sum);
            sum = 0;
        }
    }
}

// One thread an element of y.
KERNEL gather(i64 threads, float *y, const float *x, i64 cols, const int *rows) {
    i64 thread = thread_index();
    if (thread < threads) y[thread] = x[rows[thread / cols] * cols + thread % cols];
}

// One thread an element of dy.
KERNEL gather_gradient(i64 threads, float *dx, const float *dy, i64 cols, const int *rows) {
    i64 thread = thread_index();
    if (thread < threads) atomicAdd(&dx[rows[thread / cols] * cols + thread % cols], dy[thread]);
}

// One thread a run of x's rows and a column. y starts at zero.
KERNEL mean(i64 threads, float *y, const float *x, i64 cols, const int *bounds, i64 segments) {
    i64 thread = thread_index();
    if (thread >= threads) return;
    i64 row = thread / cols * RUN, col = thread % cols, end = smaller(row + RUN, bounds[segments]);
    while (row < end) {
        i64 segment = segment_of(bounds, segments, row);
        float sum = 0;
        for (i64 stop = smaller(end, bounds[segment + 1]); row < stop; row++) sum += x[row * cols + col];
        atomicAdd(&y[segment * cols + col], sum / (float)(bounds[segment + 1] - bounds[segment]));
    }
}

// One thread an element of dx.
KERNEL mean_gradient(i64 threads, float *dx, const float *dy, i64 cols, const int *bounds, i64 segments) {
    i64 thread = thread_index();
    if (thread >= threads) return;
    i64 segment = segment_of(bounds, segments, thread / cols);
    dx[thread] = dy[segment * cols + thread % cols] / (float)(bounds[segment + 1] - bounds[segment]);
}
