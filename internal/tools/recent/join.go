package recent

import "hash/maphash"

var texts = New[string, struct{}](16384)

// Join concatenates pieces. A text that was made lately is not made again, so a line that
// many screens show is held in memory once.
func Join(pieces ...string) string {
	joined := make([]byte, 0, 2048) // on the stack
	for _, piece := range pieces {
		joined = append(joined, piece...)
	}
	hash := maphash.Bytes(seed, joined)
	for _, place := range texts.places(hash) {
		if held := place.Load(); held != nil && held.key == string(joined) {
			return held.key
		}
	}
	made := &entry[string, struct{}]{hash: hash, key: string(joined)}
	texts.put(made)
	return made.key
}
