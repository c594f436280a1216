package journal

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/protocol/audit"
	"felt/protocol/table"
)

// fillValue sets every field under value to a non-zero value.
func fillValue(t *testing.T, value reflect.Value, path string) {
	switch kind := value.Kind(); {
	case path == ".Inputs.Throttled": // a logged input has the same effect without it
	case !value.CanSet():
		t.Errorf("%s is unexported, so a record would lose it", path)
	case kind == reflect.Struct:
		for field, fieldValue := range value.Fields() {
			fillValue(t, fieldValue, path+"."+field.Name)
		}
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillValue(t, value.Elem(), path)
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			value.Set(reflect.MakeSlice(value.Type(), 3, 3))
		}
		for i := range value.Len() {
			fillValue(t, value.Index(i), path)
		}
	case kind == reflect.Map:
		key, element := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
		fillValue(t, key, path)
		fillValue(t, element, path)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(key, element)
	case kind == reflect.String:
		value.SetString(path)
	case kind == reflect.Bool:
		value.SetBool(true)
	default:
		value.Set(reflect.ValueOf(1).Convert(value.Type()))
	}
}

func TestARecordCarriesEveryFieldOfTheTablesTypes(t *testing.T) {
	buildSource := func() (source audit.Source) {
		fillValue(t, reflect.ValueOf(&source).Elem(), "")
		source.Inputs[0].Kind, source.Inputs[2].Kind, source.Inputs[0].At, source.Inputs[0].TurnID = table.Act, table.Act, 1_800_000_000_000, 7
		return source
	}
	record, err := encodeSource(buildSource())
	require.NoError(t, err)
	decoded, err := decodeSource(record)
	require.NoError(t, err)
	require.Equal(t, buildSource(), decoded)
}

func TestTheDictionaryIsUnchanged(t *testing.T) {
	require.Equal(t, "sha256:e4bb7b966de29e4a323d741d0557a4760e177bf2798440df4a52f3876627b8fc", audit.ComputeHash(dictionary), "stored records cannot be decoded with another dictionary")
}
