-- +goose Up

-- Every node of a database has one version.
SELECT 1;
