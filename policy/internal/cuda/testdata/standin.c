// A stand-in for the driver, cuBLAS and cuDNN, which computes on the CPU and refuses calls that
// break the libraries' rules. It tests our calls and the source of our kernels, never a GPU.
// With VENDOR_HEADERS, the compiler holds its signatures against NVIDIA's.

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#ifdef VENDOR_HEADERS
#include <cublas_v2.h>
#include <cuda.h>
#include <cudnn.h>
#else
typedef unsigned long long CUdeviceptr;
typedef int CUresult, CUdevice, cublasStatus_t, cublasOperation_t, cudnnStatus_t, cudnnTensorFormat_t, cudnnDataType_t,
    cudnnActivationMode_t, cudnnNanPropagation_t, cudnnReduceTensorOp_t, cudnnReduceTensorIndices_t, cudnnIndicesType_t;
typedef void *CUcontext, *CUmodule, *CUfunction, *CUstream, *cudaStream_t, *cublasHandle_t, *cudnnHandle_t,
    *cudnnTensorDescriptor_t, *cudnnActivationDescriptor_t, *cudnnReduceTensorDescriptor_t;
#endif

static struct { unsigned x; } blockIdx, blockDim, threadIdx;
#define KERNEL static void
#define HELPER static
#define atomicAdd(target, amount) (*(target) += (amount))
#define rsqrtf(x) (1 / sqrtf(x))
#include "../kernels.cu"

enum { INVALID_VALUE = 1, NO_DEVICE = 100, INVALID_CONTEXT = 201, NOT_FOUND = 500, LAUNCH_FAILED = 719 };

// The tests read and set these, in the order of standin.Controls.
static struct {
    i64 driver_version, dnn_runtime_version, no_device, wrong_products;
    i64 calls, failing_call, misuses, live_objects, device_bytes, bytes_sent;
} controls = {.driver_version = 13000, .dnn_runtime_version = 12000};
void *standin_controls(void) { return &controls; }

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void unlock(int *unused) { (void)unused, pthread_mutex_unlock(&mutex); }
static _Thread_local CUcontext current;

#define REQUIRE(condition) \
    if (!(condition)) return controls.misuses++, INVALID_VALUE
#define CALL_ANYWHERE \
    __attribute__((cleanup(unlock))) int locked = pthread_mutex_lock(&mutex); \
    if (++controls.calls == controls.failing_call) return LAUNCH_FAILED
#define CALL \
    CALL_ANYWHERE; \
    if (!is(current, CONTEXT)) return controls.misuses++, INVALID_CONTEXT

// Objects: every handle and allocation is a block of memory in one list.

typedef enum { CONTEXT, MODULE, STREAM, BLAS, DNN, SHAPE, ACTIVATION, REDUCTION, DEVICE, PINNED } Kind;

typedef struct Object {
    struct Object *next;
    Kind kind;
    size_t bytes;
    char *memory;
} Object;

static Object *objects;

static void *make(Kind kind, size_t bytes) {
    Object *object = malloc(sizeof *object);
    *object = (Object){objects, kind, bytes, malloc(bytes)};
    // Fresh device memory reads as NaN, which shows in any result that depends on it.
    memset(object->memory, kind == DEVICE ? 0xff : 0, bytes);
    objects = object;
    controls.live_objects++;
    controls.device_bytes += kind == DEVICE ? bytes : 0;
    return object->memory;
}

static int holds(const void *start, size_t bytes, Kind kind) {
    for (Object *o = objects; o; o = o->next)
        if (o->kind == kind && (char *)start >= o->memory && (char *)start + bytes <= o->memory + o->bytes) return 1;
    return 0;
}

static int is(const void *handle, Kind kind) { return holds(handle, 1, kind); }

static int destroy(void *handle, Kind kind) {
    Object **link = &objects;
    while (*link && ((*link)->memory != handle || (*link)->kind != kind)) link = &(*link)->next;
    REQUIRE(*link);
    Object *object = *link;
    *link = object->next;
    controls.live_objects--;
    controls.device_bytes -= kind == DEVICE ? object->bytes : 0;
    free(object->memory), free(object);
    return 0;
}

