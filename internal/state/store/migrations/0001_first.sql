-- +goose Up
-- One schema serves SQLite and PostgreSQL. Times are microseconds since 1970,
-- with 0 for "not yet". A day is YYYY-MM-DD in UTC.

CREATE TABLE players (
    id         BIGINT PRIMARY KEY,
    name       TEXT NOT NULL,
    guest      BOOLEAN NOT NULL,
    code_hash  TEXT NOT NULL,
    settings   TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX players_by_name ON players (lower(name));
CREATE UNIQUE INDEX players_by_code ON players (code_hash) WHERE code_hash <> '';

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player      BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    added_at    BIGINT NOT NULL
);
CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE games (
    id           TEXT PRIMARY KEY,
    player       BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    rules        TEXT NOT NULL,
    secret       TEXT NOT NULL,
    ranked       BOOLEAN NOT NULL,
    bot          BOOLEAN NOT NULL,
    day          TEXT NOT NULL,
    room         TEXT NOT NULL,
    round        INTEGER NOT NULL,
    room_version BIGINT NOT NULL,
    claim        BIGINT NOT NULL,
    turns        INTEGER NOT NULL,
    outcome      TEXT NOT NULL,
    voided       BOOLEAN NOT NULL,
    started_at   BIGINT NOT NULL,
    played_at    BIGINT NOT NULL
);
CREATE INDEX games_by_player ON games (player, outcome);
CREATE UNIQUE INDEX one_ranked_game_at_a_time ON games (player, rules, bot)
    WHERE kind = 'solo' AND ranked AND outcome = 'playing';
CREATE UNIQUE INDEX one_daily_a_day ON games (player, day, rules) WHERE kind = 'daily';
CREATE INDEX games_by_room ON games (room, room_version) WHERE room <> '';

CREATE TABLE moves (
    game  TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    turn  INTEGER NOT NULL,
    guess TEXT NOT NULL,
    PRIMARY KEY (game, turn)
);

-- What the leaderboards are loaded from, so that start-up reads no history.
CREATE TABLE standings (
    player     BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    rules      TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    day        TEXT NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    recent     TEXT NOT NULL,
    reached_at BIGINT NOT NULL,
    PRIMARY KEY (player, rules, bot, day)
);
CREATE INDEX daily_standings ON standings (day) WHERE day <> '';

CREATE TABLE dailies (
    day    TEXT NOT NULL,
    rules  TEXT NOT NULL,
    secret TEXT NOT NULL,
    PRIMARY KEY (day, rules)
);

-- Keys that left their player after that player had begun a daily.
CREATE TABLE spent_dailies (
    day         TEXT NOT NULL,
    rules       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (day, rules, fingerprint)
);

-- host is no reference: a room outlives a host who is erased, with host 0.
CREATE TABLE rooms (
    code           TEXT PRIMARY KEY,
    kind           TEXT NOT NULL,
    rules          TEXT NOT NULL,
    host           BIGINT NOT NULL,
    host_plays     BOOLEAN NOT NULL,
    secret_chosen  BOOLEAN NOT NULL,
    rounds         INTEGER NOT NULL,
    round_time     BIGINT NOT NULL,
    starts_with    INTEGER NOT NULL,
    rematch        TEXT NOT NULL,
    version        BIGINT NOT NULL,
    roster_version BIGINT NOT NULL,
    host_until     BIGINT NOT NULL,
    created_at     BIGINT NOT NULL,
    expires_at     BIGINT NOT NULL,
    ended_at       BIGINT NOT NULL
);
CREATE INDEX rooms_by_host ON rooms (host);

CREATE TABLE rounds (
    room       TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    secret     TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    deadline   BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    PRIMARY KEY (room, number)
);

CREATE TABLE entrants (
    room        TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player      BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    name        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    claim       BIGINT NOT NULL,
    removed     BOOLEAN NOT NULL,
    joined_at   BIGINT NOT NULL,
    PRIMARY KEY (room, player)
);
CREATE INDEX entrants_by_player ON entrants (player);

CREATE TABLE bans (
    kind       TEXT NOT NULL,
    subject    TEXT NOT NULL,
    label      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
);

-- The rest is how nodes that share a PostgreSQL database see each other. It
-- holds nothing that must last, and stays empty on SQLite.

CREATE TABLE changes (
    txid       BIGINT NOT NULL,
    node       TEXT NOT NULL,
    topic      TEXT NOT NULL,
    player     BIGINT NOT NULL,
    subject    TEXT NOT NULL,
    version    BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX changes_by_txid ON changes (txid);

CREATE TABLE nodes (
    id      TEXT PRIMARY KEY,
    online  INTEGER NOT NULL,
    names   TEXT NOT NULL,
    seen_at BIGINT NOT NULL
);

CREATE TABLE connections (
    node        TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    id          BIGINT NOT NULL,
    name        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    address     TEXT NOT NULL,
    activity    TEXT NOT NULL,
    since       BIGINT NOT NULL,
    PRIMARY KEY (node, id)
);
