// Package codes draws what must not be guessed: secrets, game ids, sign-in codes
// and room codes.
package codes

import (
	"bytes"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

const (
	// Crockford's base 32, which has no i, l, o or u.
	codeAlphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	gameIDLength = 12

	// roomAlphabet has no two characters that look alike on a projector.
	roomAlphabet = "ACDEFHJKMNPQRTUWXY34679"
	// RoomLength is the length of a room code.
	RoomLength = 6
)

// misreadings corrects the mistakes that people make when they copy a code by eye.
var misreadings = strings.NewReplacer("-", "", " ", "", ".", "", "o", "0", "i", "1", "l", "1")

// secureSource draws from crypto/rand.
type secureSource struct{}

func (secureSource) Uint64() uint64 {
	var b [8]byte
	cryptorand.Read(b[:]) // documented never to fail
	return binary.LittleEndian.Uint64(b[:])
}

// Secret draws a code to break.
func Secret(rules game.Rules) game.Code { return rules.Random(secureSource{}) }

func randomText(alphabet string, length int) string {
	random := rand.New(secureSource{})
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

// GameID names a game outside a room.
func GameID() string { return randomText(codeAlphabet, gameIDLength) }

// SignIn has 100 bits, which is why a fast hash is enough to store it.
func SignIn() string { return inGroups(randomText(codeAlphabet, 20)) }

func inGroups(code string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(code), 5)), []byte("-")))
}

// askedMark begins a code that a guest has asked for, and no other: it is not in codeAlphabet.
const askedMark = "u"

// AskedSignIn is a sign-in code that a guest has asked for. The code itself says so, which costs it 5 bits.
func AskedSignIn() string { return askedMark + SignIn()[len(askedMark):] }

// WasAsked reports whether a valid sign-in code came from AskedSignIn.
func WasAsked(code string) bool { return strings.HasPrefix(bareCode(code), askedMark) }

// TidySignIn writes a valid sign-in code as it was given out, however it was typed.
func TidySignIn(code string) string { return inGroups(bareCode(code)) }

func bareCode(code string) string { return misreadings.Replace(strings.ToLower(typed.Fold(code))) }

// Hash is what is stored of a sign-in code, however it was typed.
func Hash(code string) string {
	sum := sha256.Sum256([]byte(bareCode(code)))
	return hex.EncodeToString(sum[:])
}

var signInCodeForm = regexp.MustCompile(`[` + askedMark + codeAlphabet + `]{5}(-[` + codeAlphabet + `]{5}){3}`)

// CheckName refuses a name that would publish a sign-in code: anything in the form of one, and a
// real one however it is written.
func CheckName(name string, inUse func(hash string) bool) error {
	const length, searched = 20, 100
	found, bare := signInCodeForm.MatchString(strings.ToLower(typed.Fold(name))), bareCode(name)
	for end := length; !found && end <= min(len(bare), searched); end++ {
		found = inUse(Hash(bare[end-length : end]))
	}
	if found {
		return problem.New(problem.Usage,
			"that name holds a sign-in code, which others would see; to sign in, put --as before the code")
	}
	return nil
}

// Room draws a room code.
func Room() string { return randomText(roomAlphabet, RoomLength) }

// TidyRoom returns a typed room code as it is stored.
func TidyRoom(code string) string {
	return strings.ToUpper(strings.TrimSpace(typed.Fold(code)))
}