// The driver. A copy owns its host memory until the stream is synchronised:
// a source must not change before then, and a destination is not written before then.

typedef struct Copy {
    struct Copy *next;
    void *host;
    size_t bytes;
    int to_host;
    char content[];
} Copy;

static void enqueue(CUstream stream, void *host, const void *content, size_t bytes, int to_host) {
    Copy *copy = malloc(sizeof *copy + bytes);
    *copy = (Copy){*(Copy **)stream, host, bytes, to_host};
    memcpy(copy->content, content, bytes);
    *(Copy **)stream = copy;
}

CUresult cuStreamSynchronize(CUstream stream) {
    CALL; REQUIRE(is(stream, STREAM));
    for (Copy *copy; (copy = *(Copy **)stream); free(copy)) {
        *(Copy **)stream = copy->next;
        REQUIRE(holds(copy->host, copy->bytes, PINNED));
        if (copy->to_host) memcpy(copy->host, copy->content, copy->bytes);
        REQUIRE(!memcmp(copy->host, copy->content, copy->bytes));
    }
    return 0;
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr dst, const void *src, size_t bytes, CUstream stream) {
    CALL; REQUIRE(is(stream, STREAM) && holds((void *)dst, bytes, DEVICE) && holds(src, bytes, PINNED));
    enqueue(stream, (void *)src, src, bytes, 0);
    memcpy((void *)dst, src, bytes);
    controls.bytes_sent += bytes;
    return 0;
}

CUresult cuMemcpyDtoHAsync_v2(void *dst, CUdeviceptr src, size_t bytes, CUstream stream) {
    CALL; REQUIRE(is(stream, STREAM) && holds((void *)src, bytes, DEVICE) && holds(dst, bytes, PINNED));
    enqueue(stream, dst, (void *)src, bytes, 1);
    return 0;
}

CUresult cuMemsetD32Async(CUdeviceptr dst, unsigned word, size_t count, CUstream stream) {
    CALL; REQUIRE(is(stream, STREAM) && holds((void *)dst, 4 * count, DEVICE));
    for (size_t i = 0; i < count; i++) ((unsigned *)dst)[i] = word;
    return 0;
}

CUresult cuGetErrorName(CUresult status, const char **name) {
    *name = (int)status == LAUNCH_FAILED ? "CUDA_ERROR_LAUNCH_FAILED" : NULL;
    return *name ? 0 : INVALID_VALUE;
}

CUresult cuInit(unsigned flags) { CALL_ANYWHERE; REQUIRE(flags == 0); return controls.no_device ? NO_DEVICE : 0; }
CUresult cuDriverGetVersion(int *version) { CALL_ANYWHERE; *version = controls.driver_version; return 0; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { CALL_ANYWHERE; REQUIRE(ordinal == 0); *device = 7; return 0; }
CUresult cuDeviceGetName(char *name, int size, CUdevice device) { CALL_ANYWHERE; REQUIRE(device == 7); strncpy(name, "Stand-in", size); return 0; }

static CUcontext primary;
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) { CALL_ANYWHERE; REQUIRE(device == 7); *context = primary = make(CONTEXT, 1); return 0; }
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) { CALL_ANYWHERE; REQUIRE(device == 7); return destroy(primary, CONTEXT); }
CUresult cuCtxSetCurrent(CUcontext context) { CALL_ANYWHERE; REQUIRE(is(context, CONTEXT)); current = context; return 0; }

