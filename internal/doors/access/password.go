package access

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

const longestPassword = 1 << 10 // bytes

var inQuotes = regexp.MustCompile(`^["'“”„‘’].*["'“”‘’]$`)

// Password is a server's password. It does not keep the text.
type Password struct {
	digest [sha256.Size]byte // to compare with what is typed
	saved  [sha256.Size]byte // with the file's own punctuation, which stored hashes are made from

	mu     sync.Mutex
	hashes map[string]string // by salt
}

// ParsePassword reads a file's one line that is no comment. Where there is
// none, one word that starts with # is the password.
func ParsePassword(lines []textfile.Line) (*Password, error) {
	found := textfile.Entries(lines)
	if len(found) == 0 {
		for _, line := range lines {
			line.Text = textfile.Trim(line.Text)
			if strings.ContainsFunc(line.Text, isLetterOrDigit) && !strings.ContainsFunc(line.Text, unicode.IsSpace) {
				found = append(found, line)
			}
		}
	}
	for _, line := range found {
		if err := line.CheckEncoding(); err != nil {
			return nil, err
		}
	}
	switch {
	case len(found) == 0:
		return nil, errors.New("it holds no password; write one on a line, with no space in it if it starts with #")
	case len(found) > 1:
		return nil, found[1].Errorf("this could be the password, and so could line %d; "+
			"keep one, and start a comment with # and a space", found[0].Number)
	case strings.ContainsFunc(found[0].Text, unicode.IsControl):
		return nil, found[0].Errorf("the password has a tab or another control character")
	case strings.Contains(typed.PlainSpaces(found[0].Text), " #"):
		return nil, found[0].Errorf("a # after a space could start a comment or be part of the password; " +
			"give a comment a line of its own")
	case inQuotes.MatchString(found[0].Text):
		return nil, found[0].Errorf("the quotes around the password would have to be typed too; remove them")
	case len(found[0].Text) > longestPassword:
		return nil, found[0].Errorf("the password is longer than %d bytes", longestPassword)
	}
	saved := sha256.Sum256([]byte(normalize(found[0].Text)))
	return &Password{digest: digestOf(found[0].Text), saved: saved, hashes: map[string]string{}}, nil
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// digestOf has one length for all texts, so comparing tells nothing of theirs.
func digestOf(text string) [sha256.Size]byte {
	return sha256.Sum256([]byte(plainPunctuation.Replace(normalize(text))))
}

// normalize is needed because systems differ in whether é is one character or two.
func normalize(text string) string { return norm.NFC.String(typed.PlainSpaces(textfile.Trim(text))) }

// plainPunctuation undoes what phones and word processors do to punctuation as it is typed.
var plainPunctuation = strings.NewReplacer(
	"‘", "'", "’", "'", "‚", "'", "‛", "'", "ʼ", "'", "′", "'", "‹", "'", "›", "'",
	"“", `"`, "”", `"`, "„", `"`, "‟", `"`, "″", `"`, "«", `"`, "»", `"`,
	"‐", "-", "‑", "-", "–", "-", "—", "--", "…", "...",
)

// matches is false on a server that has no password.
func (p *Password) matches(digest [sha256.Size]byte) bool {
	return p != nil && subtle.ConstantTimeCompare(p.digest[:], digest[:]) == 1
}

// hash is what may be stored: Argon2id, at the second cost that RFC 9106
// recommends. It is worked out once for each salt.
func (p *Password) hash(salt string) string {
	const passes, kibibytes, lanes, length = 3, 64 << 10, 4, 32
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hashes[salt] == "" {
		p.hashes[salt] = hex.EncodeToString(argon2.IDKey(p.saved[:], []byte(salt), passes, kibibytes, lanes, length))
	}
	return p.hashes[salt]
}
