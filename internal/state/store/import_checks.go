package store

import (
	"net/netip"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/tools/typed"
)

// An import takes only what a server could have stored, since servers trust
// what they read. These bounds belong to the export format: a server may narrow
// its own, but its earlier exports must still load.
const (
	largestID       = 1<<53 - 1
	largestCount    = 1<<31 - 1 // PostgreSQL's INTEGER
	longestRound    = 7 * 24 * time.Hour
	longestRoomName = 40
	longestTitle    = 60
	recentScores    = 20
)

// shape is the form that a piece of text must have.
type shape struct {
	pattern *regexp.Regexp
	want    string
}

var (
	nameShape = shape{
		regexp.MustCompile(`^[A-Za-z][\w-]{1,19}$`), "2 to 20 ASCII letters, digits, _ or -, starting with a letter",
	}
	hashShape   = shape{regexp.MustCompile(`^([0-9a-f]{64})?$`), "empty or 64 lowercase hexadecimal digits"}
	digestShape = shape{regexp.MustCompile(`^[0-9a-f]{64}$`), "64 lowercase hexadecimal digits"}
	themeShape  = shape{regexp.MustCompile(`^[a-z]{0,20}$`), "a lowercase word"}
	wordShape   = shape{regexp.MustCompile(`^[!-~]{1,100}$`), "1 to 100 printable ASCII characters without blanks"}
	gameIDShape = shape{
		regexp.MustCompile(`^[` + gameIDAlphabet + `]{12}$`), "12 digits or lowercase letters other than i, l, o and u",
	}
	roomCodeShape = shape{regexp.MustCompile(`^[0-9A-Z]{6}$`), "6 digits or capital letters"}
	playerIDShape = shape{regexp.MustCompile(`^[1-9]\d{0,15}$`), "a player's id"}
)

func (im *importer) shaped(field, text string, s shape) bool {
	ok := s.pattern.MatchString(text)
	im.require(ok, "%s %.40q must be %s", field, text, s.want)
	return ok
}

func (im *importer) within(field string, value, low, high int) {
	im.require(value >= low && value <= high, "%s must be from %d to %d, not %d", field, low, high, value)
}

func (im *importer) printable(field, text string) {
	im.require(!strings.ContainsFunc(text, unprintable),
		"%s %.40q must be text without control characters", field, text)
}

func (im *importer) day(day string) bool {
	_, err := time.Parse(time.DateOnly, day)
	im.require(err == nil, "day %.40q must be a date like 2030-01-31", day)
	return err == nil
}

func (im *importer) zone(name string) {
	_, err := time.LoadLocation(name)
	im.require(err == nil && name != "Local", "zone %.40q must be empty or a name like Europe/Paris", name)
}

// deadline checks one of a room's several deadlines, which may be unset.
func (im *importer) deadline(field string, at time.Time, room Room) {
	im.require(at.IsZero() || room.OwnWork() && !at.After(room.ExpiresAt),
		"%s must be null, or in an assignment and not after its expires_at", field)
}

func (im *importer) code(field string, rules game.Rules, code game.Code) {
	parsed, err := rules.ParseGuess(string(code))
	im.require(err == nil && parsed == code,
		"%s %.40q is not a code under the rules %s", field, code, rulesColumn(rules))
}

func (im *importer) player(id int64) {
	if id == 0 || id != im.lastPlayer {
		im.require(im.tx.exists(`SELECT 1 FROM players WHERE id = $1`, id), "player %d is not on an earlier line", id)
		im.lastPlayer = id
	}
}

// room checks the code before it looks, as PostgreSQL fails on some text.
func (im *importer) room(code string) (room Room, found bool) {
	if im.shaped("room", code, roomCodeShape) {
		room, found = im.tx.Room(code)
		im.require(found, "room %s is not on an earlier line", code)
	}
	return room, found
}

