package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"codebreaker/internal/tools/wake"
)

const largestBatch = 256

var (
	errClosed      = errors.New("the store is closed")
	errOverloaded  = errors.New("the store's writer is too far behind")
	errWriterPanic = errors.New("the store's writer panicked")
)

// sqlite has one writer, which commits the writes that are waiting together:
// each gets a savepoint, and all share one fsync.
type sqlite struct {
	store *Store
	path  string // "" in memory
	lock  *flock.Flock
	files map[string]os.FileInfo // by path, as the writer opened them

	readPool  *sql.DB // nil in memory, where the writer reads too
	readers   *prepared
	writePool *sql.DB
	writeConn *sql.Conn
	writer    *prepared

	writing  sync.Mutex // held for each use of writeConn
	wiping   sync.Mutex
	unwiped  atomic.Bool // something erased may still be in the pages
	staleLog bool        // or in the log; guarded by wiping
	erasures chan struct{}

	jobs      chan *job
	damage    atomic.Pointer[error]
	misplaced atomic.Bool // files were not at their paths at the last look
	closing   context.Context
	stop      context.CancelFunc
	workers   sync.WaitGroup
}

type job struct {
	ctx     context.Context
	fn      func(*Tx) error
	expires time.Time // zero to wait for ever
	changes []Change
	err     error
	done    chan struct{}
}

func newSQLite(s *Store) *sqlite {
	e := &sqlite{store: s, jobs: make(chan *job), erasures: make(chan struct{}, 1)}
	e.closing, e.stop = context.WithCancel(context.Background())
	return e
}

func (e *sqlite) read(fn func(*Tx) error) error {
	if e.readers == nil {
		_, err := e.write(fn)
		return err
	}
	if e.closing.Err() != nil {
		return errClosed
	}
	if err := e.usable(); err != nil {
		return err
	}
	return (&Tx{ctx: context.Background(), db: e.readers, now: e.store.Now()}).run(fn)
}

func (e *sqlite) write(fn func(*Tx) error) ([]Change, error) {
	j := &job{ctx: context.Background(), fn: fn, expires: time.Now().Add(queryTimeout)}
	err := e.submit(j)
	return j.changes, err
}

func (e *sqlite) bulk(ctx context.Context, writable bool, fn func(*Tx) error) error {
	if writable || e.readers == nil {
		return e.submit(&job{ctx: ctx, fn: fn})
	}
	snapshot, err := e.readPool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer snapshot.Rollback() //nolint:errcheck // it only read
	// A long read looks up players all over their index, so it borrows a cache
	// that holds it. Otherwise start-up slows once the index outgrows the usual one.
	tx := &Tx{ctx: ctx, db: snapshot, now: e.store.Now()}
	tx.exec(`PRAGMA cache_size = -65536`)
	defer snapshot.Exec(`PRAGMA cache_size = -2000`) //nolint:errcheck // a cache that stays large does no harm
	return tx.run(fn)
}

// submit waits for the result of a write that the writer has taken, however long that takes, so an
// error always means that nothing was written.
func (e *sqlite) submit(j *job) error {
	if e.writer == nil {
		return errors.New("the store is open for reading only")
	}
	j.done = make(chan struct{})
	select {
	case e.jobs <- j:
		<-j.done
		return j.err
	case <-e.closing.Done():
		return errClosed
	}
}

func (e *sqlite) serveWrites() {
	for {
		select {
		case <-e.closing.Done():
			return
		case first := <-e.jobs:
			batch := e.gather(first)
			err := errWriterPanic
			wake.Guard(e.store.log, "writing", func() { err = e.commit(batch) })
			for _, j := range batch {
				if err != nil {
					j.err = err
				}
				close(j.done)
			}
		}
	}
}

func (e *sqlite) gather(first *job) []*job {
	batch := []*job{first}
	for len(batch) < largestBatch {
		select {
		case j := <-e.jobs:
			batch = append(batch, j)
		default:
			return batch
		}
	}
	return batch
}

// commit leaves each job's own error in the job, and returns one that undid
// the whole batch.
func (e *sqlite) commit(batch []*job) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	if err := e.usable(); err != nil {
		return err
	}
	control := &Tx{ctx: context.Background(), db: e.writer}
	control.exec(`BEGIN IMMEDIATE`)
	erased := false
	for _, j := range batch {
		if !j.expires.IsZero() && time.Now().After(j.expires) {
			j.err = errOverloaded
			continue
		}
		control.exec(`SAVEPOINT job`)
		if control.err != nil {
			break
		}
		tx := &Tx{ctx: j.ctx, db: e.writer, now: e.store.Now()}
		j.err = tx.run(j.fn)
		if j.err == nil {
			j.changes, erased = tx.changes, erased || tx.erased
		} else {
			control.exec(`ROLLBACK TO job`)
			if control.err != nil { // a full disk or an I/O error has rolled back the transaction itself
				control.err = j.err
			}
		}
		control.exec(`RELEASE job`)
	}
	if control.err == nil {
		control.err = e.usable() // an import may have taken minutes
	}
	control.exec(`COMMIT`)
	if control.err != nil {
		_, _ = e.writer.ExecContext(control.ctx, `ROLLBACK`) // fails only if SQLite already has
	} else if erased {
		e.noteErasure()
	}
	return control.err
}

func (e *sqlite) close() (err error) {
	if err := e.wipe(e.closing); err != nil && e.closing.Err() == nil {
		e.store.log.Warn("erased data may stay in the database's files until the next start", "error", err)
	}
	e.stop()
	e.workers.Wait()
	intact := e.damage.Load() == nil && e.misplacedFile() == ""
	if e.readPool != nil {
		err = errors.Join(e.readers.close(), e.readPool.Close())
	}
	// The writer goes last: it folds the log back into the file.
	if e.writer != nil {
		err = errors.Join(err, e.writer.close(), e.writeConn.Close())
	}
	if e.writePool != nil {
		err = errors.Join(err, e.writePool.Close())
	}
	if e.lock != nil {
		if e.lock.Locked() && e.writer != nil && intact {
			e.seal(sealOf(e.path))
		}
		err = errors.Join(err, e.lock.Close())
	}
	return err
}

func (e *sqlite) name() string { return e.path }
