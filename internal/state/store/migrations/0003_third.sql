-- Every game and standing has its adjusted guesses: old_formats.go works out those that format 1 left without.
UPDATE standings SET adjusted = '' WHERE adjusted_games <> games;
ALTER TABLE standings DROP COLUMN adjusted_games;
ALTER TABLE games DROP COLUMN adjusted_turns;
DROP TABLE backfill;

-- No node runs during a migration, and every node after it has the same version.
DELETE FROM nodes;
ALTER TABLE nodes DROP COLUMN version;

-- The last version at which a room's roster changed in a way that its entrants' rows do not show.
ALTER TABLE rooms ADD COLUMN reread_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rooms DROP COLUMN stamped_from;
ALTER TABLE rooms DROP COLUMN stamped_to;

-- An older node that was frozen unseen may wake. Under these names it can neither play nor announce a change.
ALTER TABLE games RENAME COLUMN claim TO claim_version;
ALTER TABLE changes RENAME COLUMN txid TO transaction_id;

-- Whether the server is private, in at most one row. Opening a private store takes --public.
CREATE TABLE privacy (
    id      INTEGER PRIMARY KEY,
    private BOOLEAN NOT NULL
);

-- Long work that has begun and is not finished. player is no reference: it is 0 in a job on a room.
CREATE TABLE jobs (
    kind       TEXT NOT NULL,
    player     BIGINT NOT NULL,
    subject    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (kind, player, subject)
);
INSERT INTO jobs SELECT 'erase', id, '', created_at FROM erasures JOIN players ON id = player;
INSERT INTO jobs SELECT 'rename', id, old_name, created_at FROM renames JOIN players ON id = player;
DROP TABLE erasures;
DROP TABLE renames;

-- A seat's games, and a room's unfinished ones, without reading all of the player's or the room's.
CREATE INDEX games_by_seat ON games (room, player, round) WHERE room <> '';
CREATE INDEX unfinished_room_games ON games (room, outcome, player) WHERE room <> '' AND outcome = 'playing';

-- The key of the hashes that stand for fingerprints and retired names. There is at most one.
CREATE TABLE hash_keys (secret TEXT NOT NULL);
CREATE UNIQUE INDEX one_hash_key ON hash_keys ((secret <> ''));
-- The news that names a player or a key, for an erasure to delete.
CREATE INDEX personal_changes ON changes (subject) WHERE topic IN ('key', 'kick');

-- A room keeps its three choices, and whether the server paired it. Until now its kind implied them.
ALTER TABLE rooms ADD COLUMN shared_clock BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN shared_secret BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN ranks_by_adjusted BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN paired BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE rooms SET shared_clock = kind IN ('race', 'duel'), shared_secret = kind <> 'assignment',
    ranks_by_adjusted = kind = 'assignment', paired = kind = 'duel';
DROP INDEX open_rooms;
CREATE INDEX open_rooms ON rooms (expires_at, shared_clock) WHERE ended_at = 0;

-- A finished room's result. old_formats.go works it out for the rooms that have ended already.
ALTER TABLE entrants ADD COLUMN final_rank INTEGER NOT NULL DEFAULT 0;

-- Stats count a player's games in this index alone.
CREATE INDEX game_results ON games (player, kind, rules, ranked, bot, voided, outcome, turns, room)
    WHERE outcome <> 'playing';

-- Bots are paired with bots and people with people, and a duel stays so before its first guess too.
ALTER TABLE rooms ADD COLUMN for_bots BOOLEAN NOT NULL DEFAULT FALSE;

-- Each game has its own level and run of puzzles. Both start from the one record that format 2 kept.
CREATE TABLE game_puzzle_records (
    player   BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    variant  TEXT NOT NULL,
    solved   INTEGER NOT NULL,
    run      INTEGER NOT NULL,
    best_run INTEGER NOT NULL,
    step     INTEGER NOT NULL,
    PRIMARY KEY (player, variant)
);
INSERT INTO game_puzzle_records SELECT player, 'mastermind', solved, run, best_run, step FROM puzzle_records;
INSERT INTO game_puzzle_records SELECT player, 'mild', 0, run, best_run, step FROM puzzle_records;
DROP TABLE puzzle_records;
ALTER TABLE game_puzzle_records RENAME TO puzzle_records;

