package access

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"testing"

	"golang.org/x/crypto/argon2"

	"codebreaker/internal/tools/textfile"
)

func TestAPasswordIsTypedAsItLooks(t *testing.T) {
	for _, saved := range []string{"purple otter#1", "purple\u00a0otter#1", "purple\u202fot\u200bter#1"} {
		p, err := ParsePassword([]textfile.Line{{Number: 1, Text: saved}})
		if err != nil {
			t.Fatal(err)
		}
		for typed, want := range map[string]bool{"purple otter#1": true, saved: true, "purpleotter#1": false,
			"purple otter": false} {
			if p.matches(digestOf(typed)) != want {
				t.Errorf("saved %q, typed %q: want %v", saved, typed, want)
			}
		}
	}
}

func TestAPasswordThatCouldBeMisreadIsRefused(t *testing.T) {
	for saved, want := range map[string]string{
		"otter  # autumn term": "comment", "otter\u00a0#autumn": "comment", `"purple otter"`: "quotes", "'otter'": "quotes", "“otter”": "quotes",
	} {
		_, err := ParsePassword([]textfile.Line{{Number: 3, Text: saved}})
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "otter") {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

// Format 2 hashed the password with the punctuation that its file had.
func TestAKeyAdmittedWithACurlyApostropheStaysAdmitted(t *testing.T) {
	const saved, salt = "the otter’s den", "NACL2NACL3"
	p, err := ParsePassword([]textfile.Line{{Number: 1, Text: saved}})
	if err != nil {
		t.Fatal(err)
	}
	digest := sha256.Sum256([]byte(saved))
	if stored := hex.EncodeToString(argon2.IDKey(digest[:], []byte(salt), 3, 64<<10, 4, 32)); p.hash(salt) != stored {
		t.Errorf("the hash is %s, but the store has %s", p.hash(salt), stored)
	}
}
