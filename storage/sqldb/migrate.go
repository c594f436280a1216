package sqldb

import (
	"bytes"
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"testing/fstest"
	"text/template"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// dialect holds the SQL fragments that differ between the databases. Migrations are templates over it.
type dialect struct {
	goose goose.Dialect

	Blob      string // a column of bytes
	SerialKey string // a 64-bit primary key that the database assigns, increasing and never reused
	ByteOrder string // after TEXT: compares byte by byte, so that a range of keys is a prefix search
	Clustered string // after CREATE TABLE (...): stores the rows in the primary key's own tree
	Postgres  bool   // {{if .Postgres}}...{{end}} encloses PostgreSQL-only statements, such as an index
}

// An INTEGER has 64 bits in SQLite. With PostgreSQL's 32, a lookup of a large number would fail instead of returning no row.
var integerType = regexp.MustCompile(`\bINTEGER\b`)

// Each schema has its own version table, so that both can share one database.
const versionTablePrefix = "migrations_"

func applyMigrations(ctx context.Context, db *sql.DB, d dialect, schema Schema) error {
	files, err := d.renderMigrations(schema)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(d.goose, db, files, goose.WithTableName(versionTablePrefix+schema.name))
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > latest {
		return fmt.Errorf("a newer Felt wrote it (schema version %d; this release supports up to %d)", current, latest)
	}
	_, err = provider.Up(ctx)
	return err
}

func (d dialect) renderMigrations(schema Schema) (fs.FS, error) {
	names, err := fs.Glob(migrations, path.Join("migrations", schema.name, "*.sql"))
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, name := range names {
		source, err := template.ParseFS(migrations, name)
		if err != nil {
			return nil, err
		}
		var text bytes.Buffer
		if err := source.Execute(&text, d); err != nil {
			return nil, err
		}
		statements := text.Bytes()
		if d.Postgres {
			statements = integerType.ReplaceAll(statements, []byte("BIGINT"))
		}
		files[path.Base(name)] = &fstest.MapFile{Data: statements}
	}
	return files, nil
}
