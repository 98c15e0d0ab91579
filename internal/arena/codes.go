package arena

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/problem"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
)

const (
	// Crockford's base 32, which has no i, l, o or u.
	codeAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	gameIDLength = 12

	// roomAlphabet has no two characters that look alike on a projector.
	roomAlphabet   = "ACDEFHJKMNPQRTUWXY34679"
	roomCodeLength = 6
)

// misreadings forgives what people do to a code that they copy by eye.
var misreadings = strings.NewReplacer("-", "", " ", "", ".", "", "o", "0", "i", "1", "l", "1")

// secureSource draws from crypto/rand.
type secureSource struct{}

func (secureSource) Uint64() uint64 {
	var b [8]byte
	cryptorand.Read(b[:]) // documented never to fail
	return binary.LittleEndian.Uint64(b[:])
}

func randomSecret(rules game.Rules) game.Code { return rules.Random(secureSource{}) }

func randomText(alphabet string, length int) string {
	random := rand.New(secureSource{})
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

func newGameID() string { return randomText(codeAlphabet, gameIDLength) }

// newSignInCode has 100 bits, which is why a fast hash is enough to store it.
func newSignInCode() string {
	groups := make([]string, 4)
	for i := range groups {
		groups[i] = randomText(codeAlphabet, 5)
	}
	return strings.Join(groups, "-")
}

func bareCode(code string) string { return misreadings.Replace(strings.ToLower(typed.Fold(code))) }

func hashCode(code string) string {
	sum := sha256.Sum256([]byte(bareCode(code)))
	return hex.EncodeToString(sum[:])
}

var signInCodeForm = regexp.MustCompile(`[` + codeAlphabet + `]{5}(-[` + codeAlphabet + `]{5}){3}`)

// checkNoSignInCode keeps a name from publishing a code: anything written as
// one, and a real one however it is written.
func checkNoSignInCode(tx *store.Tx, name string) error {
	const length, searched = 20, 100
	found, bare := signInCodeForm.MatchString(strings.ToLower(typed.Fold(name))), bareCode(name)
	for end := length; !found && end <= min(len(bare), searched); end++ {
		found = tx.CodeInUse(hashCode(bare[end-length : end]))
	}
	if found {
		return problem.New(problem.Usage, "that name holds a sign-in code, which others would see; to sign in, put --as before the code")
	}
	return nil
}

func newRoomCode() string { return randomText(roomAlphabet, roomCodeLength) }

func tidyRoomCode(code string) string {
	return strings.ToUpper(strings.TrimSpace(typed.Fold(code)))
}
