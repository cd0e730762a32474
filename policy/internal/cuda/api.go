package cuda

import "unsafe"

// The functions and constants below follow cuda.h, cublas_api.h and cudnn.h; TestDeclarationsMatchTheHeaders
// has a compiler confirm it. A tag names the symbol, and a result of type error stands for a status.

// handle is any opaque pointer of the libraries.
type handle uintptr

// address is a CUdeviceptr, or a C pointer to the device's memory.
type address = uint64

const (
	errorNoDevice     = 100 // CUDA_ERROR_NO_DEVICE
	streamNonBlocking = 1   // CU_STREAM_NON_BLOCKING
	plain             = 0   // CUBLAS_OP_N
	transposed        = 1   // CUBLAS_OP_T
	channelsLast      = 1   // CUDNN_TENSOR_NHWC
	dataFloat         = 0   // CUDNN_DATA_FLOAT
	activationReLU    = 1   // CUDNN_ACTIVATION_RELU
	propagateNaN      = 1   // CUDNN_PROPAGATE_NAN
	reduceAdd         = 0   // CUDNN_REDUCE_TENSOR_ADD
	reduceNoIndices   = 0   // CUDNN_REDUCE_TENSOR_NO_INDICES
	indices32Bit      = 0   // CUDNN_32BIT_INDICES
)

type driverAPI struct {
	GetErrorName      func(status int32, name **byte) int32                             `c:"cuGetErrorName"`
	Init              func(flags uint32) error                                          `c:"cuInit"`
	DriverGetVersion  func(version *int32) error                                        `c:"cuDriverGetVersion"`
	DeviceGet         func(device *int32, ordinal int32) error                          `c:"cuDeviceGet"`
	DeviceGetName     func(name *byte, size, device int32) error                        `c:"cuDeviceGetName"`
	PrimaryCtxRetain  func(context *handle, device int32) error                         `c:"cuDevicePrimaryCtxRetain"`
	PrimaryCtxRelease func(device int32) error                                          `c:"cuDevicePrimaryCtxRelease_v2"`
	CtxSetCurrent     func(context handle) error                                        `c:"cuCtxSetCurrent"`
	ModuleLoadData    func(module *handle, image string) error                          `c:"cuModuleLoadData"`
	ModuleUnload      func(module handle) error                                         `c:"cuModuleUnload"`
	ModuleGetFunction func(function *handle, module handle, name string) error          `c:"cuModuleGetFunction"`
	StreamCreate      func(stream *handle, flags uint32) error                          `c:"cuStreamCreate"`
	StreamDestroy     func(stream handle) error                                         `c:"cuStreamDestroy_v2"`
	StreamSynchronize func(stream handle) error                                         `c:"cuStreamSynchronize"`
	MemGetInfo        func(free, total *uint64) error                                   `c:"cuMemGetInfo_v2"`
	MemAlloc          func(memory *address, bytes uint64) error                         `c:"cuMemAlloc_v2"`
	MemFree           func(memory address) error                                        `c:"cuMemFree_v2"`
	MemAllocHost      func(memory **byte, bytes uint64) error                           `c:"cuMemAllocHost_v2"`
	MemFreeHost       func(memory *byte) error                                          `c:"cuMemFreeHost"`
	MemcpyHtoDAsync   func(dst address, src *byte, bytes uint64, stream handle) error   `c:"cuMemcpyHtoDAsync_v2"`
	MemcpyDtoHAsync   func(dst *byte, src address, bytes uint64, stream handle) error   `c:"cuMemcpyDtoHAsync_v2"`
	MemsetD32Async    func(dst address, word uint32, count uint64, stream handle) error `c:"cuMemsetD32Async"`

	LaunchKernel func(function handle, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes uint32,
		stream handle, arguments, extra *unsafe.Pointer) error `c:"cuLaunchKernel"`
}

type blasAPI struct {
	GetStatusName func(status int32) string       `c:"cublasGetStatusName"`
	Create        func(blas *handle) error        `c:"cublasCreate_v2"`
	Destroy       func(blas handle) error         `c:"cublasDestroy_v2"`
	SetStream     func(blas, stream handle) error `c:"cublasSetStream_v2"`

	Sgemm func(blas handle, operationA, operationB, m, n, k int32, alpha *float32, a address, strideA int32,
		b address, strideB int32, beta *float32, c address, strideC int32) error `c:"cublasSgemm_v2"`
}

type dnnAPI struct {
	GetErrorString   func(status int32) string      `c:"cudnnGetErrorString"`
	GetCudartVersion func() uint64                  `c:"cudnnGetCudartVersion"`
	Create           func(dnn *handle) error        `c:"cudnnCreate"`
	Destroy          func(dnn handle) error         `c:"cudnnDestroy"`
	SetStream        func(dnn, stream handle) error `c:"cudnnSetStream"`

	CreateTensor  func(shape *handle) error                                    `c:"cudnnCreateTensorDescriptor"`
	SetTensor     func(shape handle, format, dataType, n, c, h, w int32) error `c:"cudnnSetTensor4dDescriptor"`
	DestroyTensor func(shape handle) error                                     `c:"cudnnDestroyTensorDescriptor"`

	AddTensor func(dnn handle, alpha *float32, aShape handle, a address,
		beta *float32, cShape handle, c address) error `c:"cudnnAddTensor"`

	CreateActivation  func(activation *handle) error                                `c:"cudnnCreateActivationDescriptor"`
	SetActivation     func(activation handle, mode, nan int32, limit float64) error `c:"cudnnSetActivationDescriptor"`
	DestroyActivation func(activation handle) error                                 `c:"cudnnDestroyActivationDescriptor"`

	ActivationForward func(dnn, activation handle, alpha *float32, xShape handle, x address,
		beta *float32, yShape handle, y address) error `c:"cudnnActivationForward"`

	ActivationBackward func(dnn, activation handle, alpha *float32, yShape handle, y address, dyShape handle, dy address,
		xShape handle, x address, beta *float32, dxShape handle, dx address) error `c:"cudnnActivationBackward"`

	CreateReduction    func(reduction *handle) error                                                    `c:"cudnnCreateReduceTensorDescriptor"`
	SetReduction       func(reduction handle, operation, dataType, nan, indices, indexType int32) error `c:"cudnnSetReduceTensorDescriptor"`
	DestroyReduction   func(reduction handle) error                                                     `c:"cudnnDestroyReduceTensorDescriptor"`
	ReductionWorkspace func(dnn, reduction, aShape, cShape handle, bytes *uint64) error                 `c:"cudnnGetReductionWorkspaceSize"`

	ReduceTensor func(dnn, reduction handle, indices address, indexBytes uint64, workspace address, workspaceBytes uint64,
		alpha *float32, aShape handle, a address, beta *float32, cShape handle, c address) error `c:"cudnnReduceTensor"`
}
