package web

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type httpResponse struct {
	status int
	header http.Header
	body   []byte
}

// startServer returns a function that fetches a path with the given header pairs, and does not decompress.
func startServer(t *testing.T) func(path string, header ...string) httpResponse {
	mux := http.NewServeMux()
	Register(mux)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return func(path string, header ...string) httpResponse {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+path, nil)
		require.NoError(t, err)
		request.Header.Set("Accept-Encoding", "identity")
		for pair := range slices.Chunk(header, 2) {
			request.Header.Set(pair[0], pair[1])
		}
		response, err := server.Client().Do(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return httpResponse{response.StatusCode, response.Header, body}
	}
}

var (
	assetLink        = regexp.MustCompile(`(?:href|src)="([^"]+)"`)
	languageTemplate = regexp.MustCompile(`(?s)<template data-language="(\w+)">.*?</template>`)
)

func TestTableFirstLoadIsUnder100KBInEveryLanguage(t *testing.T) {
	get := startServer(t)
	html := string(get("/texas-holdem/").body)
	templates := languageTemplate.FindAllStringSubmatch(html, -1)
	require.Len(t, templates, 3)
	for _, template := range templates {
		language := template[1]
		byteCount := len(get("/texas-holdem/", "Accept-Encoding", "gzip").body)
		require.Contains(t, template[0], "<script", language)
		for _, link := range assetLink.FindAllStringSubmatch(languageTemplate.ReplaceAllString(html, "")+template[0], -1) {
			asset := get(link[1], "Accept-Encoding", "gzip")
			require.Equal(t, http.StatusOK, asset.status, link[1])
			assert.Contains(t, asset.header.Get("Cache-Control"), "immutable", link[1])
			byteCount += len(asset.body)
		}
		t.Logf("the table's first load in %s is %d bytes", language, byteCount)
		assert.LessOrEqual(t, byteCount, 100_000, language)
	}
}

func TestCompressionFollowsAcceptEncoding(t *testing.T) {
	get := startServer(t)
	scripts, err := fs.Glob(bundle, "dist/assets/texas-holdem-*.js")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	url := strings.TrimPrefix(scripts[0], "dist")

	plain, compressed := get(url), get(url, "Accept-Encoding", "gzip")
	assert.Empty(t, plain.header.Get("Content-Encoding"))
	assert.Empty(t, get(url, "Accept-Encoding", "gzip;q=0, br").header.Get("Content-Encoding"))
	assert.Equal(t, "gzip", get(url, "Accept-Encoding", "gzip, deflate, br").header.Get("Content-Encoding"))
	assert.Equal(t, "gzip", compressed.header.Get("Content-Encoding"))
	assert.Equal(t, "Accept-Encoding", compressed.header.Get("Vary"))
	gzipReader, err := gzip.NewReader(strings.NewReader(string(compressed.body)))
	require.NoError(t, err)
	decompressed, err := io.ReadAll(gzipReader)
	require.NoError(t, err)
	assert.Equal(t, plain.body, decompressed)
}

func TestPagesHaveCSPAndAreRevalidated(t *testing.T) {
	get := startServer(t)
	for _, url := range []string{"/", "/texas-holdem/?room=AB3K9M", "/texas-holdem?room=AB3K9M"} {
		page := get(url)
		require.Equal(t, http.StatusOK, page.status, url)
		assert.Contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'")
		assert.NotContains(t, page.header.Get("Content-Security-Policy"), "unsafe")
		assert.Equal(t, "no-cache", page.header.Get("Cache-Control"))
		assert.Equal(t, http.StatusNotModified, get(url, "If-None-Match", page.header.Get("ETag")).status)
	}
}

func TestOtherPathsGetTheNotFoundPage(t *testing.T) {
	get := startServer(t)
	for _, url := range []string{"/nowhere", "/assets/", "/assets/gone.js", "/dist/index.html", "/not-found/"} {
		page := get(url)
		assert.Equal(t, http.StatusNotFound, page.status, url)
		assert.Contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", url)
		assert.Contains(t, string(page.body), "/assets/not-found-", url)
	}
}

func TestEveryFileHasAContentType(t *testing.T) {
	require.NoError(t, fs.WalkDir(bundle, "dist", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			assert.Contains(t, contentTypes, path.Ext(name), name)
		}
		return err
	}))
}
