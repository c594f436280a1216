// Command tsgen generates the browser's message types from the Go types,
// one TypeScript module per package, in OUTPUT_DIRECTORY. It writes the enumerations of felt/protocol to
// ENUMS_FILE, for /openapi.json.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// modules maps each TypeScript module to its Go package.
var modules = map[string]string{
	"actors":      "felt/actors/system",
	"arena":       "felt/actors/arena/service",
	"arena-match": "felt/protocol/arena",
	"hands":       "felt/gateway/poker",
	"lab":         "felt/protocol/lab",
	"operator":    "felt/gateway/operator",
	"tournament":  "felt/protocol/tournament",
	"rooms":       "felt/protocol/rooms",
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: tsgen OUTPUT_DIRECTORY ENUMS_FILE")
		os.Exit(2)
	}
	if err := generateModules(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "tsgen:", err)
		os.Exit(1)
	}
}

func generateModules(outputDirectory, enumsPath string) error {
	packages := importer.ForCompiler(token.NewFileSet(), "gc", openExportData)
	for name, path := range modules {
		pkg, err := loadPackage(packages, path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(outputDirectory, name+".ts"), []byte(translatePackage(pkg)), 0o600); err != nil {
			return err
		}
	}
	return writeEnums(packages, enumsPath)
}

// loadPackage imports a package, and fully imports each Felt package that it refers to:
// an indirect import has the referenced types, but not their constants.
func loadPackage(packages types.Importer, path string) (*types.Package, error) {
	pkg, err := packages.Import(path)
	if err != nil {
		return nil, err
	}
	for _, dependency := range pkg.Imports() {
		if strings.HasPrefix(dependency.Path(), "felt/") && !dependency.Complete() {
			if _, err := loadPackage(packages, dependency.Path()); err != nil {
				return nil, err
			}
		}
	}
	return pkg, nil
}

// openExportData compiles a package and opens its export data.
func openExportData(path string) (io.ReadCloser, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
	list.Stderr = os.Stderr
	file, err := list.Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(file)))
}
