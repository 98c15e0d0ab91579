package mydata_test

import (
	"testing"

	"codebreaker/internal/features/mydata"
	. "codebreaker/internal/testing/arenatest" //nolint:revive // a rig for tests
)

func TestTheFirstReadWaitsForItsTurn(t *testing.T) {
	OnEachStore(t, func(w *World) {
		ann := w.Enter("ann")
		w.WaitsForItsTurn(ann, func() {
			for _, err := range mydata.Records(ann) {
				w.OK(err)
			}
		})
	})
}
