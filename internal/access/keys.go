package access

import (
	"regexp"
	"strings"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/textfile"
	"codebreaker/internal/typed"
)

// Keys is a set of SHA256 fingerprints.
type Keys map[string]bool

// ParseKeys reads the lines of an authorized_keys file.
func ParseKeys(lines []textfile.Line) (Keys, error) {
	keys := Keys{}
	for _, line := range textfile.Entries(lines) {
		key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line.Text))
		if strings.Contains(line.Text, "BEGIN SSH2 PUBLIC KEY") && err != nil {
			return nil, line.Errorf("not a public key in OpenSSH's form; ssh-keygen -i -f FILE converts one that PuTTY saved")
		} else if err != nil {
			return nil, line.Errorf("not a public key; put the content of a .pub file on each line")
		}
		if _, ok := key.(*ssh.Certificate); ok {
			return nil, line.Errorf("this is a certificate; list the key itself")
		}
		for _, option := range options {
			// To ignore from= or command= would grant more than the line says.
			name, _, _ := strings.Cut(strings.ToLower(option), "=")
			if name != "restrict" && name != "pty" && !strings.HasPrefix(name, "no-") {
				return nil, line.Errorf("the option %s is not supported; remove it", typed.Quote(name))
			}
		}
		keys[ssh.FingerprintSHA256(key)] = true
	}
	return keys, nil
}

var twoKeys = regexp.MustCompile(`\sAAAA\S{40}.*\sAAAA\S{40}`)

// ParseAllowedKeys is [ParseKeys] for a list that is put together from many
// people's files. One that lacks its line end makes a comment of the next key.
func ParseAllowedKeys(lines []textfile.Line) (Keys, error) {
	for _, line := range textfile.Entries(lines) {
		if twoKeys.MatchString(line.Text) {
			return nil, line.Errorf("there are two keys here; give each a line of its own")
		}
	}
	return ParseKeys(lines)
}
