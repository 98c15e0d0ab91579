package app

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// Nothing here listens.
func TestTheWebFlagsAreChecked(t *testing.T) {
	for args, want := range map[string]string{
		"--web-listen 192.0.2.1:8080":                       "--web-insecure",
		"--web-listen :8080":                                "--web-insecure",
		"--web-insecure":                                    "need --web-listen",
		"--web-listen [::1]:80 --web-cert a":                "go together",
		"--web-listen [::1]:80 --web-cert a --web-key b":    "cannot use --web-cert",
		"--web-url play.example":                            "give a URL like",
		"--web-url https://play.example/games":              "a host to itself",
		"--web-url HTTPS://Play.Example:443/":               "https://play.example<nil>",
		"--web-url http://Bücher.example:81":                "http://xn--bcher-kva.example:81<nil>",
		"--web-url http://[0::1] --web-listen localhost:80": "http://[::1]<nil>",
		"--web-listen :8080 --web-insecure":                 "<nil>",
	} {
		var f webFlags
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		f.define(flags)
		err := flags.Parse(strings.Fields(args))
		if got := f.site.URL("") + fmt.Sprint(cmp.Or(err, f.check(false))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}
