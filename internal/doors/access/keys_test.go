package access

import (
	"strings"
	"testing"

	"codebreaker/internal/tools/textfile"
)

func TestAKeyFromPuTTYIsToldHowToConvert(t *testing.T) {
	_, err := ParseKeys([]textfile.Line{{Number: 1, Text: "---- BEGIN SSH2 PUBLIC KEY ----"}})
	if err == nil || !strings.Contains(err.Error(), "ssh-keygen -i") {
		t.Errorf("got %v", err)
	}
}
