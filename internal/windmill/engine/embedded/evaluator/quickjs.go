package evaluator

import (
	"strings"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/text/unicode/norm"
)

// matchQuickJS replaces the methods whose results the standard leaves to the engine, where goja's differ from those of
// QuickJS, which Windmill uses. QuickJS knows no locales, and ignores the arguments that name one.
func matchQuickJS(vm *goja.Runtime) {
	define := func(class, name string, method func(goja.FunctionCall) string) {
		_ = prototype(vm, class).Set(name, func(call goja.FunctionCall) goja.Value { return vm.ToValue(method(call)) })
	}
	define("Number", "toLocaleString", func(call goja.FunctionCall) string { return call.This.ToNumber().String() })
	for name, layout := range map[string]string{
		"toLocaleString":     "01/02/2006, 03:04:05 PM",
		"toLocaleTimeString": "03:04:05 PM",
		"toTimeString":       "15:04:05 GMT-0700",
		"toString":           "Mon Jan 02 2006 15:04:05 GMT-0700",
	} {
		define("Date", name, func(call goja.FunctionCall) string {
			if date, valid := call.This.Export().(time.Time); valid {
				return date.UTC().Format(layout)
			}
			return "Invalid Date"
		})
	}
	_ = prototype(vm, "String").Set("localeCompare", func(call goja.FunctionCall) goja.Value {
		return vm.ToValue(strings.Compare(norm.NFC.String(call.This.String()), norm.NFC.String(call.Argument(0).String())))
	})
}

func prototype(vm *goja.Runtime, class string) *goja.Object {
	return vm.Get(class).ToObject(vm).Get("prototype").ToObject(vm)
}
