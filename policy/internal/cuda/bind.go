package cuda

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// statusError is a call that a library refused. All three libraries report success as zero.
type statusError struct {
	function, name string
	status         int32
}

func (e *statusError) Error() string {
	return fmt.Sprintf("%s failed with %s (%d)", e.function, e.name, e.status)
}

// bind fills each field of an API with the library's function. Statuses become errors here,
// so that none can be ignored unseen.
func bind[API driverAPI | blasAPI | dnnAPI](api *API, from library, statusName func(int32) string) error {
	for field, function := range reflect.ValueOf(api).Elem().Fields() {
		symbol := field.Tag.Get("c")
		entry, err := findSymbol(from.module, symbol)
		if err != nil {
			return fmt.Errorf("%s has no function %s", from.path, symbol)
		}
		if field.Type.Out(0) != reflect.TypeFor[error]() {
			function.Set(foreignFunction(field.Type, entry))
			continue
		}
		call := foreignFunction(returningStatus(field.Type), entry)
		function.Set(reflect.MakeFunc(field.Type, func(arguments []reflect.Value) []reflect.Value {
			var err error
			if status := int32(call.Call(arguments)[0].Int()); status != 0 {
				err = &statusError{function: symbol, name: statusName(status), status: status}
			}
			return []reflect.Value{reflect.ValueOf(&err).Elem()}
		}))
	}
	return nil
}

func returningStatus(function reflect.Type) reflect.Type {
	return reflect.FuncOf(slices.Collect(function.Ins()), []reflect.Type{reflect.TypeFor[int32]()}, false)
}

func (d *driverAPI) statusName(status int32) string {
	var name *byte
	if d.GetErrorName(status, &name) != 0 {
		return "an unknown status"
	}
	return cString(name)
}

func cString(text *byte) string {
	size := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(text), size)) != 0 {
		size++
	}
	return string(unsafe.Slice(text, size))
}
