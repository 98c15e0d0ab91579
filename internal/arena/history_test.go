package arena

import (
	"reflect"
	"testing"
	"time"
)

func TestHistoryGoesOnFromAnyGame(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann := w.enter("ann")
		for i := range 7 { // most end in the same instant as another
			w.finish(w.begin(ann, 0), 0)
			if i%3 == 0 {
				w.clock.Advance(time.Microsecond)
			}
		}
		whole := must(ann.History(10))
		equal(w, "games", len(whole), 7)
		for i := range len(whole) - 2 {
			equal(w, "the next two", reflect.DeepEqual(must(Features.HistoryAfter(ann, whole[i], 2)), whole[i+1:i+3]), true)
		}
		equal(w, "after the last", len(must(Features.HistoryAfter(ann, whole[6], 2))), 0)
	})
}
