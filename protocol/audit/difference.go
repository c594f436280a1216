package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// maxDepth is well above the nesting depth in the files.
const maxDepth = 16

// node is one value of a JSON document: a scalar, or the opening delimiter of an array or an object.
type node struct {
	path  string
	token json.Token
}

// findFirstDifference returns the path of the first field, in the order of expected, whose value
// differs in actual. It returns documentName if actual is not a JSON object.
func findFirstDifference(actual, expected []byte, documentName string) (field, problem string) {
	if bytes.Equal(actual, expected) {
		return "", ""
	}
	if !json.Valid(actual) || bytes.TrimSpace(actual)[0] != '{' {
		return documentName, "is cut short or is not a JSON object"
	}
	actualNodes, unmatched := flattenDocument(actual), map[string]json.Token{}
	for _, n := range actualNodes {
		// JSON decoders disagree on which of two duplicate keys applies.
		if _, isDuplicate := unmatched[n.path]; isDuplicate {
			return formatFieldPath(n.path), "appears twice"
		}
		unmatched[n.path] = n.token
	}
	for _, n := range flattenDocument(expected) {
		switch token, present := unmatched[n.path]; {
		case !present:
			return formatFieldPath(n.path), "is missing"
		case token != n.token:
			return formatFieldPath(n.path), "differs from the replay"
		}
		delete(unmatched, n.path)
	}
	for _, n := range actualNodes {
		if _, extra := unmatched[n.path]; extra {
			return formatFieldPath(n.path), "is not in the replay"
		}
	}
	return "", ""
}

// flattenDocument lists the values of a valid document in order, down to maxDepth.
func flattenDocument(document []byte) (nodes []node) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var walk func(path string, depth int)
	walk = func(path string, depth int) {
		if depth == maxDepth {
			_ = decoder.Decode(new(json.RawMessage))
			return
		}
		token, _ := decoder.Token()
		nodes = append(nodes, node{path, token})
		delimiter, nested := token.(json.Delim)
		if !nested {
			return
		}
		for index := 0; decoder.More(); index++ {
			if delimiter == '[' {
				walk(fmt.Sprintf("%s[%d]", path, index), depth+1)
			} else {
				key, _ := decoder.Token()
				walk(path+"."+formatPathKey(fmt.Sprint(key)), depth+1)
			}
		}
		_, _ = decoder.Token()
	}
	walk("", 0)
	return nodes
}

// formatPathKey quotes a key that could be mistaken for a path, or is not printable.
func formatPathKey(key string) string {
	if key == "" || strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz") != "" {
		return fmt.Sprintf("%.40q", key)
	}
	return key
}

func formatFieldPath(path string) string { return strings.TrimPrefix(path, ".") }