func (im *importer) checkPlayer(p Player) {
	im.require(p.ID >= 1 && p.ID <= largestID, "id must be from 1 to %d, not %d", int64(largestID), p.ID)
	if p.Name != erasedName(p.ID) {
		im.shaped("name", p.Name, nameShape)
	}
	im.require(strings.HasPrefix(strings.ToLower(p.Name), "guest-") == p.Guest,
		`name %q must start with "guest-" if, and only if, the player is a guest`, p.Name)
	im.shaped("code_hash", p.CodeHash, hashShape)
	im.zone(p.Settings.Zone)
	im.shaped("theme", p.Settings.Theme, themeShape)
	for variant, rules := range p.Settings.Home {
		im.require(rules.Variant == variant, "the settings hold one variant's rules under the other's name")
	}
}

func (im *importer) checkKey(k Key) {
	im.shaped("fingerprint", k.Fingerprint, wordShape)
	im.player(k.Player)
}

func (im *importer) checkDaily(d daily) {
	im.day(d.Day)
	im.code("secret", d.Rules, d.Secret)
}

func (im *importer) checkSpentDaily(d spentDaily) {
	im.day(d.Day)
	im.hashed("fingerprint", d.Fingerprint, wordShape)
}

func (im *importer) checkSpentKey(k SpentKey) {
	im.room(k.Room)
	im.hashed("fingerprint", k.Fingerprint, wordShape)
}

func (im *importer) checkRoom(r Room) {
	im.shaped("code", r.Code, roomCodeShape)
	im.require(r.Kind.IsRoom(), "kind must be one of %v, not %.40q", kinds.Rooms(), r.Kind)
	if r.Host != 0 {
		im.player(r.Host)
	}
	im.within("rounds", r.Rounds, 1, r.Kind.Preset().MaxRounds)
	longest := max(r.Kind.Preset().MaxRoundTime, longestRound)
	im.require(r.RoundTime >= time.Second && r.RoundTime <= longest, "round_time must be from 1s to %v, not %v",
		longest, r.RoundTime)
	im.within("the length of title", utf8.RuneCountInString(r.Title), 0, longestTitle)
	im.printable("title", r.Title)
	im.within("starts_with", r.StartsWith, 0, largestCount)
	im.require(!r.SecretChosen || r.SharedSecret && !r.SharedClock && r.Rounds == 1,
		"a %s has no chosen secret", r.Kind)
	im.checkComputerRoom(r)
	im.zone(r.Zone)
	im.deadline("due_at", r.DueAt, r)
	im.require(r.Rematch == "" || r.Rematches(), "a %s has no rematch", r.Kind)
	if r.Class != "" {
		im.class(r.Class)
		im.require(!r.Listed && !r.Paired, "a class's room is neither listed nor paired")
	}
	im.require(!r.Paired || r.Host == 0, "a paired room has no host")
	if !r.SharedClock {
		im.awaited[openingRoundsOf(r)] = im.line
	}
	delete(im.awaited, "rematch "+r.Code)
	if r.Rematch != "" && im.shaped("rematch", r.Rematch, roomCodeShape) {
		if _, found := im.tx.Room(r.Rematch); !found {
			im.awaited["rematch "+r.Rematch] = im.line
		}
	}
}

