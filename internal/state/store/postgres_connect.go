package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"codebreaker/internal/tools/problem"
)

// serverStart is the SQL for what tells one running PostgreSQL from another.
// Times are read as numbers, since their text depends on DateStyle.
const serverStart = `extract(epoch FROM pg_postmaster_start_time())::text`

func parseURL(location string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(location)
	if err != nil {
		// pgx's error repeats the URL, and hides its password only if it can find it.
		return nil, problem.New(problem.Usage, "the store's postgres:// URL cannot be parsed, or names a file that "+
			"cannot be read; in a password, write %% as %%25, / as %%2F, # as %%23 and ? as %%3F")
	}
	// Part of a password with a bare / or @ is taken for one of these, which errors name.
	if strings.Contains(config.Host+config.Database, "@") {
		return nil, problem.New(problem.Usage,
			"the store's postgres:// URL has a stray @; in a password, write / as %%2F and @ as %%40")
	}

	// pgx tries the hosts in turn, so silent ones must leave time for the last.
	// One name may stand for two addresses.
	hosts := map[pgconn.FallbackConfig]bool{{Host: config.Host, Port: config.Port}: true}
	for _, other := range config.Fallbacks {
		hosts[pgconn.FallbackConfig{Host: other.Host, Port: other.Port}] = true
	}
	share := queryTimeout / time.Duration(max(2, len(hosts)))
	if config.ConnectTimeout == 0 || len(hosts) > 1 && config.ConnectTimeout > share {
		config.ConnectTimeout = share
	}
	return config, nil
}

// connections knows which server each open connection leads to. After a
// failover those to the old one would each hang a query before they were dropped.
type connections struct {
	mu      sync.Mutex
	servers map[*pgconn.PgConn]string // to serverStart
	latest  string                    // the address of the last one made
}

// accept is pgx's check on a new connection. A reader makes it too, since a
// host that takes no writes may be any distance behind.
func (c *connections) accept(ctx context.Context, conn *pgconn.PgConn) error {
	if err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn); err != nil {
		return err
	}
	results, err := conn.Exec(ctx, `SELECT `+serverStart).ReadAll()
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.servers, func(old *pgconn.PgConn, _ string) bool {
		select {
		case <-old.CleanupDone():
			return true
		default:
			return false
		}
	})
	c.servers[conn] = string(results[0].Rows[0][0])
	c.latest = conn.Conn().RemoteAddr().String()
	return nil
}

// drop closes the connections to a server, even those in use.
func (c *connections) drop(server string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for conn, to := range c.servers {
		if to == server {
			c.servers[conn] = dropped
			_ = conn.Conn().Close()
		}
	}
}

const dropped = "dropped"

// openPool opens a pool that passes over dropped connections.
func (c *connections) openPool(config *pgx.ConnConfig) *sql.DB {
	return stdlib.OpenDB(*config, stdlib.OptionResetSession(func(_ context.Context, conn *pgx.Conn) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.servers[conn.PgConn()] == dropped {
			return driver.ErrBadConn
		}
		return nil
	}))
}
