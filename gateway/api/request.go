package api

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// CheckOrigin returns a 403 for a cross-origin browser request. WebSocket upgrades need it too.
// A request with no Origin header is accepted.
func (a *API) CheckOrigin(r *http.Request) error {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || origin == a.cfg.PublicURL {
		return nil
	}
	// The scheme is compared only with that of PUBLIC_URL, since a proxy may terminate TLS without setting X-Forwarded-Proto.
	_, host, _ := strings.Cut(origin, "://")
	if strings.EqualFold(host, a.getHost(r)) && a.cfg.PublicURL != "https://"+host {
		return nil
	}
	return Errorf(http.StatusForbidden, "The Origin of this request is another site. Behind a proxy, set PUBLIC_URL to the address that browsers use.").WithCode("foreign_origin")
}

// GetBaseURL returns the prefix of links for r's client, without a trailing slash.
// It starts with "https:" exactly when cookies should be Secure.
func (a *API) GetBaseURL(r *http.Request) string {
	if a.cfg.PublicURL != "" {
		return a.cfg.PublicURL
	}
	if r.TLS != nil || strings.EqualFold(a.getForwardedHeader(r, "X-Forwarded-Proto"), "https") {
		return "https://" + a.getHost(r)
	}
	return "http://" + a.getHost(r)
}

func (a *API) getHost(r *http.Request) string {
	if host := a.getForwardedHeader(r, "X-Forwarded-Host"); host != "" {
		return host
	}
	return r.Host
}

// getForwardedHeader returns the first value of header, or "" unless r comes from a trusted proxy.
func (a *API) getForwardedHeader(r *http.Request, header string) string {
	if !a.cfg.TrustedProxies.Contains(parseAddr(r.RemoteAddr)) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}

// GetClientAddress returns the key for per-address limits. It reads X-Forwarded-For from
// right to left, for as long as the entries were added by trusted proxies.
func (a *API) GetClientAddress(r *http.Request) string {
	client := parseAddr(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		previousHop := parseAddr(strings.TrimSpace(hop))
		if !a.cfg.TrustedProxies.Contains(client) || !previousHop.IsValid() {
			break
		}
		client = previousHop
	}
	return buildAddressKey(client)
}

// buildAddressKey returns an IPv4 address, or the /64 prefix of an IPv6 address, since one subscriber controls all of it.
func buildAddressKey(client netip.Addr) string {
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().String()
	}
	return client.String()
}

// parseAddr parses an IP address with or without a port. Any other text gives the zero Addr.
func parseAddr(text string) netip.Addr {
	addr, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}