func (im *importer) checkRound(r Round) {
	room, found := im.room(r.Room)
	if !found {
		return
	}
	last, begun := im.tx.LastRound(r.Room)
	over, roomOver := !r.EndedAt.IsZero(), !room.EndedAt.IsZero()
	im.require(r.Number == last.Number+1, "the next round of room %s must be number %d, not %d",
		r.Room, last.Number+1, r.Number)
	im.within("number", r.Number, 1, room.Rounds)
	im.require(room.SharedClock || r.Number <= room.RoundsAtOnce(),
		"an %s stores one round, for all of its games", room.Kind)
	im.code("secret", room.Rules, r.Secret)
	im.require((r.Seed != "") == (room.SharedClock && !room.SharedSecret),
		"a round has a seed exactly if its room has a shared clock and no shared secret")
	im.require(!strings.ContainsFunc(r.Seed, unprintable), "seed must be text without control characters")
	im.require(!r.Cancelled || roomOver && room.SharedClock,
		"only a round of a race or duel that has ended is cancelled")
	im.require(!begun || !room.SharedClock || !last.EndedAt.IsZero(),
		"round %d has begun, but round %d has not ended", r.Number, last.Number)
	im.require(over || !roomOver, "the round has not ended, but its room has")
	im.require(over || !r.Deadline.After(room.ExpiresAt), "the round's deadline is after its room's expires_at")
	im.require(!over || roomOver || r.Number < room.Rounds && room.SharedClock,
		"the last round has ended, but its room has not")
	if r.Number == room.RoundsAtOnce() {
		delete(im.awaited, openingRoundsOf(room))
	}
}

func openingRoundsOf(r Room) string { return "the round of " + string(r.Kind) + " " + r.Code }

func (im *importer) checkEntrant(e Entrant) {
	room, _ := im.room(e.Room)
	im.player(e.Player)
	im.within("seat", e.Number, 1, largestCount/2) // later seats count on from it
	im.require(!e.KeepsRow || e.Removed, "only a removed entrant has keeps_row")
	im.shaped("seat_code_hash", e.SeatCodeHash, hashShape)
	im.require(!strings.ContainsFunc(e.FormerName, unprintable), "former_name must have no control characters")
	im.within("final_rank", e.FinalRank, 0, largestCount)
	im.within("retakes", e.Retakes, 0, largestCount/2)
	im.require(e.Retakes == 0 || room.OwnWork(), "a %s has no retakes", room.Kind)
	im.deadline("own_due_at", e.OwnDueAt, room)
	im.require(e.OwnDueAt.IsZero() || !room.DueAt.IsZero(), "own_due_at needs a room with a due_at")
	im.within("first_round", e.FirstRound, 1, room.Rounds)
	im.printable("name", e.Name)
	if _, named := im.tx.Player(e.Player); named || e.Name != "" {
		im.within("the length of name", utf8.RuneCountInString(e.Name), 1, longestRoomName)
	}
	im.require(strings.TrimSpace(e.Name) == e.Name, "name %q must not start or end with a blank", e.Name)
	if im.failed() {
		return
	}
	im.require(!im.tx.exists(`SELECT 1 FROM entrants
		WHERE room = $1 AND (seat = $2 OR name = $3 AND name <> '' AND NOT removed AND NOT $4)`,
		e.Room, e.Number, e.Name, e.Removed || room.Class != ""), // twins have one name
		"duplicate entrant: an earlier one in room %s has the same seat or name", e.Room)
}

// unprintable allows the two joiners, which Persian and Indic spelling needs.
func unprintable(c rune) bool {
	return c == utf8.RuneError || !typed.IsGraphic(c) && !unicode.Is(unicode.Join_Control, c)
}

func (im *importer) checkGame(g Game) {
	im.shaped("id", g.ID, gameIDShape)
	im.player(g.Player)
	inRoom := g.Kind.IsRoom()
	im.require(inRoom || g.Kind == kinds.Solo || g.Kind == kinds.Daily,
		"kind must be solo, daily or one of %v, not %.40q", kinds.Rooms(), g.Kind)
	im.require(g.Kind == kinds.Daily || g.Day == "", "only a daily has a day")
	im.require(inRoom || g.Room == "" && g.Round == 0 && g.Retake == 0,
		"only a game in a room has a room and a round, or is of a retake")
	im.code("secret", g.Rules, g.Secret)
	im.checkMoves(g, inRoom)
	im.require(!g.Voided || g.Outcome != game.Playing, "an unfinished game cannot be voided")
	switch {
	case inRoom:
		im.checkRoomGame(g)
	case g.Kind == kinds.Daily && im.day(g.Day):
		secret, found := one[game.Code](im.tx, `SELECT secret FROM dailies WHERE day = $1 AND rules = $2`,
			g.Day, g.Rules)
		im.require(found, "the daily of %s is not on an earlier line", g.Day)
		im.require(secret == g.Secret, "the secret is not that of the daily of %s", g.Day)
	}
}

