package typed

import "testing"

func TestParseNetwork(t *testing.T) {
	for text, want := range map[string]string{
		"10.1.2.3": "10.1.2.3/32", "10.1.2.3/8": "10.0.0.0/8", "１０.０.０.０/８": "10.0.0.0/8",
		"::ffff:10.0.0.0/104": "10.0.0.0/8", "::ffff:10.1.2.3": "10.1.2.3/32",
		"2001:db8::1/32": "2001:db8::/32", "fe80::1%eth0": "fe80::1/128",
		"": "", "10.0.0.0/33": "", "example.com": "",
	} {
		if got, ok := ParseNetwork(text); ok != (want != "") || ok && got.String() != want {
			t.Errorf("%q gave %v, %v; want %q", text, got, ok, want)
		}
	}
}