-- A player's latest puzzle under each set of rules, and that of a sprint, which is timed. It is open until it has an answer.
CREATE TABLE puzzles (
    player  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    rules   TEXT NOT NULL,
    timed   BOOLEAN NOT NULL,
    id      TEXT NOT NULL,
    level   INTEGER NOT NULL,
    guesses TEXT NOT NULL,
    secret  TEXT NOT NULL,
    hints   INTEGER NOT NULL,
    answer  TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    solved  INTEGER NOT NULL, -- with missed, how its sprint went before this puzzle
    missed  TEXT NOT NULL,
    PRIMARY KEY (player, rules, timed)
);

-- Classes. A pupil is an account that a class owns; only this table and the class's rooms have their real name.
CREATE TABLE classes (
    code       TEXT PRIMARY KEY,
    title      TEXT NOT NULL,
    zone       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL
);
CREATE TABLE teachers (
    class    TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    player   BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    added_at BIGINT NOT NULL,
    PRIMARY KEY (class, player)
);
CREATE INDEX teachers_by_player ON teachers (player);
CREATE TABLE pupils (
    player    BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    class     TEXT NOT NULL REFERENCES classes,
    number    INTEGER NOT NULL,
    name      TEXT NOT NULL,
    listed_as TEXT NOT NULL,
    school_id TEXT NOT NULL,
    email     TEXT NOT NULL
);
CREATE UNIQUE INDEX pupils_by_class ON pupils (class, number);
ALTER TABLE rooms ADD COLUMN class TEXT NOT NULL DEFAULT '';
CREATE INDEX rooms_by_class ON rooms (class) WHERE class <> '';

-- A daily that has begun already stays ranked by guesses.
ALTER TABLE dailies ADD COLUMN ranks_by_adjusted BOOLEAN NOT NULL DEFAULT FALSE;

-- Each player's secret in a race is made from the round's seed. A round that the host cuts short is cancelled.
ALTER TABLE rounds ADD COLUMN seed TEXT NOT NULL DEFAULT '';
ALTER TABLE rounds ADD COLUMN cancelled BOOLEAN NOT NULL DEFAULT FALSE;
-- A removed entrant who has played keeps a row in the standings. A released seat is taken with a code.
ALTER TABLE entrants ADD COLUMN keeps_row BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE entrants ADD COLUMN seat_code_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN former_name TEXT NOT NULL DEFAULT '';

-- The lessons that each player has finished.
CREATE TABLE lessons (
    player  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    variant TEXT NOT NULL,
    topic   TEXT NOT NULL,
    done_at BIGINT NOT NULL,
    PRIMARY KEY (player, variant, topic)
);

-- The one player whom a waiter will duel, or 0 for whoever comes.
ALTER TABLE waiters ADD COLUMN opponent BIGINT NOT NULL DEFAULT 0;
-- A daily's results are counted in this index alone.
CREATE INDEX daily_results ON games (day, rules, bot, voided, outcome, turns, adjusted)
    WHERE kind = 'daily' AND outcome <> 'playing';

-- An assignment's deadlines, for everyone and for one entrant, and the retakes that an entrant has been given.
ALTER TABLE rooms ADD COLUMN zone TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN due_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN own_due_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN retakes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN retake INTEGER NOT NULL DEFAULT 0;

-- Each player's best sprint in each game.
CREATE TABLE sprints (
    player     BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    variant    TEXT NOT NULL,
    bot        BOOLEAN NOT NULL,
    solved     INTEGER NOT NULL,
    reached_at BIGINT NOT NULL,
    voided     BOOLEAN NOT NULL,
    PRIMARY KEY (player, variant, bot)
);
CREATE INDEX sprint_ranks ON sprints (variant, bot, solved DESC, reached_at, player) WHERE NOT voided;
