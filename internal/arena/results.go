package arena

import (
	"cmp"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Results returns a room as it stands.
func (s *Session) Results(code string) (*rooms.Room, error) {
	room, err := s.roomToShow(code)
	if err != nil {
		return nil, err
	}
	defer room.release()
	state := room.state.Load()
	return s.standings(state, s.playerID(), state.Round.Number, false), nil
}

// standings is a room as a player may see it. In one that is played alone, only those who
// oversee it see anyone else.
func (s *Session) standings(state *rooms.State, player int64, round int, seated bool) *rooms.Room {
	if s.seesOnlyOwn(state.Room, player) {
		return state.OwnStanding(player)
	}
	return state.View(player, round, seated)
}

func (s *Session) seesOnlyOwn(room store.Room, player int64) bool {
	return room.PlayedAlone() && !s.oversees(room, player)
}

// Rooms lists the rooms that the player could join, and the player's own, as [rooms.List] does.
func (s *Session) Rooms(limit int) (list []rooms.Listing, err error) {
	err = s.read(func(tx *store.Tx, player int64) error {
		list = rooms.List(tx, player, s.arena.config.Limits.RoomPlayers, limit)
		return nil
	})
	return list, err
}

// Detail returns a room's results as they stand. The caller must Close them.
func (s *Session) Detail(code string) (rooms.Detail, error) {
	room, err := s.roomToShow(code)
	if err != nil {
		return rooms.Detail{}, err
	}
	state, viewer := room.state.Load(), s.playerID()
	var accounts map[int64]string
	if s.oversees(state.Room, viewer) {
		accounts, err = transaction.Fetch(s.arena.db,
			func(tx *store.Tx) map[int64]string { return tx.EntrantAccounts(room.code) })
	}
	if err != nil {
		room.release()
		return rooms.Detail{}, err
	}
	var failure error
	games := func(player int64) []store.Game {
		games, err := transaction.Fetch(s.arena.db,
			func(tx *store.Tx) []store.Game { return tx.SeatGames(room.code, player) })
		failure = cmp.Or(failure, err)
		return games
	}
	standings := s.standings(state, viewer, state.Round.Number, false)
	reader := rooms.Reader{Player: viewer, Accounts: accounts, Games: games}
	return rooms.Detail{
		Room: standings, Results: state.Results(standings, reader),
		OfSeat:  func(number int) []rooms.Result { return state.SeatResults(standings, reader, number) },
		ForHost: accounts != nil, Close: func() error { room.release(); return failure },
	}, nil
}

// oversees reports whether the session's player is the room's host, a teacher of its class, or an admin.
func (s *Session) oversees(room store.Room, player int64) bool {
	own := s.currentAccount().player
	own.ID = player // a transaction may have found the player before the session has
	return s.visitor.Admin || own.Hosts(room)
}

// overseenGame shows an entrant's game to the room's host or an admin, with the
// secret if they may see it. It reports false to anyone else.
func (s *Session) overseenGame(tx *store.Tx, player int64, g store.Game) (views.Game, bool) {
	room, found := tx.Room(g.Room)
	if !found || !s.oversees(room, player) {
		return views.Game{}, false
	}
	own := g
	if room.SharedSecret {
		own, _ = tx.Game(store.RoomGameID(g.Room, g.Round, player))
	}
	round := views.RoundOf(tx, g)
	round.Setter = rooms.Progress{Room: room}.IsSetter(player)
	if !views.MaySeeSecret(own, round) {
		return views.Game{}, true
	}
	view := views.OfGame(g, views.Round{Room: room, Over: true})
	view.Anothers = true
	return view, true
}

// reviewable finds a finished game whose secret the player may see. The id "" is their latest.
func (s *Session) reviewable(tx *store.Tx, player int64, id string) (view views.Game, err error) {
	var g store.Game
	if id == "" {
		latest := tx.FinishedGames(player, 1)
		if len(latest) == 0 {
			return view, problem.New(problem.NotFound, "you have no finished game to review")
		}
		g = latest[0]
	} else {
		g = typedGame(tx, id)
	}
	view, may := views.OfGame(g, views.RoundOf(tx, g)), g.ID != ""
	if g.Player != player && (g.Room != "" || !s.visitor.Admin) {
		view, may = s.overseenGame(tx, player, g)
	}
	switch {
	case !may:
		return view, problem.New(problem.NotFound, "you have no game %s; history lists yours", typed.Quote(id))
	case g.Outcome == game.Playing:
		return view, refused("that game is not finished, so it cannot be reviewed yet")
	case view.Secret == "":
		return view, refused("others can still play that round, so it cannot be reviewed yet")
	}
	return view, nil
}
