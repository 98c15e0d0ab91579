-- +goose Up
-- Everything here only adds, so that nodes of version 1 go on working.

-- Keys that left a player who had a seat in an open room, or had set its secret.
CREATE TABLE spent_keys (
    room        TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    removed     BOOLEAN NOT NULL,
    PRIMARY KEY (room, fingerprint)
);

-- The node on which an entrant is seated, or '' once the entrant has left.
ALTER TABLE entrants ADD COLUMN node TEXT NOT NULL DEFAULT '';
CREATE INDEX rooms_by_rematch ON rooms (rematch) WHERE rematch <> '';
CREATE INDEX open_rooms ON rooms (expires_at, kind) WHERE ended_at = 0;

-- The same for all of one player's connections, on every node.
ALTER TABLE connections ADD COLUMN person TEXT NOT NULL DEFAULT '';

-- What a room's host has decided.
ALTER TABLE rooms ADD COLUMN locked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN name_fixed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE entrants ADD COLUMN released BOOLEAN NOT NULL DEFAULT FALSE;

-- Which entrants have changed, so that a reader fetches only those.
ALTER TABLE entrants ADD COLUMN room_version BIGINT NOT NULL DEFAULT 0;
CREATE INDEX changed_entrants ON entrants (room, room_version);
ALTER TABLE rooms ADD COLUMN stamped_from BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN stamped_to BIGINT NOT NULL DEFAULT 0;

-- Guesses with the luck taken out, in thousandths: a game's if it ends as it
-- stands, and a standing's latest. Version 1 writes neither, so each says how
-- many turns or games it covers.
ALTER TABLE games ADD COLUMN adjusted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN adjusted_turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN adjusted TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN adjusted_games INTEGER NOT NULL DEFAULT 0;

-- A room's computer player, and its whole game in each round.
ALTER TABLE rooms ADD COLUMN rival TEXT NOT NULL DEFAULT '';
CREATE TABLE rival_games (
    room    TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round   INTEGER NOT NULL,
    guesses TEXT NOT NULL,
    millis  TEXT NOT NULL,
    PRIMARY KEY (room, round)
);

-- The list of rooms: the public ones, and a player's latest.
ALTER TABLE rooms ADD COLUMN listed BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX listed_rooms ON rooms (expires_at) WHERE listed AND ended_at = 0;
CREATE INDEX latest_hosted ON rooms (host, created_at);
CREATE INDEX latest_entered ON entrants (player, joined_at);

-- Who is waiting for a duel. It holds nothing that must last.
CREATE TABLE waiters (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    ticket TEXT NOT NULL,
    rules  TEXT NOT NULL,
    bot    BOOLEAN NOT NULL,
    node   TEXT NOT NULL,
    since  BIGINT NOT NULL,
    room   TEXT NOT NULL
);

-- How far the games of version 1 have been given theirs; no row once all have.
-- That waits for the nodes of version 1 to stop.
CREATE TABLE backfill (last_game TEXT PRIMARY KEY);
INSERT INTO backfill SELECT '' WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM nodes);
ALTER TABLE nodes ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

-- Keys that have given a private server's password, with a slow hash of it.
CREATE TABLE admitted_keys (
    fingerprint TEXT PRIMARY KEY,
    salt        TEXT NOT NULL,
    hash        TEXT NOT NULL,
    created_at  BIGINT NOT NULL
);

-- A player's puzzles. run is 0 while the puzzle named by latest has no answer.
CREATE TABLE puzzle_records (
    player   BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    solved   INTEGER NOT NULL,
    run      INTEGER NOT NULL,
    best_run INTEGER NOT NULL,
    step     INTEGER NOT NULL,
    latest   TEXT NOT NULL DEFAULT '',
    answer   TEXT NOT NULL DEFAULT ''
);

-- For history and stats, which would otherwise read all of a player's games.
CREATE INDEX finished_games ON games (player, kind, played_at) WHERE outcome <> 'playing';

-- Moderation and retention.
ALTER TABLE bans ADD COLUMN ends_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE bans ADD COLUMN reason TEXT NOT NULL DEFAULT '';
CREATE TABLE retired_names (name TEXT PRIMARY KEY);
ALTER TABLE connections ADD COLUMN room TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX unranked_games_under_way ON games (played_at) WHERE kind = 'solo' AND NOT ranked AND outcome = 'playing';
-- Struck games that have changed hands with a seat, and whose void it was.
CREATE TABLE moved_voids (
    game   TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX moved_voids_by_player ON moved_voids (player);
-- Names that an admin has changed, and that rooms may still show.
CREATE TABLE renames (
    player   BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    old_name TEXT NOT NULL,
    PRIMARY KEY (player, old_name)
);
-- Erased players whose games or seats have yet to be gone through.
CREATE TABLE erasures (player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE);

-- When each node last showed that the database takes writes, while a round was on.
CREATE TABLE write_checks (node TEXT PRIMARY KEY, passed_at BIGINT NOT NULL);
