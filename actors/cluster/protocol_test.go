package cluster_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/asynkron/protoactor-go/remote"
	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	_ "felt/actors/audience" // registers its messages
	"felt/actors/cluster"
	_ "felt/actors/connection" // registers its messages
	_ "felt/actors/lab"        // registers its messages
	"felt/actors/messages"
	"felt/actors/system"
	_ "felt/actors/tournament" // registers its messages
)

var update = flag.Bool("update", false, "rewrite the golden file")

// fillValue sets every serialized field under value to a nonzero value, and requires a json tag on each.
func fillValue(t *testing.T, value reflect.Value) {
	switch {
	case value.CanInt():
		value.SetInt(1)
	case value.CanUint():
		value.SetUint(1)
	case value.CanFloat():
		value.SetFloat(0.5)
	}
	switch value.Kind() {
	case reflect.Bool:
		value.SetBool(true)
	case reflect.String:
		value.SetString("s")
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillValue(t, value.Elem())
	case reflect.Slice:
		if value.Type() == reflect.TypeFor[json.RawMessage]() {
			value.SetBytes([]byte("{}"))
			return
		}
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		for _, element := range value.Seq2() {
			fillValue(t, element)
		}
	case reflect.Struct:
		for field, fieldValue := range value.Fields() {
			if tag := field.Tag.Get("json"); field.IsExported() && tag != "-" {
				assert.True(t, tag != "" || field.Anonymous, "%s.%s needs a json tag", value.Type(), field.Name)
				fillValue(t, fieldValue)
			}
		}
	case reflect.Map:
		key, element := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
		fillValue(t, key)
		fillValue(t, element)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(key, element)
	case reflect.Interface:
		t.Errorf("fillValue does not support %s", value.Type())
	}
}

func TestMessagesMatchTheGoldenFileOfProtocolVersion(t *testing.T) {
	var actual strings.Builder
	messages := system.ListMessages()
	for _, name := range slices.Sorted(maps.Keys(messages)) {
		value := reflect.New(reflect.TypeOf(messages[name])).Elem()
		fillValue(t, value)
		message, _ := reflect.TypeAssert[remote.RootSerializable](value)
		serialized, err := message.Serialize()
		require.NoError(t, err, name)
		envelope, _ := serialized.(*system.Envelope)
		fmt.Fprintf(&actual, "%s %s\n", envelope.GetName(), envelope.GetJson())
		decoded, err := serialized.Deserialize()
		require.NoError(t, err, name)
		assert.Equal(t, message, decoded, name)
	}
	path := fmt.Sprintf("testdata/protocol-%d.txt", cluster.ProtocolVersion)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(actual.String()), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(string(expected), "\r\n", "\n"), actual.String(),
		"if released nodes cannot ignore this change, increment ProtocolVersion; then run with -update")
}

type releaseCounter int

func (c *releaseCounter) Release() { *c++ }

func TestSerializingADeliveryReleasesItOnce(t *testing.T) {
	var releaseCount releaseCounter
	_, err := (&messages.Delivery{Releaser: &releaseCount}).Serialize()
	require.NoError(t, err)
	assert.EqualValues(t, 1, releaseCount)
}
