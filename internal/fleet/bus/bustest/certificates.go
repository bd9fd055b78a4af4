package bustest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
)

// Certificates makes an authority, and a certificate of it that serves 127.0.0.1 and any client.
func Certificates(t testing.TB) bus.TLSFiles {
	t.Helper()
	dir := t.TempDir()
	write := func(name, kind string, der []byte, err error) string {
		require.NoError(t, err)
		path := filepath.Join(dir, name)
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	expiry := time.Now().Add(24 * time.Hour)
	authority := &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, NotAfter: expiry, IsCA: true, BasicConstraintsValid: true}
	leaf := &x509.Certificate{Subject: pkix.Name{CommonName: "leaf"}, NotAfter: expiry, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}

	var files bus.TLSFiles
	der, err := x509.CreateCertificate(rand.Reader, authority, authority, key.Public(), key)
	files.CA = write("ca.pem", "CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, leaf, authority, key.Public(), key)
	files.Cert = write("cert.pem", "CERTIFICATE", der, err)
	der, err = x509.MarshalPKCS8PrivateKey(key)
	files.Key = write("key.pem", "PRIVATE KEY", der, err)
	return files
}
