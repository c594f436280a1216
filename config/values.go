package config

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/rs/zerolog"
)

// maxMilliseconds is 100 years, which cannot overflow a time.Duration.
const maxMilliseconds = 100 * 365 * 24 * 3600 * 1000

var parsers = map[reflect.Type]env.ParserFunc{
	reflect.TypeFor[time.Duration](): parseMilliseconds,
	reflect.TypeFor[bool]():          parseBoolean,
	reflect.TypeFor[int]():           func(s string) (any, error) { n, err := parseInteger(s); return int(n), err },
	reflect.TypeFor[int64]():         func(s string) (any, error) { return parseInteger(s) },
}

func parseInteger(s string) (int64, error) {
	n, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), 10, 64)
	if err != nil {
		return 0, errors.New("must be an integer")
	}
	return n, nil
}

func parseMilliseconds(s string) (any, error) {
	n, err := parseInteger(s)
	if err != nil || n < 0 || n > maxMilliseconds {
		return nil, fmt.Errorf("must be an integer from 0 to %d (milliseconds)", int64(maxMilliseconds))
	}
	return time.Duration(n) * time.Millisecond, nil
}

func parseBoolean(s string) (any, error) {
	switch strings.ToLower(s) {
	case "on", "true", "1":
		return true, nil
	case "off", "false", "0":
		return false, nil
	}
	return nil, errors.New("must be on or off")
}

// Rate is a threshold such as "5/1h". It converts to a ratelimit.Rule.
type Rate struct {
	Count int
	Per   time.Duration
}

// UnmarshalText reads COUNT/PERIOD.
func (r *Rate) UnmarshalText(text []byte) error {
	countText, perText, _ := strings.Cut(string(text), "/")
	count, countErr := strconv.Atoi(strings.TrimSpace(countText))
	per, perErr := time.ParseDuration(strings.TrimSpace(perText))
	if countErr != nil || perErr != nil || count < 1 || per <= 0 {
		return errors.New("must be a count and a period, such as 30/1m or 5/1h")
	}
	*r = Rate{count, per}
	return nil
}

// Networks is a list of addresses and CIDR ranges.
type Networks []netip.Prefix

// UnmarshalText reads entries separated by commas or spaces.
func (n *Networks) UnmarshalText(text []byte) error {
	for _, entry := range strings.Fields(strings.ReplaceAll(string(text), ",", " ")) {
		prefix, err := netip.ParsePrefix(entry)
		if addr, addrErr := netip.ParseAddr(entry); addrErr == nil {
			prefix, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is not an IP address or a range such as 10.0.0.0/8", entry)
		}
		*n = append(*n, prefix.Masked())
	}
	return nil
}

// Contains reports whether one of the networks contains addr.
func (n Networks) Contains(addr netip.Addr) bool {
	return slices.ContainsFunc(n, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// checkHost rejects a URL or a port in HOST, a variable that shells often define for other programs.
func (c *Config) checkHost() error {
	if _, err := netip.ParseAddr(c.Host); err != nil && strings.ContainsAny(c.Host, ":/") {
		return fmt.Errorf("HOST=%q: must be an address to listen on, such as 0.0.0.0 or ::1, with no scheme or port", c.Host)
	}
	return nil
}

func (c *Config) checkLogLevel() error {
	if c.LogLevel < zerolog.TraceLevel || c.LogLevel > zerolog.Disabled {
		return fmt.Errorf("LOG_LEVEL=%d: must be debug, info, warn or error", c.LogLevel)
	}
	return nil
}

func (c *Config) normalizeURLs() error {
	var errs []error
	if c.PublicURL != "" {
		u, ok := parseWebURL(c.PublicURL)
		if ok && strings.Trim(u.Path, "/") == "" {
			// Normalized like an Origin header, so that the two compare as strings.
			defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
			c.PublicURL = u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
		} else {
			errs = append(errs, fmt.Errorf("PUBLIC_URL=%q: must be an address with no path, such as https://poker.example.com", c.PublicURL))
		}
	}
	if _, ok := parseWebURL(c.API2BaseURL); !ok && c.API2BaseURL != "" {
		errs = append(errs, errors.New("API2_BASE_URL: must be an address such as http://127.0.0.1:3002, with no password or query"))
	}
	c.API2BaseURL = strings.TrimRight(c.API2BaseURL, "/")
	return errors.Join(errs...)
}

func parseWebURL(s string) (*url.URL, bool) {
	u, err := url.Parse(s)
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" &&
		u.User == nil && u.RawQuery == "" && u.Fragment == ""
}