CUresult cuStreamCreate(CUstream *stream, unsigned flags) { CALL; REQUIRE(flags <= 1); *stream = make(STREAM, sizeof(Copy *)); return 0; }
CUresult cuStreamDestroy_v2(CUstream stream) { CALL; return destroy(stream, STREAM); }
CUresult cuMemGetInfo_v2(size_t *unused, size_t *total) { CALL; *total = 1ull << 34, *unused = *total - controls.device_bytes; return 0; }
CUresult cuMemAlloc_v2(CUdeviceptr *memory, size_t bytes) { CALL; REQUIRE(bytes > 0); *memory = (CUdeviceptr)make(DEVICE, bytes); return 0; }
CUresult cuMemFree_v2(CUdeviceptr memory) { CALL; return destroy((void *)memory, DEVICE); }
CUresult cuMemAllocHost_v2(void **memory, size_t bytes) { CALL; REQUIRE(bytes > 0); *memory = make(PINNED, bytes); return 0; }
CUresult cuMemFreeHost(void *memory) { CALL; return destroy(memory, PINNED); }

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    CALL; REQUIRE(strstr(image, ".address_size 64"));
    *module = (CUmodule)strcpy(make(MODULE, strlen(image) + 1), image);
    return 0;
}

CUresult cuModuleUnload(CUmodule module) { CALL; return destroy(module, MODULE); }

// A function's handle is the place of its name in the PTX.
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    CALL; REQUIRE(is(module, MODULE) && strlen(name) < 50);
    char entry[64] = ".entry ", *found = strstr((char *)module, strcat(strcat(entry, name), "("));
    if (!found) return NOT_FOUND;
    *function = (CUfunction)(found + strlen(".entry "));
    return 0;
}

#define N(i) (*(i64 *)arguments[i])
#define P(i) (*(void **)arguments[i])
#define EMULATE(kernel, ...) \
    if (!strncmp((char *)function, #kernel "(", sizeof #kernel)) \
        for (blockIdx.x = 0; blockIdx.x < grid_x; blockIdx.x++) \
            for (threadIdx.x = 0; threadIdx.x < block_x; threadIdx.x++) kernel(__VA_ARGS__)

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x, unsigned block_y,
                        unsigned block_z, unsigned shared_bytes, CUstream stream, void **arguments, void **extra) {
    CALL; REQUIRE(is(function, MODULE) && is(stream, STREAM) && is(P(1), DEVICE) && is(P(2), DEVICE) && !extra && !shared_bytes);
    REQUIRE(grid_x > 0 && block_x > 0 && block_x <= 1024 && grid_y * grid_z * block_y * block_z == 1);
    blockDim.x = block_x;
    EMULATE(count_degrees, N(0), P(1), P(2), N(3));
    EMULATE(aggregate, N(0), P(1), P(2), N(3), P(4), P(5), N(6));
    EMULATE(gather, N(0), P(1), P(2), N(3), P(4));
    EMULATE(gather_gradient, N(0), P(1), P(2), N(3), P(4));
    EMULATE(mean, N(0), P(1), P(2), N(3), P(4), N(5));
    EMULATE(mean_gradient, N(0), P(1), P(2), N(3), P(4), N(5));
    return 0;
}

// cuBLAS and cuDNN. A handle holds its stream, and with beta zero a destination is not read.

static int on_stream(const void *handle, Kind kind) { return is(handle, kind) && is(*(void **)handle, STREAM); }
static void blend(float *dst, const float *alpha, float result, const float *beta) { *dst = *alpha * result + (*beta ? *beta * *dst : 0); }

const char *cublasGetStatusName(cublasStatus_t status) { return status ? "a cuBLAS status" : "success"; }
cublasStatus_t cublasCreate_v2(cublasHandle_t *blas) { CALL; *blas = make(BLAS, sizeof(void *)); return 0; }
cublasStatus_t cublasDestroy_v2(cublasHandle_t blas) { CALL; return destroy(blas, BLAS); }
cublasStatus_t cublasSetStream_v2(cublasHandle_t blas, cudaStream_t stream) { CALL; REQUIRE(is(blas, BLAS)); *(void **)blas = stream; return 0; }

static int is_column_major(const float *matrix, size_t rows, size_t cols, size_t stride) {
    return rows > 0 && cols > 0 && stride >= rows && holds(matrix, 4 * (stride * (cols - 1) + rows), DEVICE);
}

cublasStatus_t cublasSgemm_v2(cublasHandle_t blas, cublasOperation_t ta, cublasOperation_t tb, int m, int n, int k, const float *alpha,
                              const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc) {
    CALL; REQUIRE(on_stream(blas, BLAS) && is_column_major(c, m, n, ldc));
    REQUIRE(is_column_major(a, ta ? k : m, ta ? m : k, lda) && is_column_major(b, tb ? n : k, tb ? k : n, ldb));
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++) {
            float sum = controls.wrong_products ? 0.01f : 0;
            for (int l = 0; l < k; l++) sum += (ta ? a[l + i * lda] : a[i + l * lda]) * (tb ? b[j + l * ldb] : b[l + j * ldb]);
            blend(&c[i + j * ldc], alpha, sum, beta);
        }
    return 0;
}

