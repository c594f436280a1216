//go:build unix

package deploytest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/servicetest"
)

// writeCertificate writes httptest's certificate for 127.0.0.1 under the names that certbot uses.
func writeCertificate(t *testing.T, dir string) *tls.Config {
	source := httptest.NewTLSServer(nil)
	defer source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"fullchain.pem": {Type: "CERTIFICATE", Bytes: source.Certificate().Raw}, "privkey.pem": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
	return source.Client().Transport.(*http.Transport).TLSClientConfig
}

// startNginx runs nginx-main.conf with site as its only site, and waits until it listens on address. It changes
// the paths and the user, starts one worker, and applies systemd's default limit of 1,024 file descriptors.
func startNginx(t *testing.T, s *apptest.Server, site, address string) {
	t.Helper()
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	program, err := exec.LookPath("nginx")
	servicetest.SkipIfMissing(t, err)
	currentUser, err := user.Current()
	require.NoError(t, err)
	dir := t.TempDir()
	replacer := strings.NewReplacer(
		"www-data", currentUser.Username, "worker_processes auto", "worker_processes 1",
		"/var/log/nginx/error.log", "stderr", "/var/log/nginx/access.log", "off", "/run", dir, "/etc/nginx/snippets", dir,
		"/etc/nginx/conf.d/*.conf", "site.conf", "/etc/nginx", dir,
		"http {", "http { client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;",
	)
	for name, content := range map[string]string{
		"nginx.conf": readDocument(t, "deploy/nginx-main.conf"), "nginx-felt.conf": readDocument(t, "deploy/nginx-felt.conf"), "site.conf": site, "mime.types": "",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(replacer.Replace(content)), 0o600))
	}
	nginx := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -Sn 1024 && exec "$@"`, "sh", program, "-p", dir, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;")
	nginx.Stderr, nginx.Cancel = t.Output(), func() error { return nginx.Process.Signal(syscall.SIGTERM) }
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	s.WaitUntil("nginx to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// startBehindNginx runs a server behind the TLS site in nginx.conf, with only its addresses and paths changed.
func startBehindNginx(t *testing.T, settings ...string) (direct, proxied *apptest.Server, plainURL string) {
	t.Helper()
	plainAddress, tlsAddress, certificateDir := findFreeAddress(t), findFreeAddress(t), t.TempDir()
	direct = apptest.Start(t, append(settings, "PUBLIC_URL=https://"+tlsAddress, "TRUSTED_PROXIES=127.0.0.1")...)
	proxied = &apptest.Server{T: t, URL: "https://" + tlsAddress, TLS: writeCertificate(t, certificateDir)}
	startNginx(t, direct, strings.NewReplacer(
		"127.0.0.1:3003", strings.TrimPrefix(direct.URL, "http://"), "listen 80", "listen "+plainAddress, "listen 443", "listen "+tlsAddress,
		"https://poker.example.com", proxied.URL, "/etc/letsencrypt/live/poker.example.com", certificateDir,
	).Replace(readDocument(t, "deploy/nginx.conf")), tlsAddress)
	return direct, proxied, "http://" + plainAddress
}

// startBehindComposeSite runs a server behind the site in compose.yaml. gateway replaces the address of Docker's gateway.
func startBehindComposeSite(t *testing.T, gateway string) (proxied *apptest.Server) {
	t.Helper()
	compose, address := readDocument(t, "deploy/compose.yaml"), findFreeAddress(t)
	site := regexp.MustCompile(`(?s)content: \|\n(.*?)\n\n`).FindStringSubmatch(compose)[1]
	dockerGateway := regexp.MustCompile(`gateway: ([\d.]+)`).FindStringSubmatch(compose)[1]
	direct := apptest.Start(t, "TRUSTED_PROXIES=127.0.0.1", "RATE_LIMITS=on")
	// Docker's DNS server is absent here, and "resolve" needs nginx 1.27.3.
	site = regexp.MustCompile(`resolver .*`).ReplaceAllString(site, "")
	site = regexp.MustCompile(`felt\d:3003 resolve`).ReplaceAllString(site, strings.TrimPrefix(direct.URL, "http://"))
	startNginx(t, direct, strings.NewReplacer("listen 80", "listen "+address, "${OUTER_PROXY:-"+dockerGateway+"}", gateway).Replace(site), address)
	return &apptest.Server{T: t, URL: "http://" + address}
}
