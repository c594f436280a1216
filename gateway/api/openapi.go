package api

import (
	"cmp"
	_ "embed"
	"encoding"
	"maps"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/segmentio/encoding/json"
)

// enumsFile maps "PACKAGE.TYPE" to the constants of that string type. `npm run generate` in gateway/web writes it.
//
//go:embed enums.json
var enumsFile []byte

// applyOperationDefaults declares an operation without a guard as public, and documents its error responses.
func applyOperationDefaults(_ *huma.OpenAPI, op *huma.Operation) {
	if op.Security == nil {
		op.Security = []map[string][]string{}
	}
	if failure := op.Responses["default"]; failure != nil {
		op.Responses["4XX"] = &huma.Response{Description: "The request was rejected.", Content: failure.Content}
	}
}

func (a *API) newDocumentHandler() http.HandlerFunc {
	getDocument := sync.OnceValues(func() ([]byte, error) {
		document, err := a.BuildDocument()
		if err != nil {
			return nil, err
		}
		return document.MarshalJSON()
	})
	return func(w http.ResponseWriter, _ *http.Request) {
		text, err := getDocument()
		if err != nil {
			a.WriteError(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(text)
	}
}

// BuildDocument returns /openapi.json. It refines copies of the schemas, because requests are validated against the originals.
func (a *API) BuildDocument() (*huma.OpenAPI, error) {
	var enums enumTable
	if err := json.Unmarshal(enumsFile, &enums); err != nil {
		return nil, err
	}
	document, components := *a.OpenAPI(), *a.OpenAPI().Components
	registry := components.Schemas
	document.Components, components.Schemas = &components, newSchemaRegistry()
	document.Servers = []*huma.Server{{URL: cmp.Or(a.cfg.PublicURL, "/"), Description: "This server."}}
	for name, schema := range registry.Map() {
		components.Schemas.Map()[name] = enums.refineStruct(*schema, registry.TypeFromRef(schemaPrefix+name))
	}
	return &document, nil
}

// enumTable is the decoded enumsFile.
type enumTable map[string][]any

func (e enumTable) refineStruct(schema huma.Schema, structType reflect.Type) *huma.Schema {
	schema.Properties = maps.Clone(schema.Properties)
	for _, field := range reflect.VisibleFields(structType) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if property := schema.Properties[name]; property != nil {
			schema.Properties[name] = e.refineValue(*property, field.Type, strings.Contains(options, "omit"))
		}
	}
	return &schema
}

// refineValue adds what huma does not derive from valueType: enumerations, null for a pointer to a struct, and arrays
// of one-byte values with names, which huma takes for base64.
func (e enumTable) refineValue(schema huma.Schema, valueType reflect.Type, isOmittedIfNil bool) *huma.Schema {
	isPointer := valueType.Kind() == reflect.Pointer
	if isPointer {
		valueType = valueType.Elem()
	}
	isList := valueType.Kind() == reflect.Slice || valueType.Kind() == reflect.Array
	switch {
	case schema.Ref != "" && isPointer && !isOmittedIfNil:
		schema.AnyOf, schema.Ref = []*huma.Schema{{Ref: schema.Ref}, {Type: "null"}}, ""
	case isList && schema.Items != nil:
		schema.Items = e.refineValue(*schema.Items, valueType.Elem(), false)
	case isList && len(listByteNames(valueType.Elem())) > 0:
		schema.Type, schema.ContentEncoding = huma.TypeArray, ""
		schema.Items = e.refineValue(huma.Schema{Type: huma.TypeString}, valueType.Elem(), false)
	case schema.Type == huma.TypeString && schema.Enum == nil:
		schema.Enum = slices.Concat(e[valueType.PkgPath()+"."+valueType.Name()], listByteNames(valueType))
	}
	if len(schema.Enum) > 0 && schema.Nullable {
		schema.Enum = append(slices.Clip(schema.Enum), nil)
	}
	return &schema
}

// listByteNames returns the valid texts of a one-byte type that has a text encoding, such as holdem.Card.
func listByteNames(valueType reflect.Type) (names []any) {
	pointer := reflect.New(valueType)
	codec, hasTextEncoding := pointer.Interface().(interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	})
	if valueType.Kind() != reflect.Uint8 || !hasTextEncoding {
		return nil
	}
	for value := range uint64(math.MaxUint8 + 1) {
		pointer.Elem().SetUint(value)
		if text, err := codec.MarshalText(); err == nil && codec.UnmarshalText(text) == nil && pointer.Elem().Uint() == value {
			names = append(names, string(text))
		}
	}
	return names
}
