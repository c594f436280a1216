// Package web serves the browser client. Its bundle, in dist, is built from
// src by `npm run build` and committed, so that Go alone builds the binary.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2/negotiation"
	"github.com/klauspost/compress/gzip"
)

//go:embed dist
var bundle embed.FS

// contentSecurityPolicy blocks inline scripts and styles, and resources from other origins.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// notFoundPath is the page for every GET that matches no other route.
const notFoundPath = "/not-found/index.html"

// Register adds the pages and their assets to mux. Every page except the home page
// is also served for all paths below its own, which it routes in the browser.
func Register(mux *http.ServeMux) {
	err := fs.WalkDir(bundle, "dist", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		urlPath := strings.TrimPrefix(name, "dist")
		// A file is copied to the heap on its first request. The whole bundle would add several megabytes to every server.
		getHandler := sync.OnceValue(func() http.HandlerFunc {
			content, _ := bundle.ReadFile(name) // an embedded file that WalkDir has listed can always be read
			if urlPath == notFoundPath {
				return newNotFoundHandler(content)
			}
			return newFileHandler(urlPath, content)
		})
		mux.HandleFunc("GET "+buildRoutePattern(urlPath), func(w http.ResponseWriter, r *http.Request) { getHandler()(w, r) })
		return nil
	})
	if err != nil {
		panic(fmt.Errorf("read the embedded bundle: %w", err))
	}
}

func buildRoutePattern(urlPath string) string {
	switch urlPath {
	case "/index.html":
		return "/{$}"
	case notFoundPath:
		return "/"
	}
	return strings.TrimSuffix(urlPath, "index.html")
}

// contentTypes is explicit because the mime package prefers the system's table,
// which maps .js to text/plain on some Windows machines.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

func newFileHandler(urlPath string, content []byte) http.HandlerFunc {
	// The ETag is weak because the compressed and the uncompressed body share it.
	etag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content))
	// An asset's name contains a hash of its content, so it is immutable.
	cacheControl := "no-cache"
	if strings.HasPrefix(urlPath, "/assets/") {
		cacheControl = "public, max-age=31536000, immutable"
	}
	// Each file is compressed once, because all entrants of a tournament load the table at the same time.
	getCompressed := sync.OnceValue(func() []byte { return compressContent(content) })
	return func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w.Header(), urlPath, cacheControl)
		w.Header().Set("ETag", etag)
		w.Header().Add("Vary", "Accept-Encoding")
		body := content
		if negotiation.SelectQValue(r.Header.Get("Accept-Encoding"), []string{"identity", "gzip"}) == "gzip" && len(getCompressed()) < len(content) {
			w.Header().Set("Content-Encoding", "gzip")
			body = getCompressed()
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	}
}

func compressContent(content []byte) []byte {
	// The level is valid and a bytes.Buffer accepts every write, so no call can fail.
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return compressed.Bytes()
}

func newNotFoundHandler(page []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		setHeaders(w.Header(), notFoundPath, "no-cache")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(page) // the client may have disconnected
	}
}

func setHeaders(header http.Header, urlPath, cacheControl string) {
	header.Set("Content-Type", contentTypes[path.Ext(urlPath)])
	header.Set("Cache-Control", cacheControl)
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
}
