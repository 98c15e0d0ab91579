package solver

import "math/bits"

// numbering gives keys the numbers 0, 1, 2 and so on. The join asks it millions
// of times, where a built-in map would take most of the time.
type numbering struct {
	keys  []uint64 // by number
	slots []int32  // open addressing: a number plus one, or zero
}

func (n *numbering) reset() {
	n.keys = n.keys[:0]
	clear(n.slots)
}

// slot returns where key is, or else where it belongs.
func (n *numbering) slot(key uint64) *int32 {
	mask := uint64(len(n.slots) - 1)
	i := key * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask)
	for n.slots[i] != 0 && n.keys[n.slots[i]-1] != key {
		i = (i + 1) & mask
	}
	return &n.slots[i]
}

func (n *numbering) find(key uint64) (number int32, ok bool) {
	if len(n.keys) == 0 {
		return 0, false
	}
	slot := *n.slot(key)
	return slot - 1, slot != 0
}

func (n *numbering) add(key uint64) int32 {
	if 4*len(n.keys) >= len(n.slots) {
		n.slots = make([]int32, max(64, 2*len(n.slots)))
		for i, old := range n.keys {
			*n.slot(old) = int32(i + 1)
		}
	}
	slot := n.slot(key)
	if *slot == 0 {
		n.keys = append(n.keys, key)
		*slot = int32(len(n.keys))
	}
	return *slot - 1
}
