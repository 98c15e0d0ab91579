package store

import (
	"math/rand/v2"
	"slices"
	"time"
)

// Player is an account.
type Player struct {
	ID        int64
	Name      string
	Guest     bool
	CodeHash  string // of the sign-in code; "" when there is none
	Settings  Settings
	CreatedAt time.Time
	SeenAt    time.Time // when a guest or a pupil last signed in; zero for never

	// These are filled in on reading.
	Class      string   `db:"-"` // that owns the account, or ""
	RosterName string   `db:"-"` // what that class calls the player
	Teaching   []string `db:"-"` // the codes of classes
}

// Key is a public key that signs in as a player.
type Key struct {
	Fingerprint string
	Player      int64
	AddedAt     time.Time
}

var selectPlayer = `SELECT ` + columnsOf[Player]() + `,
	COALESCE((SELECT class FROM pupils WHERE player = players.id), ''),
	COALESCE((SELECT pupils.name FROM pupils WHERE player = players.id), ''),
	COALESCE((SELECT string_agg(class, ' ') FROM teachers WHERE player = players.id), '') FROM players `

// Player finds a player. In a Write it also locks the player, as the other ways
// of finding one do, so that one player's writes happen one at a time.
func (tx *Tx) Player(id int64) (Player, bool) {
	player, found := one[Player](tx, selectPlayer+`WHERE id = $1`+tx.locking, id)
	if player.erased() {
		return Player{}, false
	}
	return player, found
}

// PlayerByKey finds the player whom a key belongs to.
func (tx *Tx) PlayerByKey(fingerprint string) (Player, bool) {
	return one[Player](tx,
		selectPlayer+`WHERE id = (SELECT player FROM player_keys WHERE fingerprint = $1)`+tx.locking, fingerprint)
}

// PlayerByName ignores case. A Turkish database may hold two names that differ only in case, and
// then the exact match wins.
func (tx *Tx) PlayerByName(name string) (Player, bool) {
	return one[Player](tx, selectPlayer+`WHERE `+tx.sameText("name")+` ORDER BY name <> $1 LIMIT 1`+tx.locking, name)
}

// PlayerByCode finds the player with a sign-in code.
func (tx *Tx) PlayerByCode(hash string) (Player, bool) {
	return one[Player](tx, selectPlayer+`WHERE code_hash = $1 AND code_hash <> ''`+tx.locking, hash)
}

// KeyOwner is the id of a key's player, or 0. It locks nobody.
func (tx *Tx) KeyOwner(fingerprint string) int64 {
	return scalar[int64](tx, `SELECT player FROM player_keys WHERE fingerprint = $1`, fingerprint)
}

// CodeInUse reports whether anyone has a sign-in code. It locks nobody.
func (tx *Tx) CodeInUse(hash string) bool {
	return tx.exists(`SELECT 1 FROM players WHERE code_hash = $1 AND code_hash <> ''`, hash)
}

// NameTaken reports whether any player but the given one has the name.
func (tx *Tx) NameTaken(name string, except int64) bool {
	return tx.exists(`SELECT 1 FROM players WHERE `+tx.sameText("name")+` AND id <> $2`, name, except)
}

// AddPlayer stores a new player and fills in its ID and CreatedAt.
func (tx *Tx) AddPlayer(p *Player) {
	// Random ids need no sequence to carry through an import, and 53 bits
	// survive any JSON reader.
	for added := false; !added; {
		p.ID, p.CreatedAt = 1+rand.Int64N(largestID), tx.now
		added = tx.insert("players", p, `ON CONFLICT (id) DO NOTHING`)
	}
}

// UpdatePlayer stores a changed player.
func (tx *Tx) UpdatePlayer(p Player) {
	tx.exec(`UPDATE players SET name = $2, guest = $3, code_hash = $4, settings = $5 WHERE id = $1`,
		p.ID, p.Name, p.Guest, p.CodeHash, settingsColumn(p.Settings))
	tx.Announce(Change{Topic: PlayerChanged, Player: p.ID})
}

// DeletePlayer leaves nothing of a player, not even seats.
func (tx *Tx) DeletePlayer(id int64) {
	tx.eraseMentions(id)
	tx.exec(`DELETE FROM players WHERE id = $1`, id)
	tx.Announce(Change{Topic: PlayerChanged, Player: id})
}

// HasPlayed reports whether a player has any game, seat, room, class or progress.
func (tx *Tx) HasPlayed(id int64) bool {
	return slices.ContainsFunc(recordKinds, func(kind recordKind) bool {
		return kind.owner.played && tx.exists(`SELECT 1 FROM `+kind.table+kind.ownedRows()+` LIMIT 1`, id)
	})
}

// Keys lists a player's keys, oldest first.
func (tx *Tx) Keys(player int64) []Key {
	return all[Key](tx, selectFrom[Key]("player_keys")+`WHERE player = $1 ORDER BY added_at, fingerprint`, player)
}

// AddKey gives a key that nobody has to a player.
func (tx *Tx) AddKey(player int64, fingerprint string) {
	tx.insert("player_keys", &Key{fingerprint, player, tx.now}, orFail)
	tx.Announce(Change{Topic: KeyAdded, Subject: fingerprint})
}

// DeleteKey takes a key from its player.
func (tx *Tx) DeleteKey(player int64, fingerprint string) {
	tx.exec(`DELETE FROM player_keys WHERE fingerprint = $1`, fingerprint)
	tx.Announce(Change{Topic: PlayerChanged, Player: player})
}
