package script

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// propertySource supplies the properties of a host object. Get returns nil for an
// unknown key, and the identical object on each call with the same key.
type propertySource interface {
	Get(key string) goja.Value
	Keys() []string
}

// lazyObject creates its properties on first read, because building plain objects for each turn would cost
// more than a typical strategy. The first mutation materializes it as a plain object.
type lazyObject struct {
	propertySource
	runtime *goja.Runtime
	object  *goja.Object
}

func (l *lazyObject) bindSource(runtime *goja.Runtime, source propertySource) *goja.Object {
	*l = lazyObject{source, runtime, runtime.NewDynamicObject(l)}
	return l.object
}

func (l *lazyObject) Has(key string) bool { return slices.Contains(l.Keys(), key) }

func (l *lazyObject) Set(key string, value goja.Value) bool {
	l.createProperties()
	return l.object.Set(key, value) == nil
}

func (l *lazyObject) Delete(key string) bool {
	l.createProperties()
	return l.object.Delete(key) == nil
}

// createProperties converts the object to a plain one, preserving its identity. goja has no API for
// that, so it replaces the object's implementation field by reflection.
func (l *lazyObject) createProperties() {
	if l.object.ExportType() != reflect.TypeFor[*lazyObject]() {
		return
	}
	plain := l.runtime.CreateObject(l.object.Prototype())
	for _, key := range l.Keys() {
		_ = plain.DefineDataProperty(key, l.Get(key), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // cannot fail on a new object
	}
	implementation := func(object *goja.Object) reflect.Value {
		field := reflect.ValueOf(object).Elem().FieldByName("self")
		return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	}
	implementation(l.object).Set(implementation(plain))
}

// installMaterializers wraps the mutating built-ins that goja rejects on a dynamic object without calling its handler.
func (s *Strategy) installMaterializers() {
	for owner, names := range map[string][]string{
		"Object":  {"freeze", "seal", "preventExtensions", "defineProperty", "defineProperties"},
		"Reflect": {"preventExtensions", "defineProperty"},
	} {
		holder := s.runtime.Get(owner).ToObject(s.runtime)
		for _, name := range names {
			original, _ := holder.Get(name).Export().(func(goja.FunctionCall) goja.Value)
			setProperty(holder, name, func(call goja.FunctionCall) goja.Value {
				if target := call.Argument(0); target.ExportType() == reflect.TypeFor[*lazyObject]() {
					target.Export().(*lazyObject).createProperties()
				}
				return original(call)
			})
		}
	}
}
