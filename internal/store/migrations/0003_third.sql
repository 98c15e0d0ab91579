-- Every game and standing has its adjusted guesses: migrate.go works out those that format 1 left without.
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
