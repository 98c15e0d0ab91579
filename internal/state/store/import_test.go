package store

import (
	"fmt"
	"strings"
	"testing"
)

// faults each replace the first old in the sample with new.
var faults = []struct {
	old, new string
	line     int
	want     string
}{
	{`"format":3`, `"format":4,"novel":true`, 1, "format 4 is from a newer codebreaker"},
	{`"format":3`, `"format":0`, 1, "no format 0"},
	{`"codebreaker-export"`, `"player"`, 1, "not a codebreaker export"},
	{`{"type"`, "SQLite format 3\x00", 1, "not a codebreaker export"},
	{`{"type"`, "\x1f\x8b\x08", 1, "gunzip"},
	{`"records":33`, `"records":34`, 35, "should have 34 records, but has 33"},
	{`"records":33}`, `"records":33}` + "\n\n" + emptyExport, 37, "goes on after"},
	{`/10","fingerprint":"`, `/10","fingerprint":"SHA256:`, 7, "64 lowercase hexadecimal digits"},
	{`"game":"tr4qacpwn0s9"`, `"game":"s7fnz212z2cv"`, 31, "must be on an earlier line, voided"},
	{`{"type":"key"`, emptyExport, 4, "a second export"},

	{`"id":7,`, `"id":7,,`, 2, "bad JSON: invalid character ','"},
	{`"secret":"0395"}`, `"secret":"0395"}{}`, 6, "more after the object"},
	{`{"type":"daily"`, `[{"type":"daily"`, 6, "one object"},
	{`Zoë`, "Zo\xeb", 15, "neither UTF-8"},
	{`Zoë`, strings.Repeat("a", longestLine), 15, "longer than 64 KiB"},
	{`"type":"key"`, `"type":"pet\u001b"`, 4, `unknown record type "pet\x1b"`},
	{`"type":"key",`, ``, 4, `missing field "type"`},
	{`"guest":false,`, ``, 2, `missing field "guest"`},
	{`"guest":false`, `"guest":false,"admin":true`, 2, `unknown field "admin"`},
	{`"guest":false`, `"guest":false,"guest":true`, 2, `"guest" is there twice`},
	{`"guest":false`, `"guest":null`, 2, "must not be null"},
	{`"guest":false`, `"guest":"no"`, 2, "found string where true or false belongs"},
	{`"id":7`, `"id":7.5`, 2, "a whole number"},
	{`"secret":"0395"`, `"secret":395`, 6, "found number where a string belongs"},
	{`"ascii":true`, `"sound":true`, 2, `unknown field "sound"`},

	{`"id":7`, `"id":0`, 2, "id must be from 1"},
	{`"alice"`, `"al\u001b[2Jice"`, 2, `name "al\x1b[2Jice" must be 2 to 20`},
	{`"alice"`, `"alice\n"`, 2, "must be 2 to 20"},
	{`"guest-bob"`, `"bob"`, 3, `start with "guest-"`},
	{`"alice"`, `"Guest-alice"`, 2, `start with "guest-"`},
	{`"abab`, `"xyz`, 2, "code_hash"},
	{`"light"`, `"\u0007"`, 2, "theme"},
	{`"mastermind":"`, `"mild":"`, 2, "other's name"},
	{`2030-01-31T12`, `2030-02-31T12`, 2, `field "created_at": "2030-02-31T12:00:00Z" is not a time`},
	{`2030-01-31T12`, `1960-01-31T12`, 2, "not a time after 1970"},
	{`00:00Z`, `00:00.0000001Z`, 2, "not a time"},
	{`SHA256:Zebra`, `SHA256:\u0000`, 4, "printable ASCII"},
	{`"day":"2030-01-31"`, `"day":"31/01/2030"`, 6, "must be a date"},
	{`mild/4/10/repeats/10`, `mild/13/10/repeats/10`, 6, "digits must be from 1 to 12"},
	{`mild/4/10/repeats/10`, `chess/4/10/repeats/10`, 6, "are not like"},
	{`"secret":"0395"`, `"secret":"395"`, 6, `secret "395" is not a code`},

	{`"code":"AAAAAA"`, `"code":"aaaaaa"`, 8, "capital letters"},
	{`"kind":"race"`, `"kind":"solo"`, 8, "kind must be one of ["},
	{`"rounds":2`, `"rounds":51`, 8, "rounds must be from 1 to 50"},
	{`"rounds":1`, `"rounds":2`, 9, "rounds must be from 1 to 1"},
	{`"5m0s"`, `"0s"`, 8, "round_time must be"},
	{`"5m0s"`, `"soon"`, 8, "not a duration"},
	{`"starts_with":0`, `"starts_with":3000000000`, 8, "starts_with"},
	{`"secret_chosen":false`, `"secret_chosen":true`, 8, "a race has no chosen secret"},
	{`"number":2`, `"number":3`, 12, "must be number 2, not 3"},
	{`"number":1`, `"number":2`, 11, "must be number 1, not 2"},
	{`"rounds":2`, `"rounds":1`, 12, "number must be from 1 to 1"},
	{`456Z","ended_at":"2030-01-31T12:05:00.123456Z"`, `456Z","ended_at":null`, 11, "the round has not ended"},
	{`00Z","ended_at":"2030-01-31T12:05:00.123456Z"`, `00Z","ended_at":null`, 12, "its room has not"},
	{`"2030-02-07T12:00:00Z","ended_at":null`, `"2030-01-01T12:00:00Z","ended_at":null`, 13, "deadline is after"},
	{`Zoë`, `Zo\u202e`, 15, "without control characters"},
	{`Zoë`, `Zo\u0000`, 15, "without control characters"},
	{`"Zoë 李"`, `""`, 15, "length of name"},
	{`"first_round":1`, `"first_round":0`, 14, "first_round"},

	{`"CCCCCC","fingerprint"`, `"XXXXXX","fingerprint"`, 16, "room XXXXXX is not"},
	{`"d00000000000"`, `"D0"`, 17, `id "D0" must be`},
	{`"adjusted":3.136`, `"adjusted":1`, 18, "adjusted is 1, but the guesses make it 3.136"},
	{`"adjusted":3.136`, `"adjusted":"3.136"`, 18, "not a number of guesses"},
	{`"kind":"solo"`, `"kind":"joust"`, 18, "kind must be"},
	{`"day":"","room":""`, `"day":"2030-01-31","room":""`, 18, "only a daily"},
	{`"room":"","round":0`, `"room":"AAAAAA","round":1`, 17, "only a game in a room"},
	{`["124","321"]`, `["124","331"]`, 18, `guess "331" is not a code`},
	{`["124","321"]`, `["124","3 2 1"]`, 18, `guess "3 2 1" is not a code`},
	{`["124","321"]`, `["124"]`, 18, `outcome is "lost", but the guesses make it "playing"`},
	{`["124","321"]`, `["124","123"]`, 18, `make it "won"`},
	{`["124","321"]`, `["124","321","123"]`, 18, "guess 3 comes after the game was lost"},
	{`["0000","0395"]`, `["0395","0395"]`, 17, "guess 2 comes after the game was won"},
	{`"outcome":"won"`, `"outcome":"quit"`, 17, `make it "won"`},
	{`["1111"]`, `[]`, 19, "at least one guess"},
	{`"playing","voided":false`, `"playing","voided":true`, 19, "cannot be voided"},
	{`"secret":"0395"`, `"secret":"0396"`, 17, "not that of the daily"},
	{`"secret":"1122"`, `"secret":"1123"`, 20, "must be those of round 1"},
	{`"ranked":false`, `"ranked":true`, 20, "never ranked"},
	{`["1234"],"outcome":"lost"`, `["1234"],"outcome":"playing"`, 20, "its round has ended"},
	{RoomGameID("AAAAAA", 1, largestID), "000000000000", 20, "must have the id"},
	{`"wins":0`, `"wins":2`, 22, "wins must be from 0 to 1"},
	{`[3]`, `[4]`, 22, "a score in recent must be from 1 to 3"},
	{`[3]`, `[]`, 22, "must have 1 scores"},
	{`"kind":"key"`, `"kind":"hat"`, 25, "player, key or network"},
	{`"mallory"`, `"\u009b"`, 25, "label"},
	{`192.0.2.0/24`, `192.0.2.1/24`, 26, "must be a CIDR"},
	{`"subject":"13"`, `"subject":"mallory"`, 27, "a player's id"},

	{`"rival":"easy"`, `"rival":"grand"`, 8, "rival must be empty or one of"},
	{`"rival":"easy"`, `"rival":""`, 28, "room AAAAAA has no rival"},
	{`["5566","1122"]`, `["1122","5566"]`, 28, "guess 2 comes after the game was won"},
	{`["5566","1122"]`, `["5577","1122"]`, 28, `guess "5577" is not a code`},
	{`[9000,31500]`, `[9000]`, 28, "millis must have a number for each"},
	{`[9000,31500]`, `[9000,8000]`, 28, "a number in millis must be from 9000"},

	{`"player":7`, `"player":8`, 4, "player 8 is not on an earlier line"},
	{`"player":7`, `"player":0`, 4, "player 0 is not on an earlier line"},
	{`"host":7`, `"host":8`, 8, "player 8 is not on an earlier line"},
	{`"room":"AAAAAA"`, `"room":"XXXXXX"`, 11, "room XXXXXX is not on an earlier line"},
	{`"room":"AAAAAA"`, `"room":"\u0000"`, 11, "capital letters"},
	{`"rematch":"RRRRRR"`, `"rematch":"XXXXXX"`, 8, "rematch XXXXXX is not in the file"},
	{`"room":"CCCCCC","number":1,"secret":"0007"`, `"room":"RRRRRR","number":1,"secret":"1111"`, 9, "the round of challenge CCCCCC"},
	{`"day":"2030-01-31"`, `"day":"2030-01-30"`, 17, "the daily of 2030-01-31 is not"},
	{`"round":2`, `"round":3`, 21, "round 3 of room AAAAAA is not"},
	{`李","first_round":1`, `李","first_round":2`, 20, "no entrant in round 1"},

	{`9007199254740991`, `7`, 3, "duplicate player"},
	{`"guest-bob","guest":true`, `"ALICE","guest":false`, 3, "duplicate player"},
	{`"code_hash":""`, `"code_hash":"` + strings.Repeat("ab", 32) + `"`, 3, "duplicate player"},
	{`SHA256:apple`, `SHA256:Zebra`, 5, "duplicate key"},
	{`"seat":2`, `"seat":1`, 15, "same seat or name"},
	{`Zoë 李`, `alice`, 15, "same seat or name"},
	{`s00000000002`, `s00000000001`, 19, "duplicate game"},
	{`"kind":"player","subject":"13"`, `"kind":"key","subject":"ae7904bc90cbb401a5655b9b05b5a73bcbe1925f084a7682c87c2cc2dcafae31"`, 27, "duplicate ban"},
}

func TestBadFileIsRefusedByLineAndLeavesNothing(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		s, whole := open(t, config), sample(t)
		wantError(t, load(t, s, " \n"), "line 1: the file is empty")
		for _, fault := range faults {
			err := load(t, s, strings.Replace(whole, fault.old, fault.new, 1))
			if err == nil {
				t.Fatalf("%.40q in place of %q was imported", fault.new, fault.old)
			}
			if !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: ", fault.line)) || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("%.40q: got %q, want line %d and %q", fault.new, err, fault.line, fault.want)
			}
		}
		if left := dump(t, s); left != emptyExport {
			t.Errorf("the refused imports left\n%s", left)
		}
	})
}
