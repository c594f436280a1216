package nodes

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"time"

	"felt/storage/sqldb"
)

// nodeName is the DNS name in every node's certificate. All nodes have the same privileges.
const nodeName = "node.felt.internal"

// BuildCredentials returns the client and server TLS configuration that accepts only nodes with
// read access to db. The node's private key is generated here and never stored.
func BuildCredentials(ctx context.Context, db *sqldb.DB) (*tls.Config, error) {
	authority, authorityKey, err := loadAuthority(ctx, db)
	if err != nil {
		return nil, fmt.Errorf("load the cluster's certificate authority: %w", err)
	}
	certificate, key, err := issueCertificate(&x509.Certificate{
		DNSNames: []string{nodeName}, KeyUsage: x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, authority, authorityKey)
	if err != nil {
		return nil, fmt.Errorf("issue the node's certificate: %w", err)
	}
	roots := x509.NewCertPool()
	roots.AddCert(authority)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, ServerName: nodeName, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		RootCAs: roots, ClientCAs: roots, ClientAuth: tls.RequireAndVerifyClientCert,
	}, nil
}

// loadAuthority returns the certificate authority in db, creating it if there is none.
func loadAuthority(ctx context.Context, db *sqldb.DB) (*x509.Certificate, ed25519.PrivateKey, error) {
	certificate, key, err := issueCertificate(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Felt cluster"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil, nil)
	if err != nil {
		return nil, nil, err
	}
	stored, err := db.LoadOrStoreSecret(ctx, "cluster authority", append(key.Seed(), certificate...))
	if err != nil {
		return nil, nil, err
	}
	authority, err := x509.ParseCertificate(stored[ed25519.SeedSize:])
	return authority, ed25519.NewKeyFromSeed(stored[:ed25519.SeedSize]), err
}

// issueCertificate generates a key and its certificate, self-signed if parent is nil.
// It is valid for 100 years, so that expiry never stops a cluster.
func issueCertificate(template, parent *x509.Certificate, parentKey ed25519.PrivateKey) ([]byte, ed25519.PrivateKey, error) {
	publicKey, key, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	if parent == nil {
		parent, parentKey = template, key
	}
	template.NotBefore, template.NotAfter = time.Now().AddDate(0, 0, -1), time.Now().AddDate(100, 0, 0)
	certificate, err := x509.CreateCertificate(rand.Reader, template, parent, publicKey, parentKey)
	return certificate, key, err
}