typedef struct { int rows, cols; } Shape;
static Shape shape_of(const void *descriptor) { return *(Shape *)descriptor; }
static int size_of(const void *descriptor) { return shape_of(descriptor).rows * shape_of(descriptor).cols; }
static int is_tensor(const void *descriptor, const void *data) { return is(descriptor, SHAPE) && size_of(descriptor) > 0 && holds(data, 4 * size_of(descriptor), DEVICE); }
static int is_row_of(const void *row, const void *matrix) { return shape_of(row).rows == 1 && shape_of(row).cols == shape_of(matrix).cols; }
static int is_configured(const void *descriptor, Kind kind) { return is(descriptor, kind) && *(char *)descriptor; }

const char *cudnnGetErrorString(cudnnStatus_t status) { return status ? "a cuDNN status" : "success"; }
size_t cudnnGetCudartVersion(void) { return controls.dnn_runtime_version; }
cudnnStatus_t cudnnCreate(cudnnHandle_t *dnn) { CALL; *dnn = make(DNN, sizeof(void *)); return 0; }
cudnnStatus_t cudnnDestroy(cudnnHandle_t dnn) { CALL; return destroy(dnn, DNN); }
cudnnStatus_t cudnnSetStream(cudnnHandle_t dnn, cudaStream_t stream) { CALL; REQUIRE(is(dnn, DNN)); *(void **)dnn = stream; return 0; }
cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t *shape) { CALL; *shape = make(SHAPE, sizeof(Shape)); return 0; }
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t shape) { CALL; return destroy(shape, SHAPE); }
cudnnStatus_t cudnnCreateActivationDescriptor(cudnnActivationDescriptor_t *activation) { CALL; *activation = make(ACTIVATION, 1); return 0; }
cudnnStatus_t cudnnDestroyActivationDescriptor(cudnnActivationDescriptor_t activation) { CALL; return destroy(activation, ACTIVATION); }
cudnnStatus_t cudnnCreateReduceTensorDescriptor(cudnnReduceTensorDescriptor_t *reduction) { CALL; *reduction = make(REDUCTION, 1); return 0; }
cudnnStatus_t cudnnDestroyReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction) { CALL; return destroy(reduction, REDUCTION); }

cudnnStatus_t cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t shape, cudnnTensorFormat_t format, cudnnDataType_t type, int n, int c, int h, int w) {
    CALL; REQUIRE(is(shape, SHAPE) && format == 1 && type == 0 && n > 0 && c > 0 && h > 0 && w > 0);
    *(Shape *)shape = (Shape){n * h * w, c};
    return 0;
}

cudnnStatus_t cudnnSetActivationDescriptor(cudnnActivationDescriptor_t activation, cudnnActivationMode_t mode, cudnnNanPropagation_t nan, double limit) {
    CALL; REQUIRE(is(activation, ACTIVATION) && mode == 1 && nan == 1 && limit == 0);
    *(char *)activation = 1;
    return 0;
}

cudnnStatus_t cudnnSetReduceTensorDescriptor(cudnnReduceTensorDescriptor_t reduction, cudnnReduceTensorOp_t operation, cudnnDataType_t type,
                                             cudnnNanPropagation_t nan, cudnnReduceTensorIndices_t indices, cudnnIndicesType_t index_type) {
    CALL; REQUIRE(is(reduction, REDUCTION) && operation == 0 && type == 0 && nan == 1 && indices == 0 && index_type == 0);
    *(char *)reduction = 1;
    return 0;
}

