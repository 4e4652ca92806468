// Package mailtest sets up mail servers on loopback for tests: ones that fail
// on demand, stand-ins for hosted providers, and real Dovecot and Postfix. All
// end with their test.
package mailtest

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	mathrand "math/rand/v2"
	"net"
	"testing"
	"time"

	"pbem.example/judge/internal/postoffice"
)

// Patience is how long a test waits for what should happen at once. It is long
// because it only matters when a test fails, or the machine is very busy.
const Patience = 90 * time.Second

// Must fails the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Eventually waits until a condition holds.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for end := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}

// Context ends with the test, or when patience runs out.
func Context(tb testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(tb.Context(), Patience)
	tb.Cleanup(cancel)
	return ctx
}

// Office opens a post office on free ports.
func Office(tb testing.TB, judge string) *postoffice.Office {
	tb.Helper()
	office, err := postoffice.Open(postoffice.Addresses{IMAP: postoffice.AnyPort, SMTP: postoffice.AnyPort}, judge)
	Must(tb, err)
	tb.Cleanup(office.Close)
	return office
}

// Listen opens a free port.
func Listen(tb testing.TB) net.Listener {
	tb.Helper()
	listener, err := net.Listen("tcp", postoffice.AnyPort)
	Must(tb, err)
	tb.Cleanup(func() { listener.Close() })
	return listener
}

// FreePort gives an address for another process to listen on. It is below the
// ports that systems hand to outgoing connections, one of which could take it first.
func FreePort(tb testing.TB) (address string) {
	tb.Helper()
	Eventually(tb, "a port is free", func() bool {
		address = fmt.Sprintf("127.0.0.1:%d", 12000+mathrand.N(20000))
		listener, err := net.Listen("tcp", address)
		return err == nil && listener.Close() == nil
	})
	return address
}

// A Certificate is for 127.0.0.1, and is its own CA.
type Certificate struct {
	PEM, KeyPEM []byte
	Roots       *x509.CertPool
	Server      *tls.Config
}

// NewCertificate makes a certificate that no system trusts.
func NewCertificate(tb testing.TB) Certificate {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(tb, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "test"},
		NotBefore:    time.Now().Add(-time.Hour),
		NotAfter:     time.Now().Add(24 * time.Hour),
		IPAddresses:  []net.IP{net.IPv4(127, 0, 0, 1)},
		KeyUsage:     x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		IsCA:         true, BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	Must(tb, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	Must(tb, err)
	c := Certificate{
		PEM:    pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
		KeyPEM: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
		Roots:  x509.NewCertPool(),
		Server: &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}},
	}
	c.Roots.AppendCertsFromPEM(c.PEM)
	return c
}
