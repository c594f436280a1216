package main

import (
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"strings"
)

// writeEnums writes a JSON object that maps "PACKAGE.TYPE" to the constants of each exported string type in felt/protocol.
func writeEnums(packages types.Importer, outputPath string) error {
	list := exec.Command("go", "list", "felt/protocol/...")
	list.Stderr = os.Stderr
	paths, err := list.Output()
	if err != nil {
		return err
	}
	var lines []string
	for path := range strings.FieldsSeq(string(paths)) {
		pkg, err := packages.Import(path)
		if err != nil {
			return err
		}
		lines = append(lines, formatEnums(pkg)...)
	}
	return os.WriteFile(outputPath, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o600)
}

// formatEnums returns one JSON member for each exported string type of pkg that has constants.
func formatEnums(pkg *types.Package) (members []string) {
	for _, name := range pkg.Scope().Names() {
		declaration := pkg.Scope().Lookup(name)
		if named, ok := declaration.Type().(*types.Named); ok && named.Obj() == declaration && declaration.Exported() {
			if values := listEnumValues(named); len(values) > 0 {
				members = append(members, fmt.Sprintf("  %q: [%s]", pkg.Path()+"."+name, strings.Join(values, ", ")))
			}
		}
	}
	return members
}
