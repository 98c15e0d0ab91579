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
	{`"records":40`, `"records":41`, 42, "should have 41 records, but has 40"},
	{`"records":40}`, `"records":40}` + "\n\n" + emptyExport, 44, "goes on after"},
	{`/10","fingerprint":"`, `/10","fingerprint":"SHA256:`, 11, "64 lowercase hexadecimal digits"},
	{`"game":"tr4qacpwn0s9"`, `"game":"s7fnz212z2cv"`, 38, "must be on an earlier line, voided"},
	{`{"type":"key"`, emptyExport, 5, "a second export"},

	{`"id":7,`, `"id":7,,`, 2, "bad JSON: invalid character ','"},
	{`"ranks_by_adjusted":true}`, `"ranks_by_adjusted":true}{}`, 10, "more after the object"},
	{`{"type":"daily"`, `[{"type":"daily"`, 10, "one object"},
	{`Zoë`, "Zo\xeb", 19, "neither UTF-8"},
	{`Zoë`, strings.Repeat("a", longestLine), 19, "longer than 64 KiB"},
	{`"type":"key"`, `"type":"pet\u001b"`, 5, `unknown record type "pet\x1b"`},
	{`"type":"key",`, ``, 5, `missing field "type"`},
	{`"guest":false,`, ``, 2, `missing field "guest"`},
	{`"guest":false`, `"guest":false,"admin":true`, 2, `unknown field "admin"`},
	{`"guest":false`, `"guest":false,"guest":true`, 2, `"guest" is there twice`},
	{`"guest":false`, `"guest":null`, 2, "must not be null"},
	{`"guest":false`, `"guest":"no"`, 2, "found string where true or false belongs"},
	{`"id":7`, `"id":7.5`, 2, "a whole number"},
	{`"secret":"0395"`, `"secret":395`, 10, "found number where a string belongs"},
	{`"ascii":true`, `"sound":true`, 2, `unknown field "sound"`},

	{`"id":7`, `"id":0`, 2, "id must be from 1"},
	{`"alice"`, `"al\u001b[2Jice"`, 2, `name "al\x1b[2Jice" must be 2 to 20`},
	{`"alice"`, `"alice\n"`, 2, "must be 2 to 20"},
	{`"guest-bob"`, `"bob"`, 4, `start with "guest-"`},
	{`"alice"`, `"Guest-alice"`, 2, `start with "guest-"`},
	{`"abab`, `"xyz`, 2, "code_hash"},
	{`"light"`, `"\u0007"`, 2, "theme"},
	{`"mastermind":"`, `"mild":"`, 2, "other's name"},
	{`2030-01-31T12`, `2030-02-31T12`, 2, `field "created_at": "2030-02-31T12:00:00Z" is not a time`},
	{`2030-01-31T12`, `1960-01-31T12`, 2, "not a time after 1970"},
	{`00:00Z`, `00:00.0000001Z`, 2, "not a time"},
	{`SHA256:Zebra`, `SHA256:\u0000`, 5, "printable ASCII"},
	{`"day":"2030-01-31"`, `"day":"31/01/2030"`, 10, "must be a date"},
	{`mild/4/10/repeats/10`, `mild/13/10/repeats/10`, 10, "digits must be from 1 to 12"},
	{`mild/4/10/repeats/10`, `chess/4/10/repeats/10`, 10, "are not like"},
	{`"secret":"0395"`, `"secret":"395"`, 10, `secret "395" is not a code`},

	{`"code":"AAAAAA"`, `"code":"aaaaaa"`, 12, "capital letters"},
	{`"kind":"race"`, `"kind":"solo"`, 12, "kind must be one of ["},
	{`"rounds":2`, `"rounds":51`, 12, "rounds must be from 1 to 50"},
	{`"rounds":1`, `"rounds":2`, 13, "rounds must be from 1 to 1"},
	{`"5m0s"`, `"0s"`, 12, "round_time must be"},
	{`"5m0s"`, `"soon"`, 12, "not a duration"},
	{`"starts_with":0`, `"starts_with":3000000000`, 12, "starts_with"},
	{`"secret_chosen":false`, `"secret_chosen":true`, 12, "a race has no chosen secret"},
	{`"number":2`, `"number":3`, 16, "must be number 2, not 3"},
	{`"number":1,"secret"`, `"number":2,"secret"`, 15, "must be number 1, not 2"},
	{`"rounds":2`, `"rounds":1`, 16, "number must be from 1 to 1"},
	{`456Z","ended_at":"2030-01-31T12:05:00.123456Z"`, `456Z","ended_at":null`, 15, "the round has not ended"},
	{`00Z","ended_at":"2030-01-31T12:05:00.123456Z"`, `00Z","ended_at":null`, 16, "its room has not"},
	{`"2030-02-07T12:00:00Z","ended_at":null`, `"2030-01-01T12:00:00Z","ended_at":null`, 17, "deadline is after"},
	{`Zoë`, `Zo\u202e`, 19, "without control characters"},
	{`Zoë`, `Zo\u0000`, 19, "without control characters"},
	{`"Zoë 李"`, `""`, 19, "length of name"},
	{`"first_round":1`, `"first_round":0`, 18, "first_round"},

	{`"CCCCCC","fingerprint"`, `"XXXXXX","fingerprint"`, 20, "room XXXXXX is not"},
	{`"d00000000000"`, `"D0"`, 21, `id "D0" must be`},
	{`"adjusted":3.136`, `"adjusted":1`, 22, "adjusted is 1, but the guesses make it 3.136"},
	{`"adjusted":3.136`, `"adjusted":"3.136"`, 22, "not a number of guesses"},
	{`"kind":"solo"`, `"kind":"joust"`, 22, "kind must be"},
	{`"day":"","room":""`, `"day":"2030-01-31","room":""`, 22, "only a daily"},
	{`"room":"","round":0`, `"room":"AAAAAA","round":1`, 21, "only a game in a room"},
	{`["124","321"]`, `["124","331"]`, 22, `guess "331" is not a code`},
	{`["124","321"]`, `["124","3 2 1"]`, 22, `guess "3 2 1" is not a code`},
	{`["124","321"]`, `["124"]`, 22, `outcome is "lost", but the guesses make it "playing"`},
	{`["124","321"]`, `["124","123"]`, 22, `make it "won"`},
	{`["124","321"]`, `["124","321","123"]`, 22, "guess 3 comes after the game was lost"},
	{`["0000","0395"]`, `["0395","0395"]`, 21, "guess 2 comes after the game was won"},
	{`"outcome":"won"`, `"outcome":"quit"`, 21, `make it "won"`},
	{`["1111"]`, `[]`, 23, "at least one guess"},
	{`"playing","voided":false`, `"playing","voided":true`, 23, "cannot be voided"},
	{`"secret":"0395"`, `"secret":"0396"`, 21, "not that of the daily"},
	{`"secret":"1122"`, `"secret":"1123"`, 24, "must be those of round 1"},
	{`"ranked":false`, `"ranked":true`, 24, "never ranked"},
	{`["1234"],"outcome":"lost"`, `["1234"],"outcome":"playing"`, 24, "its round has ended"},
	{RoomGameID("AAAAAA", 1, largestID), "000000000000", 24, "must have the id"},
	{`"wins":0`, `"wins":2`, 26, "wins must be from 0 to 1"},
	{`[3]`, `[4]`, 26, "a score in recent must be from 1 to 3"},
	{`[3]`, `[]`, 26, "must have 1 scores"},
	{`"first_game"`, `"juggling"`, 31, "topic must be that of a lesson"},
	{`"kind":"key"`, `"kind":"hat"`, 32, "player, key or network"},
	{`"mallory"`, `"\u009b"`, 32, "label"},
	{`192.0.2.0/24`, `192.0.2.1/24`, 33, "must be a CIDR"},
	{`"subject":"13"`, `"subject":"mallory"`, 34, "a player's id"},

	{`"rival":"easy"`, `"rival":"grand"`, 12, "rival must be empty or one of"},
	{`"rival":"easy"`, `"rival":""`, 35, "room AAAAAA has no rival"},
	{`["5566","1122"]`, `["1122","5566"]`, 35, "guess 2 comes after the game was won"},
	{`["5566","1122"]`, `["5577","1122"]`, 35, `guess "5577" is not a code`},
	{`[9000,31500]`, `[9000]`, 35, "millis must have a number for each"},
	{`[9000,31500]`, `[9000,8000]`, 35, "a number in millis must be from 9000"},

	{`"player":7`, `"player":8`, 5, "player 8 is not on an earlier line"},
	{`"player":7`, `"player":0`, 5, "player 0 is not on an earlier line"},
	{`"host":7`, `"host":8`, 12, "player 8 is not on an earlier line"},
	{`"room":"AAAAAA"`, `"room":"XXXXXX"`, 15, "room XXXXXX is not on an earlier line"},
	{`"room":"AAAAAA"`, `"room":"\u0000"`, 15, "capital letters"},
	{`"rematch":"RRRRRR"`, `"rematch":"XXXXXX"`, 12, "rematch XXXXXX is not in the file"},
	{`"room":"CCCCCC","number":1,"secret":"0007"`, `"room":"RRRRRR","number":1,"secret":"1111"`, 13,
		"the round of challenge CCCCCC"},
	{`"day":"2030-01-31"`, `"day":"2030-01-30"`, 21, "the daily of 2030-01-31 is not"},
	{`"round":2`, `"round":3`, 25, "round 3 of room AAAAAA is not"},
	{`李","first_round":1`, `李","first_round":2`, 24, "no entrant in round 1"},

	{`9007199254740991`, `7`, 4, "duplicate player"},
	{`"guest-bob","guest":true`, `"ALICE","guest":false`, 4, "duplicate player"},
	{`"code_hash":""`, `"code_hash":"` + strings.Repeat("ab", 32) + `"`, 4, "duplicate player"},
	{`SHA256:apple`, `SHA256:Zebra`, 6, "duplicate key"},
	{`"seat":2`, `"seat":1`, 19, "same seat or name"},
	{`"seat_code_hash":""`, `"seat_code_hash":"abc"`, 18, "64 lowercase hexadecimal digits"},
	{`Europe/Paris`, `Paris`, 7, "must be empty or a name like"},
	{`"class":"KKKKKK","player":7`, `"class":"XXXXXX","player":7`, 8, "class XXXXXX is not on an earlier line"},
	{`"player":70`, `"player":7`, 9, "is a guest, a teacher or erased"},
	{`Ada King`, `Ada\u001b`, 9, "without control characters"},
	{`Zoë 李`, `alice`, 19, "same seat or name"},
	{`s00000000002`, `s00000000001`, 23, "duplicate game"},
	{`"kind":"player","subject":"13"`,
		`"kind":"key","subject":"ae7904bc90cbb401a5655b9b05b5a73bcbe1925f084a7682c87c2cc2dcafae31"`,
		34, "duplicate ban"},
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
			if !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: ", fault.line)) ||
				!strings.Contains(err.Error(), fault.want) {
				t.Errorf("%.40q: got %q, want line %d and %q", fault.new, err, fault.line, fault.want)
			}
		}
		if left := dump(t, s); left != emptyExport {
			t.Errorf("the refused imports left\n%s", left)
		}
	})
}
