// Command generate writes the evaluator's tables into the working directory.
package main

import (
	"log"
	"os"

	"felt/protocol/holdem/internal/tables"
)

func main() {
	files, err := tables.Build()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil { //nolint:gosec // Source files are not secret.
			log.Fatal(err)
		}
	}
}
