package cuda

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/policy/internal/suite"
)

// These tests need NVIDIA's files but no GPU.
var (
	headerFolders = flag.String("cuda-headers", "", "list of the `folders` with cuda.h, cublas_v2.h and cudnn.h")
	libraryFolder = flag.String("cuda-libraries", "", "`folder` with cuBLAS and cuDNN")
)

// signatureMatcher tells at compile time whether a C function is called like a Go one.
const signatureMatcher = `
#include <cuda.h>
#include <cublas_v2.h>
#include <cudnn.h>
#include <type_traits>
using namespace std;
template <int Bytes> struct Word { template <class C> static constexpr bool fits = sizeof(C) == Bytes && !is_floating_point_v<C>; };
struct Double { template <class C> static constexpr bool fits = is_same_v<C, double>; };
template <class Go, class C> constexpr bool pointee() { if constexpr (is_void_v<C>) return true; else return Go::template fits<remove_cv_t<C>>; }
template <class Go> struct Pointer { template <class C> static constexpr bool fits = is_pointer_v<C> && pointee<Go, remove_pointer_t<C>>(); };
struct Float { template <class C> static constexpr bool fits = is_same_v<C, float>; };
template <class Result, class... Go, class R, class... C> constexpr bool matches(R (*)(C...)) {
    return Result::template fits<R> && (Go::template fits<C> && ...);
}
`

func matcherOf(goType reflect.Type) string {
	switch goType.Kind() {
	case reflect.Interface:
		return "Word<4>"
	case reflect.String:
		return "Pointer<Word<1>>"
	case reflect.Pointer:
		return "Pointer<" + matcherOf(goType.Elem()) + ">"
	case reflect.Float32:
		return "Float"
	case reflect.Float64:
		return "Double"
	default:
		return fmt.Sprintf("Word<%d>", goType.Size())
	}
}

func TestDeclarationsMatchTheHeaders(t *testing.T) {
	if *headerFolders == "" {
		t.Skip("needs -cuda-headers")
	}
	program := signatureMatcher
	for _, api := range []reflect.Type{reflect.TypeFor[driverAPI](), reflect.TypeFor[blasAPI](), reflect.TypeFor[dnnAPI]()} {
		for field := range api.Fields() {
			matchers := []string{matcherOf(field.Type.Out(0))}
			symbol := field.Tag.Get("c")
			for parameter := range field.Type.Ins() {
				matchers = append(matchers, matcherOf(parameter))
			}
			// A macro here would mean that the headers have moved on to another version of the symbol.
			program += fmt.Sprintf("#ifdef %[1]s\n#error %[1]s is renamed\n#endif\nstatic_assert(matches<%s>(%[1]s));\n", symbol, strings.Join(matchers, ", "))
		}
	}
	source, err := os.ReadFile("api.go")
	suite.Require(t, err)
	for _, constant := range regexp.MustCompile(`= (\d+) +// (CU\w+)`).FindAllSubmatch(source, -1) {
		program += fmt.Sprintf("static_assert(%s == %s);\n", constant[2], constant[1])
	}

	compile := func(input, compiler string, arguments ...string) {
		for _, folder := range filepath.SplitList(*headerFolders) {
			arguments = append(arguments, "-isystem", folder)
		}
		command := exec.Command(compiler, append(arguments, "-fsyntax-only", "-w")...)
		command.Stdin = strings.NewReader(input)
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", compiler, err, output)
		}
	}
	compile(program, "g++", "-std=c++17", "-x", "c++", "-")
	compile("", "gcc", "-DVENDOR_HEADERS", "testdata/standin.c")
}

func TestVendorLibrariesBind(t *testing.T) {
	if *libraryFolder == "" {
		t.Skip("needs -cuda-libraries")
	}
	libraries, err := newFinder(*libraryFolder)
	suite.Require(t, err)
	var gpu GPU
	suite.Require(t, gpu.loadBLAS(libraries, newestCUDA))
	suite.Require(t, gpu.loadDNN(libraries, newestCUDA))

	// Descriptors live on the host, so the real cuDNN can judge ours.
	var shape, activation, reduction handle
	suite.Require(t, errors.Join(gpu.dnn.CreateTensor(&shape), gpu.dnn.CreateActivation(&activation), gpu.dnn.CreateReduction(&reduction)))
	suite.Require(t, errors.Join(
		gpu.dnn.SetTensor(shape, channelsLast, dataFloat, 1, 256, passNodes, 1),
		gpu.dnn.SetActivation(activation, activationReLU, propagateNaN, 0),
		gpu.dnn.SetReduction(reduction, reduceAdd, dataFloat, propagateNaN, reduceNoIndices, indices32Bit),
	))
	if err := gpu.dnn.SetTensor(shape, channelsLast, dataFloat, 1, 1, -1, 1); err == nil || !strings.Contains(err.Error(), "CUDNN_STATUS_BAD_PARAM") {
		t.Errorf("a negative height gave %v", err)
	}
	suite.Require(t, errors.Join(gpu.dnn.DestroyTensor(shape), gpu.dnn.DestroyActivation(activation), gpu.dnn.DestroyReduction(reduction)))
}
