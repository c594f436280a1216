package api

import (
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const schemaPrefix = "#/components/schemas/"

// newSchemaRegistry names a schema after its type. If a type of another package already has that name, on which huma
// would panic, it prefixes the package's name.
func newSchemaRegistry() huma.Registry {
	packagesByName := map[string]string{}
	return huma.NewMapRegistry(schemaPrefix, func(t reflect.Type, hint string) string {
		name := huma.DefaultSchemaNamer(t, hint)
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct || t.PkgPath() == "" {
			return name
		}
		if owner, isTaken := packagesByName[name]; isTaken && owner != t.PkgPath() {
			packageName := path.Base(t.PkgPath())
			return strings.ToUpper(packageName[:1]) + packageName[1:] + name
		}
		packagesByName[name] = t.PkgPath()
		return name
	})
}
