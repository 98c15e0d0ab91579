// Package throttle keeps an allowance for each address, or each /64 in IPv6.
package throttle

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Throttle is a token bucket for each address. It is safe for concurrent use.
type Throttle struct {
	burst  int
	refill time.Duration

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	sweptAt time.Time
}

// New allows an address a burst, and then one more each refill.
func New(burst int, refill time.Duration) *Throttle {
	return &Throttle{burst: burst, refill: refill, buckets: map[netip.Prefix]*rate.Limiter{}}
}

// NetworkOf is what counts as one address: itself, or its /64 in IPv6.
func NetworkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}

// Has reports whether the address has a token left.
func (t *Throttle) Has(address netip.Addr, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	bucket := t.buckets[NetworkOf(address)]
	return bucket == nil || bucket.TokensAt(now) >= 1
}

// Take uses a token, and reports whether there was one.
func (t *Throttle) Take(address netip.Addr, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bucket(address, now).AllowN(now, 1)
}

// Reserve uses a token, and returns how long it is until there is one.
func (t *Throttle) Reserve(address netip.Addr, now time.Time) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bucket(address, now).ReserveN(now, 1).DelayFrom(now)
}

func (t *Throttle) bucket(address netip.Addr, now time.Time) *rate.Limiter {
	const sweepEvery = 5 * time.Minute
	if now.Sub(t.sweptAt) > sweepEvery { // a whole allowance need not be remembered
		t.sweptAt = now
		maps.DeleteFunc(t.buckets,
			func(_ netip.Prefix, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(t.burst) })
	}
	network := NetworkOf(address)
	if t.buckets[network] == nil {
		t.buckets[network] = rate.NewLimiter(rate.Every(t.refill), t.burst)
	}
	return t.buckets[network]
}
