package main

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// translatePackage declares a package's untyped constants, its string enumerations and
// its structs with JSON tags, as encoding/json would write them.
func translatePackage(pkg *types.Package) string {
	var out strings.Builder
	fmt.Fprintf(&out, "// Code generated from %s by `npm run generate`. DO NOT EDIT.\n\n", pkg.Path())
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			if kind := object.Type(); object.Exported() && (kind == types.Typ[types.UntypedInt] || kind == types.Typ[types.UntypedString]) {
				fmt.Fprintf(&out, "export const %s = %s;\n", name, object.Val().ExactString())
			}
		case *types.TypeName:
			if named, ok := types.Unalias(object.Type()).(*types.Named); ok && object.Exported() && isDeclared(named) {
				fmt.Fprintf(&out, "export type %s = %s;\n", name, formatDefinition(pkg, named))
			}
		}
	}
	return out.String()
}

func isDeclared(named *types.Named) bool {
	return named.Obj().Exported() && named.TypeParams() == nil && (len(listEnumValues(named)) > 0 || hasJSONTags(named))
}

func hasJSONTags(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if reflect.StructTag(fields.Tag(i)).Get("json") != "" || fields.Field(i).Embedded() && hasJSONTags(fields.Field(i).Type()) {
			return true
		}
	}
	return false
}

// listEnumValues returns the quoted constants of a string type.
func listEnumValues(named *types.Named) (values []string) {
	if named.Underlying() != types.Typ[types.String] {
		return nil
	}
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if constant, ok := scope.Lookup(name).(*types.Const); ok && constant.Type() == named {
			values = append(values, constant.Val().ExactString())
		}
	}
	return values
}

func hasMethod(t types.Type, name string) bool {
	return types.NewMethodSet(types.NewPointer(t)).Lookup(nil, name) != nil
}

func formatDefinition(pkg *types.Package, named *types.Named) string {
	switch values := listEnumValues(named); {
	case len(values) > 0:
		return strings.Join(values, " | ")
	case hasMethod(named, "MarshalText"):
		return "string"
	case hasMethod(named, "MarshalJSON") && !hasJSONTags(named):
		return "unknown"
	default:
		return formatType(pkg, named.Underlying())
	}
}

// formatType returns the name of t if pkg or another module declares it, and otherwise its definition.
func formatType(pkg *types.Package, t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if t.Obj().Pkg() == pkg && isDeclared(t) {
			return t.Obj().Name()
		}
		for module, path := range modules {
			if isDeclared(t) && t.Obj().Pkg().Path() == path {
				return fmt.Sprintf(`import("./%s").%s`, module, t.Obj().Name())
			}
		}
		return formatDefinition(pkg, t)
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "boolean"
		case t.Info()&types.IsNumeric != 0:
			return "number"
		}
		return "string"
	case *types.Pointer:
		return formatType(pkg, t.Elem()) + " | null"
	case *types.Slice:
		if t.Elem() == types.Universe.Lookup("byte").Type() {
			return "string"
		}
		return "Array<" + formatType(pkg, t.Elem()) + ">"
	case *types.Array:
		return "[" + strings.Join(slices.Repeat([]string{formatType(pkg, t.Elem())}, int(t.Len())), ", ") + "]"
	case *types.Map:
		return "Record<string, " + formatType(pkg, t.Elem()) + ">"
	case *types.Struct:
		return formatStruct(pkg, t)
	default:
		return "unknown"
	}
}

func formatStruct(pkg *types.Package, fields *types.Struct) string {
	var embedded, own strings.Builder
	for i := range fields.NumFields() {
		field := fields.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		if name == "-" || !field.Exported() && !field.Embedded() {
			continue
		}
		fieldType := formatType(pkg, field.Type())
		nonNullType, nullable := strings.CutSuffix(fieldType, " | null")
		switch {
		case field.Embedded() && name == "" && nullable:
			fmt.Fprintf(&embedded, "Partial<%s> & ", nonNullType)
		case field.Embedded() && name == "":
			fmt.Fprintf(&embedded, "%s & ", fieldType)
		case strings.Contains(options, "omit"):
			fmt.Fprintf(&own, "  %s?: %s;\n", cmp.Or(name, field.Name()), nonNullType)
		default:
			fmt.Fprintf(&own, "  %s: %s;\n", cmp.Or(name, field.Name()), fieldType)
		}
	}
	return embedded.String() + "{\n" + own.String() + "}"
}
