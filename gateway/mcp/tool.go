package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/segmentio/encoding/json"

	"felt/gateway/api"
	"felt/protocol/names"
)

// fixedParameters are the query parameters that are not arguments, with their values. player is for session cookies.
var fixedParameters = map[string]string{"wait": "true", "player": ""}

// tool maps one flat object of arguments to the path, the query and the body of a REST operation.
type tool struct {
	toolDefinition
	operation *huma.Operation
	registry  huma.Registry
	schema    *huma.Schema
}

func newTool(document *huma.OpenAPI, definition toolDefinition) *tool {
	operation, registry := findOperation(document, definition.operationID), document.Components.Schemas
	schema := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}}
	if operation.RequestBody != nil {
		body := registry.SchemaFromRef(operation.RequestBody.Content["application/json"].Schema.Ref)
		maps.Copy(schema.Properties, body.Properties)
		schema.Required = append(schema.Required, body.Required...)
	}
	for _, parameter := range operation.Parameters {
		if _, isFixed := fixedParameters[parameter.Name]; !isFixed {
			schema.Properties[parameter.Name] = parameter.Schema
			if parameter.Required {
				schema.Required = append(schema.Required, parameter.Name)
			}
		}
	}
	maps.Copy(schema.Properties, definition.extraArguments)
	for name, shared := range schema.Properties {
		property := *shared
		if value, hasDefault := definition.defaults[name]; hasDefault {
			property.Default = value
		}
		schema.Properties[name] = &property
	}
	schema.PrecomputeMessages()
	return &tool{definition, operation, registry, schema}
}

func findOperation(document *huma.OpenAPI, operationID string) *huma.Operation {
	for _, item := range document.Paths {
		for _, operation := range []*huma.Operation{item.Get, item.Post} {
			if operation != nil && operation.OperationID == operationID {
				return operation
			}
		}
	}
	panic("no operation has the id " + operationID)
}

func (t *tool) buildDefinition() *sdk.Tool {
	return &sdk.Tool{
		Name: t.name, Description: t.description, InputSchema: t.schema,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.isReadOnly || t.operation.Method == http.MethodGet, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

// handleCall implements sdk.ToolHandler. A rejection is a result with isError and the REST error body, so that the model reads it.
func (t *tool) handleCall(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	result, err := t.executeUseCase(ctx, request.Params.Arguments)
	if apiErr, ok := errors.AsType[*api.Error](err); ok {
		return buildResult(apiErr, true)
	} else if err != nil {
		return nil, err
	}
	return buildResult(result, false)
}

func (t *tool) executeUseCase(ctx context.Context, rawArguments []byte) (object, error) {
	arguments, err := t.parseArguments(rawArguments)
	if err != nil {
		return nil, err
	}
	target, body, err := t.buildRequest(arguments)
	if err != nil {
		return nil, err
	}
	response, err := callRoute(ctx, t.operation.Method, target, body)
	if err != nil {
		return nil, err
	}
	if response.status != http.StatusOK {
		apiErr := &api.Error{}
		if err := json.Unmarshal(response.body.Bytes(), apiErr); err != nil {
			return nil, fmt.Errorf("%s responded with status %d", t.operationID, response.status)
		}
		return nil, apiErr
	}
	var decoded any
	if _, err := json.Parse(response.body.Bytes(), &decoded, json.UseNumber); err != nil {
		return nil, fmt.Errorf("%s responded with invalid JSON", t.operationID)
	}
	omitAvatars(decoded)
	result, isObject := decoded.(object)
	if !isObject {
		result = object{t.arrayField: decoded}
	}
	if t.abridge != nil {
		t.abridge(result, arguments)
	}
	return result, nil
}

// parseArguments applies the defaults and validates the result. A null is an absent argument, and unknown arguments
// are ignored, as in REST.
func (t *tool) parseArguments(rawArguments []byte) (object, error) {
	var received object
	if len(rawArguments) > 0 && json.Unmarshal(rawArguments, &received) != nil {
		return nil, api.Errorf(http.StatusBadRequest, "arguments must be a JSON object.")
	}
	arguments := object{}
	maps.Copy(arguments, t.defaults)
	for name := range t.schema.Properties {
		if received[name] != nil {
			arguments[name] = received[name]
		}
	}
	var validation huma.ValidateResult
	path := huma.NewPathBuffer(nil, 0)
	path.Push("arguments")
	if huma.Validate(t.registry, t.schema, path, huma.ModeWriteToServer, arguments, &validation); len(validation.Errors) > 0 {
		return nil, huma.NewError(http.StatusBadRequest, "", validation.Errors...)
	}
	return arguments, nil
}

// buildRequest returns the path with its query, and the body, which has the arguments that are not parameters.
func (t *tool) buildRequest(arguments object) (target string, body []byte, err error) {
	path, query, fields := t.operation.Path, url.Values{}, maps.Clone(arguments)
	for _, parameter := range t.operation.Parameters {
		name := parameter.Name
		value := cmp.Or(fixedParameters[name], formatParameter(arguments[name]))
		delete(fields, name)
		switch {
		case parameter.In == "path" && value == "":
			return "", nil, api.NewFieldError(name, names.ErrEmpty)
		case parameter.In == "path":
			// Dots are escaped too, so that ".." stays a value.
			path = strings.Replace(path, "{"+name+"}", strings.ReplaceAll(url.PathEscape(value), ".", "%2E"), 1)
		case value != "":
			query.Set(name, value)
		}
	}
	if t.operation.RequestBody != nil {
		body, err = json.Append(nil, fields, 0)
	}
	return path + "?" + query.Encode(), body, err
}

func formatParameter(argument any) string {
	switch value := argument.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

// buildResult returns value as structured content, and as text for the clients that read only that.
func buildResult(value any, isError bool) (*sdk.CallToolResult, error) {
	text, err := json.Append(nil, value, json.SortMapKeys)
	if err != nil {
		return nil, err
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}, StructuredContent: json.RawMessage(text), IsError: isError}, nil
}
