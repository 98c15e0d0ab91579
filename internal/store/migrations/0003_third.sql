-- +goose Up

-- Every node of a database has one version.
SELECT 1;

-- Whether the server is private, in at most one row. Opening a private store takes --public.
CREATE TABLE privacy (
    id      INTEGER PRIMARY KEY,
    private BOOLEAN NOT NULL
);
