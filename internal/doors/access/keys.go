package access

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

const mostLinesNamed = 10

// Keys are the keys of a list, by SHA256 fingerprint.
type Keys map[string]Terms

// Terms are what a key's line asks of it.
type Terms struct {
	NeedsTouch bool // if it is a security key
}

// Has reports whether the key is listed.
func (k Keys) Has(fingerprint string) bool {
	_, listed := k[fingerprint]
	return listed
}

// ParseKeys reads the lines of an authorized_keys file. Beside an error that
// names the bad lines, it returns the keys of the good ones.
func ParseKeys(lines []textfile.Line) (Keys, error) {
	keys, bad := Keys{}, 0
	var faults []error
	for _, line := range lines {
		line.Text = typed.PlainSpaces(textfile.Trim(line.Text))
		if err := keys.add(line); err != nil {
			if bad++; bad <= mostLinesNamed {
				faults = append(faults, err)
			}
		}
	}
	if bad > mostLinesNamed {
		faults = append(faults, fmt.Errorf("and %d more bad lines", bad-mostLinesNamed))
	}
	return keys, errors.Join(faults...)
}

// joinedKey finds a key that runs on from the end of another word.
var joinedKey = regexp.MustCompile(`[\pL\pN.](ssh-ed25519|ssh-rsa|ecdsa-sha2-\w+|sk-[\w-]+@openssh\.com) AAAA`)

func (k Keys) add(line textfile.Line) error {
	// Where cat has joined a file that lacks its last line end, the next key is part of a comment.
	switch inLine := countKeys(line.Text); {
	case line.Text == "":
		return nil
	case line.Text[0] == '#' && inLine > 0 && joinedKey.MatchString(line.Text):
		return line.Errorf("a key runs on from this comment; give it a line of its own")
	case line.Text[0] == '#':
		return nil
	case inLine > 1:
		return line.Errorf("there are two keys here; give each a line of its own")
	}
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line.Text))
	if err != nil {
		return whyNoKey(line)
	}
	if _, ok := key.(*ssh.Certificate); ok {
		return line.Errorf("this is a certificate; list the key itself")
	}
	for i, option := range options {
		// To ignore from= or command= would grant more than the line says.
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name != "restrict" && name != "pty" && !strings.HasPrefix(name, "no-") {
			return line.Errorf("the option %s is not supported; remove it", typed.Quote(name))
		}
		options[i] = name
	}
	k[ssh.FingerprintSHA256(key)] = Terms{NeedsTouch: !slices.Contains(options, "no-touch-required")}
	return nil
}

// countKeys counts the words that begin as every key's Base64 does.
func countKeys(text string) (count int) {
	const shortest = 44
	for word := range strings.FieldsSeq(text) {
		if strings.HasPrefix(word, "AAAA") && len(word) >= shortest {
			count++
		}
	}
	return count
}

func whyNoKey(line textfile.Line) error {
	switch err := line.CheckEncoding(); {
	case err != nil:
		return err
	case strings.Contains(line.Text, "BEGIN SSH2 PUBLIC KEY"):
		return line.Errorf("not a public key in OpenSSH's form; ssh-keygen -i -f FILE converts one that PuTTY saved")
	}
	return line.Errorf("not a public key; put the content of a .pub file on each line")
}
