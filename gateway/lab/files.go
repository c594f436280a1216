package lab

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"time"
)

//go:embed bot-contract.json
var botContract []byte

// The files are listed individually, so that a .env file or node_modules in those directories is never embedded.
//
//go:embed starter/README.md starter/python/bot.py starter/python/requirements.txt starter/node/bot.mjs starter/node/package.json
var starterFiles embed.FS

func registerFileRoutes(mux *http.ServeMux) error {
	archive, err := buildStarterArchive()
	registerStaticFile(mux, "bot-contract.json", "application/json", botContract)
	registerStaticFile(mux, "bot-starter.zip", "application/zip", archive)
	return err
}

func registerStaticFile(mux *http.ServeMux, name, contentType string, content []byte) {
	mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}

// buildStarterArchive does not use zip.Writer.AddFS, which would keep the embedded files' read-only mode.
func buildStarterArchive() ([]byte, error) {
	files, err := fs.Sub(starterFiles, "starter")
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: path, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := writer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	err = errors.Join(err, writer.Close())
	return archive.Bytes(), err
}
