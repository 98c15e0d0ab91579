package arena

import (
	"context"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/wake"
)

const (
	// batchTime is how long one transaction of a large job keeps the store's writer.
	batchTime = time.Millisecond
	// listedAtOnce bounds the ids that a large job holds in memory.
	listedAtOnce = 2000
)

// transactor is the arena, or a jobRun.
type transactor interface {
	read(func(*store.Tx) error) error
	update(func(*txn)) error
}

// inBatches does a large job in short transactions, resting between them so
// that players' guesses rarely meet one. It returns the sum of what do returned.
func inBatches[T any](ctx context.Context, a transactor, items []T, do func(*txn, T) int) (total int, err error) {
	for len(items) > 0 {
		began := time.Now()
		var done, sum int
		err := a.update(func(t *txn) {
			done, sum = 0, 0
			for start := time.Now(); done == 0 || done < len(items) && time.Since(start) < batchTime; done++ {
				sum += do(t, items[done])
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

// listThenBatch reads a job's items, away from the writer, and does it in batches.
func listThenBatch[T any](ctx context.Context, a transactor, list func(*store.Tx) []T, do func(*txn, T) int) (int, error) {
	var items []T
	err := a.read(func(tx *store.Tx) error {
		items = list(tx)
		return nil
	})
	if err != nil {
		return 0, err
	}
	return inBatches(ctx, a, items, do)
}

// untilNoneLeft repeats listThenBatch for a job that takes its items off the list.
func untilNoneLeft[T any](ctx context.Context, a transactor, list func(*store.Tx) []T, do func(*txn, T) int) (total int, err error) {
	for {
		count, err := listThenBatch(ctx, a, list, do)
		total += count
		if err != nil || count == 0 {
			return total, err
		}
	}
}