cudnnStatus_t cudnnAddTensor(cudnnHandle_t dnn, const void *alpha, cudnnTensorDescriptor_t a_shape, const void *a,
                             const void *beta, cudnnTensorDescriptor_t c_shape, void *c) {
    CALL; REQUIRE(on_stream(dnn, DNN) && is_tensor(a_shape, a) && is_tensor(c_shape, c) && is_row_of(a_shape, c_shape));
    for (int i = 0; i < size_of(c_shape); i++) blend((float *)c + i, alpha, ((float *)a)[i % size_of(a_shape)], beta);
    return 0;
}

cudnnStatus_t cudnnActivationForward(cudnnHandle_t dnn, cudnnActivationDescriptor_t activation, const void *alpha, cudnnTensorDescriptor_t x_shape,
                                     const void *x, const void *beta, cudnnTensorDescriptor_t y_shape, void *y) {
    CALL; REQUIRE(on_stream(dnn, DNN) && is_configured(activation, ACTIVATION) && x_shape == y_shape && is_tensor(x_shape, x) && is_tensor(y_shape, y));
    for (int i = 0; i < size_of(y_shape); i++) blend((float *)y + i, alpha, ((float *)x)[i] < 0 ? 0 : ((float *)x)[i], beta);
    return 0;
}

cudnnStatus_t cudnnActivationBackward(cudnnHandle_t dnn, cudnnActivationDescriptor_t activation, const void *alpha, cudnnTensorDescriptor_t y_shape,
                                      const void *y, cudnnTensorDescriptor_t dy_shape, const void *dy, cudnnTensorDescriptor_t x_shape, const void *x,
                                      const void *beta, cudnnTensorDescriptor_t dx_shape, void *dx) {
    CALL; REQUIRE(on_stream(dnn, DNN) && is_configured(activation, ACTIVATION) && y_shape == dy_shape && y_shape == x_shape && y_shape == dx_shape);
    REQUIRE(is_tensor(y_shape, y) && is_tensor(y_shape, dy) && is_tensor(y_shape, x) && is_tensor(y_shape, dx));
    for (int i = 0; i < size_of(y_shape); i++) blend((float *)dx + i, alpha, ((float *)x)[i] > 0 ? ((float *)dy)[i] : 0, beta);
    return 0;
}

cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t dnn, cudnnReduceTensorDescriptor_t reduction, cudnnTensorDescriptor_t a_shape,
                                             cudnnTensorDescriptor_t c_shape, size_t *bytes) {
    CALL; REQUIRE(is(dnn, DNN) && is_configured(reduction, REDUCTION) && is(a_shape, SHAPE) && is(c_shape, SHAPE));
    *bytes = 4 * size_of(c_shape);
    return 0;
}

cudnnStatus_t cudnnReduceTensor(cudnnHandle_t dnn, cudnnReduceTensorDescriptor_t reduction, void *indices, size_t index_bytes, void *workspace,
                                size_t workspace_bytes, const void *alpha, cudnnTensorDescriptor_t a_shape, const void *a,
                                const void *beta, cudnnTensorDescriptor_t c_shape, void *c) {
    CALL; REQUIRE(on_stream(dnn, DNN) && is_configured(reduction, REDUCTION) && is_tensor(a_shape, a) && is_tensor(c_shape, c) && is_row_of(c_shape, a_shape));
    int cols = size_of(c_shape);
    REQUIRE(!indices && !index_bytes && workspace_bytes >= 4u * cols && holds(workspace, workspace_bytes, DEVICE));
    float *sums = memset(workspace, 0, 4 * cols);
    for (int i = 0; i < size_of(a_shape); i++) sums[i % cols] += ((float *)a)[i];
    for (int i = 0; i < cols; i++) blend((float *)c + i, alpha, sums[i], beta);
    return 0;
}
