package server_test

import (
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestOnlySupportedAlgorithmsGetIn(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	supported, weak := ssh.SupportedAlgorithms(), ssh.InsecureAlgorithms()
	try := func(good, bad []string, use func(config *ssh.ClientConfig, only []string)) {
		for _, name := range slices.Concat(good, bad) {
			_, err := s.Dial(apptest.Login{Configure: func(config *ssh.ClientConfig) { use(config, []string{name}) }})
			if slices.Contains(bad, name) {
				wantError(t, err, "no common algorithm")
			} else if err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	try(supported.KeyExchanges, weak.KeyExchanges, func(c *ssh.ClientConfig, only []string) { c.KeyExchanges = only })
	try(supported.Ciphers, weak.Ciphers, func(c *ssh.ClientConfig, only []string) { c.Ciphers = only })
	try(supported.MACs, weak.MACs, func(c *ssh.ClientConfig, only []string) { c.MACs, c.Ciphers = only, []string{ssh.CipherAES128CTR} })
	hostKeys := []string{ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoRSASHA256, ssh.KeyAlgoRSASHA512}
	try(hostKeys, weak.HostKeys, func(c *ssh.ClientConfig, only []string) { c.HostKeyAlgorithms = only })
}

func TestAnRSAKeyMustSignWithSHA2(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{})
	for algorithm, accepted := range map[string]bool{ssh.KeyAlgoRSA: false, ssh.KeyAlgoRSASHA256: true, ssh.KeyAlgoRSASHA512: true} {
		signer, err := ssh.NewSignerWithAlgorithms(apptest.RSAKey().Signer.(ssh.AlgorithmSigner), []string{algorithm})
		check(t, err)
		if _, err := s.Dial(apptest.Login{Configure: withAuth(ssh.PublicKeys(signer))}); (err == nil) != accepted {
			t.Errorf("%s: the error is %v", algorithm, err)
		}
	}
}
