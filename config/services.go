package config

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// IsClustered reports whether this server is one of several nodes.
func (c *Config) IsClustered() bool { return c.ClusterAddr != "" }

func (c *Config) checkServices() error {
	return errors.Join(
		checkServiceURL("DATABASE_URL", c.DatabaseURL, "postgres", "postgresql"),
		checkServiceURL("REDIS_URL", c.RedisURL, "redis", "rediss", "unix"),
		c.checkCluster(),
	)
}

func checkServiceURL(name, value string, schemes ...string) error {
	if value == "" {
		return nil
	}
	u, err := url.Parse(value)
	// An @ after the host indicates an unescaped delimiter in the password, part of which a driver's error would quote.
	if err != nil || !slices.Contains(schemes, u.Scheme) || u.Opaque != "" || strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@") {
		return fmt.Errorf("%s: must be a URL such as %s://USER:PASSWORD@HOST, with any @ / ? # or %% in the password percent-encoded", name, schemes[0])
	}
	return nil
}

func (c *Config) checkCluster() error {
	if !c.IsClustered() {
		return nil
	}
	host, port, _ := net.SplitHostPort(c.ClusterAddr)
	ip, _ := netip.ParseAddr(host)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" || ip.IsUnspecified() {
		return fmt.Errorf("CLUSTER_ADDR=%q: must be the host and port at which other nodes reach this one, such as 10.0.0.5:7003", c.ClusterAddr)
	}
	if c.DatabaseURL == "" || c.RedisURL == "" {
		return errors.New("CLUSTER_ADDR: a node also needs DATABASE_URL and REDIS_URL")
	}
	return nil
}
