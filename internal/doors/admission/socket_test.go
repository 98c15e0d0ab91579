package admission

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestInputIsSlowedOnlyBeyondItsRate(t *testing.T) {
	for perSecond, want := range map[int]time.Duration{
		32 << 10: 0,
		64 << 10: 0,
		80 << 10: 3 * time.Second, // 1600 KiB, less the burst, take 23 s in place of 20
	} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			began := time.Now()
			go func() {
				defer far.Close()
				for second := range 20 {
					time.Sleep(time.Until(began.Add(time.Duration(second) * time.Second)))
					_, _ = far.Write(make([]byte, perSecond))
				}
				time.Sleep(time.Until(began.Add(20 * time.Second)))
			}()
			n, err := io.Copy(io.Discard, newSocket(near, time.Hour))
			delay := (time.Since(began) - 20*time.Second).Round(time.Millisecond)
			if err != nil || n != int64(20*perSecond) || delay != want {
				t.Errorf("at %d bytes a second: read %d, %v late, with error %v", perSecond, n, delay, err)
			}
		})
	}
}
