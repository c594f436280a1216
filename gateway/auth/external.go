package auth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"github.com/segmentio/encoding/json"

	"felt/protocol/names"
)

const (
	externalTimeout          = 3 * time.Second
	maxExternalConnections   = 64
	maxExternalResponseBytes = 1 << 20
	maxExternalIDBytes       = 128
)

// externalClient resolves cookies to a user with another service's GET /api/me.
// Its credentials are the user's id, a newline, and the forwarded Cookie header.
type externalClient struct {
	url    string
	client *http.Client
	log    zerolog.Logger
}

func newExternalClient(baseURL string, log zerolog.Logger) *externalClient {
	return &externalClient{
		url: baseURL + "/api/me",
		log: log.Sample(&zerolog.BurstSampler{Burst: 1, Period: 10 * time.Second}), // every connection logs an outage at the same time
		client: &http.Client{
			Timeout:   externalTimeout,
			Transport: &http.Transport{MaxConnsPerHost: maxExternalConnections, MaxIdleConnsPerHost: maxExternalConnections, IdleConnTimeout: time.Minute},
			// Redirects are not followed, so the cookies reach only this URL.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
}

func (c *externalClient) authenticateRequest(r *http.Request) (Identity, error) {
	return c.resolveCookies(r.Context(), removeCacheCookies(r.Header.Values("Cookie")))
}

// cacheCookiePattern matches Better Auth's cookie cache, PREFIX.session_data, and its numbered chunks.
var cacheCookiePattern = regexp.MustCompile(`^[^=]+\.session_data(\.\d+)?=`)

// removeCacheCookies joins Cookie headers into one, without Better Auth's cookie cache. Given that
// cookie, Better Auth skips its session store, and accepts an ended session until the cache expires.
func removeCacheCookies(headers []string) string {
	cookies := strings.Split(strings.Join(headers, "; "), ";")
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(cookies, cacheCookiePattern.MatchString), ";"))
}

func (c *externalClient) verifyCredential(ctx context.Context, credential string) (Identity, error) {
	userID, cookies, _ := strings.Cut(credential, "\n")
	identity, err := c.resolveCookies(ctx, cookies)
	if err == nil && identity.UserID != userID {
		return Identity{}, ErrUnauthenticated
	}
	return identity, err
}

func (c *externalClient) resolveCookies(ctx context.Context, cookies string) (Identity, error) {
	if cookies == "" {
		return Identity{}, ErrUnauthenticated
	}
	identity, err := c.fetchUser(ctx, cookies)
	if err != nil && !errors.Is(err, ErrUnauthenticated) {
		c.log.Warn().Err(err).Msg("session check at API2_BASE_URL failed")
		return Identity{}, ErrUnavailable
	}
	return identity, err
}

func (c *externalClient) fetchUser(ctx context.Context, cookies string) (Identity, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url, nil)
	if err != nil {
		return Identity{}, err
	}
	request.Header = http.Header{"Cookie": {cookies}, "Accept": {"application/json"}}
	response, err := c.client.Do(request)
	if err != nil {
		return Identity{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxExternalResponseBytes))
	switch {
	case response.StatusCode == http.StatusUnauthorized, response.StatusCode == http.StatusForbidden:
		return Identity{}, ErrUnauthenticated
	case response.StatusCode != http.StatusOK:
		return Identity{}, fmt.Errorf("status %d", response.StatusCode)
	case err != nil:
		return Identity{}, err
	}
	return decodeExternalUser(body, cookies)
}

func decodeExternalUser(body []byte, cookies string) (Identity, error) {
	var response struct {
		User *struct {
			ID   json.RawMessage `json:"id"` // a string or a number
			Name string          `json:"name"`
		} `json:"user"`
	}
	if json.Unmarshal(body, &response) != nil { // the decoder's error quotes body, which may contain a session token
		return Identity{}, errors.New("the response is not a JSON object with a user object")
	}
	if response.User == nil {
		return Identity{}, ErrUnauthenticated
	}
	var id string
	var number json.Number
	if json.Unmarshal(response.User.ID, &id) != nil && json.Unmarshal(response.User.ID, &number) == nil {
		id = number.String()
	}
	if id == "" || len(id) > maxExternalIDBytes || strings.ContainsAny(id, "\n\x00") {
		return Identity{}, fmt.Errorf("user.id must be a number or a string of 1 to %d bytes without a newline or NUL", maxExternalIDBytes)
	}
	return Identity{UserID: id, DisplayName: names.Truncate(response.User.Name, names.MaxDisplayName, "Player"), Credential: id + "\n" + cookies}, nil
}
