package bus

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"
	"strings"

	"aievals/internal/project/input"
)

// TLSFiles names the PEM files of a connection to a broker. Any may be empty.
type TLSFiles struct {
	// CA replaces the system's authorities.
	CA string
	// Cert and Key are the client's own.
	Cert, Key string
}

// Config reads the files, and is nil if there are none. flag is the stem of their flags, such as --nats.
func (f TLSFiles) Config(flag string) (*tls.Config, error) {
	if f == (TLSFiles{}) {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if f.CA != "" {
		pem, err := readNamedFile(flag+"-ca", f.CA)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, input.Errorf("%s-ca: %s holds no certificate in PEM form", flag, f.CA)
		}
	}
	if (f.Cert == "") != (f.Key == "") {
		return nil, input.Errorf("%s-cert and %s-key go together", flag, flag)
	}
	if f.Cert != "" {
		if _, err := f.pair(flag); err != nil {
			return nil, err
		}
		// Read at each handshake, since a worker outlives a certificate that is renewed in place.
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return f.pair(flag) }
	}
	return config, nil
}

func (f TLSFiles) pair(flag string) (*tls.Certificate, error) {
	cert, err := readNamedFile(flag+"-cert", f.Cert)
	if err != nil {
		return nil, err
	}
	key, err := readNamedFile(flag+"-key", f.Key)
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, input.Errorf("%s-cert and %s-key: %v", flag, flag, err)
	}
	return &pair, nil
}

// readNamedFile does not quote a name that is really the secret itself.
func readNamedFile(flag, name string) ([]byte, error) {
	if strings.Contains(name, "-----") {
		return nil, input.Errorf("%s: expected the name of a file, found its content", flag)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, input.Errorf("%s: %v", flag, err)
	}
	return data, nil
}

// TLSAdvice says what to do about a failed handshake. It is empty for any other error.
func TLSAdvice(flag string, err error) string {
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return "name the authority that signed the server's certificate with " + flag + "-ca"
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "use a host name that the server's certificate lists"
	}
	// The alerts have no exported type, and the server's hanging up may overtake its alert.
	if strings.Contains(err.Error(), "remote error: tls:") || strings.Contains(err.Error(), "after TLS handshake") {
		return "the server wants a client certificate that it trusts: see " + flag + "-cert and " + flag + "-key"
	}
	return ""
}
