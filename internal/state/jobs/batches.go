package jobs

import (
	"context"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/wake"
)

const (
	// batchTime is how long one transaction of a large job keeps the store's writer.
	batchTime = time.Millisecond
	// ListedAtOnce bounds the ids that a large job holds in memory.
	ListedAtOnce = 2000
)

// DB is a *transaction.Runner, or a Job.
type DB interface {
	Read(func(*store.Tx) error) error
	Update(func(*transaction.Tx)) error
}

// Step handles one item, and returns how many things it changed.
type Step[T any] func(*transaction.Tx, T) int

// InBatches handles the items in short transactions, resting between them so
// that players' guesses rarely meet one. It returns the sum of the steps.
func InBatches[T any](ctx context.Context, db DB, items []T, step Step[T]) (total int, err error) {
	for len(items) > 0 {
		began := time.Now()
		var done, sum int
		err := db.Update(func(t *transaction.Tx) {
			done, sum = 0, 0
			for start := time.Now(); done == 0 || done < len(items) && time.Since(start) < batchTime; done++ {
				sum += step(t, items[done])
			}
		})
		if err != nil {
			return total, err
		}
		total, items = total+sum, items[done:]
		if len(items) > 0 && !wake.After(ctx, 2*time.Since(began)) {
			return total, context.Cause(ctx)
		}
	}
	return total, nil
}

// ListThenBatch lists the items in a read, which keeps no writer waiting, and handles them in batches.
func ListThenBatch[T any](ctx context.Context, db DB, list func(*store.Tx) []T, step Step[T]) (int, error) {
	var items []T
	err := db.Read(func(tx *store.Tx) error {
		items = list(tx)
		return nil
	})
	if err != nil {
		return 0, err
	}
	return InBatches(ctx, db, items, step)
}

// untilNoneLeft repeats ListThenBatch, for steps that take their items off the list.
func untilNoneLeft[T any](ctx context.Context, db DB, list func(*store.Tx) []T, step Step[T]) (total int, err error) {
	for {
		count, err := ListThenBatch(ctx, db, list, step)
		total += count
		if err != nil || count == 0 {
			return total, err
		}
	}
}
