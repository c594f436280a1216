package system

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/asynkron/protoactor-go/remote"
	"github.com/segmentio/encoding/json"
)

//go:generate protoc --go_out=. --go_opt=paths=source_relative envelope.proto

// MessageTypes maps the name of a message between nodes to a pointer of its type.
type MessageTypes map[string]remote.RootSerializable

// These are global because Proto.Actor passes no context to Serialize or Deserialize.
var (
	messagesByName = MessageTypes{}
	namesByType    = map[reflect.Type]string{}
)

// RegisterMessages must be called from init. Each type's Serialize method must call Serialize.
// The names and the JSON keys are part of cluster.ProtocolVersion.
func RegisterMessages(messages MessageTypes) {
	for name, message := range messages {
		if messagesByName[name] != nil || namesByType[reflect.TypeOf(message)] != "" {
			panic(fmt.Sprintf("message name %q or type %T is registered twice", name, message))
		}
		messagesByName[name], namesByType[reflect.TypeOf(message)] = message, name
	}
}

// ListMessages returns every registered message.
func ListMessages() MessageTypes { return maps.Clone(messagesByName) }

// Serialize encodes a registered message. Proto.Actor calls it on the link's
// goroutine, so a message must not be modified after it is sent.
func Serialize(message remote.RootSerializable) (remote.RootSerialized, error) {
	name := namesByType[reflect.TypeOf(message)]
	if name == "" {
		return nil, fmt.Errorf("message type %T is not registered", message)
	}
	body, err := json.Marshal(message)
	return &Envelope{Name: name, Json: body}, err
}

// Deserialize implements remote.RootSerialized. On an error Proto.Actor closes the link.
func (e *Envelope) Deserialize() (remote.RootSerializable, error) {
	prototype := messagesByName[e.GetName()]
	if prototype == nil {
		return nil, fmt.Errorf("message name %q is not registered", e.GetName())
	}
	message, _ := reflect.TypeAssert[remote.RootSerializable](reflect.New(reflect.TypeOf(prototype).Elem()))
	return message, json.Unmarshal(e.GetJson(), message)
}