// checkMoves plays the game again.
func (im *importer) checkMoves(g Game, inRoom bool) {
	reached := game.Playing
	for i, guess := range g.Guesses {
		im.code("guess", g.Rules, game.Code(guess))
		im.require(reached == game.Playing, "guess %d comes after the game was %s", i+1, reached)
		if game.Code(guess) == g.Secret {
			reached = game.Won
		} else if i+1 == g.Rules.Limit {
			reached = game.Lost
		}
	}
	// The end of a round, or of a daily's time, is a loss for those who are still playing.
	stopped := g.Outcome == game.Quit || g.Outcome == game.Lost && g.Kind != kinds.Solo
	im.require(g.Outcome == reached || reached == game.Playing && stopped,
		"the outcome is %.40q, but the guesses make it %q", g.Outcome, reached)
	im.require(inRoom || len(g.Guesses) > 0, "a game outside a room has at least one guess")
}

func (im *importer) checkRoomGame(g Game) {
	room, _ := im.room(g.Room)
	im.within("round", g.Round, 1, room.Kind.Preset().MaxRounds)
	if im.failed() {
		return
	}
	stored := g.Round
	if !room.SharedClock {
		im.within("round", g.Round, 1, room.Rounds)
		stored = min(g.Round, room.RoundsAtOnce())
	}
	round, begun := im.tx.round(g.Room, stored)
	entrant, joined := im.tx.Entrant(g.Room, g.Player)
	im.require(begun, "round %d of room %s is not on an earlier line", g.Round, g.Room)
	im.require(joined && entrant.FirstRound <= g.Round, "player %d is no entrant in round %d of room %s",
		g.Player, g.Round, g.Room)
	im.require(g.Kind == room.Kind && g.Rules == room.Rules && (g.Secret == round.Secret || !room.SharedSecret),
		"the kind, rules and secret must be those of round %d of room %s", g.Round, g.Room)
	im.require(!g.Ranked, "a game in a room is never ranked")
	im.require(g.Outcome != game.Playing || round.EndedAt.IsZero(), "the game is unfinished, but its round has ended")
	im.within("retake", g.Retake, 0, entrant.Retakes)
	im.require(g.Outcome != game.Playing || g.Retake == entrant.Retakes,
		"the game is unfinished, but its attempt is over")
	id := g.idInRoom()
	im.require(g.ID == id, "this player's game in this round must have the id %s", id)
}

func (im *importer) checkStanding(s Standing) {
	im.player(s.Player)
	if s.Day != "" {
		im.day(s.Day)
	}
	im.within("games", s.Games, 1, largestCount/2)
	im.within("wins", s.Wins, 0, s.Games)
	want := min(s.Games, recentScores)
	im.require(len(s.Recent) == want, "recent must have %d scores, not %d", want, len(s.Recent))
	for _, score := range s.Recent {
		im.within("a score in recent", score, 1, s.Rules.LossScore())
	}
}

func (im *importer) checkBan(b Ban) {
	im.printable("reason", b.Reason)
	switch b.Kind {
	case BannedPlayer:
		im.shaped("subject", b.Subject, playerIDShape) // the player may have been erased since
	case BannedKey:
		im.hashed("subject", b.Subject, wordShape)
	case BannedNetwork:
		network, err := netip.ParsePrefix(b.Subject)
		im.require(err == nil && network.Masked().String() == b.Subject,
			"subject %.50q must be a CIDR like 192.0.2.0/24", b.Subject)
		im.require(b.Label == b.Subject, "a network's label must be its CIDR")
		return
	default:
		im.require(false, "kind must be player, key or network, not %.40q", b.Kind)
	}
	im.shaped("label", b.Label, nameShape)
}
